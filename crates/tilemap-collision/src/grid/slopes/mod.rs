//! Moves over ground that may slope, worked out a column of the map at a time.
//!
//! [`Shafts`] says what is open in each column. `plane` and `scene` read it for one body, and
//! `batch` for a body in each lane.

mod batch;
mod plane;
mod scene;
mod shafts;
mod top;

pub(super) use batch::{slide_blocks, step_blocks};
pub(super) use shafts::Shafts;
pub(super) use top::{Scale, Top};
