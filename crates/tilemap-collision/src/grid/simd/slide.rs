//! Long slides: a scan finds the first contact, and one more load finds how far the body slides along it.

use super::block::{Block, Proposal};
use super::frame::{Frame, Shrunk, strip_offset};
use super::lanes::{IntLanes, Lanes, load, splat, vectors};
use super::scan::{Clock, ROWS, Scan};
use super::track::{REACH, Track, Tracks};
use fearless_simd::prelude::*;

/// What the kernel keeps between its stages.
#[derive(Default)]
pub(super) struct LongSlide {
    scan: Scan,
    /// From the first contact on.
    sliding: Tracks,
    /// All ones where there is a contact, and where the body then slides along x.
    is_met: Lanes,
    slides_on_x: Lanes,
    /// How far the body gets on the axis that is stopped, and the line that it is then in.
    stop: Lanes,
    line: Lanes,
    offsets: Lanes,
    cells: Lanes,
}

impl LongSlide {
    #[inline(always)]
    pub(super) fn propose<S: Simd>(
        &mut self,
        simd: S,
        frame: &Frame<'_>,
        shrunk: &Shrunk,
        block: &Block<'_>,
        proposal: &mut Proposal,
    ) {
        for at in vectors(simd) {
            let ([x, y], first_word) = (&frame.rulers, shrunk.first_word.get(simd, at));
            let (left, dx) = (load(simd, block.position[0], at) - x.origin, load(simd, block.delta[0], at));
            let (top, dy) = (load(simd, block.position[1], at) - y.origin, load(simd, block.delta[1], at));
            let unfit = Track::<S>::unfit(frame, 0, left, dx, REACH * x.tile)
                | Track::<S>::unfit(frame, 1, top, dy, REACH * y.tile);
            proposal.unsure.set(at, unfit | first_word);
            let x = Track::<S>::new(x, left, shrunk.size[0].get(simd, at), dx);
            let y = Track::<S>::new(y, top, shrunk.size[1].get(simd, at), dy);
            self.scan.aim(frame, at, first_word, Scan::orient(x, y));
        }
        self.scan.run(simd, frame);
        for at in vectors(simd) {
            self.find_contact(simd, frame, shrunk, at, proposal);
        }
        self.cells.gather(frame.strips, &self.offsets);
        for at in vectors(simd) {
            let (sliding, is_met) = (self.sliding.get(simd, at), self.is_met.get(simd, at));
            let (on_x, stop) = (self.slides_on_x.get(simd, at).is_negative(), self.stop.get(simd, at));
            let steps = sliding.steps_to_first(self.cells.get(simd, at));
            let slid = is_met.is_negative().select(sliding.gap_to(steps).min(sliding.length), sliding.length);
            proposal.reach[0].set(at, on_x.select(slid, stop));
            proposal.reach[1].set(at, on_x.select(stop, slid));
            if frame.has_special {
                let (ahead, line) = (sliding.line(steps), self.line.get(simd, at));
                let cell = [on_x.select(ahead, line), on_x.select(line, ahead)];
                proposal.note::<S>(frame, 1, at, cell, slid - sliding.length);
            }
        }
    }

    /// The body is at most a cell across, so its first contact is in the row that was sighted or in the next.
    #[inline(always)]
    fn find_contact<S: Simd>(
        &mut self,
        simd: S,
        frame: &Frame<'_>,
        shrunk: &Shrunk,
        at: usize,
        proposal: &mut Proposal,
    ) {
        let seen = self.scan.sighting(simd, at);
        let (along, across, clock) = (seen.along, seen.across, Clock::new(&seen));
        let (is_in_first, first) = self.scan.first_column(&seen, at, 0);
        let (is_in_second, second) = self.scan.first_column(&seen, at, 1);

        let row_gap = across.gap_to(seen.row);
        let is_met = row_gap.simd_lt(across.length);
        let (first_column_time, second_row_time) =
            (clock.along(along.gap_to(first)), clock.across(row_gap + across.tile));
        let could_be_second = is_in_second & second.simd_lt(first);
        let is_second = could_be_second & second_row_time.simd_lt(first_column_time);
        let (column, row) = (is_second.select(second, first), seen.row - is_second.to_vector());
        let (column_gap, row_gap_met) = (along.gap_to(column), row_gap + (across.tile & is_second.to_vector()));
        let (column_time, row_time) = (clock.along(column_gap), clock.across(row_gap_met));

        // Ties at the very start are exact, and common: a body that rests against something.
        let at_start = (column_gap | row_gap_met).simd_eq(0);
        let is_sure = is_in_first
            & seen.row.simd_lt(ROWS)
            & first_column_time.simd_lt(clock.across(row_gap + across.tile + across.size))
            & row_time.simd_lt(clock.along(column_gap + along.tile + along.size))
            & !(could_be_second & second_row_time.simd_eq(first_column_time) & first_column_time.simd_gt(0.0))
            & (column_time.simd_ne(row_time) | at_start);
        let is_stuck = column_gap & row_gap_met;
        let unsure = is_met.to_vector() & ((!is_sure).to_vector() | is_stuck);
        proposal.unsure.set(at, proposal.unsure.get(simd, at) | unsure);

        let along_stops = row_time.simd_lt(column_time) | at_start & seen.is_steep;
        let (stopped, sliding) = (along.or(along_stops, across), across.or(along_stops, along));
        let sliding = sliding.skip(along_stops.select(row, column));
        let on_x = !(along_stops ^ seen.is_steep);
        // Flush against a face, the body is in just the line before it.
        let line = stopped.line(along_stops.select(column, row) - 1);

        let [x, y] = &frame.rulers;
        let first_word =
            shrunk.first_word.get(simd, at) + on_x.select(splat(simd, x.first_word), splat(simd, y.first_word));
        let strip_len = on_x.select(splat(simd, x.strip_len), splat(simd, y.strip_len));
        self.offsets.set(at, strip_offset::<S>(sliding.low, first_word + line, strip_len) & is_met.to_vector());
        self.stop.set(at, is_met.select(along_stops.select(column_gap, row_gap_met), stopped.length));
        self.sliding.set(at, sliding);
        self.is_met.set(at, is_met.to_vector());
        self.slides_on_x.set(at, on_x.to_vector());
        if frame.has_special {
            let (column, row) = (along.line(column), across.line(row));
            let cell = [seen.is_steep.select(row, column), seen.is_steep.select(column, row)];
            proposal.note::<S>(frame, 0, at, cell, is_met.to_vector());
            self.line.set(at, line);
        }
    }
}
