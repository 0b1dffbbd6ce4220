//! References to other files. Their paths are ready to hand to `Files`.

use alloc::string::String;
use kelapa_core::{Insets, Rect, Vec2};

/// Where a picture is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum PictureRef {
    /// A whole file.
    File(String),
    /// A frame of a sprite sheet.
    Frame {
        /// The frame's name, to be matched letter for letter.
        name: String,
        /// The sheet. With `None`, it is the first of [`Tree::sheets`](crate::Tree::sheets) that
        /// has the name.
        sheet: Option<String>,
    },
}

/// A file that a layout uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Resource<'a> {
    /// A sprite sheet.
    Sheet(&'a str),
    /// A loose picture.
    Picture(&'a str),
    /// A TrueType or OpenType font.
    Font(&'a str),
    /// A BMFont.
    BitmapFont(&'a str),
    /// The file of a [`Custom`](crate::Custom) node, such as a particle system.
    Other(&'a str),
}

impl<'a> Resource<'a> {
    /// The file's path.
    pub fn path(self) -> &'a str {
        let (Self::Sheet(path)
        | Self::Picture(path)
        | Self::Font(path)
        | Self::BitmapFont(path)
        | Self::Other(path)) = self;
        path
    }
}

impl PictureRef {
    /// The file that holds the picture, if it names one.
    pub fn resource(&self) -> Option<Resource<'_>> {
        match self {
            Self::File(path) => Some(Resource::Picture(path)),
            Self::Frame { sheet, .. } => sheet.as_deref().map(Resource::Sheet),
        }
    }
}

/// Nine-slicing: which part of a picture stretches.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slice {
    /// The middle third.
    Thirds,
    /// All but borders of these widths.
    Borders(Insets),
    /// This rectangle, as Cocos Studio stores it.
    Center {
        /// From the picture's top left.
        origin: Vec2,
        /// On an axis where it is larger than the picture, one pixel in the middle stretches.
        size: Vec2,
    },
}

impl Slice {
    /// The part that stretches, in an untrimmed picture of this size.
    pub fn center(self, picture: Vec2) -> Rect {
        match self {
            Self::Thirds => Rect::at(picture / 3.0, picture / 3.0),
            Self::Borders(borders) => Rect::from_size(picture).inset(borders),
            Self::Center { origin, size } => {
                let is_oversize = size.cmpgt(picture);
                Rect::at(
                    Vec2::select(is_oversize, picture / 2.0, origin),
                    Vec2::select(is_oversize, Vec2::ONE, size),
                )
            }
        }
    }
}
