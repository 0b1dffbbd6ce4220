//! States inside each other, driven by events.

mod agenda;
mod chart;
mod diagram;
mod errors;
mod machine;
mod nesting;
mod run;
mod states;

pub use agenda::Agenda;
pub use chart::{Chart, Reaction, Transition};
pub use diagram::Diagram;
pub use errors::{Full, Runaway};
pub use machine::Machine;
pub use nesting::{History, Nesting};
