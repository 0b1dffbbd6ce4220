#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod bitmap;
mod fonts;
mod format;
mod ink;
mod layout;
mod markup;
mod shaped;
#[cfg(feature = "truetype")]
mod truetype;

#[cfg(feature = "bmfont")]
pub use bitmap::BmFont;
pub use bitmap::{BitmapFont, BitmapGlyph};
pub use fonts::{Font, FontId, Fonts};
pub use format::{Align, Format, Overflow};
pub use ink::{Ink, Outline, Shadow, Span};
pub use layout::{Glyph, TextLayout};
pub use markup::{MarkupError, RichText};
#[cfg(feature = "truetype")]
pub use truetype::TrueTypeFont;
pub use {kelapa_core, kelapa_source};
