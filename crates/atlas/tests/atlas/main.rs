//! Sheets through the public API.
#![cfg(all(feature = "plist", feature = "json", feature = "gdx", feature = "starling"))]

mod corpus;
mod formats;
mod look_up;
#[cfg(feature = "pack")]
mod packing;
mod support;
