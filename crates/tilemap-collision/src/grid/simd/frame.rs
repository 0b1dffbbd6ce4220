//! The grid's geometry, and the sizes of a block's bodies, as the kernels use them.

use super::lanes::{BLOCK, Int, IntLanes, Lanes, splat, vectors};
use crate::grid::{Grid, MARGIN, Outside};
use crate::{Fixed, FixedVec};
use fearless_simd::prelude::*;

/// One axis of the grid.
#[derive(Clone, Copy)]
pub(super) struct Ruler {
    pub(super) tile: i32,
    /// The coordinate of the first stored line.
    pub(super) origin: i32,
    /// The first and last local coordinate in the map.
    first: i32,
    last: i32,
    /// Set if the tile is a power of two.
    shift: Option<u32>,
    per_pixel: f32,
    /// For the strips that run along this axis: their first word, and the words from one to the next.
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

    /// The local coordinate at which a line starts.
    #[inline(always)]
    pub(super) fn border<S: Simd>(&self, line: Int<S>) -> Int<S> {
        line * self.tile
    }

    /// Negative where a local coordinate is not in the map.
    #[inline(always)]
    pub(super) fn outside<S: Simd>(&self, local: Int<S>) -> Int<S> {
        (local - self.first) | (splat(local.token(), self.last) - local)
    }
}

/// The byte of the strips at which 25 or more cells from `at` on can be read, starting at bit `at & 7`.
/// `line` includes the first word of the plane and of the axis.
#[inline(always)]
pub(super) fn strip_offset<S: Simd>(at: Int<S>, line: Int<S>, strip_len: Int<S>) -> Int<S> {
    (((at >> 5) * strip_len + line) << 3) + ((at >> 3) & 3)
}

/// What every kernel needs of the grid.
#[derive(Clone, Copy)]
pub(super) struct Frame<'a> {
    pub(super) rulers: [Ruler; 2],
    pub(super) strips: &'a [u8],
    pub(super) bands: &'a [u8],
    band_len: i32,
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
                first: MARGIN * tile,
                last: MARGIN * tile + grid.extent.size[axis] - 1,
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

    /// The byte of a class's bands that has this cell at bit `row & 3`.
    #[inline(always)]
    pub(super) fn band_offset<S: Simd>(&self, column: Int<S>, row: Int<S>) -> Int<S> {
        (row >> 2) * self.band_len + column
    }
}

/// Each body's prepared class, and the size that it has on that class's map.
#[derive(Default)]
pub(super) struct Shrunk {
    pub(super) size: [Lanes; 2],
    /// Negative where the size is not prepared.
    pub(super) first_word: Lanes,
    pub(super) first_band: Lanes,
}

impl Shrunk {
    #[inline(always)]
    pub(super) fn classify<S: Simd>(&mut self, simd: S, grid: &Grid, frame: &Frame<'_>, sizes: &[FixedVec; BLOCK]) {
        for (lane, size) in sizes.iter().enumerate() {
            (self.size[0].0[lane], self.size[1].0[lane]) = (size.x.0, size.y.0);
        }
        for at in vectors(simd) {
            let mut spare = [splat(simd, 0); 2];
            let mut invalid = splat(simd, 0);
            for (axis, ruler) in frame.rulers.iter().enumerate() {
                let size = self.size[axis].get(simd, at);
                invalid |= (size - 1) | (splat(simd, crate::Body::MAX_SIDE.0) - size);
                spare[axis] = ruler.line::<S>(size - 1);
                self.size[axis].set(at, size - ruler.border::<S>(spare[axis]));
            }
            let (mut first_word, mut first_band) = (splat(simd, -1), splat(simd, 0));
            for class in &grid.prepared.classes {
                let is_class = spare[0].simd_eq(class.span.x - 1) & spare[1].simd_eq(class.span.y - 1);
                first_word = is_class.select(splat(simd, class.first_word), first_word);
                first_band = is_class.select(splat(simd, class.first_band), first_band);
            }
            self.first_word.set(at, first_word | (invalid >> 31));
            self.first_band.set(at, first_band);
        }
    }
}
