#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod diagnostic;
mod files;
mod includes;
#[cfg(feature = "json")]
pub mod json;
mod limits;
mod nearest;
pub mod path;
pub mod template;
#[cfg(feature = "xml")]
pub mod xml;

pub use diagnostic::{Cause, Diagnostic, Place, Warnings};
pub use files::{Files, MemoryFiles};
pub use includes::Includes;
pub use limits::FileLimits;
pub use nearest::Nearest;

/// The text without a leading byte order mark, which editors on Windows like to write.
pub fn without_bom(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}

/// Whether a text starts as XML does.
pub fn is_xml(text: &str) -> bool {
    without_bom(text).trim_start().starts_with('<')
}
