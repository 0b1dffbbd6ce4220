//! The glue between the crates.

mod assets;
mod bindings;
mod maps;
mod recordings;
mod rig;
mod saves;
mod screens;
