//! Why pictures could not be packed.

use alloc::string::String;
use core::fmt;
use kelapa_core::{BitmapError, UVec2};

/// Why pictures could not be packed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PackError {
    /// A picture does not fit on a page.
    TooLarge {
        /// Its name.
        name: String,
        /// The room that it needs, once trimmed and extruded.
        size: UVec2,
        /// The most that a side may have.
        max_side: u32,
    },
    /// Two pictures have one name.
    SameName {
        /// The name.
        name: String,
    },
    /// A name is empty, or holds a control character.
    BadName {
        /// The name.
        name: String,
    },
    /// A picture has a side of 0.
    NoPixels {
        /// Its name.
        name: String,
    },
    /// There is no memory for a page.
    Page(BitmapError),
}

impl fmt::Display for PackError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge {
                name,
                size,
                max_side,
            } => {
                write!(
                    f,
                    "`{name}` needs {} x {} pixels, but a page is at most {max_side} x {max_side}",
                    size.x, size.y
                )
            }
            Self::SameName { name } => write!(f, "two pictures are named `{name}`"),
            Self::BadName { name } => {
                write!(f, "the name {name:?} is empty or holds a control character")
            }
            Self::NoPixels { name } => write!(f, "`{name}` has no pixels"),
            Self::Page(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for PackError {}
