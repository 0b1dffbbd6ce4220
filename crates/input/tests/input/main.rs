//! Actions, as a game sees them.

mod actions;
mod pads;
mod rebinding;
mod rig;
mod touch;
