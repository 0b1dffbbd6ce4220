#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod built_in;
mod materials;
mod pixel;
mod raster;
mod renderer;
mod sampler;
mod span;

pub use fearless_simd::Level;
pub use kelapa_core;
pub use materials::{Fragment, Shader};
pub use renderer::SoftRenderer;
