//! Bodies against each other.

mod broad_phase;
mod buckets;
mod crowd;
mod pairs;

pub use broad_phase::{BodyHit, BroadPhase};
pub use crowd::Crowd;
