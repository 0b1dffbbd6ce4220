#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod dice;
mod effect;
mod emitter;
mod read;
mod spread;
mod turn;

pub use effect::{Area, Burst, Effect, Flight, Motion, Orbit, Space};
pub use emitter::Emitter;
pub use read::{EffectFile, EmbeddedPicture};
pub use spread::{Change, ColorSpread, Spread};
pub use {kelapa_core, kelapa_source};
