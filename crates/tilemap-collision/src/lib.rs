#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;

mod ball;
#[cfg(feature = "broad-phase")]
mod bodies;
mod body;
mod bounce;
mod cells;
mod character;
mod circle;
mod contacts;
mod debug;
mod fixed;
mod float;
#[cfg(feature = "alloc")]
mod grid;
mod hit;
#[cfg(feature = "alloc")]
mod journal;
mod lengths;
mod projection;
mod query;
#[cfg(feature = "sparse")]
mod sparse;
mod tile;
#[cfg(feature = "alloc")]
mod triggers;

pub use ball::Ball;
#[cfg(feature = "broad-phase")]
pub use bodies::{BodyHit, BroadPhase, Crowd};
pub use body::{Body, Filter, Ray};
pub use bounce::{Bounce, Bounced, Bounces};
pub use cells::{CellRect, TileSize, TileSizeError};
pub use character::{
    Character, CharacterSettings, CharacterState, Platform, Runner, RunnerSettings, View,
};
pub use circle::{Circle, CircleMoved};
pub use contacts::{Contacts, Side};
pub use debug::{DebugLine, DebugView, LineKind};
pub use fixed::{Fixed, FixedVec};
pub use float::FloatBody;
pub use hit::{Hit, RayHit, SweepHit};
pub use kelapa_core::{IVec2, Rect, Vec2};
pub use lengths::LengthMismatch;
pub use projection::{Isometric, Stagger, StaggerAxis, StaggerIndex, StaggeredMap, YUp};
pub use query::{Boxes, Moved, Moves, Rays, Sizes, SolidFn, TileSource};
#[cfg(feature = "sparse")]
pub use sparse::SparseGrid;
pub use tile::{Collider, EMPTY, Kind, Layers, SOLID, Shape, ShapeError};
#[cfg(feature = "alloc")]
pub use {
    character::{Lifts, Track},
    fearless_simd::Level,
    grid::{Grid, GridError, Outside},
    journal::{Journal, Revision},
    triggers::{TriggerEvent, TriggerPhase, Triggers},
};
