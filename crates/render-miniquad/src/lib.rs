#![doc = include_str!("../README.md")]
#![cfg_attr(not(feature = "offscreen"), forbid(unsafe_code))]

mod batch;
mod gpu;
mod input;
mod meshes;
#[cfg(feature = "offscreen")]
mod offscreen;
mod pipelines;
mod renderer;
mod textures;

pub use input::{Handler, Input};
pub use miniquad;
#[cfg(feature = "offscreen")]
pub use offscreen::Offscreen;
pub use renderer::{Output, Renderer, Stats};

type Context = dyn miniquad::RenderingBackend;
