//! A frame as plain data, for any renderer.

mod clip;
mod list;
mod shape;
mod texture;

pub use clip::{ClipStack, cut_polygon};
pub use list::{Command, DrawList};
pub use shape::{Mesh, Quad, Triangle, Vertex};
pub use texture::{TextureChange, TextureId, Textures};
