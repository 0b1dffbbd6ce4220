//! A text as glyphs in a row, before it is broken into lines. Lengths are in ems of its format.

mod breaks;
pub(crate) mod characters;
pub(crate) mod direction;

use crate::{Emphasis, FontId};
use alloc::vec::Vec;
use core::ops::Range;
use kelapa_core::{Picture, Vec2};
use unicode_bidi::Level;

/// The room that a line takes above and below its baseline.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LineMetrics {
    pub(crate) above: f32,
    pub(crate) below: f32,
}

impl LineMetrics {
    pub(crate) fn new(baseline: f32, height: f32) -> Self {
        Self {
            above: baseline,
            below: height - baseline,
        }
    }

    pub(crate) fn height(self) -> f32 {
        self.above + self.below
    }

    pub(crate) fn scaled(self, scale: f32) -> Self {
        Self {
            above: self.above * scale,
            below: self.below * scale,
        }
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            above: self.above.max(other.above),
            below: self.below.max(other.below),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ShapedGlyph {
    pub(crate) font: FontId,
    pub(crate) id: u32,
    /// From the cluster's left end on the baseline.
    pub(crate) offset: Vec2,
}

/// What the clusters of one style have in common.
#[derive(Clone, Debug, Default)]
pub(crate) struct Look {
    pub(crate) metrics: LineMetrics,
    /// Its size, as a part of the format's.
    pub(crate) scale: f32,
    /// The face that was chosen for it, and what that face lacks of the emphasis. A fallback lacks
    /// all of it.
    pub(crate) face: Option<(FontId, Emphasis)>,
    pub(crate) emphasis: Emphasis,
    pub(crate) underline: bool,
    pub(crate) strikeout: bool,
    pub(crate) picture: Option<Picture>,
}

impl Look {
    /// What has to be imitated when a glyph of `font` is drawn.
    pub(crate) fn imitated_in(&self, font: FontId) -> Emphasis {
        match self.face {
            Some((face, lacking)) if face == font => lacking,
            _ => self.emphasis,
        }
    }
}

/// What a reader takes for one character. The caret and line breaks fall only between clusters.
#[derive(Clone, Debug)]
pub(crate) struct Cluster {
    pub(crate) byte: usize,
    /// The first cluster of a ligature has all its glyphs.
    pub(crate) glyphs: Range<usize>,
    /// Whether the next cluster is a part of the same ligature.
    pub(crate) joins_next: bool,
    /// The glyph that it has by itself, if it is in a ligature that can give way.
    pub(crate) alone: Option<u32>,
    pub(crate) advance: f32,
    pub(crate) look: u32,
    pub(crate) level: Level,
    /// The level of its paragraph.
    pub(crate) base: Level,
    pub(crate) is_space: bool,
    pub(crate) break_after: Break,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Break {
    Never,
    /// Only in a word that is longer than the line.
    LastResort,
    WithHyphen,
    Allowed,
    Forced,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Shaped {
    pub(crate) clusters: Vec<Cluster>,
    pub(crate) glyphs: Vec<ShapedGlyph>,
    /// The first is that of the format.
    pub(crate) looks: Vec<Look>,
    pub(crate) missing: Vec<char>,
    /// Emoji that were found only in one colour.
    pub(crate) colorless: Vec<char>,
}

impl Shaped {
    pub(crate) fn clear(&mut self) {
        self.clusters.clear();
        self.glyphs.clear();
        self.looks.clear();
        self.missing.clear();
        self.colorless.clear();
    }

    #[inline]
    pub(crate) fn push(
        &mut self,
        byte: usize,
        advance: f32,
        glyphs: impl IntoIterator<Item = ShapedGlyph>,
    ) -> &mut Cluster {
        let start = self.glyphs.len();
        self.glyphs.extend(glyphs);
        self.clusters.push_mut(Cluster {
            byte,
            glyphs: start..self.glyphs.len(),
            joins_next: false,
            alone: None,
            advance,
            look: 0,
            level: Level::ltr(),
            base: Level::ltr(),
            is_space: false,
            break_after: Break::LastResort,
        })
    }

    /// On one line.
    pub(crate) fn width(&self) -> f32 {
        self.clusters.iter().map(|cluster| cluster.advance).sum()
    }

    pub(crate) fn look_of(&self, cluster: &Cluster) -> &Look {
        &self.looks[cluster.look as usize]
    }

    /// The room that a line of these clusters takes. It is never less than the format's.
    pub(crate) fn metrics_of(&self, clusters: Range<usize>) -> LineMetrics {
        let usual = self.looks[0].metrics;
        if self.looks.len() == 1 {
            return usual;
        }
        let looks = self.clusters[clusters].iter().map(|it| self.look_of(it));
        looks.fold(usual, |all, look| all.union(look.metrics))
    }
}

/// Adds a character to a short list that has each once.
pub(crate) fn note(list: &mut Vec<char>, character: char) {
    const LONGEST: usize = 64;
    if list.len() < LONGEST && !list.contains(&character) {
        list.push(character);
    }
}
