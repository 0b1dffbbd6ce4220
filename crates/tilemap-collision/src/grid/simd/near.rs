//! Overlaps, and moves of at most one cell: one load brings the 3 x 3 cells round each body's leading corner.

use super::block::{Block, Results};
use super::frame::{Frame, Shrunk};
use super::lanes::{BLOCK, Int, IntLanes, Lanes, load, splat, vectors};
use crate::Fixed;
use crate::exact::Stride;
use crate::grid::MARGIN;
use crate::grid::prepared::BAND_SPECIAL;
use crate::grid::single::{Nearby, blocked_axes};
use fearless_simd::prelude::*;

/// The special flags of the three columns.
const SPECIAL: i32 = i32::from_le_bytes([BAND_SPECIAL, BAND_SPECIAL, BAND_SPECIAL, 0]);

/// The cells round each body of a block.
#[derive(Default)]
pub(super) struct Neighbourhoods {
    /// The distance to move before the body enters a new line.
    to_next: [Lanes; 2],
    /// The shift that brings the last of the nine cells to the sign bit. Columns are then 8 bits apart, and rows 1.
    shift: Lanes,
    unsure: Lanes,
    offsets: Lanes,
    cells: Lanes,
}

/// A body on one axis, seen in the direction that it moves.
struct Front<V> {
    length: V,
    /// All ones for a move towards smaller coordinates.
    is_back: V,
    to_next: V,
    /// Minus the distance to move before it leaves its rear line: negative only if it has one besides its front line.
    leaves_rear: V,
}

impl Neighbourhoods {
    /// Finds where to read. With no `delta`, every body faces right and down.
    #[inline(always)]
    pub(super) fn locate<S: Simd>(
        &mut self,
        simd: S,
        frame: &Frame<'_>,
        shrunk: &Shrunk,
        position: [&[Fixed; BLOCK]; 2],
        delta: Option<[&[Fixed; BLOCK]; 2]>,
    ) {
        for at in vectors(simd) {
            let (mut line, mut unsure) = ([splat(simd, 0); 2], shrunk.first_word.get(simd, at));
            for (axis, ruler) in frame.rulers.iter().enumerate() {
                let is_forward = match delta {
                    Some(delta) => !(load(simd, delta[axis], at) >> 31),
                    None => splat(simd, -1),
                };
                let lead =
                    load(simd, position[axis], at) - ruler.corner + (shrunk.last_unit[axis].get(simd, at) & is_forward);
                unsure |= lead | (splat(simd, ruler.extent - 1) - lead);
                let (front, to_next) = ruler.place::<S>(lead, is_forward);
                line[axis] = front;
                self.to_next[axis].set(at, to_next);
            }
            let row = line[1] + (MARGIN - 1);
            self.offsets.set(at, frame.band_offset::<S>(line[0] + (MARGIN - 1), row) + shrunk.first_band.get(simd, at));
            self.shift.set(at, splat(simd, 13) - (row & 3));
            self.unsure.set(at, unsure);
        }
    }

    /// Minus how far the body reaches back into the line behind its front one.
    #[inline(always)]
    fn leaves_rear<S: Simd>(&self, simd: S, frame: &Frame<'_>, shrunk: &Shrunk, axis: usize, at: usize) -> Int<S> {
        splat(simd, frame.rulers[axis].tile - 1)
            - self.to_next[axis].get(simd, at)
            - shrunk.last_unit[axis].get(simd, at)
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
        self.locate(simd, frame, shrunk, position, None);
        self.cells.gather(frame.bands, &self.offsets);
        let mut unsure = 0;
        for at in vectors(simd) {
            let (is_wide, is_tall) =
                (self.leaves_rear(simd, frame, shrunk, 0, at), self.leaves_rear(simd, frame, shrunk, 1, at));
            let cells = self.cells.get(simd, at);
            let columns = (cells << 8 | (cells << 16) & (is_wide >> 31)) << self.shift.get(simd, at);
            let overlaps = columns << 1 | (columns << 2) & is_tall;
            unsure |= (self.unsure.get(simd, at) | overlaps & -(cells & SPECIAL)).signs(at);
            self.offsets.set(at, overlaps >> 31);
        }
        for (result, overlaps) in results.iter_mut().zip(self.offsets.narrowed(simd)) {
            *result = overlaps & 1 != 0;
        }
        unsure
    }

