//! Cells renumbered by the rows in which they lie on the screen, which is the order that they are
//! drawn in.
//!
//! On an isometric grid, a screen row is a diagonal of cells: those with the same `x + y`. Where
//! columns are staggered, each row of cells is two screen rows, the high cells and then the low
//! ones. Other grids keep their numbers.

use crate::{Area, Axis, Grid, Orientation, Stagger};
use kelapa_core::IVec2;

/// The screen column and row of a cell.
pub(super) fn from_cell(grid: &Grid, cell: IVec2) -> IVec2 {
    match (grid.orientation, staggered_columns(grid)) {
        (Orientation::Isometric, _) => IVec2::new((cell.x - cell.y) >> 1, cell.x + cell.y),
        (_, Some(stagger)) => IVec2::new(cell.x >> 1, 2 * cell.y + stagger.shift(cell.x)),
        _ => cell,
    }
}

/// The cell at a screen column and row.
#[inline]
pub(super) fn to_cell(grid: &Grid, place: IVec2) -> IVec2 {
    match (grid.orientation, staggered_columns(grid)) {
        (Orientation::Isometric, _) => {
            IVec2::new(((place.y + 1) >> 1) + place.x, (place.y >> 1) - place.x)
        }
        (_, Some(stagger)) => IVec2::new(2 * place.x + stagger.shift(place.y), place.y >> 1),
        _ => place,
    }
}

/// Screen columns and rows that hold all of these cells.
pub(super) fn around(grid: &Grid, cells: impl IntoIterator<Item = IVec2>) -> Area {
    let places = Area::around(cells.into_iter().map(|cell| from_cell(grid, cell)));
    // The neighbour of a corner cell may lie half a cell higher or lower than it.
    if staggered_columns(grid).is_some() {
        places.grown(1)
    } else {
        places
    }
}

#[inline]
fn staggered_columns(grid: &Grid) -> Option<Stagger> {
    let stagger = grid.orientation.stagger()?;
    (stagger.axis == Axis::X).then_some(stagger)
}
