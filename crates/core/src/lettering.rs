//! The look of text, as layouts and maps describe it and as fonts draw it.

use crate::Color;
use glam::Vec2;

/// Where text sits in the room that it has, on one axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Align {
    /// At the left or top.
    #[default]
    Start,
    /// In the middle.
    Center,
    /// At the right or bottom.
    End,
}

impl Align {
    /// How much of the `spare` room lies before the text.
    pub fn offset(self, spare: f32) -> f32 {
        match self {
            Self::Start => 0.0,
            Self::Center => spare / 2.0,
            Self::End => spare,
        }
    }
}

/// A line round each glyph.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outline {
    /// How far it reaches from the glyph, in the text's own units.
    pub width: f32,
    /// Its colour.
    pub color: Color,
}

/// A copy of the text, outline included, beneath it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shadow {
    /// How far right and down it lies, in the text's own units.
    pub offset: Vec2,
    /// Its colour.
    pub color: Color,
}
