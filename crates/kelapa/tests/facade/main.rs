//! The glue between the crates.

mod assets;
mod bindings;
mod drawing;
mod finding;
mod hooks;
mod layout_sounds;
mod limits;
mod maps;
mod recordings;
#[cfg(all(feature = "fsm", feature = "script"))]
mod released;
mod rig;
mod saves;
mod screens;
mod slots;
