//! A block of moves, and how a kernel's results go back into it.

use super::frame::{Frame, Shrunk, band_offset};
use super::lanes::{BLOCK, Int, IntLanes, Lanes, load, splat, store, vectors};
use crate::grid::prepared::BAND_SPECIAL;
use crate::{Contacts, Fixed, Moves};
use fearless_simd::{i8x64, prelude::*};

/// The caller's arrays for one block, by axis.
pub(crate) struct Block<'a> {
    pub(crate) position: [&'a mut [Fixed; BLOCK]; 2],
    pub(crate) delta: [&'a [Fixed; BLOCK]; 2],
    pub(crate) contacts: &'a mut [Contacts; BLOCK],
}

impl<'a> Block<'a> {
    #[inline(always)]
    pub(crate) fn of(moves: &'a mut Moves<'_>, index: usize) -> Self {
        Self {
            position: [
                &mut moves.x.as_chunks_mut().0[index],
                &mut moves.y.as_chunks_mut().0[index],
            ],
            delta: [
                &moves.dx.as_chunks().0[index],
                &moves.dy.as_chunks().0[index],
            ],
            contacts: &mut moves.contacts.as_chunks_mut().0[index],
        }
    }

    /// The lanes of one vector whose steps are over a cell.
    #[inline(always)]
    fn long_lanes_at<S: Simd>(&self, simd: S, frame: &Frame<'_>, at: usize) -> u64 {
        let [across, down] = &frame.rulers;
        let too_wide = splat(simd, across.tile) - load(simd, self.delta[0], at).abs();
        let too_tall = splat(simd, down.tile) - load(simd, self.delta[1], at).abs();
        (too_wide | too_tall).signs(at)
    }

    #[inline(always)]
    pub(crate) fn long_lanes<S: Simd>(&self, simd: S, frame: &Frame<'_>) -> u64 {
        let mut lanes = 0;
        for at in vectors(simd) {
            lanes |= self.long_lanes_at(simd, frame, at);
        }
        lanes
    }

    /// A guess, from its first 16 bodies, at whether most of the block's steps are over a cell.
    #[inline(always)]
    pub(crate) fn is_mostly_long<S: Simd>(&self, simd: S, frame: &Frame<'_>) -> bool {
        let mut lanes = 0;
        for at in (0..16).step_by(Int::<S>::LEN) {
            lanes |= self.long_lanes_at(simd, frame, at);
        }
        lanes.count_ones() > 8
    }
}

/// Lets a kernel write one vector of moves at a time.
#[derive(Default)]
pub(crate) struct Results {
    /// Negative in the lanes that were left as they were, for the single-body path.
    contacts: Lanes,
}

impl Results {
    /// Each axis has a value that is negative where it is blocked, and how far the body gets if so.
    #[inline(always)]
    pub(crate) fn commit<S: Simd>(
        &mut self,
        simd: S,
        block: &mut Block<'_>,
        at: usize,
        stops: [(Int<S>, Int<S>); 2],
        unsure: Int<S>,
    ) {
        let mut contacts = unsure >> 31;
        let is_sure = !contacts;
        for (axis, (is_blocked, room)) in stops.into_iter().enumerate() {
            let position = load(simd, block.position[axis], at);
            let delta = load(simd, block.delta[axis], at);
            let is_back = delta >> 31;
            let is_blocked = is_blocked.is_negative();
            let step = is_blocked.select(room.negated_by(is_back), delta);
            store::<S>(position + (step & is_sure), block.position[axis], at);
            // Each axis has two bits of `Contacts`: 1 for its backward side, 2 for its forward one.
            let side = is_back + 2;
            contacts |= (side & is_blocked.to_vector()) << (2 * axis as u32);
        }
        self.contacts.set(at, contacts);
    }

    /// Ends a block, and returns its unsure lanes.
    #[inline(always)]
    pub(crate) fn finish<S: Simd>(&mut self, simd: S, block: &mut Block<'_>) -> u64 {
        let bytes = self.contacts.narrowed(simd);
        for (contacts, bits) in block.contacts.iter_mut().zip(bytes) {
            *contacts = Contacts(bits as u8);
        }
        i8x64::load_array(simd, bytes).simd_lt(0).to_bitmask()
    }
}

/// The moves that a long kernel has found, before they are checked against special tiles.
#[derive(Default)]
pub(crate) struct Proposal {
    /// How far each body may go on each axis.
    pub(crate) room: [Lanes; 2],
    pub(crate) unsure: Lanes,
    /// For each of a move's two contacts, the band that has the cell met, or zero. Kept only if
    /// tiles are special.
    met: [Lanes; 2],
    bands: Lanes,
}

impl Proposal {
    /// Notes that, where `is_met` is negative, the body was stopped by `cell`, or by the cell after
    /// it on either axis.
    #[inline(always)]
    pub(crate) fn note<S: Simd>(
        &mut self,
        frame: &Frame<'_>,
        contact: usize,
        at: usize,
        [column, row]: [Int<S>; 2],
        is_met: Int<S>,
    ) {
        let band = band_offset::<S>(column, row, splat(row.token(), frame.band_len));
        self.met[contact].set(at, band & (is_met >> 31));
    }

    /// Marks the bodies that may have met a special tile as unsure, and moves the rest.
    #[inline(always)]
    pub(crate) fn commit<S: Simd>(
        &mut self,
        simd: S,
        frame: &Frame<'_>,
        shrunk: &Shrunk,
        block: &mut Block<'_>,
        results: &mut Results,
    ) {
        if frame.has_special {
            for met in &mut self.met {
                for at in vectors(simd) {
                    met.set(at, met.get(simd, at) + shrunk.first_band.get(simd, at));
                }
                self.bands.gather(simd, frame.bands, met);
                for at in vectors(simd) {
                    // Test the flags of two neighbouring columns at once.
                    let special = self.bands.get(simd, at) & (i32::from(BAND_SPECIAL) * 0x101);
                    self.unsure.set(at, self.unsure.get(simd, at) | -special);
                }
            }
        }
        for at in vectors(simd) {
            let across = self.room[0].get(simd, at);
            let down = self.room[1].get(simd, at);
            let dx = load(simd, block.delta[0], at);
            let dy = load(simd, block.delta[1], at);
            let stops = [(across - dx.abs(), across), (down - dy.abs(), down)];
            results.commit(simd, block, at, stops, self.unsure.get(simd, at));
        }
    }
}
