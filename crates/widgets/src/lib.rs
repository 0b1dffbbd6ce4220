#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod animate;
mod controls;
mod event;
mod host;
mod input;
mod list;
mod name;
mod options;
mod order;
mod paint;
mod replace;
mod settle;
mod slicing;
mod ui;
mod values;
mod widget;

pub use controls::Menu;
pub use event::{Event, EventKind};
pub use host::{Bare, Host, Revision, TextBlock, TextRequest};
/// The name under which the first release showed the tree.
pub use kelapa_layout as kelapa_layout_json;
pub use list::List;
pub use options::{Options, Settings};
pub use paint::{Canvas, Caption, Fit, Mood, Shade};
pub use ui::Ui;
pub use widget::{Control, Factories, Traits, Widget};
pub use {kelapa_action, kelapa_core, kelapa_layout};
