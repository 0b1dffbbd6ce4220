//! Why obstacles could not be made.

use crate::UnknownLayer;
use alloc::string::String;
use core::fmt;
use kelapa_core::IVec2;
use kelapa_source::Nearest;
use kelapa_tilemap_collision::{GridError, ShapeError, TileSizeError};

/// Why obstacles could not be made or updated.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ObstacleError {
    /// A rule names a layer that the map does not have.
    UnknownLayer(UnknownLayer),
    /// A rule names a class or a property that nothing in the map has.
    UnknownLabel {
        /// `"class"` or `"property"`.
        what: &'static str,
        /// The name.
        name: String,
        /// The names that come closest.
        nearest: Nearest,
    },
    /// A tile has collision shapes, but no file gives the size of its image. Set
    /// [`Image::size`](crate::Image::size).
    UnknownTileSize {
        /// The tileset's name.
        tileset: String,
        /// The tile's id.
        id: u32,
    },
    /// A shape is too large or too far out.
    Shape {
        /// The name of the layer that it is in.
        layer: String,
        /// What is wrong with it.
        cause: ShapeError,
    },
    /// More colliders overlap in one cell than the limit.
    Crowded {
        /// The cell of the collision grid.
        cell: IVec2,
        /// The limit.
        limit: usize,
    },
    /// The map's cells are too large.
    TileSize(TileSizeError),
    /// The grid could not be built or changed.
    Grid(GridError),
}

impl fmt::Display for ObstacleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownLayer(error) => error.fmt(f),
            Self::UnknownLabel {
                what,
                name,
                nearest,
            } => {
                write!(f, "nothing in the map has the {what} `{name}`{nearest}")
            }
            Self::UnknownTileSize { tileset, id } => {
                write!(
                    f,
                    "tile {id} of `{tileset}` has collision shapes, but the size of its image is not known"
                )
            }
            Self::Shape { layer, cause } => write!(f, "in the layer `{layer}`: {cause}"),
            Self::Crowded { cell, limit } => {
                write!(
                    f,
                    "the shapes in cell {cell} are past the limit of {limit} a cell"
                )
            }
            Self::TileSize(error) => error.fmt(f),
            Self::Grid(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for ObstacleError {}
