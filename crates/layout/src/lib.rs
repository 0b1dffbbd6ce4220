#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

#[cfg(feature = "timelines")]
mod animation;
mod family;
mod id;
mod marks;
mod node;
mod screen;
mod solve;
mod theme;
mod tree;

#[cfg(feature = "timelines")]
pub use animation::{Animator, FrameEvent, PlayError, Playback};
#[cfg(feature = "timelines")]
pub use kelapa_action;
// A flow's `Align` can also stretch, so that of text goes by another name here.
pub use id::NodeId;
pub use kelapa_core::{Align as TextAlign, Outline, Shadow};
pub use marks::Change;
pub use node::*;
pub use screen::Screen;
pub use solve::{Measure, Unmeasured};
pub use theme::{Coat, Palette, Ring, Style, Theme};
pub use tree::{Bookmark, EditError, MissingNode, Names, Sheets, Tree, TreeId, TreeLimits};
pub use {kelapa_core, kelapa_source};
