//! What decides where glyphs go.

use crate::FontId;
use kelapa_core::Align;

/// What happens to text that is too large for its box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Overflow {
    /// It sticks out.
    #[default]
    Visible,
    /// It is cut short and ends with an ellipsis.
    Ellipsis,
    /// It is made smaller until it fits, without breaking a word.
    Shrink,
}

/// The way that a paragraph runs. Words of the other way still run their own way within it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Direction {
    /// The way of its first letter.
    #[default]
    Auto,
    /// As English does.
    LeftToRight,
    /// As Arabic and Hebrew do.
    RightToLeft,
}

/// A font and a box. Lengths are in the caller's units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Format {
    /// The font.
    pub font: FontId,
    /// The em size. A bitmap font is as drawn at its own [`size`](crate::BitmapFont::size).
    pub size: f32,
    /// The box's width, or `None` for that of the longest line.
    pub width: Option<f32>,
    /// The box's height, or `None` for that of the lines.
    pub height: Option<f32>,
    /// Whether lines break to keep within `width`. A line feed always breaks.
    pub wrap: bool,
    /// Each line's place across the box. The start is the left, in any direction.
    pub horizontal: Align,
    /// The lines' place down the box.
    pub vertical: Align,
    /// What happens when the text does not fit.
    pub overflow: Overflow,
    /// A factor on the font's distance between lines.
    pub line_spacing: f32,
    /// The way that its paragraphs run.
    pub direction: Direction,
}

impl Format {
    /// Text that takes the room it needs.
    pub const fn new(font: FontId, size: f32) -> Self {
        Self {
            font,
            size,
            width: None,
            height: None,
            wrap: true,
            horizontal: Align::Start,
            vertical: Align::Start,
            overflow: Overflow::Visible,
            line_spacing: 1.0,
            direction: Direction::Auto,
        }
    }
}
