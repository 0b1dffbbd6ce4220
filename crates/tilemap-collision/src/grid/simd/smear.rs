//! The cells round bodies whose size is not prepared, worked out from the terrain's own strips.
//!
//! A prepared map has a cell set if any cell of a body's span is. Here the rows of the span are
//! read and merged, and then masked by its columns, for each of the 3 x 3 cells.

use super::frame::{Frame, Shrunk, strip_offset};
use super::lanes::{Int, Lanes, Pairs, splat, vectors};
use super::near::SPECIAL;
use fearless_simd::prelude::*;

/// Where a block's bodies are in the strips.
pub(super) struct Smear {
    /// The byte that has the first of the nine cells.
    offsets: Lanes,
    /// The bits there that the first column stands for.
    columns: Lanes,
    /// One less than the rows that a cell stands for, and the most of those.
    spare_rows: Lanes,
    most_spare_rows: i32,
}

impl Smear {
    /// `corner` is the first of each body's nine cells.
    #[inline(always)]
    pub(super) fn new<S: Simd>(
        simd: S,
        frame: &Frame<'_>,
        shrunk: &Shrunk,
        corner: &[Lanes; 2],
        unsure: &Lanes,
    ) -> Self {
        let mut smear = Self {
            offsets: Lanes::default(),
            columns: Lanes::default(),
            spare_rows: Lanes::default(),
            most_spare_rows: 0,
        };
        let strip_len = splat(simd, frame.rulers[0].strip_len);
        let mut most = splat(simd, 0);
        for at in vectors(simd) {
            let is_sure = !(unsure.get(simd, at) >> 31);
            let column = corner[0].get(simd, at);
            let offset = strip_offset::<S>(column, corner[1].get(simd, at), strip_len);
            smear.offsets.set(at, offset & is_sure);
            let span = (splat(simd, 2) << (shrunk.spare[0].get(simd, at) & is_sure)) - 1;
            smear.columns.set(at, span << (column & 7));
            let spare_rows = shrunk.spare[1].get(simd, at) & is_sure;
            smear.spare_rows.set(at, spare_rows);
            most = most.max(spare_rows);
        }
        smear.most_spare_rows = most.reduce_max();
        smear
    }

    /// Writes the nine cells as bands have them, with the first at bit 0.
    #[inline(always)]
    pub(super) fn read<S: Simd>(
        &self,
        simd: S,
        frame: &Frame<'_>,
        cells: &mut Lanes,
        floors: &mut Lanes,
    ) {
        let terrain = frame.terrain;
        let rows = self.merged_rows(simd, terrain.walls.bytes());
        for at in vectors(simd) {
            let first = self.three_cells(simd, at, rows[0].get(simd, at));
            let second = self.three_cells(simd, at, rows[1].get(simd, at));
            let third = self.three_cells(simd, at, rows[2].get(simd, at));
            cells.set(at, first | second << 1 | third << 2);
        }
        if let Some(special) = &terrain.special {
            let rows = self.merged_rows(simd, special.bytes());
            for at in vectors(simd) {
                let any_row = rows[0].get(simd, at) | rows[1].get(simd, at) | rows[2].get(simd, at);
                let flags = (self.three_cells(simd, at, any_row) << 7) & SPECIAL;
                cells.set(at, cells.get(simd, at) | flags);
            }
        }
        if frame.has_ledges {
            // Only the row that a falling body enters matters, and it is the last of all.
            let mut offsets: Lanes = Lanes::default();
            for at in vectors(simd) {
                let last_row = self.spare_rows.get(simd, at) + 2;
                offsets.set(at, self.offsets.get(simd, at) + (last_row << 3));
            }
            floors.gather(simd, terrain.blocked(true).bytes(), &offsets);
            for at in vectors(simd) {
                let underfoot = self.three_cells(simd, at, floors.get(simd, at));
                floors.set(at, cells.get(simd, at) | underfoot << 2);
            }
        }
    }

    /// For each of the three rows, the cells of all the rows that it stands for.
    #[inline(always)]
    fn merged_rows<S: Simd>(&self, simd: S, bytes: &[u8]) -> [Lanes; 3] {
        let mut merged: [Lanes; 3] = [Lanes::default(); 3];
        let mut pairs = Pairs::default();
        for first in (0..self.most_spare_rows + 3).step_by(2) {
            pairs.gather(simd, &bytes[8 * first as usize..], &self.offsets);
            for at in vectors(simd) {
                let (upper, lower) = pairs.get(simd, at);
                let spare_rows = self.spare_rows.get(simd, at);
                for (row, merged) in (0..).zip(&mut merged) {
                    // All ones if the span that starts at `row` has the row `below` it.
                    let has = |below: i32| !(((spare_rows - below) | below) >> 31);
                    let cells = upper & has(first - row) | lower & has(first + 1 - row);
                    merged.set(at, merged.get(simd, at) | cells);
                }
            }
        }
        merged
    }

    /// Bits 0, 8 and 16: whether a row has any of the cells that each column stands for.
    #[inline(always)]
    fn three_cells<S: Simd>(&self, simd: S, at: usize, row: Int<S>) -> Int<S> {
        let columns = self.columns.get(simd, at);
        let first = (row & columns).min(1);
        let second = (row & columns << 1).min(1);
        let third = (row & columns << 2).min(1);
        first | second << 8 | third << 16
    }
}
