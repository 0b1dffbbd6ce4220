//! A bit for each cell.

use crate::NavigationError;
use crate::heap::{bytes_of, refill};
use alloc::vec::Vec;
use kelapa_tilemap_collision::IVec2;

/// How many bits of a load are sure to be cells, wherever in a byte it starts.
pub(crate) const LOADED: usize = 56;

/// The spare bytes at each end, so that a load at any cell is in range.
const SPARE: usize = 8;

/// Lines of bits, one after the other. A cell is named by the number of its bit.
#[derive(Clone, Debug, Default)]
pub(crate) struct Plane {
    bytes: Vec<u8>,
    /// The bits in a line: a multiple of 8.
    pub(crate) stride: usize,
}

impl Plane {
    /// Makes it `size.y` lines of `size.x` bits, all set.
    pub(crate) fn reset(&mut self, size: IVec2) -> Result<(), NavigationError> {
        self.stride = size.x as usize;
        let length = self.stride / 8 * size.y as usize + 2 * SPARE;
        refill(&mut self.bytes, length, u8::MAX)
    }

    #[inline(always)]
    pub(crate) fn get(&self, bit: usize) -> bool {
        self.bytes[SPARE + bit / 8] >> (bit % 8) & 1 != 0
    }

    #[inline(always)]
    pub(crate) fn flip(&mut self, bit: usize) {
        self.bytes[SPARE + bit / 8] ^= 1 << (bit % 8);
    }

    /// `bit` as the lowest bit, with those that follow it.
    #[inline(always)]
    pub(crate) fn starting_at(&self, bit: usize) -> u64 {
        self.word(SPARE + bit / 8) >> (bit % 8)
    }

    /// `bit` as the highest bit, with those before it.
    #[inline(always)]
    pub(crate) fn ending_at(&self, bit: usize) -> u64 {
        self.word(SPARE - 7 + bit / 8) << (7 - bit % 8)
    }

    /// How many clear bits follow `bit`, up to `limit`.
    pub(crate) fn clear_after(&self, bit: usize, limit: usize) -> usize {
        let mut count = 0;
        while count < limit {
            let clear = self.starting_at(bit + 1 + count).trailing_zeros() as usize;
            count += clear.min(LOADED);
            if clear < LOADED {
                break;
            }
        }
        count.min(limit)
    }

    /// How many clear bits come just before `bit`.
    pub(crate) fn clear_before(&self, bit: usize) -> usize {
        let mut count = 0;
        loop {
            let clear = self.ending_at(bit - 1 - count).leading_zeros() as usize;
            count += clear.min(LOADED);
            if clear < LOADED {
                return count;
            }
        }
    }

    #[inline(always)]
    fn word(&self, byte: usize) -> u64 {
        let mut word = [0; 8];
        word.copy_from_slice(&self.bytes[byte..byte + 8]);
        u64::from_le_bytes(word)
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        bytes_of(&self.bytes)
    }
}

/// The cells that are in the way, by rows and again by columns, so that a scan in any straight
/// direction reads many cells at once. Positions count from the frame's origin.
#[derive(Clone, Debug, Default)]
pub(crate) struct Walls {
    pub(crate) rows: Plane,
    pub(crate) columns: Plane,
}

impl Walls {
    /// Makes every cell a wall.
    pub(crate) fn reset(&mut self, size: IVec2) -> Result<(), NavigationError> {
        self.rows.reset(size)?;
        self.columns.reset(IVec2::new(size.y, size.x))
    }

    /// The plane whose lines run along x (axis 0) or y (axis 1), and the bit of `position` in it.
    #[inline(always)]
    pub(crate) fn along(&self, axis: usize, position: IVec2) -> (&Plane, usize) {
        let plane = if axis == 0 { &self.rows } else { &self.columns };
        let bit = position[1 - axis] as usize * plane.stride + position[axis] as usize;
        (plane, bit)
    }

    #[inline]
    pub(crate) fn set(&mut self, position: IVec2, is_wall: bool) {
        let (_, in_row) = self.along(0, position);
        if self.rows.get(in_row) != is_wall {
            let (_, in_column) = self.along(1, position);
            self.rows.flip(in_row);
            self.columns.flip(in_column);
        }
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        self.rows.heap_bytes() + self.columns.heap_bytes()
    }
}
