#![doc = include_str!("../README.md")]

mod batch;
mod gpu;
mod input;
mod meshes;
#[cfg(feature = "offscreen")]
mod offscreen;
mod painter;
mod pipelines;
mod renderer;
mod textures;

pub use input::{Handler, Input};
#[cfg(feature = "offscreen")]
pub use offscreen::Offscreen;
pub use renderer::{Output, Renderer, Stats};
pub use textures::TextureTooLarge;
pub use {kelapa_core, miniquad};
