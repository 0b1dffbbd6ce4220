#![doc = include_str!("../README.md")]

mod gpu;
mod input;
mod materials;
#[cfg(feature = "offscreen")]
mod offscreen;
mod pipelines;
mod renderer;
pub mod system;
mod textures;

pub use input::{Handler, Input};
pub use kelapa_core::batch::{MaterialError, Stats, TextureTooLarge};
#[cfg(feature = "offscreen")]
pub use offscreen::Offscreen;
pub use renderer::{Output, Renderer};
pub use {kelapa_core, miniquad};
