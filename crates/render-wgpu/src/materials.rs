//! Materials' sources, and their faults.

use kelapa_core::MaterialId;
use kelapa_core::batch::{MaterialError, SLOTS};
use naga::valid::{Capabilities, ValidationFlags, Validator};

const SHAPE: &str = include_str!("shaders/shape.wgsl");
/// The uniforms, the sampler and the textures.
const BINDINGS: usize = 2 + SLOTS;

/// A built-in material's source, or else the plain one's. They use nothing that a game's own
/// cannot.
pub(crate) fn built_in(id: MaterialId) -> &'static str {
    match id {
        MaterialId::GREY => include_str!("shaders/grey.wgsl"),
        MaterialId::FLASH => include_str!("shaders/flash.wgsl"),
        MaterialId::OUTLINE => include_str!("shaders/outline.wgsl"),
        MaterialId::DISSOLVE => include_str!("shaders/dissolve.wgsl"),
        MaterialId::PALETTE => include_str!("shaders/palette.wgsl"),
        _ => include_str!("shaders/plain.wgsl"),
    }
}

pub(crate) fn whole_shader(material: &str) -> String {
    [SHAPE, material.trim_start_matches('\u{feff}')].concat()
}

/// Finds a whole shader's faults at once. wgpu would report them later, and by default with a panic.
pub(crate) fn check(shader: &str) -> Result<(), MaterialError> {
    let fault = |span: Option<naga::Span>, message: String| {
        let line = span.map(|span| span.location(shader).line_number);
        let own_line = line.and_then(|line| line.checked_sub(SHAPE.lines().count() as u32));
        MaterialError {
            line: own_line.filter(|line| *line > 0),
            message,
        }
    };
    let module = naga::front::wgsl::parse_str(shader).map_err(|error| {
        // A name that is taken has two places, and the later is the material's.
        let spans = error.labels().map(|(span, _)| span);
        fault(
            spans.max_by_key(|span| span.to_range().map(|range| range.start)),
            error.message().into(),
        )
    })?;
    let mut validator = Validator::new(ValidationFlags::all(), Capabilities::empty());
    if let Err(error) = validator.validate(&module) {
        // The last span and the last cause are the most exact.
        let span = error.spans().last().map(|(span, _)| *span);
        let mut cause: &dyn std::error::Error = error.as_inner();
        while let Some(deeper) = cause.source() {
            cause = deeper;
        }
        return Err(fault(span, cause.to_string()));
    }
    let variables = &module.global_variables;
    let mut bound = variables
        .iter()
        .filter(|(_, variable)| variable.binding.is_some());
    if let Some((own, _)) = bound.nth(BINDINGS) {
        let message = "a material cannot have bindings of its own".into();
        return Err(fault(Some(variables.get_span(own)), message));
    }
    let mut overrides = module.overrides.iter();
    if let Some((own, _)) = overrides.find(|(_, constant)| constant.init.is_none()) {
        let message = "an override needs a value".into();
        return Err(fault(Some(module.overrides.get_span(own)), message));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    const HEAD: &str = "fn material(pixel: vec4f, numbers: vec4f) -> vec4f {";

    #[test]
    fn each_kind_of_fault_names_its_line() {
        let line = |source: String| check(&whole_shader(&source)).map_err(|error| error.line);
        assert_eq!(line(format!("\u{feff}{HEAD} return pixel; }}")), Ok(()));
        for source in [
            format!("{HEAD}\nreturn pixel.xy;\n}}"),
            format!("{HEAD}\nreturn pixel"),
            format!("{HEAD} return pixel; }}\nfn tint() {{}}"),
            format!("{HEAD} return own; }}\n@group(2) @binding(0) var<uniform> own: vec4f;"),
            format!("{HEAD} return pixel * gain; }}\noverride gain: f32;"),
        ] {
            assert_eq!(line(source.clone()), Err(Some(2)), "{source}");
        }
    }
}
