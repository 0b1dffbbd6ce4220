//! Long moves, x and then y: two loads and a count of zeros for each.

use super::block::{Block, Proposal};
use super::frame::{Frame, Shrunk, strip_offset};
use super::lanes::{Lanes, Pairs, load, splat, vectors};
use super::track::{REACH, Track, WINDOW};
use fearless_simd::prelude::*;

/// What the kernel keeps between its stages.
#[derive(Default)]
pub(super) struct LongAxes {
    /// For each axis, what a [`Track`] cannot cheaply find again.
    lowest: [Lanes; 2],
    gap: [Lanes; 2],
    /// The first line that each body covers on the other axis, and whether it covers the next too.
    line: Lanes,
    is_wide: Lanes,
    offsets: Lanes,
    cells: Pairs,
}

impl LongAxes {
    /// For each axis in turn, reads the one or two lines of cells that each body travels in, and
    /// finds the first blocked cell. The move along y starts from where the move along x ended.
    #[inline(always)]
    pub(super) fn propose<S: Simd>(
        &mut self,
        simd: S,
        frame: &Frame<'_>,
        shrunk: &Shrunk,
        block: &Block<'_>,
        proposal: &mut Proposal,
    ) {
        // With its own copy, the compiler keeps the frame's numbers in vectors.
        let frame = &{ *frame };
        for at in vectors(simd) {
            let mut unsure = shrunk.first_word.get(simd, at);
            let mut local = [splat(simd, 0); 2];
            for (axis, ruler) in frame.rulers.iter().enumerate() {
                let delta = load(simd, block.delta[axis], at);
                local[axis] = load(simd, block.position[axis], at) - ruler.origin;
                unsure |= Track::<S>::unfit(frame, axis, local[axis], delta, REACH * ruler.tile);
                let track = Track::<S>::new(
                    ruler,
                    local[axis],
                    shrunk.last_unit[axis].get(simd, at),
                    delta,
                );
                self.lowest[axis].set(at, track.lowest(WINDOW));
                self.gap[axis].set(at, track.gap);
            }
            proposal.unsure.set(at, unsure);
            self.aim::<S, 0>(frame, shrunk, block, at, local[1]);
        }
        self.cells.gather(simd, frame.strips, &self.offsets);
        for at in vectors(simd) {
            let room = self.resolve::<S, 0>(simd, frame, block, at, proposal);
            let step = load(simd, block.delta[0], at).min(room).max(-room);
            let new_x = load(simd, block.position[0], at) - frame.rulers[0].origin + step;
            self.aim::<S, 1>(frame, shrunk, block, at, new_x);
        }
        self.cells.gather(simd, frame.strips, &self.offsets);
        for at in vectors(simd) {
            self.resolve::<S, 1>(simd, frame, block, at, proposal);
        }
    }

    /// Puts a track together again. Its span is left at zero, since nothing here reads it.
    #[inline(always)]
    fn track<S: Simd>(
        &self,
        simd: S,
        frame: &Frame<'_>,
        block: &Block<'_>,
        axis: usize,
        at: usize,
    ) -> Track<S> {
        let delta = load(simd, block.delta[axis], at);
        Track {
            rear: self.lowest[axis].get(simd, at) + ((delta >> 31) & (WINDOW - 1)),
            gap: self.gap[axis].get(simd, at),
            length: delta.abs(),
            is_back: delta >> 31,
            tile: splat(simd, frame.rulers[axis].tile),
            span: splat(simd, 0),
        }
    }

    /// Finds the words for a move along `AXIS`, by a body that is at `beside` on the other axis.
    #[inline(always)]
    fn aim<S: Simd, const AXIS: usize>(
        &mut self,
        frame: &Frame<'_>,
        shrunk: &Shrunk,
        block: &Block<'_>,
        at: usize,
        beside: S::i32s,
    ) {
        let simd = beside.token();
        let ruler = &frame.rulers[AXIS];
        let other = &frame.rulers[1 - AXIS];
        let low = self.track(simd, frame, block, AXIS, at).lowest(WINDOW);
        let line = other.line::<S>(beside);
        let mut word = line + shrunk.first_word.get(simd, at) + ruler.first_word;
        if AXIS == 1 {
            word += frame.words_to_map::<S>(load(simd, block.delta[1], at));
        }
        let offset = strip_offset::<S>(low, word, splat(simd, ruler.strip_len));
        self.offsets.set(at, offset);
        // The difference is -1, which is all ones, if the body's far edge is in the next line.
        let far_edge = beside + shrunk.last_unit[1 - AXIS].get(simd, at);
        self.is_wide.set(at, line - other.line::<S>(far_edge));
        self.line.set(at, line);
    }

    /// Turns the cells that were read into the distance that each body may go along `AXIS`.
    #[inline(always)]
    fn resolve<S: Simd, const AXIS: usize>(
        &self,
        simd: S,
        frame: &Frame<'_>,
        block: &Block<'_>,
        at: usize,
        proposal: &mut Proposal,
    ) -> S::i32s {
        let track = self.track(simd, frame, block, AXIS, at);
        let (cells, next_cells) = self.cells.get(simd, at);
        let steps = track.steps_to_first(cells | next_cells & self.is_wide.get(simd, at));
        let room = track.gap_to(steps);
        proposal.room[AXIS].set(at, room);
        // Negative room is a body that starts inside a wall, or falls from inside a ledge.
        proposal
            .unsure
            .set(at, proposal.unsure.get(simd, at) | room);
        if frame.has_special {
            let mut cell = [self.line.get(simd, at); 2];
            cell[AXIS] = track.line(steps);
            proposal.note::<S>(frame, AXIS, at, cell, room - track.length);
        }
        room
    }
}
