//! The registry, through screens that log their hooks.

mod input;
mod lifecycle;
mod probe;
mod sequences;
mod table;
