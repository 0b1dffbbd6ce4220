//! The glue between the crates.

mod assets;
mod rig;
mod saves;
mod screens;
