//! A text as glyphs in a row, in ems, before it is broken into lines.

use crate::FontId;
use alloc::vec::Vec;
use core::ops::Range;
use kelapa_core::Vec2;

/// In ems.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LineMetrics {
    pub(crate) baseline: f32,
    pub(crate) height: f32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ShapedGlyph {
    pub(crate) font: FontId,
    pub(crate) id: u32,
    /// From the cluster's start on the baseline.
    pub(crate) offset: Vec2,
}

/// What a reader takes for one character. The caret and line breaks fall only between clusters.
#[derive(Clone, Debug)]
pub(crate) struct Cluster {
    pub(crate) byte: usize,
    pub(crate) glyphs: Range<usize>,
    pub(crate) advance: f32,
    pub(crate) is_space: bool,
    pub(crate) break_after: Break,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Break {
    No,
    Allowed,
    Forced,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Shaped {
    pub(crate) clusters: Vec<Cluster>,
    pub(crate) glyphs: Vec<ShapedGlyph>,
    pub(crate) missing: Vec<char>,
}

impl Shaped {
    const MOST_MISSING: usize = 64;

    pub(crate) fn clear(&mut self) {
        self.clusters.clear();
        self.glyphs.clear();
        self.missing.clear();
    }

    pub(crate) fn push(
        &mut self,
        byte: usize,
        advance: f32,
        glyphs: impl IntoIterator<Item = ShapedGlyph>,
    ) {
        let start = self.glyphs.len();
        self.glyphs.extend(glyphs);
        let glyphs = start..self.glyphs.len();
        self.clusters.push(Cluster {
            byte,
            glyphs,
            advance,
            is_space: false,
            break_after: Break::No,
        });
    }

    /// In ems, on one line.
    pub(crate) fn width(&self) -> f32 {
        self.clusters.iter().map(|cluster| cluster.advance).sum()
    }

    pub(crate) fn note_missing(&mut self, character: char) {
        if self.missing.len() < Self::MOST_MISSING && !self.missing.contains(&character) {
            self.missing.push(character);
        }
    }

    /// Marks the spaces and the places to break, and makes control characters blank.
    pub(crate) fn find_breaks(&mut self, text: &str) {
        let mut breaks = unicode_linebreak::linebreaks(text).peekable();
        for at in 0..self.clusters.len() {
            let end = self
                .clusters
                .get(at + 1)
                .map_or(text.len(), |next| next.byte);
            let cluster = &mut self.clusters[at];
            let characters = text.get(cluster.byte..end).unwrap_or_default();
            // A break within a cluster cannot be taken.
            while breaks.next_if(|(byte, _)| *byte < end).is_some() {}
            cluster.break_after = match breaks.peek() {
                Some((byte, _)) if *byte > end => Break::No,
                _ if characters.ends_with(is_line_end) => Break::Forced,
                _ => Break::Allowed,
            };
            cluster.is_space = characters.starts_with(char::is_whitespace);
            if characters.starts_with(is_blank) {
                cluster.glyphs.end = cluster.glyphs.start;
                cluster.advance = if characters == "\t" { 1.0 } else { 0.0 };
            }
        }
    }
}

fn is_line_end(character: char) -> bool {
    matches!(character, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// Whether the character is never drawn.
pub(crate) fn is_blank(character: char) -> bool {
    character.is_control() || is_line_end(character) || matches!(character, '\u{200b}' | '\u{feff}')
}
