#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

mod nested;
mod stack;

pub use nested::{
    Agenda, Chart, Diagram, Full, History, Machine, Nesting, Reaction, Runaway, Transition,
};
pub use stack::{Next, Stack, StackFull, State};
