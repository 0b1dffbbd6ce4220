//! Rasterised glyphs in textures.

use super::TrueTypeFont;
use super::pages::Pages;
use super::raster::{Raster, Rasteriser, Request};
use crate::{Emphasis, FontId, Glyph};
use core::fmt;
use hashbrown::{HashMap, HashSet};
use kelapa_core::{Affine2, Color, Paint, Quad, Rect, Shapes, TextureId, Textures, Vec2};

/// Sizes, stroke widths and positions across are rounded to this part of a pixel.
const STEPS: f32 = 4.0;
/// A larger glyph, or one with a wider stroke, is drawn from a smaller picture.
pub(super) const LARGEST_SIZE: f32 = 256.0;
const WIDEST_STROKE: f32 = 64.0;
/// Blank glyphs take no room on a page, so their number needs a bound of its own.
const MOST_BLANKS: usize = 1 << 17;

/// Lengths are in [`STEPS`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    font: FontId,
    glyph: u16,
    size: u16,
    stroke: u16,
    shift: u8,
    imitated: Emphasis,
}

#[derive(Clone, Copy)]
struct Entry {
    texture: TextureId,
    source: Rect,
    /// From the pen to the top-left corner, in pixels.
    corner: Vec2,
    has_own_colors: bool,
}

/// A glyph's picture in its place.
pub(crate) struct Sprite {
    entry: Entry,
    transform: Affine2,
}

impl Sprite {
    pub(crate) fn draw(&self, paint: Paint, shapes: &mut Shapes) {
        let Entry {
            texture,
            source,
            corner,
            has_own_colors,
        } = self.entry;
        let color = if has_own_colors {
            Color::WHITE.with_alpha(paint.color.a)
        } else {
            paint.color
        };
        let corners = Rect::at(corner, source.size()).transformed(self.transform);
        shapes.add_quad(
            Quad {
                corners,
                source,
                color,
                texture,
            },
            paint.style,
        );
    }
}

#[derive(Default)]
pub(crate) struct GlyphCache {
    rasteriser: Rasteriser,
    entries: HashMap<Key, Entry>,
    blanks: HashSet<Key>,
    pub(crate) pages: Pages,
}

impl GlyphCache {
    /// The picture of a glyph, or of a stroke round it, whose pen is at the origin of `transform`.
    pub(crate) fn sprite(
        &mut self,
        font: &TrueTypeFont,
        glyph: &Glyph,
        stroke: f32,
        mut transform: Affine2,
        textures: &mut Textures,
    ) -> Option<Sprite> {
        let x_axis = transform.matrix2.x_axis;
        let y_axis = transform.matrix2.y_axis;
        let exact_size = glyph.size * x_axis.length().max(y_axis.length());
        // Large sizes take coarser steps, so that a growing title does not fill the cache.
        let step = if exact_size > 32.0 { 1.0 } else { 1.0 / STEPS };
        let largest_size = LARGEST_SIZE
            .min(WIDEST_STROKE * glyph.size / stroke)
            .max(1.0);
        let size = (exact_size.min(largest_size) / step + 0.5) as u16 as f32 * step;
        if size == 0.0 || !transform.is_finite() {
            return None;
        }
        let mut shift = 0;
        let is_upright = x_axis.x > 0.0
            && x_axis.y == 0.0
            && y_axis.abs_diff_eq(x_axis.perp(), x_axis.x / 1000.0);
        if is_upright && exact_size <= largest_size {
            // Texels fall on pixels: the baseline is snapped, and the place across is drawn into
            // the glyph.
            let fine =
                (transform.translation * Vec2::new(STEPS, 1.0)).round() / Vec2::new(STEPS, 1.0);
            shift = ((fine.x - fine.floor().x) * STEPS) as u8;
            transform = Affine2::from_translation(fine.floor());
        } else {
            transform *= Affine2::from_scale(Vec2::splat(glyph.size / size));
        }
        let stroke = ((stroke * size / glyph.size).min(WIDEST_STROKE) * STEPS + 0.5) as u16;
        let key = Key {
            font: glyph.font,
            glyph: glyph.id as u16,
            size: (size * STEPS) as u16,
            stroke,
            shift,
            imitated: glyph.imitated,
        };
        let entry = self.entry(font, key, textures)?;
        Some(Sprite { entry, transform })
    }

    /// Drops the pages that are past the limit and out of use.
    pub(crate) fn trim(&mut self, textures: &mut Textures) {
        let dropped = self.pages.drop_unused(textures);
        if !dropped.is_empty() {
            self.entries
                .retain(|_, entry| !dropped.contains(&entry.texture));
        }
    }

    pub(crate) fn release_all(&mut self, textures: &mut Textures) {
        self.pages.drop_all(textures);
        self.entries.clear();
    }

    fn entry(&mut self, font: &TrueTypeFont, key: Key, textures: &mut Textures) -> Option<Entry> {
        let entry = match self.entries.get(&key) {
            Some(entry) => *entry,
            None if self.blanks.contains(&key) => return None,
            None => self.add(font, key, textures)?,
        };
        self.pages.answer(entry.texture);
        Some(entry)
    }

    fn add(&mut self, font: &TrueTypeFont, key: Key, textures: &mut Textures) -> Option<Entry> {
        let Some(entry) = self.rasterise(font, key, textures) else {
            if self.blanks.len() >= MOST_BLANKS {
                self.blanks.clear();
            }
            self.blanks.insert(key);
            return None;
        };
        self.entries.insert(key, entry);
        Some(entry)
    }

    fn rasterise(
        &mut self,
        font: &TrueTypeFont,
        key: Key,
        textures: &mut Textures,
    ) -> Option<Entry> {
        let request = Request {
            glyph: key.glyph,
            size: f32::from(key.size) / STEPS,
            stroke: f32::from(key.stroke) / STEPS,
            shift: f32::from(key.shift) / STEPS,
            imitated: key.imitated,
        };
        let Raster {
            bitmap,
            corner,
            has_own_colors,
        } = self.rasteriser.rasterise(font, request)?;
        let size = bitmap.size();
        // A clear texel all round lets a turned glyph's edges fade.
        let (texture, at) = self.pages.allocate(size + 2, textures)?;
        textures.patch(texture, at + 1, bitmap);
        Some(Entry {
            texture,
            source: Rect::at(at.as_vec2(), (size + 2).as_vec2()),
            corner: corner - 1.0,
            has_own_colors,
        })
    }
}

impl fmt::Debug for GlyphCache {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "GlyphCache({} glyphs on {} pages)",
            self.entries.len(),
            self.pages.count()
        )
    }
}
