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
mod shake;
mod strips;
mod text;
mod tiles;
mod upscale;

pub use camera::Camera;
pub use pass::Sprite;
pub use renderer::MapRenderer;
pub use shake::Shake;
pub use text::{PlacedText, TextHost};
