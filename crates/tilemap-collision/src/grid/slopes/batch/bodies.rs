//! Moving bodies, a vector at a time.

use super::point::Point;
use crate::Fixed;
use crate::grid::simd::lanes::{BLOCK, Int, Mask, load, splat};
use crate::grid::slopes::Shafts;
use fearless_simd::prelude::*;

/// A body and its step in each lane, by axis, in the world's coordinates.
#[derive(Clone, Copy)]
pub(super) struct Bodies<S: Simd> {
    pub(super) position: [Int<S>; 2],
    pub(super) size: [Int<S>; 2],
    pub(super) step: [Int<S>; 2],
}

impl<S: Simd> Bodies<S> {
    /// Bodies of no size, which [`fit`](Self::fit) nowhere.
    #[inline(always)]
    pub(super) fn nobody(simd: S) -> Self {
        let zero = [splat(simd, 0); 2];
        Self {
            position: zero,
            size: zero,
            step: zero,
        }
    }

    /// One vector of a block's positions, sizes and steps.
    #[inline(always)]
    pub(super) fn load(simd: S, arrays: [[&[Fixed; BLOCK]; 2]; 3], at: usize) -> Self {
        let [position, size, step] = arrays;
        Self {
            position: load_both(simd, position, at),
            size: load_both(simd, size, at),
            step: load_both(simd, step, at),
        }
    }

    #[inline(always)]
    pub(super) fn position_after(&self, travel: Point<S>) -> [Int<S>; 2] {
        let [dx, dy] = travel.to_ints();
        [self.position[0] + dx, self.position[1] + dy]
    }

    /// Whether all of a body is in the map, and its size and its step are within reach.
    #[inline(always)]
    pub(super) fn fit(&self, shafts: &Shafts) -> Mask<S> {
        let simd = self.size[0].token();
        let reach = splat(simd, shafts.scale.reach);
        // Each of these margins is negative where it is broken.
        let mut margins = splat(simd, 0);
        for axis in 0..2 {
            let ruler = &shafts.rulers[axis];
            let size = self.size[axis];
            let step = self.step[axis];
            let before = self.position[axis] - ruler.corner;
            let after = splat(simd, ruler.extent) - size - before;
            margins |= before | after;
            margins |= (size - 1) | (reach - size);
            margins |= (reach - step) | (reach + step);
            if shafts.is_open {
                margins |= (before + step) | (after - step);
            }
        }
        margins.simd_ge(0)
    }
}

#[inline(always)]
pub(super) fn load_both<S: Simd>(simd: S, [x, y]: [&[Fixed; BLOCK]; 2], at: usize) -> [Int<S>; 2] {
    [load(simd, x, at), load(simd, y, at)]
}
