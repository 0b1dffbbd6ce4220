//! The first row in which a straight path meets a blocked cell.
//!
//! As for one body, a row is a line along the path's longer axis. Here a vector holds the rows of
//! one path, each masked to the columns that the path sweeps in it. The masks are slightly wide,
//! and the caller checks what they find.

use super::frame::{Frame, strip_offset};
use super::lanes::{
    BLOCK, Float, Int, IntLanes, Lanes, Mask, Pairs, lanes_in, splat, splat_float, vectors,
};
use super::track::{Track, Tracks, WINDOW};
use crate::grid::strips::prefetch;
use fearless_simd::{f32x8, i32x8, mask32x8, prelude::*, u8x32};

/// The rows that one scan covers, in two passes. Most paths end or meet something in the first.
pub(super) const ROWS: i32 = 2 * PASS;
const PASS: i32 = 8;

/// Columns are scaled so that, as an integer, one has the bits of the `f32` that is 2 to its power.
/// Masking off the fraction and converting then makes a shifted bit, with no shift by a lane's own
/// count, which SSE and wasm lack.
const COLUMN: f32 = (1 << 23) as f32;
const COLUMN_ZERO: f32 = 127.0 * COLUMN;

/// A row is every other 32 bits, so two loads are interleaved: these are the rows that the lanes
/// then hold.
const ROW_OF_LANE: [f32; 8] = [0.0, 4.0, 1.0, 5.0, 2.0, 6.0, 3.0, 7.0];
const ODD_LANES: u64 = 0b1010_1010;

/// The paths of a block, and what a scan finds on them.
#[derive(Default)]
pub(super) struct Scan {
    along: Tracks,
    across: Tracks,
    /// All ones where the longer axis is y.
    is_steep: Lanes,
    /// The lowest of the pass's rows in memory.
    offsets: Lanes,
    /// The start and end of the swept columns in that row, their change with each row, and their
    /// bounds.
    start: Lanes<f32>,
    end: Lanes<f32>,
    run: Lanes<f32>,
    least: Lanes<f32>,
    most: Lanes<f32>,
    clear_rows: Lanes,
    /// The first row that is not clear: in the order of travel, and within its pass in the order of
    /// memory.
    steps: Lanes,
    row: Lanes,
    /// That row and the next.
    cells: Pairs,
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
///
/// Keeping only the exponents makes two powers of two, and `2^end - 2^start` has just those bits.
#[inline(always)]
fn columns<S: Simd, F, I>(start: F, end: F) -> I
where
    F: SimdFloat<S, Element = f32>,
    I: SimdInt<S, Element = i32, ByteVector = F::ByteVector> + SimdCvtTruncate<F>,
{
    let exponent = 0x7F80_0000;
    let start = start.to_int::<I>() & exponent;
    let end = end.to_int::<I>() & exponent;
    (end.bitcast::<F>() - start.bitcast::<F>()).to_int()
}

impl Scan {
    /// Splits a vector of paths into their longer and shorter axes.
    #[inline(always)]
    pub(super) fn orient<S: Simd>(x: Track<S>, y: Track<S>) -> (Mask<S>, Track<S>, Track<S>) {
        let is_steep = y.length.simd_gt(x.length);
        (is_steep, y.or(is_steep, x), x.or(is_steep, y))
    }

    /// Takes a vector of paths. Each is scanned for a [`WINDOW`] of columns, whatever its length.
    #[inline(always)]
    pub(super) fn aim<S: Simd>(
        &mut self,
        frame: &Frame<'_>,
        at: usize,
        first_word: Int<S>,
        (is_steep, along, across): (Mask<S>, Track<S>, Track<S>),
    ) {
        let (axis_word, strip_len) = frame.strips_along(first_word.token(), is_steep);
        let word = first_word + axis_word + across.lowest(PASS);
        self.offsets
            .set(at, strip_offset::<S>(along.lowest(WINDOW), word, strip_len));
        self.is_steep.set(at, is_steep.to_vector());
        self.along.set(at, along);
        self.across.set(at, across);
    }

