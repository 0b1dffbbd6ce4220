//! A frame as plain data, for any renderer.

mod clip;
mod command;
mod list;
mod polygon;
mod primitive;
mod shapes;
mod span;
mod targets;
mod texture;

pub use clip::ClipStack;
pub use command::{Callback, Command, Pass};
pub use list::DrawList;
pub(crate) use polygon::{Edge, Polygon};
pub use primitive::{Mesh, Quad, Triangle, Vertex};
pub use shapes::Shapes;
pub(crate) use shapes::draws_as;
pub(crate) use span::Mark;
pub use texture::{TextureChange, Textures};

use crate::TextureId;
