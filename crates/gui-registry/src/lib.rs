#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod drag;
mod registry;
mod requests;
mod screen;
mod table;
mod transition;
mod value;

pub use drag::Drag;
pub use kelapa_action::{self, Action, Actions, Pose};
pub use kelapa_core::{self, Response};
pub use kelapa_source::{self, Diagnostic};
pub use registry::{Loaded, Registry};
pub use requests::{Handle, Requests, Scope};
pub use screen::{Elsewhere, Screen, Showing};
pub use table::{Adapt, Entry, Table};
pub use transition::Transition;
pub use value::Value;
