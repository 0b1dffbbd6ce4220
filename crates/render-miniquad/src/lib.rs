#![doc = include_str!("../README.md")]
#![cfg_attr(not(feature = "offscreen"), forbid(unsafe_code))]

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
pub use {kelapa_core, miniquad};
