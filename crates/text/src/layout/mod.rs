//! Placed text.

mod arrange;
mod lines;

use crate::FontId;
use alloc::vec::Vec;
use core::ops::Range;
use kelapa_core::{Rect, Vec2};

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
}

/// A place for the caret, at the top of its line.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Stop {
    byte: usize,
    position: Vec2,
}

/// A text placed in its box, which starts at the origin. [`Fonts::layout`](crate::Fonts::layout)
/// fills it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TextLayout {
    glyphs: Vec<Glyph>,
    stops: Vec<Stop>,
    missing: Vec<char>,
    size: Vec2,
    content: Vec2,
    font_size: f32,
    line_height: f32,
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

    /// The caret before a byte of the text: a line's height, and no width.
    pub fn caret(&self, byte: usize) -> Rect {
        let stop = self.stops[..self.stops.partition_point(|stop| stop.byte <= byte)].last();
        Rect::at(
            stop.map_or(Vec2::ZERO, |stop| stop.position),
            Vec2::Y * self.line_height,
        )
    }

    /// The byte whose caret is nearest to a point, on the nearest line.
    pub fn byte_at(&self, point: Vec2) -> usize {
        let distance =
            |stop: &Stop| (stop.position + Vec2::Y * self.line_height / 2.0 - point).abs();
        let nearer = |a: &&Stop, b: &&Stop| {
            distance(a)
                .y
                .total_cmp(&distance(b).y)
                .then(distance(a).x.total_cmp(&distance(b).x))
        };
        self.stops.iter().min_by(nearer).map_or(0, |stop| stop.byte)
    }

    /// The caret's next place after a byte, or the byte itself at the end.
    pub fn next_byte(&self, byte: usize) -> usize {
        self.stops
            .get(self.stops.partition_point(|stop| stop.byte <= byte))
            .map_or(byte, |stop| stop.byte)
    }

    /// The caret's last place before a byte, or 0.
    pub fn previous_byte(&self, byte: usize) -> usize {
        self.stops[..self.stops.partition_point(|stop| stop.byte < byte)]
            .last()
            .map_or(0, |stop| stop.byte)
    }

    /// The boxes that cover a range of bytes, one a line.
    pub fn selection(&self, bytes: Range<usize>) -> impl Iterator<Item = Rect> {
        let end = self.stops.partition_point(|stop| stop.byte <= bytes.end);
        let start = self.stops[..end].partition_point(|stop| stop.byte < bytes.start);
        let lines = self.stops[start..end].chunk_by(|one, next| one.position.y == next.position.y);
        let boxes = lines.map(|line| Rect {
            min: line[0].position,
            max: line[line.len() - 1].position + Vec2::Y * self.line_height,
        });
        boxes.filter(|area| !area.is_empty())
    }
}
