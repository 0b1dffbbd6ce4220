//! Changes to cells, and why one is refused.

use crate::{Area, Gid};
use core::fmt;
use kelapa_core::IVec2;

/// One change to a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edit {
    /// The cell.
    pub cell: IVec2,
    /// What it held.
    pub before: Gid,
    /// What it was set to.
    pub after: Gid,
}

/// Why a cell could not be changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EditError {
    /// The cell lies outside the layer.
    Outside {
        /// The cell that was asked for.
        cell: IVec2,
        /// The cells that the layer has.
        extent: Area,
    },
    /// There is not exactly one gid for each cell of an area.
    CellCount {
        /// How many cells the area has.
        expected: u64,
        /// How many gids there were. A part of one counts.
        found: u64,
    },
    /// The layer is not a tile layer of this map.
    NotTiles,
    /// The layer holds one tile a cell, and was given a stack.
    NotStacked,
    /// The layer was given a value, and is not a grid of values.
    NotValues,
    /// No gid stands for this value.
    NoSuchValue(u32),
}

impl fmt::Display for EditError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Outside {
                cell,
                extent: Area { min, max },
            } => {
                write!(
                    f,
                    "cell {cell} is outside the layer, which runs from {min} to just short of {max}"
                )
            }
            Self::CellCount { expected, found } => {
                write!(f, "the area needs {expected} whole gids, got {found}")
            }
            Self::NotTiles => f.write_str("the layer is not a tile layer of this map"),
            Self::NotStacked => f.write_str("the layer holds one tile a cell, and not a stack"),
            Self::NotValues => f.write_str("the layer is not an IntGrid of this level"),
            Self::NoSuchValue(value) => write!(f, "the layer cannot hold the value {value}"),
        }
    }
}

impl core::error::Error for EditError {}
