//! One bit a cell, laid out so that a sweep is a few loads.

use super::{GridError, zeroed};
use crate::CellRect;
use alloc::vec::Vec;
use kelapa_core::IVec2;

/// Words that any reader may run past the last line.
const SLACK: usize = 32;

/// Bits in overlapping words: each word holds 64 cells of a line and starts 32 after the one
/// before, so any 33 neighbouring cells are in one word. The words of neighbouring lines are
/// adjacent in memory.
///
/// Axis 0 has rows as its lines and axis 1 has columns. Coordinates start at zero.
///
/// ```text
/// cell      0        32       64       96
/// strip 0   [--------+--------)
/// strip 1            [--------+--------)
/// ```
#[derive(Clone, Debug, Default)]
pub(super) struct Strips {
    words: Vec<[u8; 8]>,
    pub(super) size: IVec2,
    /// The first word of each axis.
    pub(super) starts: [i32; 2],
    /// The words of one plane. Prepared sizes are planes that follow each other.
    pub(super) plane_len: i32,
}

impl Strips {
    /// No planes yet.
    pub(super) fn new(size: IVec2) -> Self {
        let len = |axis: usize| (size[axis] + 31) / 32 * size[1 - axis];
        Self {
            words: Vec::new(),
            size,
            starts: [0, len(0)],
            plane_len: len(0) + len(1) + SLACK as i32,
        }
    }

    /// One plane, with no cell set.
    pub(super) fn empty(size: IVec2) -> Result<Self, GridError> {
        let mut strips = Self::new(size);
        strips.add_planes(1)?;
        Ok(strips)
    }

    /// A copy of strips that have one plane.
    pub(super) fn try_clone(&self) -> Result<Self, GridError> {
        let mut copy = Self::empty(self.size)?;
        copy.words.copy_from_slice(&self.words);
        Ok(copy)
    }

    /// Adds empty planes, and returns their first word.
    pub(super) fn add_planes(&mut self, count: usize) -> Result<i32, GridError> {
        let start = self.words.len() as i32;
        zeroed(&mut self.words, count * self.plane_len as usize)?;
        Ok(start)
    }

    #[inline(always)]
    pub(super) fn bytes(&self) -> &[u8] {
        self.words.as_flattened()
    }

    /// The word in which cell `at` of `line` is one of the low 32 bits.
    #[inline(always)]
    pub(super) fn index(&self, axis: usize, at: i32, line: i32) -> i32 {
        self.starts[axis] + (at >> 5) * self.size[1 - axis] + line
    }

    #[inline(always)]
    pub(super) fn word(&self, index: i32) -> u64 {
        u64::from_le_bytes(self.words[index as u32 as usize])
    }

    #[inline(always)]
    pub(super) fn get(&self, cell: IVec2) -> bool {
        self.line(0, cell.x, cell.y) & 1 != 0
    }

    /// Asks the cache for the word that holds cell `at` of a line.
    #[inline(always)]
    pub(super) fn prefetch(&self, axis: usize, at: i32, line: i32) {
        prefetch(&self.words, self.index(axis, at, line) as u32 as usize);
    }

    /// The words that hold cell `at` of `N` lines from `first` on.
    #[inline(always)]
    pub(super) fn words<const N: usize>(
        &self,
        axis: usize,
        at: i32,
        first: i32,
    ) -> Option<&[[u8; 8]; N]> {
        let start = self.index(axis, at, first) as u32 as usize;
        self.words.get(start..)?.first_chunk()
    }

    /// At least 33 cells of one line, from `at` on.
    #[inline(always)]
    pub(super) fn line(&self, axis: usize, at: i32, line: i32) -> u64 {
        self.word(self.index(axis, at, line)) >> (at & 31)
    }

    /// [`line`](Self::line) on one axis, for a loop that should keep the layout in registers.
    #[inline(always)]
    pub(super) fn along(&self, axis: usize) -> impl Fn(i32, i32) -> u64 {
        let words = &self.words[self.starts[axis] as u32 as usize..];
        let strip_len = self.size[1 - axis];
        move |at, line| {
            let index = (at >> 5) * strip_len + line;
            u64::from_le_bytes(words[index as u32 as usize]) >> (at & 31)
        }
    }

    /// At least 33 cells from `at` on, each set if it is set in any line from `first` to `last`.
    #[inline(always)]
    pub(super) fn merged(&self, axis: usize, at: i32, first: i32, last: i32) -> u64 {
        let start = self.index(axis, at, first) as u32 as usize;
        let more = (last - first) as u32 as usize;
        let words = &self.words[start..start + 12];
        // Overlapping reads keep the count of lines, which varies with a body's position, out of
        // the branches.
        let all = match more {
            0..3 => merge(&[words[0], words[more / 2], words[more]]),
            3..12 => {
                merge(&words[..4])
                    | merge(&words[(more - 3) / 2..][..4])
                    | merge(&words[more - 3..][..4])
            }
            _ => self.merged_many(start, more),
        };
        all >> (at & 31)
    }

