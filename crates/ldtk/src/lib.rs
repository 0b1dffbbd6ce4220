#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod auto;
mod build;
mod definitions;
mod entity;
mod level;
mod limits;
mod project;
mod read;
mod world;

pub use entity::{Entity, EntityRef, TileMode, TileRect};
pub use kelapa_tilemap::*;
pub use level::{Level, LevelCounts};
pub use limits::Limits;
pub use project::{Project, is_project};
pub use world::{Direction, LevelId, LevelInfo, Neighbour, World, WorldLayout};

type Result<T> = core::result::Result<T, kelapa_source::Diagnostic>;
