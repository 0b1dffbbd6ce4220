//! Fonts whose glyphs are parts of pictures.

#[cfg(feature = "bmfont")]
mod binary;
#[cfg(feature = "bmfont")]
mod bmfont;

#[cfg(feature = "bmfont")]
pub use bmfont::BmFont;

use crate::FontId;
use crate::shaped::characters::{is_blank, space_width};
use crate::shaped::{Shaped, ShapedGlyph, note};
use alloc::{collections::BTreeMap, vec::Vec};
use kelapa_core::{Affine2, Paint, Picture, Rect, Shapes, Vec2};

/// A glyph of a bitmap font, in pixels of its page.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BitmapGlyph {
    /// Which page it is on.
    pub page: usize,
    /// Where on the page.
    pub source: Rect,
    /// From the pen, at the top of the line, to its top-left corner.
    pub offset: Vec2,
    /// How far the pen then moves.
    pub advance: f32,
}

/// A font of ready-made pictures. Lengths are in its pages' pixels.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BitmapFont {
    /// The size at which the glyphs are drawn as they are.
    pub size: f32,
    /// From one line to the next.
    pub line_height: f32,
    /// From the top of a line to its baseline.
    pub base: f32,
    /// The glyphs. U+FFFD, if it is there, stands in for a missing character.
    pub glyphs: BTreeMap<char, BitmapGlyph>,
    /// What is added to the pen between two characters.
    pub kerning: BTreeMap<(char, char), f32>,
    /// The pictures. A glyph whose page is not here takes its room and draws nothing.
    pub pages: Vec<Picture>,
}

impl BitmapFont {
    /// A font of equal cells, which hold the characters from `first` on, left to right and then
    /// downwards.
    pub fn character_map(picture: Picture, cell: Vec2, first: char) -> Self {
        let grid = (picture.size / cell.max(Vec2::ONE)).as_uvec2();
        let glyph = |index: u32| {
            let corner = Vec2::new((index % grid.x) as f32, (index / grid.x) as f32) * cell;
            BitmapGlyph {
                page: 0,
                source: Rect::at(corner, cell),
                offset: Vec2::ZERO,
                advance: cell.x,
            }
        };
        let cells = grid.x.saturating_mul(grid.y).min(1 << 16);
        let mut glyphs: BTreeMap<_, _> = (first..=char::MAX).zip((0..cells).map(glyph)).collect();
        let gap = BitmapGlyph {
            page: 0,
            source: Rect::ZERO,
            offset: Vec2::ZERO,
            advance: cell.x,
        };
        glyphs.entry(char::REPLACEMENT_CHARACTER).or_insert(gap);
        glyphs.entry(' ').or_insert(gap);
        Self {
            size: cell.y,
            line_height: cell.y,
            base: cell.y,
            glyphs,
            pages: [picture].into(),
            ..Self::default()
        }
    }

    pub(crate) fn em(&self) -> f32 {
        if self.size > 0.0 { self.size } else { 1.0 }
    }

    /// Appends `text`, which begins at the byte `start` of the whole text.
    pub(crate) fn shape(&self, font: FontId, text: &str, start: usize, shaped: &mut Shaped) {
        // Fonts often leave the space out.
        let space = self
            .glyphs
            .get(&' ')
            .map_or(self.size / 4.0, |space| space.advance);
        let following = text.chars().skip(1).map(Some).chain([None]);
        for ((byte, character), next) in text.char_indices().zip(following) {
            let mut found = self.glyphs.get_key_value(&character);
            let mut gap = 0.0;
            if found.is_none() && character.is_whitespace() {
                gap = space_width(character, space / self.em());
            } else if found.is_none() && !is_blank(character) {
                note(&mut shaped.missing, character);
                found = self.glyphs.get_key_value(&char::REPLACEMENT_CHARACTER);
            }
            let kerning = next.and_then(|next| self.kerning.get(&(character, next)));
            let advance = found.map_or(0.0, |(_, glyph)| glyph.advance) + kerning.unwrap_or(&0.0);
            let glyph = found.map(|(&key, _)| ShapedGlyph {
                font,
                id: key.into(),
                offset: Vec2::ZERO,
            });
            shaped.push(start + byte, advance / self.em() + gap, glyph);
        }
    }

    /// Draws a glyph whose pen is at the origin of `transform`, on the baseline.
    pub(crate) fn draw(
        &self,
        id: u32,
        size: f32,
        transform: Affine2,
        paint: Paint,
        shapes: &mut Shapes,
    ) {
        let Some(glyph) = char::from_u32(id).and_then(|character| self.glyphs.get(&character))
        else {
            return;
        };
        let Some(page) = self.pages.get(glyph.page) else {
            return;
        };
        let scale = size / self.em();
        let target = Rect::at(
            (glyph.offset - Vec2::Y * self.base) * scale,
            glyph.source.size() * scale,
        );
        page.draw_part(shapes, glyph.source, target, transform, paint);
    }
}
