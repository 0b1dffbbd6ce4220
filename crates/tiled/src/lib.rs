#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod draw;
mod model;
#[cfg(feature = "collision")]
mod obstacles;
#[cfg(any(feature = "xml", feature = "json"))]
mod read;

pub use draw::{Camera, MapRenderer, Sprite};
#[cfg(feature = "collision")]
pub use kelapa_tilemap_collision;
pub use model::*;
#[cfg(feature = "collision")]
pub use obstacles::{Cover, ObstacleError, ObstacleStore, Obstacles, Rule};
#[cfg(any(feature = "xml", feature = "json"))]
pub use read::{Classes, Limits, ReadOptions, is_map};
#[cfg(feature = "world")]
pub use read::{World, WorldMap};
pub use {kelapa_core, kelapa_source};
