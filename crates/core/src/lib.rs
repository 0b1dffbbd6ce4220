//! Plain data shared by the Kelapa crates.
#![no_std]
#![forbid(unsafe_code)]

pub use glam::{self, Affine2, IVec2, UVec2, Vec2};
