//! The command, as users run it.

mod check;
mod commands;
mod corpus;
mod ldtk;
mod overwriting;
mod pack;
mod particles;
mod scripts;
mod support;
#[cfg(target_os = "linux")]
mod window;
