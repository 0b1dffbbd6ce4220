#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;

mod batch;
mod body;
mod cells;
mod contacts;
mod exact;
mod fixed;
#[cfg(feature = "alloc")]
mod grid;
mod hit;
mod moved;
mod source;
#[cfg(feature = "alloc")]
mod sparse;
mod tile;

pub use batch::{Boxes, LengthMismatch, Moves, Rays, Sizes};
pub use body::{Body, Filter, Ray};
pub use cells::{CellRect, TileSize, TileSizeError};
pub use contacts::{Contacts, Side};
pub use fixed::{Fixed, FixedVec};
pub use hit::{Hit, RayHit, SweepHit};
pub use kelapa_core::{IVec2, Rect, Vec2};
pub use moved::Moved;
pub use source::{SolidFn, TileSource};
pub use tile::{Collider, EMPTY, Kind, Layers, SOLID, Shape, ShapeError};
#[cfg(feature = "alloc")]
pub use {
    fearless_simd::Level,
    grid::{Grid, GridError, Outside},
    sparse::SparseGrid,
};
