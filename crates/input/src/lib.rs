#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod axis;
mod bindings;
mod controls;
mod devices;
mod names;
mod pad_steps;
mod players;
mod source;
mod touch;

pub use axis::Axis;
pub use bindings::{Bindings, Conflict};
pub use controls::Controls;
pub use devices::Pads;
pub use kelapa_core;
pub use pad_steps::PadSteps;
pub use players::Players;
pub use source::{Device, Direction, Side, Source};
pub use touch::{Touch, TouchControl, TouchKind};
