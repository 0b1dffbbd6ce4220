//! A frame as plain data, for any renderer.

mod clip;
mod list;
mod polygon;
mod shape;
mod texture;

pub use clip::ClipStack;
pub use list::{Command, DrawList, Pass};
pub(crate) use polygon::{Edge, Polygon};
pub use shape::{Mesh, Quad, Triangle, Vertex};
pub use texture::{TextureChange, TextureId, Textures};
