//! The queries on any map: the trait that offers them, what they take and give, and their rules.

mod batch;
pub(crate) mod exact;
mod moved;
pub(crate) mod quick;
mod source;

pub use batch::{Boxes, Moves, Rays, Sizes};
pub use moved::Moved;
pub use source::{SolidFn, TileSource};
