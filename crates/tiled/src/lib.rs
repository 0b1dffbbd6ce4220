#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

#[cfg(any(feature = "xml", feature = "json"))]
mod read;
mod tiled;

pub use kelapa_tilemap::*;
#[cfg(any(feature = "xml", feature = "json"))]
pub use read::{Classes, Limits, ReadOptions, is_map};
#[cfg(feature = "world")]
pub use read::{World, WorldMap};
pub use tiled::Tiled;
