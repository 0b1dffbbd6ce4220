//! The command, as users run it.

mod commands;
mod corpus;
mod pack;
mod scripts;
mod support;
#[cfg(target_os = "linux")]
mod window;
