#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod action;
mod actions;
mod bits;
mod calls;
mod change;
mod easing;
mod keyframes;
mod mixer;
mod pose;
mod queues;
mod sine;
mod snapshot;
mod tween;
mod tweens;

pub use action::Action;
pub use actions::Actions;
pub use easing::{Curve, Ease, Easing};
pub use keyframes::{Keyframe, Keyframes, Lerp};
pub use pose::{Pose, Targets};
pub use queues::ActionId;
pub use tween::Tween;
pub use tweens::Tweens;
