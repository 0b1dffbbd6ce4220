//! Overlaps, and moves of at most one cell: one load brings the 4 x 4 cells round each body.

use super::block::{Block, Results};
use super::frame::{Frame, Shrunk};
use super::lanes::{BLOCK, Int, IntLanes, Lanes, load, splat, vectors};
use crate::Fixed;
use crate::exact::Stride;
use crate::grid::prepared::BAND_SPECIAL;
use crate::grid::single::{Nearby, blocked_axes};
use fearless_simd::prelude::*;

/// The special flags of three columns, and of the fourth in the sign bit.
const SPECIAL: i32 = i32::from_le_bytes([BAND_SPECIAL; 4]);

/// The cells round each body of a block.
#[derive(Default)]
pub(super) struct Neighbourhoods {
    /// How far into its first cell each body starts.
    inset: [Lanes; 2],
    /// Which bit of a column's byte is the row before the body's first.
    first_bit: Lanes,
    unsure: Lanes,
    offsets: Lanes,
    /// A byte a column, from the one before the body's first.
    cells: Lanes,
}

/// A body on one axis, seen in the direction that it moves. Truths fill their lane.
#[derive(Clone, Copy)]
struct Front<V> {
    length: V,
    is_back: V,
    /// Whether it covers two lines.
    is_wide: V,
    to_next: V,
    to_leave: V,
}

impl Neighbourhoods {
    #[inline(always)]
    fn fetch<S: Simd>(&mut self, simd: S, frame: &Frame<'_>, shrunk: &Shrunk, position: [&[Fixed; BLOCK]; 2]) {
        for at in vectors(simd) {
            let (mut cell, mut unsure) = ([splat(simd, 0); 2], shrunk.first_word.get(simd, at));
            for (axis, ruler) in frame.rulers.iter().enumerate() {
                let local = load(simd, position[axis], at) - ruler.origin;
                cell[axis] = ruler.line::<S>(local);
                unsure |= ruler.outside::<S>(local);
                self.inset[axis].set(at, local - ruler.border::<S>(cell[axis]));
            }
            let row = cell[1] - 1;
            self.offsets.set(at, frame.band_offset::<S>(cell[0] - 1, row) + shrunk.first_band.get(simd, at));
            self.first_bit.set(at, row & 3);
            self.unsure.set(at, unsure);
        }
        self.cells.gather(frame.bands, &self.offsets);
    }

    /// Writes whether each body overlaps a blocked cell, and returns the unsure lanes.
    #[inline(always)]
    pub(super) fn overlap<S: Simd>(
        &mut self,
        simd: S,
        frame: &Frame<'_>,
        shrunk: &Shrunk,
        position: [&[Fixed; BLOCK]; 2],
        results: &mut [bool; BLOCK],
    ) -> u64 {
        self.fetch(simd, frame, shrunk, position);
        let mut unsure = 0;
        for at in vectors(simd) {
            let [x, y] = &frame.rulers;
            let is_wide = (self.inset[0].get(simd, at) + shrunk.size[0].get(simd, at)).simd_gt(x.tile).to_vector();
            let is_tall = (self.inset[1].get(simd, at) + shrunk.size[1].get(simd, at)).simd_gt(y.tile).to_vector();
            let cells = self.cells.get(simd, at);
            let column = ((cells | (cells >> 8) & is_wide) >> 8) & 0xFF;
            let overlaps = -((column >> self.first_bit.get(simd, at)) & ((is_tall & 4) | 2));
            unsure |= (self.unsure.get(simd, at) | overlaps & (column << 24)).signs(at);
            self.offsets.set(at, (overlaps >> 31) & 1);
        }
        for (result, &overlaps) in results.iter_mut().zip(&self.offsets.0) {
            *result = overlaps & 1 != 0;
        }
        unsure
    }

