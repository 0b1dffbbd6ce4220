//! The first row in which a straight path meets a blocked cell.
//!
//! As for one body, a row is a line along the path's longer axis. Here a vector holds the rows of one path, each
//! masked to the columns that the path sweeps in it. The masks are slightly wide, and the caller checks what they find.

use super::frame::{Frame, strip_offset};
use super::lanes::{BLOCK, Float, Int, IntLanes, Lanes, Mask, splat, splat_float, vectors};
use super::track::{Track, Tracks};
use fearless_simd::prelude::*;

/// The rows that one scan reads.
pub(super) const ROWS: i32 = 16;

/// Columns are scaled so that, as an integer, one has the bits of the `f32` that is 2 to its power. Masking off the
/// fraction and converting then makes a shifted bit, with no shift by a lane's own count, which SSE and wasm lack.
const COLUMN: f32 = (1 << 23) as f32;
const COLUMN_ZERO: f32 = 127.0 * COLUMN;

/// A row is every other 32 bits, so two loads are interleaved: these are the rows that the lanes then hold.
const ROW_OF_LANE: [f32; 16] = [0.0, 8.0, 1.0, 9.0, 2.0, 10.0, 3.0, 11.0, 4.0, 12.0, 5.0, 13.0, 6.0, 14.0, 7.0, 15.0];
const ODD_LANES: [i32; 16] = [0, -1, 0, -1, 0, -1, 0, -1, 0, -1, 0, -1, 0, -1, 0, -1];

/// The paths of a block, and what a scan finds on them.
#[derive(Default)]
pub(super) struct Scan {
    along: Tracks,
    across: Tracks,
    /// All ones where the longer axis is y.
    is_steep: Lanes,
    /// The lowest of the rows in memory.
    offsets: Lanes,
    /// The start and end of the swept columns in that row, their change with each row, and their bounds.
    start: Lanes<f32>,
    end: Lanes<f32>,
    run: Lanes<f32>,
    least: Lanes<f32>,
    most: Lanes<f32>,
    clear_rows: Lanes,
    /// The first row that is not clear, in the order of travel, and its cells and the next row's in memory order.
    steps: Lanes,
    pair_offsets: Lanes,
    cells: [Lanes; 2],
}

/// What a scan found for a vector of paths.
pub(super) struct Sighting<S: Simd> {
    pub(super) along: Track<S>,
    pub(super) across: Track<S>,
    pub(super) is_steep: Mask<S>,
    /// Steps from the rearmost row: [`ROWS`] if all were clear.
    pub(super) row: Int<S>,
}

/// The bits from column `start` up to column `end`, both scaled.
#[inline(always)]
fn columns<S: Simd>(start: Float<S>, end: Float<S>) -> Int<S> {
    let exponent = 0x7F80_0000;
    let (start, end) = (start.to_int::<Int<S>>() & exponent, end.to_int::<Int<S>>() & exponent);
    (end.bitcast::<Float<S>>() - start.bitcast::<Float<S>>()).to_int()
}

impl Scan {
    /// Splits a vector of paths into their longer and shorter axes.
    #[inline(always)]
    pub(super) fn orient<S: Simd>(x: Track<S>, y: Track<S>) -> (Mask<S>, Track<S>, Track<S>) {
        let is_steep = y.length.simd_gt(x.length);
        (is_steep, y.or(is_steep, x), x.or(is_steep, y))
    }

    /// Sets up a vector of paths. `along` covers at most 23 lines.
    #[inline(always)]
    pub(super) fn aim<S: Simd>(
        &mut self,
        frame: &Frame<'_>,
        at: usize,
        first_word: Int<S>,
        (is_steep, along, across): (Mask<S>, Track<S>, Track<S>),
    ) {
        let (simd, [x, y]) = (first_word.token(), &frame.rulers);
        let (is_back, is_up) = (along.is_back.is_negative(), across.is_back.is_negative());
        let first_word = first_word + is_steep.select(splat(simd, y.first_word), splat(simd, x.first_word));
        let strip_len = is_steep.select(splat(simd, y.strip_len), splat(simd, x.strip_len));
        let lowest_row = is_up.select(across.high - (ROWS - 1), across.low);
        self.offsets.set(at, strip_offset::<S>(along.low, first_word + lowest_row, strip_len));

        let per_unit =
            is_steep.select(splat_float(simd, COLUMN / y.tile as f32), splat_float(simd, COLUMN / x.tile as f32));
        let slope = along.length.float() * per_unit / across.length.float().max(0.5);
        let run = slope * across.tile.float();
        // Rounding errors grow with the numbers involved: the run of 16 rows, and the path's length.
        let widening = (along.length.float().mul_add(per_unit, run * 4.0) + 128.0 * COLUMN) * (1.0 / (1 << 20) as f32);
        let gap = across.gap + ((across.tile * (ROWS - 1)) & across.is_back);
        let rear = gap.float().mul_add(slope, (-along.gap - along.size).float() * per_unit) - widening;
        let front = (gap + across.tile + across.size).float().mul_add(slope, widening - along.gap.float() * per_unit);

        let least = (along.low & 7).float().mul_add(COLUMN, COLUMN_ZERO);
        let most = (along.high + 1 - (along.low & !7)).float().mul_add(COLUMN, COLUMN_ZERO);
        self.start.set(at, is_back.select(most - front, least + rear));
        self.end.set(at, is_back.select(most - rear, least + front) + COLUMN);
        self.run.set(at, (is_back ^ is_up).select(-run, run));
        self.least.set(at, least);
        self.most.set(at, most);
        self.is_steep.set(at, is_steep.to_vector());
        self.along.set(at, along);
        self.across.set(at, across);
    }

