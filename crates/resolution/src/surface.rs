//! The surface that a game is shown on.

use kelapa_core::{Insets, Vec2};

/// A window or display. A bare `Vec2` converts to one of that size.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Surface {
    /// Its size in pixels.
    pub size: Vec2,
    /// Pixels an inch; 96 unless set. Only [`Policy::Physical`](crate::Policy::Physical) reads it.
    pub dpi: f32,
    /// The pixels at each edge that a notch or a system bar covers. Negative and NaN insets count
    /// as none.
    pub insets: Insets,
}

impl From<Vec2> for Surface {
    fn from(size: Vec2) -> Self {
        Self {
            size,
            dpi: 96.0,
            insets: Insets::ZERO,
        }
    }
}

/// Which way a screen is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Orientation {
    /// Taller than wide.
    Portrait,
    /// Wider than tall, or square.
    Landscape,
}

impl Orientation {
    /// The orientation of something of this size.
    pub fn of(size: Vec2) -> Self {
        if size.y > size.x {
            Self::Portrait
        } else {
            Self::Landscape
        }
    }
}
