//! A slide that fits a window of 31 x 24 cells, with no loop whose length depends on the map.
//!
//! A row is a line along the path's longer axis, and vectors hold all the window's rows. Slightly
//! wide masks give the first row and the first column that may stop the body, so nothing stops it
//! before the sooner of the two. One more read shows whether that one really does.

use super::Bits;
use crate::Contacts;
use crate::grid::strips::Strips;
use crate::query::quick::{Arrival, Cells, Stop, Track};
use core::hint::select_unpredictable as select;
use fearless_simd::{dispatch, f32x8, i32x8, prelude::*, u8x32, u64x4};
use kelapa_core::IVec2;

const COLUMNS: i32 = 31;
const ROWS: usize = 24;

/// Columns are scaled so that, as an integer, one has the bits of the `f32` that is minus 2 to its
/// power.
const COLUMN: f32 = (1 << 23) as f32;
const COLUMN_ZERO: f32 = (127.0 - 256.0) * COLUMN;

/// More than the rounding errors of any column in or near the window.
const WIDENING: f32 = COLUMN / 4096.0;

/// Why the window gives no answer.
enum Setback {
    /// The path does not fit, or the body does not meet the cell that it seemed to.
    Unsettled,
    /// The body meets a special tile.
    Special,
}

impl Bits<'_> {
    /// Tries the window where there is SIMD, and goes border by border if that does not settle it.
    #[inline(never)]
    pub(super) fn slide_long(self, from: IVec2, size: IVec2, delta: IVec2) -> Option<Arrival> {
        let level = self.terrain.level;
        if level.is_fallback() {
            return self.slide_by_borders(from, size, delta);
        }
        dispatch!(level, simd => match self.slide_in_window(simd, from, size, delta) {
            Ok(arrival) => Some(arrival),
            Err(Setback::Special) => None,
            Err(Setback::Unsettled) => self.slide_by_borders(from, size, delta),
        })
    }

    /// Takes the sooner of the two suspects, and checks that the body really meets a cell there.
    #[inline(always)]
    fn slide_in_window<S: Simd>(
        self,
        simd: S,
        from: IVec2,
        size: IVec2,
        delta: IVec2,
    ) -> Result<Arrival, Setback> {
        let (along, across) = Track::longer_first(self.tile(), from, size, delta);
        let [column, row] = self
            .first_suspects(simd, self.blocked(delta.y > 0), &along, &across)
            .ok_or(Setback::Unsettled)?;
        let gap_along = along.gap(column);
        let gap_across = across.gap(row);
        // A cell that is met exactly at its corner counts for its row, so on a tie the column is
        // the likelier.
        let along_stops = !across.is_sooner(gap_across, &along, gap_along);
        let stopped = along.or(along_stops, across);
        let sliding = across.or(along_stops, along);
        let line = select(along_stops, column, row);
        let stop = select(along_stops, gap_along, gap_across);
        if stop >= stopped.length {
            return Ok((from + delta, Contacts::NONE));
        }

        // A negative distance is a line that the body is already in.
        if stop < 0 {
            return Err(Setback::Unsettled);
        }
        let sliding = sliding.when(&stopped, stop);
        let within = sliding.lines(self);
        if !self.stops(&stopped, line, within).ok_or(Setback::Special)? {
            return Err(Setback::Unsettled);
        }
        let stopped = stopped.after(stop);
        let arrival = Stop { stopped, sliding }.slide_on(self, delta);
        arrival.ok_or(Setback::Special)
    }

    /// The first column and the first row whose face the body may meet, or ones beyond the path.
    #[inline(always)]
    fn first_suspects<S: Simd>(
        self,
        simd: S,
        blocked: &Strips,
        along: &Track,
        across: &Track,
    ) -> Option<[i32; 2]> {
        let rear_column = along.rear(self);
        let rear_row = across.rear(self);
        let enters = across.gap(rear_row);
        let fits = along.gap(rear_column) + COLUMNS * along.tile >= along.length
            && enters + ROWS as i32 * across.tile >= across.length;
        if !fits || across.length <= 0 {
            return None;
        }
        let left = select(
            along.is_forward(),
            rear_column,
            (rear_column + 1 - COLUMNS).max(0),
        );
        let right = select(along.is_forward(), rear_column + COLUMNS, rear_column + 1);
        let top = select(across.is_forward(), rear_row, rear_row + 1 - ROWS as i32);
        let words = blocked.words::<ROWS>(along.axis, left, top)?;

        let per_unit = self.terrain.extent.cells_per_unit[along.axis] * COLUMN;
        let slope = along.signed(along.length) as f32 * per_unit / across.length as f32;
        // The middle of the body, and half its length: with a column more, since one that it is
        // partly in counts whole.
        let middle = (2 * (along.start - left * along.tile) + along.span()) as f32
            * (per_unit / 2.0)
            + COLUMN_ZERO;
        let half = (along.span() as f32 * (per_unit / 2.0) + WIDENING) * along.signed(1) as f32;
        let most = (right - left) as f32 * COLUMN + COLUMN_ZERO;

        let mut blocked_rows = 0;
        let mut blocked_columns = i32x8::splat(simd, 0);
        for (vector, words) in words.as_chunks::<8>().0.iter().enumerate() {
            let cells = read(simd, &words[..4], left).unzip_low(read(simd, &words[4..], left));
            let row = i32x8::from_fn(simd, |lane| (8 * vector + lane) as i32);
            let enters = row * across.signed(across.tile) + across.gap(top);
            let entering = enters.to_float::<f32x8<S>>();
            let leaving = (enters + across.span()).to_float::<f32x8<S>>();
            // The body's two ends as it enters each row, and its front as it leaves.
            let rear = from_column(entering.mul_add(slope, middle - half), most);
            let front = from_column(entering.mul_add(slope, middle + half), most);
            let farthest = from_column(leaving.mul_add(slope, middle + half), most);
            blocked_rows |= (!(cells & (rear ^ front)).simd_eq(0)).to_bitmask() << (8 * vector);
            blocked_columns |= cells & (front ^ farthest);
        }
        let blocked_columns = blocked_columns
            .as_slice()
            .iter()
            .fold(0, |all, &columns| all | columns as u64);
        Some([
            left + first_of(blocked_columns, COLUMNS, along),
            top + first_of(blocked_rows, ROWS as i32, across),
        ])
    }
}

/// Four rows from column `left` on, in the even lanes.
#[inline(always)]
fn read<S: Simd>(simd: S, words: &[[u8; 8]], left: i32) -> i32x8<S> {
    let words: u64x4<S> = u8x32::from_slice(simd, words.as_flattened()).bitcast();
    (words >> (left & 31) as u32).bitcast()
}

/// The bits from each scaled column upwards, once it is brought within the window.
///
/// Dropping the fraction leaves the `f32` that is `-2^column`, and that integer has those bits.
#[inline(always)]
fn from_column<S: Simd>(column: f32x8<S>, most: f32) -> i32x8<S> {
    let whole = column.max(COLUMN_ZERO).min(most).to_int::<i32x8<S>>() & -(COLUMN as i32);
    whole.bitcast::<f32x8<S>>().to_int()
}

/// The first of `count` bits that is set, in the order of travel. With none, the place after the
/// last.
#[inline(always)]
fn first_of(bits: u64, count: i32, track: &Track) -> i32 {
    let lowest = (bits | 1 << count).trailing_zeros() as i32;
    let highest = (bits << 1 | 1).ilog2() as i32 - 1;
    select(track.is_forward(), lowest, highest)
}
