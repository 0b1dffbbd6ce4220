//! The crate's tests, through its public API.

mod cases;
mod corpus;
mod movement;
mod properties;
mod reference;
mod worlds;
