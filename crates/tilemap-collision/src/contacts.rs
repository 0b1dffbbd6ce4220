//! Sides of a box, and the set of them that a move reports.

use core::fmt;
use core::ops::{BitOr, BitOrAssign};
use kelapa_core::IVec2;

/// A side of a body or a tile. y points down, so a body stands on its `Bottom`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Side {
    /// Towards smaller x.
    Left,
    /// Towards larger x.
    Right,
    /// Towards smaller y.
    Top,
    /// Towards larger y.
    Bottom,
}

impl Side {
    /// One step out of the box through this side.
    #[inline]
    pub const fn outward(self) -> IVec2 {
        match self {
            Self::Left => IVec2::NEG_X,
            Self::Right => IVec2::X,
            Self::Top => IVec2::NEG_Y,
            Self::Bottom => IVec2::Y,
        }
    }

    /// The side that `direction` points through. An exact diagonal counts as the top or the bottom.
    #[inline]
    pub(crate) fn towards(direction: IVec2) -> Self {
        let is_sideways = direction.x.abs() > direction.y.abs();
        match is_sideways {
            true if direction.x < 0 => Self::Left,
            true => Self::Right,
            false if direction.y < 0 => Self::Top,
            false => Self::Bottom,
        }
    }
}

/// What happened in a move: the sides of the body that were blocked, and whether it was stuck or
/// refused.
///
/// A move that ends exactly against a wall was not blocked. A slope up to 45° counts as a floor or
/// a ceiling.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(transparent)]
pub struct Contacts(pub(crate) u8);

impl Contacts {
    /// The whole move was made.
    pub const NONE: Self = Self(0);
    /// Blocked by a wall on the left.
    pub const LEFT: Self = Self(1);
    /// Blocked by a wall on the right.
    pub const RIGHT: Self = Self(2);
    /// Blocked by a ceiling.
    pub const TOP: Self = Self(4);
    /// Blocked by a floor.
    pub const BOTTOM: Self = Self(8);
    /// The body started inside a solid. It was first put at the nearest free position within its
    /// own longer side, and moved from there. With no such position it stayed:
    /// [`push_out`](crate::TileSource::push_out) looks further.
    pub const STUCK: Self = Self(16);
    /// The body or its step was out of range, and it stayed where it was.
    pub const REFUSED: Self = Self(32);
    /// Either wall, for use with [`intersects`](Self::intersects).
    pub const WALLS: Self = Self(Self::LEFT.0 | Self::RIGHT.0);
    /// The ceiling or the floor, for use with [`intersects`](Self::intersects).
    pub const TOP_OR_BOTTOM: Self = Self(Self::TOP.0 | Self::BOTTOM.0);

    #[inline]
    pub(crate) const fn of(side: Side) -> Self {
        Self(1 << side as u8)
    }

    /// Whether all of `other` is here.
    #[inline]
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// Whether any of `other` is here.
    #[inline]
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// What is here and not in `other`, such as the contacts that the last move did not have.
    #[inline]
    #[must_use]
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Whether the whole move was made.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl From<Side> for Contacts {
    #[inline]
    fn from(side: Side) -> Self {
        Self(1 << side as u8)
    }
}

impl BitOr for Contacts {
    type Output = Self;
    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Contacts {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl fmt::Debug for Contacts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = ["LEFT", "RIGHT", "TOP", "BOTTOM", "STUCK", "REFUSED"];
        let mut set = f.debug_set();
        for (bit, name) in names.iter().enumerate() {
            if self.0 & (1 << bit) != 0 {
                set.entry(name);
            }
        }
        set.finish()
    }
}
