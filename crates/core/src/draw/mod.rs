//! A frame as plain data, for any renderer.

mod clip;
mod list;
mod shape;
mod texture;

pub use clip::ClipStack;
pub(crate) use clip::{cut_polygon, edges};
pub use list::{Command, DrawList, Pass};
pub use shape::{Mesh, Quad, Triangle, Vertex};
pub use texture::{TextureChange, TextureId, Textures};
