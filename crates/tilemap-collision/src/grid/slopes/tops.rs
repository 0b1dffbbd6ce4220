//! For each cell, the top of the first thing at or below it, and the room above it.

use super::characters::stances;
use super::{Scale, Top};
use crate::character::Stance;
use crate::grid::simd::lanes::Int;
use crate::grid::strips::{Strips, prefetch};
use crate::grid::{GridError, zeroed};
use alloc::{boxed::Box, vec::Vec};
use fearless_simd::Simd;
use kelapa_core::IVec2;

/// The most open rows that a cell counts above itself.
pub(super) const MAX_HEADROOM: i32 = 7;

/// Sixteen bits a cell, row by row, so that one load has the four columns of a skyline.
///
/// ```text
/// bit  15 ....... 9   8 ...... 3   2 1 0
///      depth          fall + 31    headroom
/// ```
///
/// A cell does not see a ledge that is in it, since a body there is already past that.
#[derive(Clone, Debug)]
pub(in crate::grid) struct Tops {
    pub(super) scale: Scale,
    cells: Vec<[u8; 2]>,
    pub(super) columns: usize,
    pub(super) stances: Box<[Stance; 64]>,
}

/// A terrain's walls, and its walls and ledges.
type Sources<'a> = [&'a Strips; 2];

impl Tops {
    /// The most stored cells for which a terrain keeps tops.
    pub(in crate::grid) const MAX_CELLS: i64 = 1 << 25;

    /// `own_top` is asked about each cell that is set among the walls.
    pub(in crate::grid) fn new(
        scale: Scale,
        sources: Sources<'_>,
        own_top: impl Fn(IVec2) -> Top,
    ) -> Result<Self, GridError> {
        let [walls, _] = sources;
        let size = walls.size;
        let mut tops = Self {
            scale,
            cells: Vec::new(),
            columns: size.x as usize,
            stances: Box::new(stances(scale)),
        };
        // The three spare cells let a load start at the last one.
        zeroed(&mut tops.cells, tops.columns * size.y as usize + 3)?;
        for y in (0..size.y).rev() {
            for cell in (0..size.x).map(|x| IVec2::new(x, y)) {
                if walls.get(cell) {
                    tops.write(cell, own_top(cell), 0);
                }
                tops.refresh(cell, sources);
            }
        }
        Ok(tops)
    }

    /// Takes an edit that the `sources` already have. `own_top` counts if the cell is now a wall.
    pub(in crate::grid) fn set(&mut self, cell: IVec2, own_top: Top, sources: Sources<'_>) {
        self.write(cell, own_top, 0);
        let lowest = (cell.y + MAX_HEADROOM).min(sources[0].size.y - 1);
        for y in (cell.y - Top::ROWS..=lowest).rev() {
            self.refresh(cell.with_y(y), sources);
        }
    }

    /// Works out a cell anew, from its own top if it has one, or else from the cell below.
    fn refresh(&mut self, cell: IVec2, [walls, floors]: Sources<'_>) {
        let below = cell + IVec2::Y;
        let top = if walls.get(cell) {
            self.top(cell)
        } else if below.y == walls.size.y {
            Top::UNKNOWN.seen_from_above(self.scale)
        } else if floors.get(below) && !walls.get(below) {
            Top::WHOLE.seen_from_above(self.scale)
        } else {
            self.top(below).seen_from_above(self.scale)
        };
        // The row above the cell becomes the highest bit.
        let rows = cell.y.min(MAX_HEADROOM);
        let above = walls
            .line(1, cell.y - rows, cell.x)
            .unbounded_shl(64 - rows as u32);
        self.write(cell, top, rows.min(above.leading_zeros() as i32));
    }

    fn top(&self, cell: IVec2) -> Top {
        Self::top_in(u16::from_le_bytes(self.cells[self.index(cell)]))
    }

    #[inline(always)]
    pub(super) fn top_in(cell: u16) -> Top {
        let bits = i32::from(cell);
        Top {
            depth: bits >> 9,
            fall: (bits >> 3 & 63) - Scale::MAX_GRAINS,
        }
    }

    #[inline(always)]
    pub(super) fn headroom_in(cell: u16) -> i32 {
        i32::from(cell & 7)
    }

    fn write(&mut self, cell: IVec2, top: Top, headroom: i32) {
        let bits = top.depth << 9 | (top.fall + Scale::MAX_GRAINS) << 3 | headroom;
        let index = self.index(cell);
        self.cells[index] = (bits as u16).to_le_bytes();
    }

    /// The depth, the fall and the headroom, from the low 16 bits of each lane.
    #[inline(always)]
    pub(super) fn unpack<S: Simd>(bits: Int<S>) -> [Int<S>; 3] {
        [
            bits >> 9 & 127,
            (bits >> 3 & 63) - Scale::MAX_GRAINS,
            bits & 7,
        ]
    }

    #[inline(always)]
    pub(super) fn bytes(&self) -> &[u8] {
        self.cells.as_flattened()
    }

    #[inline(always)]
    fn index(&self, cell: IVec2) -> usize {
        cell.y as u32 as usize * self.columns + cell.x as u32 as usize
    }

    /// Asks the cache for a cell.
    #[inline(always)]
    pub(in crate::grid) fn prefetch(&self, cell: IVec2) {
        prefetch(&self.cells, self.index(cell));
    }

    /// Four cells of a row from `cell` on, with the first in the lowest bits.
    #[inline(always)]
    pub(super) fn four(&self, cell: IVec2) -> Option<u64> {
        let bytes = self.bytes().get(2 * self.index(cell)..)?.first_chunk()?;
        Some(u64::from_le_bytes(*bytes))
    }

    pub(in crate::grid) fn heap_bytes(&self) -> usize {
        self.cells.capacity() * 2 + size_of_val(&*self.stances)
    }
}
