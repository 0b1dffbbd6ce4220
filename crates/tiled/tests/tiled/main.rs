//! Maps through the public API.
#![cfg(all(feature = "xml", feature = "json", feature = "zlib", feature = "zstd"))]

mod corpus;
mod drawing;
mod geometry;
mod late_files;
mod layer_data;
#[cfg(feature = "collision")]
mod obstacles;
mod reading;
#[cfg(feature = "collision")]
mod replacing;
mod support;
mod terrain;
#[cfg(feature = "serde")]
mod typed;
#[cfg(feature = "world")]
mod worlds;
