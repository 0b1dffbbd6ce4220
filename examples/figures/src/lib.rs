//! What the programs that draw the manual's diagrams share.

pub mod level;
pub mod paint;
