//! The marches of a batch. They end after different numbers of rounds, so one that is over hands
//! its lane to the next body.

use super::aim::{Aim, MAX_LANES};
use super::bodies::Bodies;
use super::march::March;
use crate::grid::Grid;
use crate::grid::simd::lanes::{Int, lanes_in};
use crate::grid::slopes::Shafts;
use crate::{Contacts, Fixed, Moves};
use fearless_simd::prelude::*;
use kelapa_core::IVec2;

/// The vectors of bodies that march together, so that their loads overlap.
const VECTORS: usize = 4;

/// When no more bodies than this are left, it is quicker to move each alone than to make a round.
const STRAGGLERS: u32 = 14;

pub(super) struct Pool<'a, S: Simd> {
    simd: S,
    grid: &'a Grid,
    shafts: &'a Shafts,
    marches: [March<S>; VECTORS],
    aims: [Aim<S>; VECTORS],
    /// For each lane of all the vectors, the index of its body in the batch.
    indexes: [usize; VECTORS * MAX_LANES],
    /// The lanes that have no body.
    free: u64,
}

impl<'a, S: Simd> Pool<'a, S> {
    const LEN: usize = Int::<S>::LEN;
    const ALL: u64 = u64::MAX >> (64 - VECTORS * Self::LEN);

    #[inline(always)]
    pub(super) fn new(simd: S, grid: &'a Grid, shafts: &'a Shafts) -> Self {
        let idle = March::new(Bodies::nobody(simd));
        Self {
            simd,
            grid,
            shafts,
            marches: [idle; VECTORS],
            aims: [Aim::new(simd); VECTORS],
            indexes: [0; VECTORS * MAX_LANES],
            free: Self::ALL,
        }
    }

    /// Takes a body, which will have moved by the time that [`finish`](Self::finish) returns.
    #[inline(always)]
    pub(super) fn take(&mut self, moves: &mut Moves<'_>, index: usize) {
        while self.free == 0 {
            self.round(moves);
        }
        let slot = self.free.trailing_zeros() as usize % (VECTORS * Self::LEN);
        self.free &= self.free - 1;
        self.indexes[slot] = index;
        let position = IVec2::new(moves.x[index].0, moves.y[index].0);
        let size = moves.sizes.get(index).units();
        let step = IVec2::new(moves.dx[index].0, moves.dy[index].0);
        self.marches[slot / Self::LEN].start(slot % Self::LEN, position, size, step);
    }

    #[inline(always)]
    pub(super) fn finish(&mut self, moves: &mut Moves<'_>) {
        while (Self::ALL & !self.free).count_ones() > STRAGGLERS {
            self.round(moves);
        }
        for slot in lanes_in(Self::ALL & !self.free) {
            self.grid.slide_alone(moves, self.indexes[slot]);
        }
    }

    #[inline(never)]
    fn round(&mut self, moves: &mut Moves<'_>) {
        let (done, unsure) = self.simd.vectorize(
            #[inline(always)]
            || self.advance(),
        );
        let busy = !self.free;
        for slot in lanes_in(busy & done & !unsure) {
            let march = &self.marches[slot / Self::LEN % VECTORS];
            let lane = slot % Self::LEN;
            let index = self.indexes[slot];
            moves.x[index] = Fixed(march.bodies.position[0][lane]);
            moves.y[index] = Fixed(march.bodies.position[1][lane]);
            moves.contacts[index] = Contacts(march.contacts[lane] as u8);
        }
        for slot in lanes_in(busy & unsure) {
            self.grid.slide_alone(moves, self.indexes[slot]);
        }
        self.free |= done | unsure;
    }

    /// Gives the lanes that are done, and those that are unsure.
    #[inline(always)]
    fn advance(&mut self) -> (u64, u64) {
        let shafts = self.shafts;
        for (march, aim) in self.marches.iter().zip(&mut self.aims) {
            march.aim(shafts, aim);
        }
        // One vector's shafts are read while another's are looked at.
        for vector in 0..=VECTORS {
            if let Some(aim) = self.aims.get_mut(vector) {
                aim.read(shafts);
            }
            if let Some(before) = vector.checked_sub(1) {
                self.marches[before].look(shafts, &self.aims[before]);
            }
        }
        for march in &mut self.marches {
            march.stop(shafts.scale);
        }
        let mut done = 0;
        let mut unsure = 0;
        for (vector, march) in self.marches.iter_mut().enumerate() {
            march.turn(shafts.scale);
            done |= march.is_done.to_bitmask() << (vector * Self::LEN);
            unsure |= march.is_unsure.to_bitmask() << (vector * Self::LEN);
        }
        (done, unsure)
    }
}
