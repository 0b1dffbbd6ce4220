//! Overlaps, and moves of at most one cell: one load brings the 3 x 3 cells round each body's
//! leading corner.

use super::block::{Block, Results};
use super::frame::{Frame, Shrunk, band_offset};
use super::lanes::{BLOCK, Int, IntLanes, Lanes, Mask, load, splat, vectors};
use super::smear::Smear;
use crate::Fixed;
use crate::grid::MARGIN;
use crate::grid::prepared::BAND_SPECIAL;
use crate::query::exact::Stride;
use fearless_simd::prelude::*;

/// The special flags of the three columns.
pub(super) const SPECIAL: i32 = i32::from_le_bytes([BAND_SPECIAL, BAND_SPECIAL, BAND_SPECIAL, 0]);

/// The cells round each body of a block.
#[derive(Default)]
pub(super) struct Neighbourhoods {
    /// The distance to move before the body enters a new line.
    to_next: [Lanes; 2],
    /// The shift that brings the last of the nine cells to the sign bit. Columns are then 8 bits
    /// apart, and rows 1.
    shift: Lanes,
    unsure: Lanes,
    offsets: Lanes,
    cells: Lanes,
    /// The same cells with the ledges, if there are any.
    floors: Lanes,
    /// The first of the nine, if the block's sizes are not prepared.
    corner: [Lanes; 2],
    /// Whether the cells have been located in bands, and are still to be read.
    is_unread: bool,
}

/// A body on one axis, seen in the direction that it moves.
struct Front<S: Simd> {
    length: Int<S>,
    is_back: Mask<S>,
    to_next: Int<S>,
    /// Minus the distance to move before it leaves its rear line: negative only if it has one
    /// besides its front line.
    leaves_rear: Int<S>,
}

impl<S: Simd> Front<S> {
    /// Brings to the sign bit the line ahead, and the line behind. The first of the two is `apart`
    /// bits below the last.
    #[inline(always)]
    fn ends(&self, cells: Int<S>, apart: u32) -> (Int<S>, Int<S>) {
        (
            self.is_back.select(cells << apart, cells),
            self.is_back.select(cells, cells << apart),
        )
    }
}

impl Neighbourhoods {
    /// Finds where to read. With no `delta`, every body faces right and down.
    ///
    /// Meanwhile it reads for an `earlier` block, whose cells have been asked for.
    #[inline(always)]
    pub(super) fn locate<S: Simd>(
        &mut self,
        simd: S,
        frame: &Frame<'_>,
        shrunk: &Shrunk,
        position: [&[Fixed; BLOCK]; 2],
        delta: Option<[&[Fixed; BLOCK]; 2]>,
        earlier: Option<&mut Self>,
    ) {
        let mut earlier = earlier.filter(|earlier| earlier.is_unread);
        // With its own copy, the compiler keeps these numbers in vectors instead of reading them
        // again for each.
        let [across, down] = frame.rulers;
        let bands = frame.bands;
        let band_len = splat(simd, frame.band_len);
        for at in vectors(simd) {
            if let Some(earlier) = &mut earlier {
                earlier
                    .cells
                    .gather_vector(simd, at, bands, &earlier.offsets);
            }
            let mut line = [splat(simd, 0); 2];
            let mut unsure = shrunk.invalid.get(simd, at);
            for (axis, ruler) in [(0, across), (1, down)] {
                let is_forward = match delta {
                    Some(delta) => !(load(simd, delta[axis], at) >> 31),
                    None => splat(simd, -1),
                };
                let lead = load(simd, position[axis], at) - ruler.corner
                    + (shrunk.last_unit[axis].get(simd, at) & is_forward);
                // The leading edge must be in the map.
                unsure |= lead | (splat(simd, ruler.extent - 1) - lead);
                let (front, to_next) = ruler.place::<S>(lead, is_forward);
                line[axis] = front;
                self.to_next[axis].set(at, to_next);
            }
            let row = line[1] + (MARGIN - 1);
            let column = line[0] + (MARGIN - 1);
            if !shrunk.is_prepared {
                self.corner[0].set(at, column);
                self.corner[1].set(at, row);
            }
            let offset = band_offset::<S>(column, row, band_len);
            self.offsets
                .set(at, offset + shrunk.first_band.get(simd, at));
            self.shift.set(at, splat(simd, 13) - (row & 3));
            self.unsure.set(at, unsure);
        }
        self.is_unread = shrunk.is_prepared;
        if let Some(earlier) = earlier {
            earlier.is_unread = false;
        }
    }

    /// Loads the cells that [`locate`](Self::locate) found: a byte for each of three columns.
    #[inline(always)]
    fn read<S: Simd>(&mut self, simd: S, frame: &Frame<'_>, shrunk: &Shrunk) {
        if !shrunk.is_prepared {
            let smear = Smear::new(simd, frame, shrunk, &self.corner, &self.unsure);
            smear.read(simd, frame, &mut self.cells, &mut self.floors);
            self.shift.0.fill(13);
            return;
        }
        if core::mem::take(&mut self.is_unread) {
            self.cells.gather(simd, frame.bands, &self.offsets);
        }
        if frame.has_ledges {
            let floor_bands = &frame.bands[frame.bands_to_floors as usize..];
            self.floors.gather(simd, floor_bands, &self.offsets);
        }
    }