    /// Scans every path of the block.
    #[inline(always)]
    pub(super) fn run<S: Simd>(&mut self, simd: S, frame: &Frame<'_>) {
        const BYTES: usize = 8 * ROWS as usize;
        let Some(last) = frame.strips.len().checked_sub(BYTES) else { return };
        for lane in 0..BLOCK {
            let offset = self.offsets.0[lane] as u32 as usize;
            if offset <= last {
                self.clear_rows.0[lane] = self.clear_rows_of(simd, lane, &frame.strips[offset..offset + BYTES]);
            } else {
                core::hint::cold_path();
            }
        }
        for at in vectors(simd) {
            let (met, is_up) = (!self.clear_rows.get(simd, at), self.across.get(simd, at).is_back);
            let in_order = (met & 0x5555) | ((met & 0xAAAA) << 15);
            let row = is_up.is_negative().select(in_order, in_order.lowest_bit()).top_bit_index() >> 1;
            let steps = in_order.simd_eq(0).select(splat(simd, ROWS), row ^ (is_up & (ROWS - 1)));
            self.steps.set(at, steps);
            self.pair_offsets.set(at, self.offsets.get(simd, at) + (((row & (ROWS - 1)) + is_up) << 3));
        }
        Lanes::gather_pairs(&mut self.cells, frame.strips, &self.pair_offsets);
    }

    /// A bit for each row of one path, in the order of [`ROW_OF_LANE`]. Rows past the path's end give nonsense.
    #[inline(always)]
    fn clear_rows_of<S: Simd>(&self, simd: S, lane: usize, words: &[u8]) -> i32 {
        let (len, mut clear) = (Int::<S>::LEN, 0);
        let (run, least, most) = (self.run.0[lane], self.least.0[lane], self.most.0[lane]);
        for first in (0..ROWS as usize / len).map(|vector| vector * len) {
            let near: Int<S> = S::u8s::from_slice(simd, &words[4 * first..][..4 * len]).bitcast();
            let far: Int<S> = S::u8s::from_slice(simd, &words[4 * first + 60..][..4 * len]).bitcast();
            let cells = Int::<S>::from_slice(simd, &ODD_LANES[..len]).is_negative().select(far, near);
            let row = Float::<S>::from_slice(simd, &ROW_OF_LANE[first..][..len]);
            let (start, end) = (row.mul_add(run, self.start.0[lane]), row.mul_add(run, self.end.0[lane]));
            clear |= (cells & columns::<S>(start.max(least), end.min(most))).simd_eq(0).to_bitmask() << first;
        }
        clear as i32
    }

    #[inline(always)]
    pub(super) fn sighting<S: Simd>(&self, simd: S, at: usize) -> Sighting<S> {
        Sighting {
            along: self.along.get(simd, at),
            across: self.across.get(simd, at),
            is_steep: self.is_steep.get(simd, at).is_negative(),
            row: self.steps.get(simd, at),
        }
    }

    /// Whether the row that was sighted (`later` = 0) or the next (1) has a blocked cell within its mask, and the
    /// steps from the rearmost column to the first.
    #[inline(always)]
    pub(super) fn first_column<S: Simd>(&self, seen: &Sighting<S>, at: usize, later: usize) -> (Mask<S>, Int<S>) {
        let (simd, along, is_up) = (seen.row.token(), &seen.along, seen.across.is_back);
        let cells = is_up.is_negative().select(self.cells[1 - later].get(simd, at), self.cells[later].get(simd, at));
        let row = (((seen.row + later as i32) ^ is_up) + (is_up & ROWS)).float();
        let (run, least, most) = (self.run.get(simd, at), self.least.get(simd, at), self.most.get(simd, at));
        let start = row.mul_add(run, self.start.get(simd, at)).max(least).min(most);
        let end = row.mul_add(run, self.end.get(simd, at)).max(least).min(most);
        let cells = cells & columns::<S>(start, end);
        let is_back = along.is_back.is_negative();
        let column = is_back.select(cells, cells.lowest_bit()).top_bit_index() + (along.low & !7);
        (cells.simd_gt(0), is_back.select(along.high - column, column - along.low))
    }
}

/// Compares the times at which a path covers distances on its two axes.
///
/// Rounding keeps the order of two products or makes them equal, so an inequality is exact and only a tie is in doubt.
#[derive(Clone, Copy)]
pub(super) struct Clock<S: Simd> {
    along: Float<S>,
    across: Float<S>,
}

impl<S: Simd> Clock<S> {
    #[inline(always)]
    pub(super) fn new(seen: &Sighting<S>) -> Self {
        Self { along: seen.along.length.float(), across: seen.across.length.float() }
    }

    #[inline(always)]
    pub(super) fn along(&self, distance: Int<S>) -> Float<S> {
        distance.float() * self.across
    }

    #[inline(always)]
    pub(super) fn across(&self, distance: Int<S>) -> Float<S> {
        distance.float() * self.along
    }
}
