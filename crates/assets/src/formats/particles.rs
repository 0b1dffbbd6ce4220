//! Particle effects, with their pictures.

use crate::{Loader, Loading, SheetLoader};
use core::mem;
use kelapa_core::Picture;
use kelapa_particles::{EffectFile, EmbeddedPicture, Emitter};
use kelapa_source::path::split_frame;
use kelapa_source::{Diagnostic, Files, Nearest};

/// Loads a particle file as an emitter that has not yet run: clone it for each use. A missing
/// picture is a warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParticleLoader;

impl Loader for ParticleLoader {
    type Asset = Emitter;

    fn load(&self, path: &str, loading: &mut Loading<'_>) -> Result<Emitter, Diagnostic> {
        let text = loading.text(path)?;
        let mut file = EffectFile::read(path, &text)?;
        let has_named = file.pictures.iter().any(|name| loading.exists(name));
        let pictures = match file.embedded.filter(|_| !has_named) {
            Some(embedded) => loading.load_each([embedded], |loading, embedded| {
                let bitmap = match embedded {
                    EmbeddedPicture::Encoded(bytes) => loading.decode(path, &bytes)?,
                    EmbeddedPicture::Decoded(bitmap) => bitmap,
                };
                crate::check_sides(path, bitmap.size(), loading.side_limit)?;
                Ok(loading.add_texture(path, bitmap))
            })?,
            None => loading.load_each(&file.pictures, |loading, name| picture(name, loading))?,
        };
        loading.warnings.append(mem::take(&mut file.warnings));
        let mut emitter = Emitter::new(file.effect, 0);
        emitter.pictures = pictures.into_iter().flatten().collect();
        Ok(emitter)
    }
}

fn picture(name: &str, loading: &mut Loading<'_>) -> Result<Picture, Diagnostic> {
    let Some((path, frame)) = split_frame(name).filter(|_| !loading.exists(name)) else {
        return loading.picture(name);
    };
    let sheet = loading.load(&SheetLoader, path)?;
    sheet.frame(frame).cloned().ok_or_else(|| {
        let nearest = Nearest::new(frame, sheet.names());
        Diagnostic::new(path, format_args!("there is no frame `{frame}`{nearest}"))
    })
}
