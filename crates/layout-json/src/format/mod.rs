//! Kelapa's own layout format.
//!
//! One table, in `keys`, lists the keys of a node. Reading, writing and the JSON Schema all come
//! from it, and from the codec of each key's type.

#[cfg(feature = "timelines")]
mod animations;
mod codec;
mod general;
mod geometry;
mod keys;
mod layers;
mod looks;
mod presets;
mod print;
mod reader;
mod schema;
mod siblings;
mod writer;

pub(crate) use reader::fill;
pub use schema::schema;
pub use writer::write;

/// The version that is written, and the newest that is read.
const VERSION: f64 = 1.0;
