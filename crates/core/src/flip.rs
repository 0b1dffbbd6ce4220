//! The eight ways to lay a picture on a grid.

use glam::{Affine2, Vec2, Vec2Swizzles};

/// Mirrorings of a picture within its own box, applied in the order of the fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Flip {
    /// Swaps x and y, and so the box's width and height.
    pub diagonal: bool,
    /// Swaps left and right.
    pub x: bool,
    /// Swaps top and bottom.
    pub y: bool,
}

impl Flip {
    /// As it is.
    pub const NONE: Self = Self {
        diagonal: false,
        x: false,
        y: false,
    };
    /// Left and right swapped.
    pub const X: Self = Self {
        x: true,
        ..Self::NONE
    };
    /// Top and bottom swapped.
    pub const Y: Self = Self {
        y: true,
        ..Self::NONE
    };

    /// The size of a box of `size` once flipped.
    #[inline]
    pub fn size(self, size: Vec2) -> Vec2 {
        if self.diagonal { size.yx() } else { size }
    }

    /// Maps a box of `size` at the origin onto the flipped box at the origin.
    #[inline]
    pub fn transform(self, size: Vec2) -> Affine2 {
        // A mirrored axis runs backwards from the far side of the box.
        let mirrored = Vec2::new(f32::from(self.x), f32::from(self.y));
        let sign = 1.0 - 2.0 * mirrored;
        Affine2::from_cols(
            self.size(Vec2::X) * sign,
            self.size(Vec2::Y) * sign,
            self.size(size) * mirrored,
        )
    }
}
