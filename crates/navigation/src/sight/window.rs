//! The bits of the cells round an eye.

use crate::NavigationError;
use crate::heap::{bytes_of, refill};
use alloc::vec::Vec;

/// A square of bits, in blocks of 64 x 64. A block is a word for each of its lines.
#[derive(Clone, Debug, Default)]
pub(super) struct Window {
    /// All the lines of the first 64 places, then all those of the next 64, and so on. One more set
    /// at the end takes what a mark spills over.
    words: Vec<u64>,
    /// The blocks on a side.
    pub(super) blocks: usize,
}

impl Window {
    pub(super) fn clear(&mut self, side: usize) -> Result<(), NavigationError> {
        self.blocks = side.div_ceil(64);
        refill(&mut self.words, (self.blocks + 1) * self.blocks * 64, 0)
    }

    /// The places of `line` from 64 times `block`.
    #[inline(always)]
    pub(super) fn word(&self, block: usize, line: usize) -> u64 {
        self.words[self.index(block, line)]
    }

    /// Sets `bits` in `line`, the lowest at `place`.
    #[inline(always)]
    pub(super) fn mark(&mut self, line: usize, place: usize, bits: u64) {
        let spread = u128::from(bits) << (place % 64);
        let index = self.index(place / 64, line);
        self.words[index] |= spread as u64;
        self.words[index + self.blocks * 64] |= (spread >> 64) as u64;
    }

    /// Sets the bits of `other`, with its lines and places swapped.
    pub(super) fn add_transposed(&mut self, other: &mut Self) {
        let blocks = self.blocks;
        let (own_blocks, _) = self.words.as_chunks_mut::<64>();
        let (other_blocks, _) = other.words.as_chunks_mut::<64>();
        for across in 0..blocks {
            for down in 0..blocks {
                let block = &mut other_blocks[across * blocks + down];
                let is_empty = block.iter().fold(0, |all, word| all | word) == 0;
                if is_empty {
                    continue;
                }
                transpose(block);
                for (own, word) in own_blocks[down * blocks + across].iter_mut().zip(block) {
                    *own |= *word;
                }
            }
        }
    }

    #[inline(always)]
    fn index(&self, block: usize, line: usize) -> usize {
        block * self.blocks * 64 + line
    }

    pub(super) fn heap_bytes(&self) -> usize {
        bytes_of(&self.words)
    }
}

/// Mirrors a block in its diagonal: swaps its top-right and bottom-left quarters, then does the
/// same within every quarter, and so on down to single bits.
fn transpose(block: &mut [u64; 64]) {
    swap_quarters::<32>(block);
    swap_quarters::<16>(block);
    swap_quarters::<8>(block);
    swap_quarters::<4>(block);
    swap_quarters::<2>(block);
    swap_quarters::<1>(block);
}

#[inline(always)]
fn swap_quarters<const SIDE: usize>(block: &mut [u64; 64]) {
    // `SIDE` ones and `SIDE` zeros in turn: the left half of every square.
    let left_halves = u64::MAX / ((1 << SIDE) + 1);
    for square in block.chunks_exact_mut(2 * SIDE) {
        let (upper_half, lower_half) = square.split_at_mut(SIDE);
        for (upper, lower) in upper_half.iter_mut().zip(lower_half) {
            let differences = (*upper >> SIDE ^ *lower) & left_halves;
            *upper ^= differences << SIDE;
            *lower ^= differences;
        }
    }
}