    #[inline(always)]
    fn front<S: Simd>(
        &self,
        simd: S,
        tile: i32,
        shrunk: &Shrunk,
        block: &Block<'_>,
        axis: usize,
        at: usize,
    ) -> Front<Int<S>> {
        let (tile, before, delta) =
            (splat(simd, tile), self.inset[axis].get(simd, at), load(simd, block.delta[axis], at));
        let spare = tile - shrunk.size[axis].get(simd, at) - before;
        let is_wide = spare >> 31;
        let after = spare + (is_wide & tile);
        let is_back = delta >> 31;
        let swap = (before ^ after) & is_back;
        Front { length: delta.abs(), is_back, is_wide, to_next: after ^ swap, to_leave: tile - (before ^ swap) }
    }

    #[inline(always)]
    pub(super) fn step<S: Simd>(
        &mut self,
        simd: S,
        frame: &Frame<'_>,
        shrunk: &Shrunk,
        block: &mut Block<'_>,
        stride: Stride,
        results: &mut Results,
    ) {
        self.fetch(simd, frame, shrunk, [block.position[0], block.position[1]]);
        let [across, down] = [frame.rulers[0].tile, frame.rulers[1].tile];
        // Longer steps would overflow the products that order the events.
        let longest = [across.min(i32::MAX / down), down.min(i32::MAX / across)];
        for at in vectors(simd) {
            let (x, y) = (self.front(simd, across, shrunk, block, 0, at), self.front(simd, down, shrunk, block, 1, at));

            // Each shift brings a column, and then a row of it, to the sign bit.
            let cells = self.cells.get(simd, at);
            let (wider, base) = (x.is_wide << 3, splat(simd, 16));
            let rear_column = cells << (base + (wider & x.is_back));
            let front_column = cells << (base + (wider & !x.is_back));
            let next_column = cells << (((wider - 16) & !x.is_back) + 24);
            let base = splat(simd, 6) - self.first_bit.get(simd, at);
            let (rear_row, front_row) = (base + (y.is_wide & y.is_back), base + (y.is_wide & !y.is_back));
            let next_row = base + ((y.is_wide - 2) & !y.is_back) + 1;

            let own_columns = rear_column | front_column;
            let is_stuck = own_columns << rear_row | own_columns << front_row;
            let corner = next_column << next_row;
            let near_x = Nearby {
                is_reached: x.to_next - x.length,
                beside: (next_column << front_row) & y.is_wide,
                beside_rear: next_column << rear_row,
                arrives_with_rear: x.to_next * y.length - y.to_leave * x.length,
                stops_with_rear: !y.is_wide,
            };
            let near_y = Nearby {
                is_reached: y.to_next - y.length,
                beside: (front_column << next_row) & x.is_wide,
                beside_rear: rear_column << next_row,
                arrives_with_rear: y.to_next * x.length - x.to_leave * y.length,
                stops_with_rear: !x.is_wide,
            };
            let [stops_x, stops_y] = match stride {
                Stride::Slide => blocked_axes(near_x, near_y, corner, y.to_next * x.length - x.to_next * y.length),
                Stride::Axes => {
                    let stops_x = near_x.is_reached & (near_x.beside | near_x.beside_rear);
                    let has_rear = stops_x.is_negative().select(x.to_next, x.length) - x.to_leave;
                    let below = near_y.beside | near_y.beside_rear & has_rear | corner & near_x.is_reached & !stops_x;
                    [stops_x, near_y.is_reached & below]
                }
            };

            let too_long = (splat(simd, longest[0]) - x.length) | (splat(simd, longest[1]) - y.length);
            let mut unsure = self.unsure.get(simd, at) | too_long | is_stuck;
            if frame.has_special {
                let flags = cells & SPECIAL;
                unsure |= (flags | -flags) & (stops_x | stops_y);
            }
            let reach =
                [stops_x.is_negative().select(x.to_next, x.length), stops_y.is_negative().select(y.to_next, y.length)];
            results.commit(simd, block, at, reach, unsure);
        }
    }
}
