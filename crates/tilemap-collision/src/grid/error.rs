//! Why a grid could not be built or changed.

use crate::{CellRect, Fixed};
use core::fmt;
use kelapa_core::IVec2;

/// Why a grid could not be built or changed. A grid that refuses a change stays as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GridError {
    /// The map has more cells than the limit.
    TooManyCells {
        /// Columns times rows.
        cells: u64,
        /// The limit.
        limit: u64,
    },
    /// Part of the map is further from the origin than [`Fixed::LIMIT`].
    OutOfRange {
        /// The map's cells.
        bounds: CellRect,
    },
    /// The cell to edit is not in the map.
    NoSuchCell {
        /// The cell.
        cell: IVec2,
        /// The map's cells.
        bounds: CellRect,
    },
    /// The memory could not be had.
    OutOfMemory {
        /// How much more was needed.
        bytes: usize,
    },
}

impl fmt::Display for GridError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooManyCells { cells, limit } => {
                write!(f, "the map has {cells} cells, and the limit is {limit}")
            }
            Self::OutOfRange {
                bounds: CellRect { min, max },
            } => {
                write!(
                    f,
                    "cells {min} to {max} reach further from the origin than the limit, {:?}",
                    Fixed::LIMIT
                )
            }
            Self::NoSuchCell {
                cell,
                bounds: CellRect { min, max },
            } => {
                write!(
                    f,
                    "cell {cell} is outside the map, which starts at {min} and ends before {max}"
                )
            }
            Self::OutOfMemory { bytes } => write!(
                f,
                "could not allocate {bytes} more bytes for the collision grid"
            ),
        }
    }
}

impl core::error::Error for GridError {}
