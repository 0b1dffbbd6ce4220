//! Long slides: a scan finds the first contact, and one more load finds how far the body slides
//! along it.

use super::block::{Block, Proposal};
use super::frame::{Frame, Shrunk, band_offset, strip_offset};
use super::lanes::{IntLanes, Lanes, load, splat, vectors};
use super::scan::{Clock, ROWS, Scan};
use super::track::{REACH, Track, Tracks, WINDOW};
use crate::Fixed;
use fearless_simd::prelude::*;

/// What the kernel keeps between its stages.
#[derive(Default)]
pub(super) struct LongSlide {
    scan: Scan,
    /// Each body's first contact: whether it has one, the steps to its column and row, and which of
    /// those stops it.
    is_met: Lanes,
    steps: [Lanes; 2],
    along_stops: Lanes,
    /// From the first contact on.
    sliding: Tracks,
    slides_on_y: Lanes,
    /// How far the body gets on the axis that is stopped, and the line that it is then in.
    stop: Lanes,
    line: Lanes,
    offsets: Lanes,
    /// Where to look up whether a cell that stopped x is a wall, and its bit there, or zero.
    wall_offsets: Lanes,
    wall_bit: Lanes,
    cells: Lanes,
}

impl LongSlide {
    /// Scans each path for its first contact, turns the body along the face that it met, and reads
    /// that one line of cells to see how far it slides.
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
            let [x, y] = &frame.rulers;
            let first_word = shrunk.first_word.get(simd, at);
            let left = load(simd, block.position[0], at) - x.origin;
            let dx = load(simd, block.delta[0], at);
            let top = load(simd, block.position[1], at) - y.origin;
            let dy = load(simd, block.delta[1], at);
            let unfit = Track::<S>::unfit(frame, 0, left, dx, REACH * x.tile)
                | Track::<S>::unfit(frame, 1, top, dy, REACH * y.tile);
            proposal.unsure.set(at, unfit | first_word);
            let x = Track::<S>::new(x, left, shrunk.last_unit[0].get(simd, at), dx);
            let y = Track::<S>::new(y, top, shrunk.last_unit[1].get(simd, at), dy);
            let map = first_word + frame.words_to_map::<S>(dy);
            self.scan.aim(frame, at, map, Scan::orient(x, y));
        }
        self.scan.run(simd, frame);
        for at in vectors(simd) {
            self.find_columns(simd, at);
        }
        for at in vectors(simd) {
            self.find_contact(simd, at, proposal);
        }
        for at in vectors(simd) {
            self.turn(simd, frame, shrunk, at, proposal);
        }
        if frame.has_ledges {
            self.check_walls(simd, frame, proposal);
        }
        self.cells.gather(simd, frame.strips, &self.offsets);
        for at in vectors(simd) {
            let sliding = self.sliding.get(simd, at);
            let on_y = self.slides_on_y.get(simd, at).is_negative();
            let steps = sliding.steps_to_first(self.cells.get(simd, at));
            // With no contact there is room for any step.
            let unlimited = !self.is_met.get(simd, at) & Fixed::LIMIT.0;
            let room = sliding.gap_to(steps).max(unlimited);
            let stop = self.stop.get(simd, at).max(unlimited);
            proposal.room[0].set(at, on_y.select(stop, room));
            proposal.room[1].set(at, on_y.select(room, stop));
            if frame.has_special {
                let ahead = sliding.line(steps);
                let line = self.line.get(simd, at);
                let cell = [on_y.select(line, ahead), on_y.select(ahead, line)];
                proposal.note::<S>(frame, 1, at, cell, room - sliding.length);
            }
        }
    }

    /// Leaves in `steps` the first blocked column of the row that was sighted, and of the next.
    #[inline(always)]
    fn find_columns<S: Simd>(&mut self, simd: S, at: usize) {
        let seen = self.scan.sighting(simd, at);
        let (cells, next_cells) = self.scan.cells(&seen, at);
        self.steps[0].set(at, self.scan.first_column(&seen, at, cells, 0));
        self.steps[1].set(at, self.scan.first_column(&seen, at, next_cells, 1));
    }

    /// The body is at most a cell across, so its first contact is in the row that was sighted or in
    /// the next.
    #[inline(always)]
    fn find_contact<S: Simd>(&mut self, simd: S, at: usize, proposal: &mut Proposal) {
        let seen = self.scan.sighting(simd, at);
        let along = seen.along;
        let across = seen.across;
        let clock = Clock::new(&seen);
        let [first, second] = [self.steps[0].get(simd, at), self.steps[1].get(simd, at)];

        let first_row_gap = across.gap_to(seen.row);
        let first_column_time = clock.along(along.gap_to(first));
        let second_row_time = clock.across(first_row_gap + across.tile);
        let could_be_second = second.simd_lt(first);
        let is_second = could_be_second & second_row_time.simd_lt(first_column_time);
        let is_order_sure = first.simd_lt(WINDOW)
            & seen.row.simd_lt(ROWS)
            & first_column_time.simd_lt(clock.across(first_row_gap + across.span))
            & !(could_be_second
                & second_row_time.simd_eq(first_column_time)
                & first_column_time.simd_gt(0.0));

        let column = is_second.select(second, first);
        let column_gap = along.gap_to(column);
        let row_gap = first_row_gap + (across.tile & is_second.to_vector());
        let column_time = clock.along(column_gap);
        let row_time = clock.across(row_gap);
        // Ties at the very start are exact, and common: a body that rests against something.
        let at_start = (column_gap | row_gap).simd_eq(0);
        let is_sure = is_order_sure
            & row_time.simd_lt(clock.along(column_gap + along.span))
            & (column_time.simd_ne(row_time) | at_start);
        let is_stuck = column_gap & row_gap;
        let unsure = (first_row_gap - across.length) & ((!is_sure).to_vector() | is_stuck);
        proposal
            .unsure
            .set(at, proposal.unsure.get(simd, at) | unsure);

        let along_stops = row_time.simd_lt(column_time) | at_start & seen.is_steep;
        let is_in_reach = (row_gap - across.length) & (column_gap - along.length);
        self.is_met.set(at, is_in_reach >> 31);
        self.along_stops.set(at, along_stops.to_vector());
        self.stop.set(at, along_stops.select(column_gap, row_gap));
        self.steps[0].set(at, column);
        self.steps[1].set(at, seen.row - is_second.to_vector());
    }

    /// Sets up the slide. Flush against a face, the body is in just the line before it.
    #[inline(always)]
    fn turn<S: Simd>(
        &mut self,
        simd: S,
        frame: &Frame<'_>,
        shrunk: &Shrunk,
        at: usize,
        proposal: &mut Proposal,
    ) {
        let seen = self.scan.sighting(simd, at);
        let along_stops = self.along_stops.get(simd, at).is_negative();
        let along = seen.along.skip(self.steps[0].get(simd, at));
        let across = seen.across.skip(self.steps[1].get(simd, at));
        let stopped = along.or(along_stops, across);
        let sliding = across.or(along_stops, along);
        let line = stopped.rear - (stopped.is_back | 1);
        let on_y = along_stops ^ seen.is_steep;
        let is_met = self.is_met.get(simd, at);

        let (axis_word, strip_len) = frame.strips_along(simd, on_y);
        let is_falling = on_y.to_vector() & !sliding.is_back;
        let map = shrunk.first_word.get(simd, at) + (is_falling & frame.words_to_floors);
        let word = map + axis_word + line;
        // A body that met nothing reads byte 0, which is always there.
        let offset = strip_offset::<S>(sliding.lowest(WINDOW), word, strip_len);
        self.offsets.set(at, offset & is_met);
        self.offsets.prefetch(simd, at, frame.strips, [0]);
        self.sliding.set(at, sliding);
        self.slides_on_y.set(at, on_y.to_vector());
        let column = seen.is_steep.select(across.rear, along.rear);
        let row = seen.is_steep.select(along.rear, across.rear);
        if frame.has_special {
            proposal.note::<S>(frame, 0, at, [column, row], is_met);
            self.line.set(at, line);
        }
        if frame.has_ledges {
            let band = band_offset::<S>(column, row, splat(simd, frame.band_len));
            let is_in_doubt = is_met & is_falling;
            self.wall_offsets
                .set(at, (band + shrunk.first_band.get(simd, at)) & is_in_doubt);
            self.wall_bit
                .set(at, (splat(simd, 1) << (row & 3)) & is_in_doubt);
        }
    }

    /// A falling body is scanned on the map that has the ledges too. One that met a ledge's side is
    /// not stopped by it, and is left unsure.
    #[inline(always)]
    fn check_walls<S: Simd>(&mut self, simd: S, frame: &Frame<'_>, proposal: &mut Proposal) {
        self.cells.gather(simd, frame.bands, &self.wall_offsets);
        for at in vectors(simd) {
            let missing = self.wall_bit.get(simd, at) & !self.cells.get(simd, at);
            proposal
                .unsure
                .set(at, proposal.unsure.get(simd, at) | -missing);
        }
    }
}
