//! States inside each other, driven by events.

mod agenda;
mod chart;
mod diagram;
mod errors;
mod lineage;
mod machine;

pub use agenda::Agenda;
pub use chart::{Chart, History, Reaction, Transition};
pub use diagram::Diagram;
pub use errors::{Full, Runaway};
pub use machine::Machine;
