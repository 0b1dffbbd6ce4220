//! A game's own shaders, from their files to a renderer.

use super::Assets;
use kelapa_core::MaterialId;
use kelapa_core::batch::MaterialError;
use kelapa_source::{Diagnostic, Files};
use std::fmt;

struct Loaded {
    id: MaterialId,
    path: String,
    source: String,
    /// Whether the renderer has yet to get this source.
    is_new: bool,
}

/// The shaders that [`Assets::material`] has loaded. The app loop hands them to its renderer, and a
/// loop of your own does so with [`compile_new`](Self::compile_new).
#[derive(Default)]
pub struct Materials {
    loaded: Vec<Loaded>,
    #[cfg(feature = "render-soft")]
    new_closures: Vec<(MaterialId, Box<kelapa_render_soft::Shader>)>,
}

impl Materials {
    /// The file that a material came from.
    pub fn path(&self, id: MaterialId) -> Option<&str> {
        let loaded = self.loaded.iter().find(|loaded| loaded.id == id)?;
        Some(&loaded.path)
    }

    /// The material that came from a file.
    pub fn find(&self, path: &str) -> Option<MaterialId> {
        let loaded = self.loaded.iter().find(|loaded| loaded.path == path)?;
        Some(loaded.id)
    }

    /// Gives `compile` each source that is new or has changed. It returns what did not compile,
    /// each with its file and line.
    pub fn compile_new(
        &mut self,
        mut compile: impl FnMut(MaterialId, &str) -> Result<(), MaterialError>,
    ) -> Vec<Diagnostic> {
        let mut failures = Vec::new();
        for loaded in self.loaded.iter_mut().filter(|loaded| loaded.is_new) {
            loaded.is_new = false;
            if let Err(MaterialError { line, message }) = compile(loaded.id, &loaded.source) {
                let failure = Diagnostic::new(&loaded.path, message);
                failures.push(match line {
                    Some(line) => failure.at_line(line as usize, 1),
                    None => failure,
                });
            }
        }
        failures
    }

    /// Says what a material does where there is no GPU, as in a headless run.
    #[cfg(feature = "render-soft")]
    pub fn set_soft(
        &mut self,
        id: MaterialId,
        shader: impl Fn(&kelapa_render_soft::Fragment<'_>) -> kelapa_core::glam::Vec4
        + Send
        + Sync
        + 'static,
    ) {
        self.new_closures.retain(|(other, _)| *other != id);
        self.new_closures.push((id, Box::new(shader)));
    }

    /// Hands the new closures of [`set_soft`](Self::set_soft) to a renderer.
    #[cfg(feature = "render-soft")]
    pub fn hand_to(&mut self, renderer: &mut kelapa_render_soft::SoftRenderer) {
        for (id, shader) in self.new_closures.drain(..) {
            renderer.set_material(id, shader);
        }
    }
}

impl fmt::Debug for Materials {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let paths = self.loaded.iter().map(|loaded| &loaded.path);
        f.debug_list().entries(paths).finish()
    }
}

impl Assets {
    /// The material in a shader's file, which is read if this is its first use. It stays loaded,
    /// and keeps its id when the file is read again.
    ///
    /// # Errors
    /// The file cannot be read or is on its way, or 256 materials are loaded already. A fault in
    /// the shader is reported when a renderer compiles it.
    pub fn material(&mut self, path: &str) -> Result<MaterialId, Diagnostic> {
        if let Some(id) = self.materials.find(path) {
            return Ok(id);
        }
        let Ok(number) = u8::try_from(self.materials.loaded.len()) else {
            return Err(Diagnostic::limit(
                path,
                "this is past the limit of 256 materials",
            ));
        };
        let id = MaterialId::custom(number);
        self.materials.loaded.push(Loaded {
            id,
            path: path.into(),
            source: self.files.text(path)?,
            is_new: true,
        });
        Ok(id)
    }

    /// Reads the materials' files again. One that cannot be read is a warning, and stays as it was.
    pub fn reload_materials(&mut self) {
        for loaded in &mut self.materials.loaded {
            match self.files.text(&loaded.path) {
                Ok(source) if source == loaded.source => {}
                Ok(source) => {
                    loaded.source = source;
                    loaded.is_new = true;
                }
                Err(unread) => self.warnings.add(|| unread),
            }
        }
    }
}
