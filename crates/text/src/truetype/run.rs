//! Shapes text that is in one font and one script.

use super::Face;
use crate::shaped::characters::{is_blank, space_width};
use crate::shaped::{Shaped, ShapedGlyph};
use kelapa_core::Vec2;
use swash::shape::cluster::GlyphCluster;
use swash::shape::{Direction, ShapeContext};
use swash::text::Script;

/// Text in one font and one script.
#[derive(Clone, Copy)]
pub(super) struct Run<'a> {
    pub(super) face: Face<'a>,
    /// Spaces, digits and punctuation have none.
    pub(super) script: Option<Script>,
    pub(super) text: &'a str,
    /// Its first byte in the whole text.
    pub(super) start: usize,
    pub(super) is_right_to_left: bool,
}

impl Run<'_> {
    /// Appends its clusters, as the shaper gives them.
    pub(super) fn shape(&self, context: &mut ShapeContext, shaped: &mut Shaped) {
        let direction = if self.is_right_to_left {
            Direction::RightToLeft
        } else {
            Direction::LeftToRight
        };
        let builder = context.builder(self.face.1.as_ref());
        let script = self.script.unwrap_or(Script::Latin);
        let mut shaper = builder.script(script).direction(direction).build();
        shaper.add_str(self.text);
        shaper.shape_with(|cluster| self.push(cluster, shaped));
    }

    /// Whether it runs from left to right, in an alphabet that does not join its letters.
    pub(super) fn has_separate_letters(&self) -> bool {
        let stand_apart = matches!(
            self.script,
            None | Some(Script::Latin | Script::Greek | Script::Cyrillic | Script::Armenian)
        );
        stand_apart && !self.is_right_to_left
    }

    fn push(&self, cluster: &GlyphCluster<'_>, shaped: &mut Shaped) {
        let font = self.face.1;
        let byte = self.start + cluster.source.start as usize;
        if let [glyph] = cluster.glyphs
            && glyph.id == 0
            && let Some(space) = self.only_character(cluster.source.to_range())
            && space.is_whitespace()
        {
            shaped.push(byte, space_width(space, font.advance(font.glyph(' '))), []);
            return;
        }

        // A selector that the font lacks must not show as the box of a missing character.
        let has_blank = || {
            self.text
                .get(cluster.source.to_range())
                .is_some_and(|it| it.contains(is_blank))
        };
        let shown = cluster.glyphs.iter().enumerate();
        let shown = shown.filter(|(at, glyph)| *at == 0 || glyph.id != 0 || !has_blank());
        let width = shown.clone().map(|(_, glyph)| glyph.advance).sum::<f32>() / font.units_per_em;

        // A ligature's width is shared among its letters, so that the caret can stand between
        // them. From right to left, the first letter's share is at the ligature's right end.
        let letters = cluster.components;
        let share = width / letters.len().max(1) as f32;
        let mut pen = 0.0;
        let mut shift = 0.0;
        let glyphs = shown.map(|(_, glyph)| {
            let advance = glyph.advance / font.units_per_em;
            // From right to left, the glyphs of a cluster change places too. A mark that the font
            // has attached to its letter moves with that letter.
            if self.is_right_to_left && !glyph.info.is_mark() {
                shift = share - 2.0 * pen - advance;
            }
            let offset = Vec2::new(glyph.x, -glyph.y) / font.units_per_em + Vec2::X * (pen + shift);
            pen += advance;
            ShapedGlyph {
                font: self.face.0,
                id: glyph.id.into(),
                offset,
            }
        });
        let first = shaped.clusters.len();
        shaped.push(byte, share, glyphs);
        for letter in letters.iter().skip(1) {
            let before = shaped.clusters.len() - 1;
            shaped.clusters[before].joins_next = true;
            shaped.push(self.start + letter.start as usize, share, []);
        }
        if !letters.is_empty() {
            self.note_letters(cluster, first, shaped);
        }
    }

    /// Notes the glyphs that stand in for a ligature when it is divided. In scripts that join their
    /// letters, a ligature is the right spelling and has none.
    fn note_letters(&self, ligature: &GlyphCluster<'_>, first: usize, shaped: &mut Shaped) {
        let font = self.face.1;
        let letters = ligature.components.iter();
        let glyphs =
            letters.map(|letter| Some(font.glyph(self.only_character(letter.to_range())?)));
        if !self.has_separate_letters() || glyphs.clone().any(|glyph| glyph.unwrap_or(0) == 0) {
            return;
        }
        let width = ligature.advance() / font.units_per_em;
        let natural: f32 = glyphs
            .clone()
            .flatten()
            .map(|glyph| font.advance(glyph))
            .sum();
        for (cluster, glyph) in shaped.clusters[first..].iter_mut().zip(glyphs.flatten()) {
            cluster.alone = Some(shaped.glyphs.len() as u32);
            if natural > 0.0 {
                cluster.advance = width * font.advance(glyph) / natural;
            }
            shaped.glyphs.push(ShapedGlyph {
                font: self.face.0,
                id: glyph.into(),
                offset: Vec2::ZERO,
            });
        }
    }

    fn only_character(&self, bytes: core::ops::Range<usize>) -> Option<char> {
        self.text.get(bytes)?.parse().ok()
    }
}
