//! Long moves, x and then y: two loads and a count of zeros for each.

use super::block::{Block, Proposal};
use super::frame::{Frame, Shrunk, strip_offset};
use super::lanes::{Lanes, load, splat, vectors};
use super::track::{REACH, Track, Tracks};
use fearless_simd::prelude::*;

/// What the kernel keeps between its stages.
#[derive(Default)]
pub(super) struct LongAxes {
    tracks: Tracks,
    /// The first line that each body covers on the other axis, and whether it covers the next too.
    line: Lanes,
    is_wide: Lanes,
    offsets: Lanes,
    cells: [Lanes; 2],
}

impl LongAxes {
    #[inline(always)]
    pub(super) fn propose<S: Simd, const AXIS: usize>(
        &mut self,
        simd: S,
        frame: &Frame<'_>,
        shrunk: &Shrunk,
        block: &Block<'_>,
        proposal: &mut Proposal,
    ) {
        let (ruler, other) = (&frame.rulers[AXIS], &frame.rulers[1 - AXIS]);
        for at in vectors(simd) {
            let (local, delta) =
                (load(simd, block.position[AXIS], at) - ruler.origin, load(simd, block.delta[AXIS], at));
            let mut beside = load(simd, block.position[1 - AXIS], at) - other.origin;
            let mut unsure = shrunk.first_word.get(simd, at);
            if AXIS == 1 {
                let reach = proposal.reach[0].get(simd, at);
                beside += load(simd, block.delta[0], at).min(reach).max(-reach);
                unsure = proposal.unsure.get(simd, at);
            }
            proposal.unsure.set(at, unsure | Track::<S>::unfit(frame, AXIS, local, delta, REACH * ruler.tile));

            let track = Track::<S>::new(ruler, local, shrunk.size[AXIS].get(simd, at), delta);
            let line = other.line::<S>(beside);
            let word = line + shrunk.first_word.get(simd, at) + ruler.first_word;
            self.offsets.set(at, strip_offset::<S>(track.low, word, splat(simd, ruler.strip_len)));
            self.is_wide.set(at, line - other.line::<S>(beside + shrunk.size[1 - AXIS].get(simd, at) - 1));
            self.line.set(at, line);
            self.tracks.set(at, track);
        }
        Lanes::gather_pairs(&mut self.cells, frame.strips, &self.offsets);
        for at in vectors(simd) {
            let track = self.tracks.get(simd, at);
            let cells = self.cells[0].get(simd, at) | self.cells[1].get(simd, at) & self.is_wide.get(simd, at);
            let steps = track.steps_to_first(cells);
            let room = track.gap_to(steps);
            proposal.reach[AXIS].set(at, room.min(track.length));
            if AXIS == 0 {
                // Negative room is a body that starts inside.
                proposal.unsure.set(at, proposal.unsure.get(simd, at) | room);
            }
            if frame.has_special {
                let mut cell = [self.line.get(simd, at); 2];
                cell[AXIS] = track.line(steps);
                proposal.note::<S>(frame, AXIS, at, cell, room - track.length);
            }
        }
    }
}
