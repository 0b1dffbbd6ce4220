#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

#[cfg(feature = "aseprite")]
pub mod aseprite_file;
mod atlas;
mod clip;
mod handle;
mod index;
mod names;
mod nine_patch;
#[cfg(feature = "pack")]
pub mod pack;
mod page_pixels;
#[cfg(any(
    feature = "plist",
    feature = "json",
    feature = "gdx",
    feature = "starling"
))]
mod read;
mod sheet;
mod sprites;

pub use atlas::{Atlas, UnknownName};
pub use clip::{Clip, Player};
pub use handle::{FrameId, SheetId};
pub use names::natural_order;
pub use nine_patch::NinePatch;
#[cfg(feature = "plist")]
pub use read::binary_plist_to_xml;
#[cfg(any(
    feature = "plist",
    feature = "json",
    feature = "gdx",
    feature = "starling"
))]
pub use read::{Format, Limits};
pub use sheet::{Direction, Frame, Page, Sheet, Slice, SliceKey, Tag};
pub use {kelapa_core, kelapa_source};
