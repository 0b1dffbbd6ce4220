//! A block of moves, and how a kernel's results go back into it.

use super::frame::{Frame, Shrunk};
use super::lanes::{BLOCK, Int, IntLanes, Lanes, load, splat, store, vectors};
use crate::grid::prepared::BAND_SPECIAL;
use crate::{Contacts, Fixed};
use fearless_simd::prelude::*;

/// The caller's arrays for one block, by axis.
pub(super) struct Block<'a> {
    pub(super) position: [&'a mut [Fixed; BLOCK]; 2],
    pub(super) delta: [&'a [Fixed; BLOCK]; 2],
    pub(super) contacts: &'a mut [Contacts; BLOCK],
}

impl Block<'_> {
    /// A guess, from its first bodies, at whether too many of the block's steps are over a cell to take one by one.
    #[inline(always)]
    pub(super) fn is_mostly_long(&self, frame: &Frame<'_>) -> bool {
        let is_long =
            |axis: usize, lane: usize| self.delta[axis][lane].0.unsigned_abs() > frame.rulers[axis].tile as u32;
        (0..8).map(|lane| u32::from(is_long(0, lane) | is_long(1, lane))).sum::<u32>() > 1
    }
}

/// Lets a kernel write one vector of moves at a time.
#[derive(Default)]
pub(super) struct Results {
    contacts: Lanes,
    /// The lanes that were left as they were, for the single-body path.
    unsure: u64,
}

impl Results {
    /// `reach` is how far each body gets on each axis. It was blocked where that is less than its step.
    #[inline(always)]
    pub(super) fn commit<S: Simd>(
        &mut self,
        simd: S,
        block: &mut Block<'_>,
        at: usize,
        reach: [Int<S>; 2],
        unsure: Int<S>,
    ) {
        let mut contacts = splat(simd, 0);
        let is_sure = !(unsure >> 31);
        for (axis, reach) in reach.into_iter().enumerate() {
            let (position, delta) = (load(simd, block.position[axis], at), load(simd, block.delta[axis], at));
            let is_back = delta >> 31;
            store::<S>(position + (reach.negated_by(is_back) & is_sure), block.position[axis], at);
            let side = (is_back + 2) << (2 * axis as u32);
            contacts |= side & ((reach - delta.abs()) >> 31);
        }
        self.contacts.set(at, contacts);
        self.unsure |= unsure.signs(at);
    }

    /// Ends a block, and returns its unsure lanes.
    #[inline(always)]
    pub(super) fn finish(&mut self, block: &mut Block<'_>) -> u64 {
        for (contacts, &bits) in block.contacts.iter_mut().zip(&self.contacts.0) {
            *contacts = Contacts(bits as u8);
        }
        core::mem::take(&mut self.unsure)
    }
}

/// The moves that a long kernel has found, before they are checked against special tiles.
#[derive(Default)]
pub(super) struct Proposal {
    pub(super) reach: [Lanes; 2],
    pub(super) unsure: Lanes,
    /// For each of a move's two contacts, the band that has the cell met, or zero. Kept only if tiles are special.
    met: [Lanes; 2],
    bands: Lanes,
}

impl Proposal {
    /// Notes that, where `is_met` is negative, the body was stopped by `cell`, or by the cell after it on either axis.
    #[inline(always)]
    pub(super) fn note<S: Simd>(
        &mut self,
        frame: &Frame<'_>,
        contact: usize,
        at: usize,
        [column, row]: [Int<S>; 2],
        is_met: Int<S>,
    ) {
        self.met[contact].set(at, frame.band_offset::<S>(column, row) & (is_met >> 31));
    }

    #[inline(always)]
    pub(super) fn commit<S: Simd>(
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
                self.bands.gather(frame.bands, met);
                for at in vectors(simd) {
                    let special = self.bands.get(simd, at) & (i32::from(BAND_SPECIAL) * 0x101);
                    self.unsure.set(at, self.unsure.get(simd, at) | -special);
                }
            }
        }
        for at in vectors(simd) {
            let reach = [self.reach[0].get(simd, at), self.reach[1].get(simd, at)];
            results.commit(simd, block, at, reach, self.unsure.get(simd, at));
        }
    }
}
