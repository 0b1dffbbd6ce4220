//! Short moves over ground that may slope, for one body and for blocks of them.

mod characters;
mod column;
mod plane;
mod sites;
mod skyline;
mod top;
mod tops;

pub(super) use characters::Walkers;
pub(super) use sites::Sites;
pub(super) use top::{Scale, Top};
pub(super) use tops::Tops;
