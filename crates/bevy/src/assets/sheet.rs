//! Sprite sheets.

use super::loader::{ReadAsset, Reading};
use super::pictures::{image_of, sprite_of};
use bevy_asset::{Asset, Handle, LoadContext};
use bevy_image::Image;
use bevy_reflect::TypePath;
use bevy_sprite::Sprite;
use bevy_transform::components::Transform;
use kelapa_assets::kelapa_atlas::Sheet;
use kelapa_assets::kelapa_source::Diagnostic;
use kelapa_core::{Affine2, Color, TextureId};
use kelapa_screens::Context;
use std::collections::HashMap;
use std::mem;

/// A sprite sheet of any format that `kelapa-atlas` reads, with its images.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct SheetAsset {
    /// Its frames, animations and slices.
    pub sheet: Sheet,
    /// One for each of [`Sheet::pages`]. An image that could not be loaded is a warning, and `None`.
    #[dependency]
    pub pages: Vec<Option<Handle<Image>>>,
    frames_by_name: HashMap<String, usize>,
}

impl SheetAsset {
    /// The frame of this name, for a child of the entity that shows it. The transform undoes the
    /// packer's turning and trimming, and puts the frame's pivot, or else its middle, on the parent.
    pub fn sprite(&self, name: &str) -> Option<(Sprite, Transform)> {
        self.sprite_at(*self.frames_by_name.get(name)?)
    }

    /// As [`sprite`](Self::sprite), by an index into [`Sheet::frames`], such as a tag's.
    pub fn sprite_at(&self, index: usize) -> Option<(Sprite, Transform)> {
        let frame = self.sheet.frames.get(index)?;
        let image = self.pages.get(frame.page)?.clone()?;
        let pivot = frame.pivot.unwrap_or(frame.size / 2.0);
        let picture = frame.picture(TextureId::WHITE);
        let quad = picture.quad(Affine2::from_translation(-pivot), Color::WHITE);
        Some(sprite_of(&quad, image))
    }
}

impl ReadAsset for SheetAsset {
    const EXTENSIONS: &'static [&'static str] = &["atlas", "plist"];

    fn read(
        file: &str,
        reading: &mut Reading,
        context: &mut LoadContext<'_>,
    ) -> Result<Self, Diagnostic> {
        let mut loading = reading.host().loading;
        let mut sheet = Sheet::load(file, &mut loading)?;
        let bitmaps =
            loading.load_each(&sheet.pages, |loading, page| loading.bitmap(&page.image))?;

        let mut pages = vec![None; bitmaps.len()];
        for (index, bitmap) in bitmaps.into_iter().enumerate() {
            let Some(mut bitmap) = bitmap else { continue };
            sheet.fit_page(index, &bitmap);
            sheet.pages[index].prepare(&mut bitmap);
            let label = format!("image/{index}");
            pages[index] = Some(context.add_labeled_asset(label, image_of(bitmap)));
        }
        loading.warnings.append(mem::take(&mut sheet.warnings));

        let mut frames_by_name = HashMap::new();
        for (index, frame) in sheet.frames.iter().enumerate() {
            let names = [&frame.name].into_iter().chain(&frame.aliases);
            frames_by_name.extend(names.map(|name| (name.clone(), index)));
        }
        Ok(Self {
            sheet,
            pages,
            frames_by_name,
        })
    }
}