    /// Minus how far the body reaches back into the line behind its front one.
    #[inline(always)]
    fn leaves_rear<S: Simd>(
        &self,
        simd: S,
        frame: &Frame<'_>,
        shrunk: &Shrunk,
        axis: usize,
        at: usize,
    ) -> Int<S> {
        splat(simd, frame.rulers[axis].tile - 1)
            - self.to_next[axis].get(simd, at)
            - shrunk.last_unit[axis].get(simd, at)
    }

    /// Writes whether each body overlaps a blocked cell, and returns the unsure lanes.
    ///
    /// A shrunk body covers the middle cell, and perhaps the column to its left and the row above.
    /// Shifts bring each of those to the sign bit, where they are merged.
    #[inline(always)]
    pub(super) fn overlap<S: Simd>(
        &mut self,
        simd: S,
        frame: &Frame<'_>,
        shrunk: &Shrunk,
        position: [&[Fixed; BLOCK]; 2],
        results: &mut [bool; BLOCK],
    ) -> u64 {
        self.locate(simd, frame, shrunk, position, None, None);
        self.read(simd, frame, shrunk);
        let mut unsure = 0;
        for at in vectors(simd) {
            let is_wide = self.leaves_rear(simd, frame, shrunk, 0, at);
            let is_tall = self.leaves_rear(simd, frame, shrunk, 1, at);
            let cells = self.cells.get(simd, at);
            let columns =
                (cells << 8 | (cells << 16) & (is_wide >> 31)) << self.shift.get(simd, at);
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
    ) -> Front<S> {
        let delta = load(simd, block.delta[axis], at);
        let to_next = self.to_next[axis].get(simd, at);
        Front {
            length: delta.abs(),
            is_back: delta.is_negative(),
            to_next,
            leaves_rear: self.leaves_rear(simd, frame, shrunk, axis, at),
        }
    }

    /// Moves a block that has been located. Meanwhile it asks the cache for the cells of
    /// the `next` block.
    ///
    /// A short move can enter one new column and one new row. The cells there, and the order in
    /// which the body reaches them, decide which of the two stop it.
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
        self.read(simd, frame, shrunk);
        for at in vectors(simd) {
            next.offsets.prefetch(simd, at, frame.bands, [0]);
            let x = self.front(simd, frame, shrunk, block, 0, at);
            let y = self.front(simd, frame, shrunk, block, 1, at);

            // Shifts bring a row, and then a column of it, to the sign bit.
            let cells = self.cells.get(simd, at) << self.shift.get(simd, at);
            let (next_row, rear_row) = y.ends(cells, 2);
            let front_row = cells << 1;
            let rear_row = rear_row & (y.leaves_rear >> 31);
            let own_rows = front_row | rear_row;
            let is_stuck = own_rows << 8 | x.ends(own_rows, 16).1 & x.leaves_rear;
            let floor_row = if frame.has_ledges {
                let floors = self.floors.get(simd, at) << self.shift.get(simd, at);
                y.is_back.select(next_row, floors)
            } else {
                next_row
            };
            // The cell where the two new lines cross, as x and as y would meet it.
            let corner_wall = x.ends(next_row, 16).0;
            let (corner_floor, below_rear) = x.ends(floor_row, 16);
            let below_rear = below_rear & x.leaves_rear;
            let below_front = floor_row << 8;
            let beside_front = x.ends(front_row, 16).0;
            let beside_rear = x.ends(rear_row, 16).0;
            let reaches_x = x.to_next - x.length;
            let reaches_y = y.to_next - y.length;

            let (stops_x, stops_y) = match stride {
                Stride::Slide => {
                    // Cross products order the events: entering a new line, and leaving a rear one.
                    let time_x = x.to_next * y.length;
                    let time_y = y.to_next * x.length;
                    let y_is_first = time_y - time_x;
                    let has_rear_row = time_x + y.leaves_rear * x.length;
                    let has_rear_column = time_y + x.leaves_rear * y.length;
                    let hits_x = reaches_x & (beside_front | beside_rear & has_rear_row);
                    let hits_y = reaches_y & (below_front | below_rear & has_rear_column);
                    // The corner stops the later axis, unless the earlier one stopped short of it.
                    let reaches_corner = reaches_x & reaches_y;
                    (
                        hits_x | reaches_corner & corner_wall & y_is_first & !hits_y,
                        hits_y | reaches_corner & corner_floor & !y_is_first & !hits_x,
                    )
                }
                Stride::Axes => {
                    let stops_x = reaches_x & (beside_front | beside_rear);
                    let has_rear_column = x.length + x.leaves_rear;
                    let below = below_front
                        | below_rear & has_rear_column
                        | corner_floor & reaches_x & !stops_x;
                    (stops_x, reaches_y & below)
                }
            };

            let [across, down] = &frame.rulers;
            let too_long = (splat(simd, across.short_step) - x.length)
                | (splat(simd, down.short_step) - y.length);
            // A thin body may also leave its front line, and so miss what seemed to stop it.
            let passes_x = x.to_next + shrunk.last_unit[0].get(simd, at) - x.length;
            let passes_y = y.to_next + shrunk.last_unit[1].get(simd, at) - y.length;
            let mut unsure = self.unsure.get(simd, at)
                | too_long
                | is_stuck
                | passes_x & stops_y
                | passes_y & stops_x;
            if frame.has_special {
                unsure |= -(self.cells.get(simd, at) & SPECIAL) & (stops_x | stops_y);
            }
            results.commit(
                simd,
                block,
                at,
                [(stops_x, x.to_next), (stops_y, y.to_next)],
                unsure,
            );
        }
    }
}
