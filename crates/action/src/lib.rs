#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod action;
mod easing;
mod keyframes;
mod pose;
mod queue;

pub use action::Action;
pub use easing::{Curve, Easing};
pub use keyframes::{Keyframe, Keyframes, Lerp};
pub use pose::{Pose, Targets};
pub use queue::{ActionId, Actions};
