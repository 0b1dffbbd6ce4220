//! The grid's geometry, and the sizes of a block's bodies, as the kernels use them.

use super::lanes::{BLOCK, Int, IntLanes, Lanes, Mask, splat, vectors};
use crate::grid::{Grid, Outside};
use crate::{Fixed, FixedVec};
use fearless_simd::prelude::*;

/// One axis of the grid.
#[derive(Clone, Copy)]
pub(super) struct Ruler {
    pub(super) tile: i32,
    /// The coordinate of the first stored line.
    pub(super) origin: i32,
    /// The map's first coordinate, and its length.
    pub(super) corner: i32,
    pub(super) extent: i32,
    /// The longest step that the short kernel takes: a tile, unless the products that order its
    /// events would overflow.
    pub(super) short_step: i32,
    /// Set if the tile is a power of two.
    shift: Option<u32>,
    per_pixel: f32,
    /// For the strips that run along this axis: their first word, and the words from one to the
    /// next.
    pub(super) first_word: i32,
    pub(super) strip_len: i32,
}

impl Ruler {
    /// The line of a local coordinate.
    #[inline(always)]
    pub(super) fn line<S: Simd>(&self, local: Int<S>) -> Int<S> {
        match self.shift {
            Some(shift) => local >> shift,
            // The middle of a pixel is far enough from any border for an `f32` to place it.
            None => ((local >> 8).float() * self.per_pixel + self.per_pixel / 2.0).to_int(),
        }
    }

    /// The line of a local coordinate, and its distance from the line's first unit; or, where
    /// `from_end` is all ones, from its last.
    #[inline(always)]
    pub(super) fn place<S: Simd>(&self, local: Int<S>, from_end: Int<S>) -> (Int<S>, Int<S>) {
        if let Some(shift) = self.shift {
            return (local >> shift, (local ^ from_end) & (self.tile - 1));
        }
        let line = self.line::<S>(local);
        let inset = local - line * self.tile;
        // Flipping the bits gives `-1 - inset`, so adding the tile measures from the other end.
        (line, (inset ^ from_end) + (from_end & self.tile))
    }

    /// Negative where a local coordinate is not in the map.
    #[inline(always)]
    pub(super) fn outside<S: Simd>(&self, local: Int<S>) -> Int<S> {
        let offset = local - (self.corner - self.origin);
        offset | (splat(local.token(), self.extent - 1) - offset)
    }
}

/// The byte of the strips at which 25 or more cells from `at` on can be read, starting at bit
/// `at & 7`. `line` includes the first word of the plane and of the axis.
#[inline(always)]
pub(super) fn strip_offset<S: Simd>(at: Int<S>, line: Int<S>, strip_len: Int<S>) -> Int<S> {
    let word = (at >> 5) * strip_len + line;
    let byte_in_word = (at >> 3) & 3;
    (word << 3) + byte_in_word
}

/// The byte of a class's bands that has this cell at bit `row & 3`.
#[inline(always)]
pub(super) fn band_offset<S: Simd>(column: Int<S>, row: Int<S>, band_len: Int<S>) -> Int<S> {
    (row >> 2) * band_len + column
}

/// What every kernel needs of the grid.
#[derive(Clone, Copy)]
pub(super) struct Frame<'a> {
    pub(super) rulers: [Ruler; 2],
    pub(super) strips: &'a [u8],
    pub(super) bands: &'a [u8],
    pub(super) band_len: i32,
    pub(super) is_open: bool,
    pub(super) has_special: bool,
}

impl<'a> Frame<'a> {
    /// The longest tile side for which the kernels' distances are exact in an `f32`.
    pub(super) const MAX_TILE: Fixed = Fixed::from_pixels(1024);

    pub(super) fn new(grid: &'a Grid, strips: &'a [u8]) -> Self {
        let ruler = |axis: usize| {
            let tile = grid.tile_size.units()[axis];
            Ruler {
                tile,
                origin: grid.extent.origin[axis],
                corner: grid.extent.corner[axis],
                extent: grid.extent.size[axis],
                short_step: tile.min(i32::MAX / grid.tile_size.units()[1 - axis]),
                shift: (tile as u32).is_power_of_two().then(|| tile.ilog2()),
                per_pixel: 1.0 / Fixed(tile).to_f32(),
                first_word: grid.blocked.starts[axis],
                strip_len: grid.blocked.size[1 - axis],
            }
        };
        Self {
            rulers: [ruler(0), ruler(1)],
            strips,
            bands: &grid.prepared.bands,
            band_len: grid.blocked.size.x,
            is_open: grid.outside == Outside::Empty,
            has_special: grid.special_count > 0,
        }
    }

    /// The first word and the strip length of the strips that run along y where `is_y`, and along x
    /// elsewhere.
    #[inline(always)]
    pub(super) fn strips_along<S: Simd>(&self, simd: S, is_y: Mask<S>) -> (Int<S>, Int<S>) {
        let [x, y] = &self.rulers;
        // The strips along x start at word 0.
        let first_word = is_y.to_vector() & y.first_word;
        let strip_len = is_y.select(splat(simd, y.strip_len), splat(simd, x.strip_len));
        (first_word, strip_len)
    }
}

/// Each body's prepared class, and the size that it has on that class's map.
#[derive(Default)]
pub(super) struct Shrunk {
    /// One less than the size.
    pub(super) last_unit: [Lanes; 2],
    /// Negative where the size is not prepared.
    pub(super) first_word: Lanes,
    pub(super) first_band: Lanes,
}

impl Shrunk {
    /// Splits each size into whole tiles, which choose the class, and a rest of at most one tile.
    #[inline(always)]
    pub(super) fn classify<S: Simd>(
        &mut self,
        simd: S,
        grid: &Grid,
        frame: &Frame<'_>,
        sizes: &[FixedVec; BLOCK],
    ) {
        for (lane, size) in sizes.iter().enumerate() {
            self.last_unit[0].0[lane] = size.x.0;
            self.last_unit[1].0[lane] = size.y.0;
        }
        for at in vectors(simd) {
            let mut spare = [splat(simd, 0); 2];
            let mut invalid = splat(simd, 0);
            for (axis, ruler) in frame.rulers.iter().enumerate() {
                let size = self.last_unit[axis].get(simd, at);
                invalid |= (size - 1) | (splat(simd, crate::Body::MAX_SIDE.0) - size);
                let (line, last_unit) = ruler.place::<S>(size - 1, splat(simd, 0));
                spare[axis] = line;
                self.last_unit[axis].set(at, last_unit);
            }
            let mut first_word = splat(simd, -1);
            let mut first_band = splat(simd, 0);
            for class in &grid.prepared.classes {
                let is_class =
                    spare[0].simd_eq(class.span.x - 1) & spare[1].simd_eq(class.span.y - 1);
                first_word = is_class.select(splat(simd, class.first_word), first_word);
                first_band = is_class.select(splat(simd, class.first_band), first_band);
            }
            self.first_word.set(at, first_word | (invalid >> 31));
            self.first_band.set(at, first_band);
        }
    }
}
