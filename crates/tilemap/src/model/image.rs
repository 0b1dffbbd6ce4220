//! The images that a map needs.

use alloc::{string::String, vec::Vec};
use kelapa_core::{Bitmap, Color, UVec2};

/// An index into [`Map::images`](crate::Map::images).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ImageId(pub usize);

/// Where an image's encoded bytes are.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ImageSource {
    /// In a file. The path counts from where the map's own path does.
    File(String),
    /// In the map or tileset itself: the content of a PNG or other image file.
    Embedded(Vec<u8>),
}

/// An image of a tileset, a tile or an image layer. The caller decodes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    /// Where its bytes are.
    pub source: ImageSource,
    /// Its size in pixels. Old files do not say; set it once the image is decoded.
    pub size: Option<UVec2>,
    /// A colour that stands for transparency.
    pub color_key: Option<Color>,
}

impl Image {
    /// The image in a file, with no colour key and a size that is not known yet.
    pub fn file(path: impl Into<String>) -> Self {
        Self {
            source: ImageSource::File(path.into()),
            size: None,
            color_key: None,
        }
    }

    /// Takes note of the decoded image's size, and makes the pixels of the colour key transparent.
    pub fn prepare(&mut self, bitmap: &mut Bitmap) {
        self.size = Some(bitmap.size());
        if let Some(key) = self.color_key {
            let key = key.with_alpha(255).to_array();
            for pixel in bitmap.pixels_mut() {
                if *pixel == key {
                    *pixel = [0; 4];
                }
            }
        }
    }
}
