#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(feature = "image")]
extern crate std;

mod formats;
mod loader;
mod loading;
#[cfg(feature = "maps")]
mod map_text;
#[cfg(feature = "image")]
mod picture_files;
mod store;
mod strings;
mod text_files;

#[cfg(feature = "particles")]
pub use formats::ParticleLoader;
#[cfg(feature = "truetype")]
pub use formats::TrueTypeLoader;
#[cfg(feature = "bmfont")]
pub use formats::{BitmapFontLoader, read_bmfont};
#[cfg(feature = "maps")]
pub use formats::{LoadedMap, MapLoader};
pub use formats::{LoadedSheet, PictureLoader, SheetLoader, SoundLoader};
pub use loader::Loader;
pub use loading::{Loading, SIDE_LIMIT, check_sides};
#[cfg(feature = "maps")]
pub use map_text::MapText;
#[cfg(feature = "image")]
pub use picture_files::decode_picture;
pub use store::{Lease, Store};
pub use strings::Strings;
pub use text_files::decode_text;
pub use {kelapa_atlas, kelapa_core, kelapa_source, kelapa_text};
