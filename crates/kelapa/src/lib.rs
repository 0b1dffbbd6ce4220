#![doc = include_str!("../README.md")]
#![cfg_attr(not(feature = "assets"), no_std)]
#![cfg_attr(not(target_arch = "wasm32"), forbid(unsafe_code))]

#[cfg(feature = "app")]
pub mod app;
#[cfg(feature = "assets")]
pub mod assets;
#[cfg(feature = "assets")]
pub mod console;
#[cfg(all(feature = "maps", feature = "particles"))]
pub mod cues;
#[cfg(all(feature = "app", feature = "saves", feature = "screens"))]
pub mod menus;
#[cfg(feature = "saves")]
pub mod saves;
#[cfg(feature = "screens")]
pub mod screens;
#[cfg(feature = "assets")]
pub mod sound;
#[cfg(all(feature = "assets", target_arch = "wasm32"))]
pub mod web;

#[cfg(feature = "assets")]
pub use assets::Assets;
pub use kelapa_core::*;
#[cfg(feature = "assets")]
#[doc(hidden)]
pub use kelapa_embed::files_of;

#[cfg(feature = "action")]
pub use kelapa_action as action;
#[cfg(feature = "kelapa-atlas")]
pub use kelapa_atlas as atlas;
#[cfg(feature = "fsm")]
pub use kelapa_fsm as fsm;
#[cfg(feature = "gui-registry")]
pub use kelapa_gui_registry as gui_registry;
#[cfg(feature = "input")]
pub use kelapa_input as input;
#[cfg(feature = "layout")]
pub use kelapa_layout as layout;
#[cfg(feature = "kelapa-layout-json")]
pub use kelapa_layout_json as layout_json;
#[cfg(feature = "ldtk")]
pub use kelapa_ldtk as ldtk;
#[cfg(feature = "model")]
pub use kelapa_model as model;
#[cfg(feature = "navigation")]
pub use kelapa_navigation as navigation;
#[cfg(feature = "particles")]
pub use kelapa_particles as particles;
#[cfg(feature = "render-miniquad")]
pub use kelapa_render_miniquad as render_miniquad;
#[cfg(feature = "render-soft")]
pub use kelapa_render_soft as render_soft;
#[cfg(feature = "render-wgpu")]
pub use kelapa_render_wgpu as render_wgpu;
#[cfg(feature = "resolution")]
pub use kelapa_resolution as resolution;
#[cfg(feature = "script")]
pub use kelapa_script as script;
#[cfg(feature = "source")]
pub use kelapa_source as source;
#[cfg(feature = "kelapa-text")]
pub use kelapa_text as text;
#[cfg(feature = "kelapa-tiled")]
pub use kelapa_tiled as tiled;
#[cfg(feature = "tilemap")]
pub use kelapa_tilemap as tilemap;
#[cfg(feature = "tilemap-collision")]
pub use kelapa_tilemap_collision as tilemap_collision;
#[cfg(feature = "widgets")]
pub use kelapa_widgets as widgets;
