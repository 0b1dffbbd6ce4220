//! Loose pictures and sprite sheets.

use super::store::Kind;
use super::{Assets, decode_image};
use kelapa_atlas::{NinePatch, Sheet};
use kelapa_core::{Bitmap, Insets, Picture};
use kelapa_source::{Diagnostic, Files, check_room};

/// What a frame may take in the atlas and in the tables of names.
const BYTES_A_FRAME: usize = 800;

impl Assets {
    /// The picture at a path. If a loaded sheet has it packed, that frame is used and no file is read.
    pub fn picture(&mut self, path: &str) -> Result<&Picture, Diagnostic> {
        if self.atlas.find(path).is_none() {
            self.hold(Kind::Picture, path, |assets, loaded| {
                let bitmap = assets.bitmap(path)?;
                let patch = NinePatch::read_named(path, &bitmap, &mut assets.warnings);
                let mut picture = assets.add_texture(path, bitmap, loaded);
                if let Some(patch) = patch {
                    // The guide lines stay in the texture, outside the picture.
                    let inside = picture.region.inset(Insets::all(1.0));
                    picture = Picture {
                        center: Some(patch.center),
                        ..picture.part(inside)
                    };
                }
                loaded.in_atlas = Some(assets.atlas.add_picture(path, picture).sheet());
                Ok(())
            })?;
        }
        let frame = self
            .atlas
            .find(path)
            .inspect(|frame| self.store.hold_sheet(frame.sheet()));
        frame
            .and_then(|frame| self.atlas.picture(frame))
            .ok_or_else(|| Diagnostic::new(path, "its sheet's image is missing"))
    }

    /// Loads a sprite sheet of any format into [`atlas`](Self::atlas). A missing image is a warning.
    pub fn load_sheet(&mut self, path: &str) -> Result<(), Diagnostic> {
        let held = self.hold(Kind::Sheet, path, |assets, loaded| {
            let mut sheet = Sheet::load(path, &mut assets.files)?;
            check_room(path, sheet.frames.len().saturating_mul(BYTES_A_FRAME))?;
            let mut textures = Vec::new();
            for (index, page) in sheet.pages.clone().into_iter().enumerate() {
                let bitmap = assets.bitmap(&page.image);
                textures.push(assets.tolerate(bitmap)?.map(|mut bitmap| {
                    sheet.fit_page(index, &bitmap);
                    page.prepare(&mut bitmap);
                    assets.add_texture(&page.image, bitmap, loaded).texture
                }));
            }
            assets.warnings.append(std::mem::take(&mut sheet.warnings));
            for frame in &sheet.frames {
                let Some(&Some(texture)) = textures.get(frame.page) else {
                    continue;
                };
                let names = [&frame.name].into_iter().chain(&frame.aliases);
                loaded
                    .frames
                    .extend(names.map(|name| (name.clone(), frame.picture(texture))));
            }
            loaded.in_atlas = Some(assets.atlas.add_sheet(&sheet, &textures));
            Ok(())
        });
        held.map(drop)
    }

    /// Reads and decodes a picture, and keeps nothing.
    pub fn bitmap(&mut self, path: &str) -> Result<Bitmap, Diagnostic> {
        decode_image(path, &self.files.bytes(path)?, self.side_limit)
    }
}
