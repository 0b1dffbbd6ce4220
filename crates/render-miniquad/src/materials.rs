//! The built-in materials' sources, and what a compiler says of a game's own.

use kelapa_core::MaterialId;
use kelapa_core::batch::MaterialError;
use miniquad::ShaderError;

pub(crate) const PLAIN: &str = include_str!("shaders/plain.frag");

/// They use nothing that a game's own cannot.
pub(crate) fn built_in(id: MaterialId) -> Option<&'static str> {
    match id {
        MaterialId::GREY => Some(include_str!("shaders/grey.frag")),
        MaterialId::FLASH => Some(include_str!("shaders/flash.frag")),
        MaterialId::OUTLINE => Some(include_str!("shaders/outline.frag")),
        MaterialId::DISSOLVE => Some(include_str!("shaders/dissolve.frag")),
        MaterialId::PALETTE => Some(include_str!("shaders/palette.frag")),
        _ => None,
    }
}

/// The first error of a compiler's log, which later ones mostly follow from.
pub(crate) fn explain(error: &ShaderError) -> MaterialError {
    let log = match error {
        ShaderError::CompilationError { error_message, .. } => error_message,
        ShaderError::LinkError(log) => log,
        ShaderError::FFINulError(_) => "the source holds a zero byte",
    };
    let is_error = |entry: &&str| entry.contains("error") || entry.contains("ERROR");
    let entry = log.lines().find(is_error).unwrap_or(log);
    let entry = entry.trim_matches(|letter: char| letter.is_whitespace() || letter == '\0');
    match line_and_message(entry) {
        Some((line, message)) => MaterialError {
            line: Some(line),
            message: message.into(),
        },
        None => MaterialError {
            line: None,
            message: entry.into(),
        },
    }
}

/// Mesa writes `0:3(12): error: ...`, browsers and Apple `ERROR: 0:3: ...`, and Nvidia
/// `0(3) : error ...`. The 0 is the file.
fn line_and_message(entry: &str) -> Option<(u32, &str)> {
    let place = entry.trim_start_matches("ERROR: ").strip_prefix('0')?;
    let from_line = place.strip_prefix([':', '('])?;
    let digits = from_line.find(|letter: char| !letter.is_ascii_digit())?;
    let (line, rest) = from_line.split_at(digits);
    let (_, message) = rest.split_once(':')?;
    Some((
        line.parse().ok()?,
        message.trim_start().trim_start_matches("error: "),
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_compilers_way_of_naming_a_line_is_read() {
        for entry in ["0:31(12): error: bad", "ERROR: 0:31: bad", "0(31) : bad"] {
            assert_eq!(line_and_message(entry), Some((31, "bad")));
        }
        assert_eq!(line_and_message("error: unresolved reference"), None);
    }
}
