//! What a text object says, and how.

use alloc::string::String;
use kelapa_core::{Align, Color};

/// The content and style of a text object.
#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    /// What it says.
    pub text: String,
    /// The font's family.
    pub font: String,
    /// The font's size in pixels.
    pub size: f32,
    /// The colour.
    pub color: Color,
    /// Whether lines break at the box's edge.
    pub wrap: bool,
    /// Bold.
    pub bold: bool,
    /// Italic.
    pub italic: bool,
    /// Underlined.
    pub underline: bool,
    /// Struck out.
    pub strikeout: bool,
    /// Whether the font's kerning applies.
    pub kerning: bool,
    /// Whether lines are spread from edge to edge. A short line still lies where `horizontal` says.
    pub justify: bool,
    /// Where lines lie across the box.
    pub horizontal: Align,
    /// Where the text lies down the box.
    pub vertical: Align,
}

/// No words, in black 16-pixel sans-serif at the top left, as in Tiled.
impl Default for Text {
    fn default() -> Self {
        Self {
            text: String::new(),
            font: "sans-serif".into(),
            size: 16.0,
            color: Color::BLACK,
            wrap: false,
            bold: false,
            italic: false,
            underline: false,
            strikeout: false,
            kerning: true,
            justify: false,
            horizontal: Align::Start,
            vertical: Align::Start,
        }
    }
}
