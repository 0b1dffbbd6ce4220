//! A character on slopes, one-way tiles and a lift.

mod game;
pub mod level;
pub mod paint;
mod tour;

pub use game::Platformer;
pub use tour::tour;
