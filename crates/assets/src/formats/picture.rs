//! Loose pictures.

use crate::{Loader, Loading};
use kelapa_atlas::{FrameId, NinePatch};
use kelapa_core::{Insets, Picture};
use kelapa_source::Diagnostic;

/// Loads a picture file into the atlas, under its path. One named like `box.9.png` is sliced by its
/// guide lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PictureLoader;

impl Loader for PictureLoader {
    type Asset = FrameId;

    fn load(&self, path: &str, loading: &mut Loading<'_>) -> Result<FrameId, Diagnostic> {
        let bitmap = loading.bitmap(path)?;
        let patch = NinePatch::read_named(path, &bitmap, loading.warnings);
        let mut picture = loading.add_texture(path, bitmap);
        if let Some(patch) = patch {
            // The guide lines stay in the texture, outside the picture.
            let inside = picture.region.inset(Insets::all(1.0));
            picture = Picture {
                center: Some(patch.center),
                ..picture.part(inside)
            };
        }
        Ok(loading.add_picture(path, picture))
    }
}
