//! The grid's geometry, and the sizes of a block's bodies, as the kernels use them.

use super::lanes::{BLOCK, Int, IntLanes, Lanes, Mask, load, splat, vectors};
use crate::grid::Outside;
use crate::grid::single::MAX_SPAN;
use crate::grid::terrain::Terrain;
use crate::{Filter, Fixed, Sizes};
use fearless_simd::prelude::*;

/// One axis of the grid.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ruler {
    pub(crate) tile: i32,
    /// The coordinate of the first stored line.
    pub(crate) origin: i32,
    /// The map's first coordinate, and its length.
    pub(crate) corner: i32,
    pub(crate) extent: i32,
    /// The longest step that the short kernel takes: a tile, unless the products that order its
    /// events would overflow.
    pub(crate) short_step: i32,
    /// Set if the tile is a power of two.
    shift: Option<u32>,
    per_pixel: f32,
    /// For the strips that run along this axis: their first word, and the words from one to the
    /// next.
    pub(crate) first_word: i32,
    pub(crate) strip_len: i32,
}

impl Ruler {
    pub(in crate::grid) fn both(terrain: &Terrain) -> [Self; 2] {
        let ruler = |axis: usize| {
            let tile = terrain.tile_size.units()[axis];
            Self {
                tile,
                origin: terrain.extent.origin[axis],
                corner: terrain.extent.corner[axis],
                extent: terrain.extent.size[axis],
                short_step: tile.min(i32::MAX / terrain.tile_size.units()[1 - axis]),
                shift: (tile as u32).is_power_of_two().then(|| tile.ilog2()),
                per_pixel: 1.0 / Fixed(tile).to_f32(),
                first_word: terrain.walls.starts[axis],
                strip_len: terrain.walls.size[1 - axis],
            }
        };
        [ruler(0), ruler(1)]
    }

    /// The line of a local coordinate.
    #[inline(always)]
    pub(crate) fn line<S: Simd>(&self, local: Int<S>) -> Int<S> {
        match self.shift {
            Some(shift) => local >> shift,
            // The middle of a pixel is far enough from any border for an `f32` to place it.
            None => ((local >> 8).float() * self.per_pixel + self.per_pixel / 2.0).to_int(),
        }
    }

    /// The line of a local coordinate, and its distance from the line's first unit; or, where
    /// `from_end` is all ones, from its last.
    #[inline(always)]
    pub(crate) fn place<S: Simd>(&self, local: Int<S>, from_end: Int<S>) -> (Int<S>, Int<S>) {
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
    pub(crate) fn outside<S: Simd>(&self, local: Int<S>) -> Int<S> {
        let offset = local - (self.corner - self.origin);
        offset | (splat(local.token(), self.extent - 1) - offset)
    }
}

/// The byte of the strips at which 25 or more cells from `at` on can be read, starting at bit
/// `at & 7`. `line` includes the first word of the plane and of the axis.
#[inline(always)]
pub(crate) fn strip_offset<S: Simd>(at: Int<S>, line: Int<S>, strip_len: Int<S>) -> Int<S> {
    let word = (at >> 5) * strip_len + line;
    let byte_in_word = (at >> 3) & 3;
    (word << 3) + byte_in_word
}

/// The byte of a class's bands that has this cell at bit `row & 3`.
#[inline(always)]
pub(crate) fn band_offset<S: Simd>(column: Int<S>, row: Int<S>, band_len: Int<S>) -> Int<S> {
    (row >> 2) * band_len + column
}

/// What every kernel needs of the grid.
#[derive(Clone, Copy)]
pub(crate) struct Frame<'a> {
    pub(crate) rulers: [Ruler; 2],
    pub(crate) strips: &'a [u8],
    pub(crate) bands: &'a [u8],
    pub(crate) band_len: i32,
    pub(crate) is_open: bool,
    pub(crate) has_special: bool,
    /// Whether there are ledges that stop these bodies.
    pub(crate) has_ledges: bool,
    pub(crate) words_to_floors: i32,
    pub(crate) bands_to_floors: i32,
    pub(in crate::grid) terrain: &'a Terrain,
}

impl<'a> Frame<'a> {
    /// The longest tile side for which the kernels' distances are exact in an `f32`.
    pub(crate) const MAX_TILE: Fixed = Fixed::from_pixels(1024);

    pub(in crate::grid) fn new(terrain: &'a Terrain, filter: Filter, strips: &'a [u8]) -> Self {
        let has_ledges = terrain.floors.is_some() && !filter.drop_through;
        Self {
            rulers: Ruler::both(terrain),
            strips,
            bands: &terrain.prepared.bands,
            band_len: terrain.walls.size.x,
            is_open: terrain.outside == Outside::Empty,
            has_special: terrain.special.is_some(),
            has_ledges,
            words_to_floors: if has_ledges {
                terrain.prepared.words_to_floors
            } else {
                0
            },
            bands_to_floors: terrain.prepared.bands_to_floors,
            terrain,
        }
    }

