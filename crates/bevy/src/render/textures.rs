//! The textures of a draw list as Bevy's images.

use crate::assets::pictures::image_of;
use bevy_asset::{Assets, Handle};
use bevy_image::Image;
use kelapa_core::{Bitmap, Color, DrawList, TextureChange, TextureId, UVec2};
use std::collections::HashMap;

/// A texture that changes gets a new handle. Materials then follow, as they would not follow an
/// image that is changed in place.
#[derive(Debug, Default)]
pub(crate) struct Textures(HashMap<TextureId, Handle<Image>>);

impl Textures {
    pub(crate) fn get(&self, id: TextureId) -> Option<&Handle<Image>> {
        self.0.get(&id)
    }

    /// Gives an image that Bevy already has an id in the list.
    #[cfg(feature = "maps")]
    pub(crate) fn adopt(&mut self, image: Handle<Image>, list: &mut DrawList) -> TextureId {
        let id = list.textures.reserve();
        self.0.insert(id, image);
        id
    }

    /// Makes and patches what the list's commands need.
    pub(crate) fn prepare(&mut self, list: &DrawList, images: &mut Assets<Image>) {
        let mut changed = HashMap::new();
        for change in list.textures.changes() {
            match change {
                TextureChange::Create { id, bitmap } => {
                    changed.insert(*id, bitmap.clone());
                }
                TextureChange::CreateBlank { id, size } => {
                    match Bitmap::filled(*size, Color::TRANSPARENT) {
                        Ok(blank) => {
                            changed.insert(*id, blank);
                        }
                        Err(error) => log::error!("cannot make a texture: {error}"),
                    }
                }
                TextureChange::Patch { id, at, bitmap } => {
                    let Some(mut whole) = changed.remove(id).or_else(|| self.pixels(*id, images))
                    else {
                        continue;
                    };
                    if bitmap.fits(*at, whole.size()) {
                        whole.paste(*at, bitmap);
                    }
                    changed.insert(*id, whole);
                }
                TextureChange::Release { .. } => {}
            }
        }
        for (id, bitmap) in changed {
            self.0.insert(id, images.add(image_of(bitmap)));
        }
    }

    /// Frees what the list has released, and clears the list for its next frame.
    pub(crate) fn end_frame(&mut self, list: &mut DrawList) {
        for id in list.textures.releases() {
            self.0.remove(&id);
        }
        list.clear();
    }

    fn pixels(&self, id: TextureId, images: &Assets<Image>) -> Option<Bitmap> {
        let image = images.get(self.get(id)?)?;
        let size = UVec2::new(image.width(), image.height());
        Bitmap::new(size, image.data.clone()?).ok()
    }
}
