//! A draw list as few draw calls, for any GPU.
//!
//! A renderer implements [`Gpu`], and a [`Batcher`] tells it what to draw. Long runs of quads go to
//! the GPU as they lie, under a scissor. Short runs become triangles that are cut to their clips and
//! carry their material's numbers, so that many of them share a draw call.

mod batcher;
mod call;
mod meshes;
mod slots;
mod stats;

pub use batcher::Batcher;
pub use call::{Corner, DrawCall, Geometry, Gpu, Mixing};
pub use slots::{EXTRA_SLOT, SLOTS};
pub use stats::{MaterialError, Stats, TextureTooLarge};
