#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

mod stack;
mod state;

pub use stack::{Stack, StackFull};
pub use state::{Next, State};
