//! The glue between the crates.

mod assets;
mod bindings;
mod rig;
mod saves;
mod screens;
