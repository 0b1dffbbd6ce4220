//! Text and its style.

use crate::{PictureRef, Resource};
use alloc::{collections::BTreeMap, string::String};
use kelapa_core::{Align, Color, Outline, Shadow, Vec2};

/// A string and how it is set.
#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    /// What it says.
    pub string: String,
    /// The entry of the game's string table that replaces `string`.
    pub key: Option<String>,
    /// What fills the string's `{placeholders}`, by name. With none, braces are shown as they are.
    pub values: BTreeMap<String, String>,
    /// Whether tags in the string style it. Leave this off for anything that a player wrote.
    pub markup: bool,
    /// The font.
    pub font: Font,
    /// The font's size in design units. Bitmap fonts and character maps have a size of their own.
    pub size: f32,
    /// The colour, before the node's tint.
    pub color: Color,
    /// Where it sits in the node's box, on x and on y.
    pub align: [Align; 2],
    /// What it does when the box is too narrow.
    pub overflow: Overflow,
    /// A line round each glyph.
    pub outline: Option<Outline>,
    /// A copy behind it.
    pub shadow: Option<Shadow>,
}

impl Default for Text {
    fn default() -> Self {
        Self {
            string: String::new(),
            key: None,
            values: BTreeMap::new(),
            markup: false,
            font: Font::Default,
            size: 20.0,
            color: Color::WHITE,
            align: [Align::Start; 2],
            overflow: Overflow::Wrap,
            outline: None,
            shadow: None,
        }
    }
}

impl From<&str> for Text {
    fn from(string: &str) -> Self {
        Self {
            string: string.into(),
            ..Self::default()
        }
    }
}

/// Where glyphs come from.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Font {
    /// The game's own choice.
    #[default]
    Default,
    /// An installed family, by name.
    System(String),
    /// A TrueType or OpenType file.
    File(String),
    /// A BMFont file.
    Bitmap(String),
    /// Cells of a picture.
    CharMap(CharMap),
}

impl Font {
    /// The file that holds the font, if there is one.
    pub fn resource(&self) -> Option<Resource<'_>> {
        match self {
            Self::Default | Self::System(_) => None,
            Self::File(path) => Some(Resource::Font(path)),
            Self::Bitmap(path) => Some(Resource::BitmapFont(path)),
            Self::CharMap(map) => map.picture.as_ref()?.resource(),
        }
    }
}

/// A picture of equal cells, one a character, from left to right and then downwards.
#[derive(Clone, Debug, PartialEq)]
pub struct CharMap {
    /// The picture.
    pub picture: Option<PictureRef>,
    /// The size of a cell.
    pub cell: Vec2,
    /// The character in the first cell.
    pub first: char,
}

/// What text does when its box is too narrow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Overflow {
    /// It breaks into lines.
    #[default]
    Wrap,
    /// It breaks only where the string does, and sticks out.
    Visible,
    /// It breaks into lines, and what does not fit in the box becomes an ellipsis.
    Ellipsis,
    /// It breaks into lines, and gets smaller until it fits in the box.
    Shrink,
}
