#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod bitmap;
mod font_id;
mod fonts;
mod format;
mod ink;
mod layout;
mod pen;
mod rich;
mod shaped;
#[cfg(feature = "truetype")]
mod truetype;

#[cfg(feature = "bmfont")]
pub use bitmap::BmFont;
pub use bitmap::{BitmapFont, BitmapGlyph};
pub use font_id::FontId;
pub use fonts::{Font, Fonts};
pub use format::{Direction, Format, Overflow};
pub use ink::{Ink, Span};
pub use kelapa_core::{Align, Outline, Shadow};
pub use layout::{Glyph, TextLayout};
pub use pen::Pen;
pub use rich::{Emphasis, MarkupError, RichText, TextStyle};
#[cfg(feature = "truetype")]
pub use truetype::{FontSource, TrueTypeFont};
pub use {kelapa_core, kelapa_source};
