//! Sheets through the public API.
#![cfg(all(
    feature = "plist",
    feature = "json",
    feature = "gdx",
    feature = "starling"
))]

mod aseprite;
#[cfg(feature = "aseprite")]
mod aseprite_file;
mod corpus;
mod formats;
mod late_files;
mod look_up;
mod nine_patch;
#[cfg(feature = "pack")]
mod packing;
#[cfg(feature = "serde")]
mod saving;
mod support;