    /// The words from a class's first map to the one that stops a step of `dy`.
    #[inline(always)]
    pub(crate) fn words_to_map<S: Simd>(&self, dy: Int<S>) -> Int<S> {
        (-dy >> 31) & self.words_to_floors
    }

    /// The first word and the strip length of the strips that run along y where `is_y`, and along x
    /// elsewhere.
    #[inline(always)]
    pub(crate) fn strips_along<S: Simd>(&self, simd: S, is_y: Mask<S>) -> (Int<S>, Int<S>) {
        let [x, y] = &self.rulers;
        // The strips along x start at word 0.
        let first_word = is_y.to_vector() & y.first_word;
        let strip_len = is_y.select(splat(simd, y.strip_len), splat(simd, x.strip_len));
        (first_word, strip_len)
    }
}

/// The sizes of block `index`, by axis.
#[inline(always)]
pub(crate) fn sizes_in_block(sizes: Sizes<'_>, index: usize) -> [[Fixed; BLOCK]; 2] {
    let sizes = match sizes {
        Sizes::Same(size) => return [[size.x; BLOCK], [size.y; BLOCK]],
        Sizes::Each(sizes) => &sizes.as_chunks::<BLOCK>().0[index],
    };
    let mut by_axis = [[Fixed::ZERO; BLOCK]; 2];
    for (lane, size) in sizes.iter().enumerate() {
        by_axis[0][lane] = size.x;
        by_axis[1][lane] = size.y;
    }
    by_axis
}

/// Each body's prepared class, and the size that it has on that class's map.
#[derive(Default)]
pub(crate) struct Shrunk {
    /// One less than the size.
    pub(crate) last_unit: [Lanes; 2],
    /// The whole tiles that were taken off it.
    pub(crate) spare: [Lanes; 2],
    /// Whether every size is prepared.
    pub(crate) is_prepared: bool,
    /// Negative where no kernel takes the size.
    pub(crate) invalid: Lanes,
    /// Negative where the size is not prepared.
    pub(crate) first_word: Lanes,
    pub(crate) first_band: Lanes,
}

impl Shrunk {
    /// Takes the sizes of block `index`. There may be two of these, which blocks use in turn.
    #[inline(always)]
    pub(crate) fn update<S: Simd>(
        &mut self,
        simd: S,
        frame: &Frame<'_>,
        sizes: Sizes<'_>,
        index: usize,
    ) {
        if index <= 1 || matches!(sizes, Sizes::Each(_)) {
            self.classify(simd, frame, sizes_in_block(sizes, index).each_ref());
        }
    }

    /// Splits each size into whole tiles, which choose the class, and a rest of at most one tile.
    #[inline(always)]
    pub(crate) fn classify<S: Simd>(
        &mut self,
        simd: S,
        frame: &Frame<'_>,
        sizes: [&[Fixed; BLOCK]; 2],
    ) {
        let mut unprepared = 0;
        for at in vectors(simd) {
            let mut spare = [splat(simd, 0); 2];
            let mut invalid = splat(simd, 0);
            for (axis, ruler) in frame.rulers.iter().enumerate() {
                let size = load(simd, sizes[axis], at);
                invalid |= (size - 1) | (splat(simd, crate::Body::MAX_SIDE.0) - size);
                let (line, last_unit) = ruler.place::<S>(size - 1, splat(simd, 0));
                spare[axis] = line;
                self.spare[axis].set(at, line);
                self.last_unit[axis].set(at, last_unit);
            }
            let mut first_word = splat(simd, -1);
            let mut first_band = splat(simd, 0);
            for class in &frame.terrain.prepared.classes {
                let is_class =
                    spare[0].simd_eq(class.span.x - 1) & spare[1].simd_eq(class.span.y - 1);
                first_word = is_class.select(splat(simd, class.first_word), first_word);
                first_band = is_class.select(splat(simd, class.first_band), first_band);
            }
            unprepared |= (first_word & !invalid).signs(at);
            self.first_word.set(at, first_word | (invalid >> 31));
            self.first_band.set(at, first_band);
            self.invalid.set(at, invalid);
        }
        self.is_prepared = unprepared == 0;
        if !self.is_prepared {
            for at in vectors(simd) {
                let longest = self.spare[0].get(simd, at).max(self.spare[1].get(simd, at));
                let too_long = splat(simd, MAX_SPAN - 1) - longest;
                self.invalid.set(at, self.invalid.get(simd, at) | too_long);
            }
        }
    }
}
