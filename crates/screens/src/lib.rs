#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod adapt;
mod behaviour;
mod bindings;
mod controls;
mod dragging;
mod gui;
mod host;
mod plain;
mod rows;
mod scene;
mod screen;
mod stage;

pub use adapt::place;
pub use behaviour::{Behaviour, Error};
pub use bindings::Bindable;
pub use controls::Controls;
pub use gui::{Gui, Search};
pub use host::{Clipboard, Context, Host, SetText, Ui};
pub use kelapa_assets::Strings;
pub use plain::Plain;
pub use rows::Row;
pub use scene::Scene;
pub use screen::{HostOf, LayoutScreen, layout, load, tree, ui};
pub use stage::Stage;
pub use {
    kelapa_assets, kelapa_core, kelapa_gui_registry, kelapa_layout, kelapa_layout_json,
    kelapa_model, kelapa_resolution, kelapa_source, kelapa_text, kelapa_widgets,
};
