//! The ways in which cells can be laid out.

use kelapa_core::{Vec2, glam::Vec2Swizzles};

/// How cells are laid out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Orientation {
    /// Rectangles in rows and columns.
    Orthogonal,
    /// Diamonds, with x running down to the right and y down to the left.
    Isometric,
    /// Diamonds in zigzag rows or columns.
    Staggered(Stagger),
    /// Hexagons in zigzag rows or columns.
    Hexagonal {
        /// Which rows or columns are shifted.
        stagger: Stagger,
        /// The length of the two sides that run along the staggered axis, in pixels.
        side: u32,
    },
    /// Rectangles that slide as the rows and columns go on.
    Oblique {
        /// Pixels across for each row, and pixels down for each column.
        skew: Vec2,
    },
}

impl Orientation {
    /// Which rows or columns are shifted, on a staggered or hexagonal grid.
    #[inline]
    pub fn stagger(self) -> Option<Stagger> {
        match self {
            Self::Staggered(stagger) | Self::Hexagonal { stagger, .. } => Some(stagger),
            _ => None,
        }
    }

    /// What Tiled's files call it, such as `"isometric"`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Orthogonal => "orthogonal",
            Self::Isometric => "isometric",
            Self::Staggered(_) => "staggered",
            Self::Hexagonal { .. } => "hexagonal",
            Self::Oblique { .. } => "oblique",
        }
    }
}

/// One of the two axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// Across.
    X,
    /// Down.
    Y,
}

/// Which cells of a zigzag grid are shifted by half a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stagger {
    /// With `X`, every other column is shifted down. With `Y`, every other row is shifted right.
    pub axis: Axis,
    /// Whether those are the even ones.
    pub even: bool,
}

impl Stagger {
    /// 1 for a row or column that is shifted, or else 0.
    #[inline]
    pub(crate) fn shift(self, index: i32) -> i32 {
        (index & 1) ^ i32::from(self.even)
    }

    /// Turns a grid that staggers columns into one that staggers rows, and back.
    pub(super) fn as_rows<V: Vec2Swizzles>(self, vector: V) -> V {
        if self.axis == Axis::X {
            vector.yx()
        } else {
            vector
        }
    }
}

/// The order in which an orthogonal map's tiles are drawn. The default is Tiled's `right-down`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RenderOrder {
    /// Each row runs from right to left.
    pub leftward: bool,
    /// The rows run from the bottom to the top.
    pub upward: bool,
}