    /// Works out the columns that a vector of paths sweep in each row.
    #[inline(always)]
    fn trace<S: Simd>(&mut self, simd: S, at: usize) {
        let along = self.along.get(simd, at);
        let across = self.across.get(simd, at);
        let per_unit = splat_float(simd, COLUMN) / along.tile.float();
        let columns = along.length.float() * per_unit;
        let slope = columns / across.length.float().max(0.5);
        let run = slope * across.tile.float();
        // Rounding errors grow with the numbers involved: the run of 16 rows, and the path's
        // length.
        let widening = (run.mul_add(4.0, columns) + 128.0 * COLUMN) * (1.0 / (1 << 20) as f32);
        let gap = across.gap + ((across.tile * (PASS - 1)) & across.is_back);
        // The body's rear as it enters the row, and its front as it leaves.
        let rear_inset = (along.tile - along.span - along.gap).float();
        let rear = gap
            .float()
            .mul_add(slope, rear_inset.mul_sub(per_unit, widening));
        let front = (gap + across.span)
            .float()
            .mul_sub(slope, along.gap.float().mul_sub(per_unit, widening));

        let least = (along.lowest(WINDOW) & 7)
            .float()
            .mul_add(COLUMN, COLUMN_ZERO);
        let is_back = along.is_back.is_negative();
        let most = least + WINDOW as f32 * COLUMN;
        self.start
            .set(at, is_back.select(most - front, least + rear));
        self.end
            .set(at, is_back.select(most - rear, least + front) + COLUMN);
        let runs_backwards = (along.is_back ^ across.is_back).is_negative();
        self.run.set(at, runs_backwards.select(-run, run));
        self.least.set(at, least);
        self.most.set(at, most);
    }

    /// Scans every path of the block.
    ///
    /// All paths get a first pass, and those that are still clear get a second. Then the first row
    /// that was met is read again, with the row after it, for the caller to check.
    #[inline(always)]
    pub(super) fn run<S: Simd>(&mut self, simd: S, frame: &Frame<'_>) {
        for at in vectors(simd) {
            self.offsets.prefetch(simd, at, frame.strips, [0, 59]);
            self.trace(simd, at);
        }
        self.pass(simd, frame, 0..BLOCK);
        let mut unfinished = 0;
        for at in vectors(simd) {
            unfinished |= self.move_on(simd, at).to_bitmask() << at;
        }
        for lane in lanes_in(unfinished) {
            prefetch(frame.strips, self.offsets.0[lane] as u32 as usize + 32);
        }
        self.pass(simd, frame, lanes_in(unfinished));

        for at in vectors(simd) {
            let met = !self.clear_rows.get(simd, at);
            let is_up = self.across.get(simd, at).is_back;
            // Put row `n` at bit `2 * n`. The first row met is the lowest, or the highest going up.
            let in_order = (met & (ODD_LANES >> 1) as i32) | ((met & ODD_LANES as i32) << 7);
            let first = is_up.is_negative().select(in_order, in_order.lowest_bit());
            let row = (first.top_bit_index() >> 1) & (PASS - 1);
            let steps = self.steps.get(simd, at) + (row ^ (is_up & (PASS - 1)));
            self.steps
                .set(at, in_order.simd_eq(0).select(splat(simd, ROWS), steps));
            self.row.set(at, row);
            self.offsets
                .set(at, self.offsets.get(simd, at) + ((row + is_up) << 3));
        }
        self.cells.gather(simd, frame.strips, &self.offsets);
    }

