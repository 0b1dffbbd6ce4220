//! Worlds that are not laid out like the grid: y up, isometric, staggered and hexagonal.

mod isometric;
mod staggered;
mod y_up;

pub use isometric::Isometric;
pub use staggered::{Stagger, StaggerAxis, StaggerIndex, StaggeredMap};
pub use y_up::YUp;
