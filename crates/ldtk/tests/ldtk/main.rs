//! Projects through the public API.

mod corpus;
mod drawing;
mod fields;
mod limits;
#[cfg(feature = "collision")]
mod obstacles;
mod reading;
mod rules;
mod support;