    /// Whether any of up to 33 cells of one line is set.
    #[inline(always)]
    pub(super) fn any_in_line(&self, axis: usize, line: i32, [first, last]: [i32; 2]) -> bool {
        // The shift drops the cells after the last.
        self.line(axis, first, line) << (63 - (last - first)) != 0
    }

    /// The same for a block of stored cells. Its rows are merged into one word, and tested at once.
    #[inline(always)]
    pub(super) fn any_in_block(&self, [left, right]: [i32; 2], [top, bottom]: [i32; 2]) -> bool {
        self.merged(0, left, top, bottom) << (63 - (right - left)) != 0
    }

    /// A byte for each row of up to 8 x 8 `cells`, and perhaps for more rows, if they are all
    /// stored.
    #[inline(always)]
    pub(super) fn block(&self, CellRect { min, max }: CellRect) -> Option<u64> {
        let is_stored = |axis: usize| {
            (min[axis] as u32) < self.size[axis] as u32 && max[axis] <= self.size[axis]
        };
        if !is_stored(0) || !is_stored(1) {
            return None;
        }
        let start = self.index(0, min.x, min.y) as u32 as usize;
        let words = &self.words[start..start + 8];
        let row = |row: usize| {
            let cells = u64::from_le_bytes(words[row]) >> (min.x & 31);
            u64::from(cells as u8) << (8 * row)
        };
        let top = row(0) | row(1) | row(2) | row(3);
        Some(if max.y.wrapping_sub(min.y) <= 4 {
            top
        } else {
            top | row(4) | row(5) | row(6) | row(7)
        })
    }

    #[inline(never)]
    fn merged_many(&self, start: usize, more: usize) -> u64 {
        merge(&self.words[start..=start + more])
    }

    /// Whether any of `cells` is set. Those beyond the strips are not.
    pub(super) fn any(&self, cells: CellRect) -> bool {
        let CellRect { min, max } = cells.intersection(CellRect {
            min: IVec2::ZERO,
            max: self.size,
        });
        let in_strip = |x: i32| self.any_in_block([x, (x + 32).min(max.x) - 1], [min.y, max.y - 1]);
        min.y < max.y && (min.x..max.x).step_by(32).any(in_strip)
    }

    /// Replaces the 32 cells of `line` from `at`, a multiple of 32, in the plane that starts at
    /// word `plane`.
    pub(super) fn write(&mut self, plane: i32, axis: usize, at: i32, line: i32, cells: u32) {
        let index = (plane + self.index(axis, at, line)) as usize;
        self.words[index][..4].copy_from_slice(&cells.to_le_bytes());
        if at > 0 {
            // The same cells are the high half of a word in the strip before.
            self.words[index - self.size[1 - axis] as usize][4..]
                .copy_from_slice(&cells.to_le_bytes());
        }
    }

    /// Sets one cell of the first plane.
    #[inline]
    pub(super) fn set(&mut self, cell: IVec2, value: bool) {
        for (axis, at, line) in [(0, cell.x, cell.y), (1, cell.y, cell.x)] {
            let bit = at & 31;
            let others = self.word(self.index(axis, at, line)) as u32 & !(1 << bit);
            let cells = others | (u32::from(value) << bit);
            self.write(0, axis, at & !31, line, cells);
        }
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.words.capacity() * 8
    }
}

#[inline(always)]
fn merge(words: &[[u8; 8]]) -> u64 {
    words
        .iter()
        .fold(0, |all, &word| all | u64::from_le_bytes(word))
}

/// Asks the cache for an entry that may be read soon. Any index is harmless.
#[inline(always)]
pub(super) fn prefetch<T>(array: &[T], index: usize) {
    prefetch_bytes(array, index.wrapping_mul(size_of::<T>()));
}

/// The same for the bytes at an `offset` from the array's start. Only x86-64 has a safe way to ask.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub(super) fn prefetch_bytes<T>(array: &[T], offset: usize) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = crate::Level::baseline().as_sse2() {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        fearless_simd::kernel!(
            #[inline(always)]
            fn ask(_sse2: Sse2, address: *const u8) {
                _mm_prefetch::<_MM_HINT_T0>(address.cast());
            }
        );
        ask(sse2, array.as_ptr().cast::<u8>().wrapping_add(offset));
    }
}
