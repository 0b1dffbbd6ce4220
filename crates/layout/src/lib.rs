#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

#[cfg(feature = "timelines")]
mod animation;
mod node;
mod solve;
mod tree;

#[cfg(feature = "timelines")]
pub use animation::{
    Animator, Channel, Clip, FrameEvent, Nested, PlayError, Playback, Timeline, Track,
};
#[cfg(feature = "timelines")]
pub use kelapa_action;
// A flow's `Align` can also stretch, so that of text goes by another name here.
pub use kelapa_core::{Align as TextAlign, Outline, Shadow};
pub use node::*;
pub use solve::{Measure, Unmeasured};
pub use tree::{
    Bookmark, Change, EditError, MissingNode, Names, NodeId, Screen, Sheets, Tree, TreeId,
    TreeLimits,
};
pub use {kelapa_core, kelapa_source};
