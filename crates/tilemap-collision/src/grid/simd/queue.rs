//! Bodies that one kernel has left, gathered into a block for another.

use super::block::Block;
use super::lanes::{BLOCK, lanes_in};
use crate::{Contacts, Fixed, Moves};

/// Copies of up to a block of a batch's moves.
pub(super) struct Queue {
    len: usize,
    indexes: [usize; BLOCK],
    position: [[Fixed; BLOCK]; 2],
    delta: [[Fixed; BLOCK]; 2],
    size: [[Fixed; BLOCK]; 2],
    contacts: [Contacts; BLOCK],
}

impl Queue {
    pub(super) fn new() -> Self {
        Self {
            len: 0,
            indexes: [0; BLOCK],
            position: [[Fixed::ZERO; BLOCK]; 2],
            delta: [[Fixed::ZERO; BLOCK]; 2],
            size: [[Fixed::ZERO; BLOCK]; 2],
            contacts: [Contacts::NONE; BLOCK],
        }
    }

    /// Takes as many as fit of these `lanes` of the batch's block `index`, and returns the others.
    #[inline(always)]
    pub(super) fn fill(&mut self, moves: &mut Moves<'_>, index: usize, mut lanes: u64) -> u64 {
        let sizes = moves.sizes;
        let block = Block::of(moves, index);
        let mut len = self.len;
        while lanes != 0 && len < BLOCK {
            let lane = lanes.trailing_zeros() as usize % BLOCK;
            lanes &= lanes - 1;
            let size = sizes.get(index * BLOCK + lane);
            self.indexes[len] = index * BLOCK + lane;
            self.size[0][len] = size.x;
            self.size[1][len] = size.y;
            for axis in 0..2 {
                self.position[axis][len] = block.position[axis][lane];
                self.delta[axis][len] = block.delta[axis][lane];
            }
            len += 1;
        }
        self.len = len;
        lanes
    }

    #[inline(always)]
    pub(super) fn is_full(&self) -> bool {
        self.len == BLOCK
    }

    /// The block, and its bodies' sizes by axis.
    #[inline(always)]
    pub(super) fn block(&mut self) -> (Block<'_>, [&[Fixed; BLOCK]; 2]) {
        let block = Block {
            position: self.position.each_mut(),
            delta: self.delta.each_ref(),
            contacts: &mut self.contacts,
        };
        (block, self.size.each_ref())
    }

    /// Hands a full block's results back to the batch, and gives the indexes of its `unsure` lanes.
    #[inline(always)]
    pub(super) fn empty_into(
        &mut self,
        moves: &mut Moves<'_>,
        unsure: u64,
    ) -> impl Iterator<Item = usize> + use<'_> {
        for (lane, &index) in self.indexes.iter().enumerate() {
            moves.x[index] = self.position[0][lane];
            moves.y[index] = self.position[1][lane];
            moves.contacts[index] = self.contacts[lane];
        }
        self.len = 0;
        lanes_in(unsure).map(|lane| self.indexes[lane])
    }

    /// The indexes of the bodies that are waiting.
    pub(super) fn waiting(&self) -> &[usize] {
        &self.indexes[..self.len]
    }
}