    /// Sets a bit for each clear row of these paths, in the order of [`ROW_OF_LANE`]. Rows beyond
    /// the window's columns give nonsense.
    #[inline(always)]
    fn pass<S: Simd>(&mut self, simd: S, frame: &Frame<'_>, lanes: impl Iterator<Item = usize>) {
        let Some(last) = frame.strips.len().checked_sub(64) else {
            return;
        };
        let row = f32x8::from_slice(simd, &ROW_OF_LANE);
        let is_odd = mask32x8::from_bitmask(simd, ODD_LANES);
        for lane in lanes {
            let offset = self.offsets.0[lane] as u32 as usize;
            if offset > last {
                core::hint::cold_path();
                continue;
            }
            let words = &frame.strips[offset..offset + 64];
            let run = self.run.0[lane];
            let near: i32x8<S> = u8x32::from_slice(simd, &words[..32]).bitcast();
            let far: i32x8<S> = u8x32::from_slice(simd, &words[28..60]).bitcast();
            let start = row.mul_add(run, self.start.0[lane]).max(self.least.0[lane]);
            let end = row.mul_add(run, self.end.0[lane]).min(self.most.0[lane]);
            let swept: i32x8<S> = columns::<S, _, _>(start, end);
            self.clear_rows.0[lane] =
                (is_odd.select(far, near) & swept).simd_eq(0).to_bitmask() as i32;
        }
    }

    /// Moves on to the second pass those paths that are clear so far, and reach its rows within the
    /// window.
    #[inline(always)]
    fn move_on<S: Simd>(&mut self, simd: S, at: usize) -> Mask<S> {
        let across = self.across.get(simd, at);
        let run = self.run.get(simd, at);
        let goes_on = self.clear_rows.get(simd, at).simd_eq(0xFF)
            & (across.gap + across.tile * PASS).simd_lt(across.length)
            & run
                .abs()
                .simd_lt(COLUMN * (WINDOW + 1) as f32 / (PASS - 2) as f32);
        let steps = goes_on.to_vector() & PASS;
        let rows = steps.negated_by(across.is_back);
        self.steps.set(at, steps);
        self.offsets
            .set(at, self.offsets.get(simd, at) + (rows << 3));
        self.start
            .set(at, rows.float().mul_add(run, self.start.get(simd, at)));
        self.end
            .set(at, rows.float().mul_add(run, self.end.get(simd, at)));
        goes_on
    }

    /// The cells of the row that was sighted, and of the next.
    #[inline(always)]
    pub(super) fn cells<S: Simd>(&self, seen: &Sighting<S>, at: usize) -> (Int<S>, Int<S>) {
        let (lower, higher) = self.cells.get(seen.row.token(), at);
        let is_up = seen.across.is_back.is_negative();
        (is_up.select(higher, lower), is_up.select(lower, higher))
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

    /// The steps from the rearmost column to the first blocked one within the mask of the row that
    /// was sighted (`later` = 0) or of the next (1). With none, [`WINDOW`].
    #[inline(always)]
    pub(super) fn first_column<S: Simd>(
        &self,
        seen: &Sighting<S>,
        at: usize,
        cells: Int<S>,
        later: i32,
    ) -> Int<S> {
        let simd = seen.row.token();
        let along = &seen.along;
        let is_up = seen.across.is_back;
        let row = (self.row.get(simd, at) + ((is_up | 1) & -later)).float();
        let run = self.run.get(simd, at);
        let least = self.least.get(simd, at);
        let most = self.most.get(simd, at);
        let start = row
            .mul_add(run, self.start.get(simd, at))
            .max(least)
            .min(most);
        let end = row
            .mul_add(run, self.end.get(simd, at))
            .max(least)
            .min(most);
        let cells = cells & columns::<S, _, Int<S>>(start, end);
        // The nearest cell is the lowest bit, or the highest going back.
        let is_back = along.is_back.is_negative();
        let bit = is_back.select(cells, cells.lowest_bit()).top_bit_index();
        let steps = ((bit - (along.lowest(WINDOW) & 7)) ^ along.is_back) + (along.is_back & WINDOW);
        cells.simd_gt(0).select(steps, splat(simd, WINDOW))
    }
}

/// Compares the times at which a path covers distances on its two axes.
///
/// Rounding keeps the order of two products or makes them equal, so an inequality is exact and only
/// a tie is in doubt.
#[derive(Clone, Copy)]
pub(super) struct Clock<S: Simd> {
    along: Float<S>,
    across: Float<S>,
}

impl<S: Simd> Clock<S> {
    #[inline(always)]
    pub(super) fn new(seen: &Sighting<S>) -> Self {
        Self {
            along: seen.along.length.float(),
            across: seen.across.length.float(),
        }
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
