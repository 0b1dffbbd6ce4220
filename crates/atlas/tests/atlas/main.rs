//! Sheets through the public API.
#![cfg(all(
    feature = "plist",
    feature = "json",
    feature = "gdx",
    feature = "starling"
))]

mod aseprite;
mod corpus;
mod formats;
mod look_up;
mod nine_patch;
#[cfg(feature = "pack")]
mod packing;
mod support;
