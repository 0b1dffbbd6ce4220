//! Sheets through the public API.
#![cfg(all(feature = "plist", feature = "json", feature = "gdx", feature = "starling"))]

mod corpus;
mod support;
