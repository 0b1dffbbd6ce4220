//! Placed text.

mod arrange;
mod carets;
mod lines;
mod place;

pub(crate) use arrange::Arranger;

use crate::{Emphasis, FontId};
use alloc::vec::Vec;
use carets::Stop;
use kelapa_core::{Picture, Rect, Vec2};

/// A glyph in its place.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Glyph {
    /// Its font, which may be a fallback.
    pub font: FontId,
    /// Its index in a TrueType font, or its character in a bitmap font.
    pub id: u32,
    /// Its em size.
    pub size: f32,
    /// Its pen position on the baseline, from the top left of the box.
    pub position: Vec2,
    /// Where in the text it comes from.
    pub byte: usize,
    /// How many characters come before it.
    pub order: usize,
    /// Whether it is to be thickened or slanted, because its font has no such face.
    pub imitated: Emphasis,
    /// For a ligature, the range of the layout's `letters` that can stand in for it.
    letters: (u32, u32),
}

/// One character's part of a line under or through the text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rule {
    pub(crate) area: Rect,
    pub(crate) byte: usize,
    pub(crate) order: usize,
}

/// A picture among the letters.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Inline {
    pub(crate) picture: Picture,
    pub(crate) area: Rect,
    pub(crate) order: usize,
}

/// A text placed in its box, which starts at the origin. [`Fonts::layout`](crate::Fonts::layout)
/// fills it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TextLayout {
    glyphs: Vec<Glyph>,
    letters: Vec<Glyph>,
    pub(crate) rules: Vec<Rule>,
    pub(crate) pictures: Vec<Inline>,
    stops: Vec<Stop>,
    missing: Vec<char>,
    size: Vec2,
    content: Vec2,
    font_size: f32,
    line_count: usize,
    characters: usize,
}

impl TextLayout {
    /// The glyphs, in the order of the text.
    pub fn glyphs(&self) -> &[Glyph] {
        &self.glyphs
    }

    /// The glyphs of the first `characters`.
    pub fn revealed(&self, characters: usize) -> &[Glyph] {
        &self.glyphs[..self
            .glyphs
            .partition_point(|glyph| glyph.order < characters)]
    }

    /// How many characters a typewriter has to reveal. A letter with its marks is one.
    pub fn character_count(&self) -> usize {
        self.characters
    }

    /// The box: the format's, or the text's own size where the format gives none.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// The size of the lines themselves.
    pub fn content_size(&self) -> Vec2 {
        self.content
    }

    /// The em size that was used, after any shrinking.
    pub fn font_size(&self) -> f32 {
        self.font_size
    }

    /// How many lines are shown.
    pub fn line_count(&self) -> usize {
        self.line_count
    }

    /// Characters that no font has, each once, up to 64.
    pub fn missing(&self) -> &[char] {
        &self.missing
    }

    /// The letters of a ligature, for when it has to be divided.
    pub(crate) fn letters_of(&self, glyph: &Glyph) -> &[Glyph] {
        let (start, end) = glyph.letters;
        &self.letters[start as usize..end as usize]
    }

    fn clear(&mut self) {
        self.glyphs.clear();
        self.letters.clear();
        self.rules.clear();
        self.pictures.clear();
        self.stops.clear();
    }
}
