//! What every benchmark shares: seeded inputs and criterion's settings.

pub mod collision;
mod harness;
pub mod navigation;
mod rng;

pub use harness::{criterion, is_selected};
pub use rng::Rng;
