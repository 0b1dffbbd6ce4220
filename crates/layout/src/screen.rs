//! What a tree is shown on.

use kelapa_core::{Insets, Vec2};

/// What a tree is shown on, in design units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Screen {
    /// The box that the root is placed in.
    pub size: Vec2,
    /// How far notches and round corners reach into it.
    pub safe_area: Insets,
}

impl From<Vec2> for Screen {
    fn from(size: Vec2) -> Self {
        Self {
            size,
            safe_area: Insets::ZERO,
        }
    }
}

impl Screen {
    /// The same screen, with 0 in place of each length that is negative or not finite.
    pub(crate) fn sanitised(self) -> Self {
        let sane = |length: f32| {
            if length.is_finite() {
                length.max(0.0)
            } else {
                0.0
            }
        };
        let Insets {
            left,
            top,
            right,
            bottom,
        } = self.safe_area;
        Self {
            size: self.size.map(sane),
            safe_area: Insets {
                left: sane(left),
                top: sane(top),
                right: sane(right),
                bottom: sane(bottom),
            },
        }
    }
}
