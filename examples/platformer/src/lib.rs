//! Coconut Run: a small platform game, made of the Kelapa crates.

mod controls;
mod game;
mod lantern;
mod level;
mod screens;
mod world;

pub use game::Platformer;
