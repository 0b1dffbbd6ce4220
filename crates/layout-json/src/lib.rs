#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]
// The readers share helpers, and only all of them together use every one.
#![cfg_attr(
    not(all(
        feature = "kelapa-json",
        feature = "cocos-json",
        feature = "csd",
        feature = "timelines"
    )),
    allow(dead_code, unused_imports, unused_variables)
)]

extern crate alloc;

#[cfg(feature = "timelines")]
mod animation;
#[cfg(any(feature = "cocos-json", feature = "csd"))]
mod cocos;
#[cfg(feature = "kelapa-json")]
mod format;
mod node;
#[cfg(feature = "read")]
mod read;
mod solve;
mod tree;

#[cfg(feature = "timelines")]
pub use animation::{
    Animator, Channel, Clip, FrameEvent, Nested, PlayError, Playback, Timeline, Track,
};
#[cfg(feature = "kelapa-json")]
pub use format::{schema, write};
#[cfg(feature = "timelines")]
pub use kelapa_action;
pub use node::*;
#[cfg(feature = "read")]
pub use read::{Dialect, Loaded, ReadOptions, is_layout, load, read, refuse_csb};
pub use solve::{Measure, Unmeasured};
pub use tree::{
    Bookmark, Change, EditError, MissingNode, Names, NodeId, Screen, Sheets, Tree, TreeId,
    TreeLimits,
};
pub use {kelapa_core, kelapa_source};
