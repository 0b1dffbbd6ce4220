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
mod media;
mod plain;
mod rows;
mod scene;
mod screen;
#[cfg(feature = "sounds")]
mod sounds;
mod stage;

pub use adapt::place;
pub use behaviour::{Behaviour, Error};
pub use bindings::Bindable;
pub use controls::Controls;
pub use gui::{Gui, Preload, Search};
pub use host::{Clipboard, Context, Host, SetText, Ui, with_host};
pub use kelapa_assets::Strings;
#[cfg(feature = "maps")]
pub use media::MapView;
#[cfg(feature = "particles")]
pub use media::ParticleView;
#[cfg(feature = "sounds")]
pub use media::SoundPlayer;
pub use plain::Plain;
pub use rows::Row;
pub use scene::Scene;
pub use screen::{HostOf, LayoutScreen, layout, load, tree, ui};
#[cfg(feature = "sounds")]
pub use sounds::{SoundChange, SoundId, SoundRequest, Sounding, Sounds};
pub use stage::Stage;
pub use {
    kelapa_assets, kelapa_core, kelapa_gui_registry, kelapa_layout, kelapa_layout_json,
    kelapa_model, kelapa_resolution, kelapa_source, kelapa_text, kelapa_widgets,
};
