//! Timelines, and playing them.

mod animator;
mod playhead;
mod timeline;

pub use animator::{Animator, FrameEvent, PlayError, Playback};
pub use timeline::{Channel, Clip, Nested, Timeline, Track};
