//! Why a question could not be answered.

use crate::{MAX_COST, MAX_SIDE, Sight};
use core::fmt;
use kelapa_tilemap_collision::{CellRect, Fixed, FixedVec, Grid, IVec2, LengthMismatch};

/// Why a question could not be answered. A goal that cannot be reached is an answer, not an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NavigationError {
    /// A start, a goal or an eye is not in the map.
    OutsideMap {
        /// The cell.
        cell: IVec2,
        /// The map's cells.
        bounds: CellRect,
    },
    /// The map does not know its bounds, and none were given with `within`.
    NoBounds,
    /// The map has a side of over [`MAX_SIDE`] cells, has more cells than
    /// [`Grid::DEFAULT_CELL_LIMIT`], or reaches past [`Fixed::LIMIT`].
    MapTooLarge {
        /// The map's cells.
        bounds: CellRect,
    },
    /// A body's size is out of range.
    BadSize(FixedVec),
    /// A speed or a gravity is out of range.
    BadMotion {
        /// Which it is.
        name: &'static str,
        /// Its value.
        value: Fixed,
    },
    /// A radius is over [`Sight::MAX_RADIUS`].
    RadiusTooLarge(u32),
    /// A way costs more than [`MAX_COST`].
    TooCostly,
    /// Bodies were to be steered over staggered or hexagonal cells, which have no box collision.
    NotSquare,
    /// The arrays of a crowd differ in length.
    Lengths(LengthMismatch),
    /// The memory could not be had.
    OutOfMemory {
        /// How much more was needed.
        bytes: usize,
    },
}

impl fmt::Display for NavigationError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OutsideMap { cell, bounds } => write!(
                f,
                "cell {cell} is outside the map, which starts at {} and ends before {}",
                bounds.min, bounds.max
            ),
            Self::NoBounds => f.write_str("the map has no bounds: give some with `within`"),
            Self::MapTooLarge { bounds } => write!(
                f,
                "cells {} to {} pass a limit: {MAX_SIDE} cells a side, {} in all, or {:?} from the origin",
                bounds.min,
                bounds.max,
                Grid::DEFAULT_CELL_LIMIT,
                Fixed::LIMIT
            ),
            Self::BadSize(size) => write!(
                f,
                "a body's sides must be 1/256 pixel to 65,536 pixels, got {size:?}"
            ),
            Self::BadMotion { name, value } => {
                write!(f, "`{name}` is out of range: {value:?} a tick")
            }
            Self::RadiusTooLarge(radius) => write!(
                f,
                "the radius is {radius} cells, and the limit is {}",
                Sight::MAX_RADIUS
            ),
            Self::TooCostly => write!(f, "a way costs more than the limit, {MAX_COST}"),
            Self::NotSquare => f.write_str(
                "bodies are steered only over rectangular cells: walk to the middles of a path's cells instead",
            ),
            Self::Lengths(mismatch) => mismatch.fmt(f),
            Self::OutOfMemory { bytes } => {
                write!(f, "could not allocate {bytes} bytes for navigation")
            }
        }
    }
}

impl core::error::Error for NavigationError {}

pub(crate) fn check_inside(cell: IVec2, bounds: CellRect) -> Result<(), NavigationError> {
    if bounds.contains(cell) {
        Ok(())
    } else {
        Err(NavigationError::OutsideMap { cell, bounds })
    }
}
