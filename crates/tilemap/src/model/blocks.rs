//! The square blocks that a layer keeps its cells in, when it does not keep them all.

use crate::Area;
use kelapa_core::{IVec2, UVec2};

/// The side of a block, which is also Tiled's.
pub(super) const SIDE: i32 = 16;
pub(super) const CELLS: usize = (SIDE * SIDE) as usize;

/// A block's row and column.
pub(super) type Key = (i32, i32);

#[inline]
pub(super) fn key(cell: IVec2) -> Key {
    (cell.y.div_euclid(SIDE), cell.x.div_euclid(SIDE))
}

/// The place of a cell in its block, row by row.
#[inline]
pub(super) fn index(cell: IVec2) -> usize {
    (cell.y.rem_euclid(SIDE) * SIDE + cell.x.rem_euclid(SIDE)) as usize
}

pub(super) fn area((row, column): Key) -> Area {
    Area::at(IVec2::new(column, row) * SIDE, UVec2::splat(SIDE as u32))
}

/// The parts of `cells` that lie in blocks. `first_from` finds the first block at or after a key.
pub(super) fn parts(
    cells: Area,
    first_from: impl Fn(Key) -> Option<Key>,
) -> impl Iterator<Item = Area> {
    let Area { min, max } = cells.blocks(SIDE);
    let mut next = (min.y, min.x);
    // Blocks are sorted by row and then column. Each search skips those to the left or right of the
    // area.
    core::iter::from_fn(move || {
        loop {
            let (row, column) = first_from(next)?;
            if row >= max.y {
                return None;
            }
            next = if column < max.x {
                (row, min.x.max(column + 1))
            } else {
                (row + 1, min.x)
            };
            if (min.x..max.x).contains(&column) {
                return Some(area((row, column)).intersection(cells));
            }
        }
    })
}
