#![doc = include_str!("../README.md")]

mod buffers;
mod materials;
mod pipelines;
mod recorder;
mod renderer;
mod screen;
mod steps;
mod textures;

pub use kelapa_core::batch::{MaterialError, Stats, TextureTooLarge};
pub use renderer::Renderer;
pub use screen::Screen;
pub use steps::Slot;
pub use {kelapa_core, wgpu};
