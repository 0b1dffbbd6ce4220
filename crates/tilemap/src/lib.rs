#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod draw;
mod format;
mod model;
#[cfg(feature = "collision")]
mod obstacles;
mod terrain;
#[cfg(feature = "serde")]
mod typed;

pub use draw::{Camera, MapRenderer, PlacedText, Shake, Sprite, TextHost};
pub use format::{MapFormat, UsualFormat};
pub use kelapa_core::Align;
#[cfg(feature = "collision")]
pub use kelapa_tilemap_collision;
pub use model::*;
#[cfg(feature = "collision")]
pub use obstacles::{Cover, ObstacleError, ObstacleStore, Obstacles, Rule};
pub use terrain::{Terrain, TerrainBrush, UnknownTerrain};
pub use {kelapa_core, kelapa_source};
