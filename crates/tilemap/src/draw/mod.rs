//! A map into the draw list.

mod camera;
mod chunk;
mod image;
mod marks;
mod objects;
mod pass;
mod pictures;
mod renderer;
mod screen_grid;
mod text;
mod tiles;

pub use camera::Camera;
pub use pass::Sprite;
pub use renderer::MapRenderer;
pub use text::{PlacedText, TextHost};