    #[inline(always)]
    fn front<S: Simd>(
        &self,
        simd: S,
        frame: &Frame<'_>,
        shrunk: &Shrunk,
        block: &Block<'_>,
        axis: usize,
        at: usize,
    ) -> Front<Int<S>> {
        let (delta, to_next) = (load(simd, block.delta[axis], at), self.to_next[axis].get(simd, at));
        Front {
            length: delta.abs(),
            is_back: delta >> 31,
            to_next,
            leaves_rear: self.leaves_rear(simd, frame, shrunk, axis, at),
        }
    }

    /// Moves a block that has been located. Meanwhile it asks the cache for the cells of the `next` block.
    #[inline(always)]
    pub(super) fn step<S: Simd>(
        &mut self,
        simd: S,
        (frame, shrunk): (&Frame<'_>, &Shrunk),
        block: &mut Block<'_>,
        stride: Stride,
        results: &mut Results,
        next: &Self,
    ) {
        self.cells.gather(frame.bands, &self.offsets);
        for at in vectors(simd) {
            next.offsets.prefetch(simd, at, frame.bands, [0]);
            let (x, y) = (self.front(simd, frame, shrunk, block, 0, at), self.front(simd, frame, shrunk, block, 1, at));

            // Each shift brings a column, and then a row of it, to the sign bit.
            let cells = self.cells.get(simd, at) << self.shift.get(simd, at);
            let (ahead, next_row) = (x.is_back & 16, y.is_back & 2);
            let (next_column, front_column) = (cells << ahead, cells << 8);
            let (rear_column, rear_row) = ((cells << (ahead ^ 16)) & (x.leaves_rear >> 31), next_row ^ 2);

            let own_columns = rear_column | front_column;
            let is_stuck = own_columns << 1 | (own_columns << rear_row) & y.leaves_rear;
            let corner = next_column << next_row;
            let near_x = Nearby {
                is_reached: x.to_next - x.length,
                beside: next_column << 1,
                beside_rear: (next_column << rear_row) & y.leaves_rear,
                arrives_with_rear: x.to_next * y.length + y.leaves_rear * x.length,
            };
            let near_y = Nearby {
                is_reached: y.to_next - y.length,
                beside: front_column << next_row,
                beside_rear: rear_column << next_row,
                arrives_with_rear: y.to_next * x.length + x.leaves_rear * y.length,
            };
            let [stops_x, stops_y] = match stride {
                Stride::Slide => blocked_axes(near_x, near_y, corner, y.to_next * x.length - x.to_next * y.length),
                Stride::Axes => {
                    let stops_x = near_x.is_reached & (near_x.beside | near_x.beside_rear);
                    let has_rear = x.length + x.leaves_rear;
                    let below = near_y.beside | near_y.beside_rear & has_rear | corner & near_x.is_reached & !stops_x;
                    [stops_x, near_y.is_reached & below]
                }
            };

            let [across, down] = &frame.rulers;
            let too_long = (splat(simd, across.short_step) - x.length) | (splat(simd, down.short_step) - y.length);
            // A thin body may also leave its front line, and so miss what seemed to stop it.
            let passes_x = x.to_next + shrunk.last_unit[0].get(simd, at) - x.length;
            let passes_y = y.to_next + shrunk.last_unit[1].get(simd, at) - y.length;
            let mut unsure = self.unsure.get(simd, at) | too_long | is_stuck | passes_x & stops_y | passes_y & stops_x;
            if frame.has_special {
                unsure |= -(self.cells.get(simd, at) & SPECIAL) & (stops_x | stops_y);
            }
            results.commit(simd, block, at, [(stops_x, x.to_next), (stops_y, y.to_next)], unsure);
        }
    }
}
