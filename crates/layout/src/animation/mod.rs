//! Playing timelines.

mod animator;
mod apply;
mod events;
mod playback;
mod playhead;

pub use animator::{Animator, FrameEvent, PlayError};
pub use playback::Playback;
