//! What a cell holds: a list of colliders, each with a shape, a kind and layers.

#[cfg(feature = "alloc")]
mod cut;
#[cfg(feature = "alloc")]
mod palette;
mod shape;

#[cfg(feature = "alloc")]
pub(crate) use palette::{Chunk, Palette, TileId, split_cell};
pub(crate) use shape::Face;
#[cfg(feature = "alloc")]
pub(crate) use shape::greatest_common_divisor;
pub use shape::{Shape, ShapeError};

use crate::{Contacts, Side};
use core::ops::{BitAnd, BitOr, Not};

/// A cell with nothing in it.
pub const EMPTY: &[Collider] = &[];

/// A plain solid cell, the fastest kind.
pub const SOLID: &[Collider] = &[Collider::solid(Shape::FULL)];

/// One thing in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    all(feature = "serde", feature = "alloc"),
    derive(serde::Serialize, serde::Deserialize)
)]
pub struct Collider {
    /// The part of the cell that it covers.
    pub shape: Shape,
    /// What it does to bodies.
    pub kind: Kind,
    /// The layers that it is on.
    pub layers: Layers,
}

impl Collider {
    /// A collider of any kind, on layer 0.
    pub const fn new(shape: Shape, kind: Kind) -> Self {
        // Only one joint can matter. Without the others, equal tiles compare as equal.
        let joints = match kind {
            Kind::OneWay(side) if shape.is_joined_on(side) => Contacts::of(side),
            _ => Contacts::NONE,
        };
        Self {
            shape: shape.joined_on(joints),
            kind,
            layers: Layers::DEFAULT,
        }
    }

    /// Blocks from every side.
    pub const fn solid(shape: Shape) -> Self {
        Self::new(shape, Kind::Solid)
    }

    /// Blocks only what comes at its `side`: `Side::Top` is a platform to jump up through.
    pub const fn one_way(shape: Shape, side: Side) -> Self {
        Self::new(shape, Kind::OneWay(side))
    }

    /// Blocks nothing, and reports what overlaps it.
    pub const fn trigger(shape: Shape) -> Self {
        Self::new(shape, Kind::Trigger)
    }

    /// The same collider on other layers.
    pub const fn on(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }
}

/// What a collider does to bodies and rays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Kind {
    /// Blocks from every side.
    Solid,
    /// Blocks what enters through a surface that faces this side, and nothing that is already in
    /// it.
    OneWay(Side),
    /// Blocks nothing.
    Trigger,
}

/// A set of up to 32 layers, one a bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Layers(pub u32);

impl Layers {
    /// No layer.
    pub const NONE: Self = Self(0);
    /// Layer 0, where colliders are unless you say otherwise.
    pub const DEFAULT: Self = Self(1);
    /// Every layer.
    pub const ALL: Self = Self(u32::MAX);

    /// Layer `index` alone, or no layer if `index` is over 31.
    pub const fn only(index: u32) -> Self {
        Self(1_u32.unbounded_shl(index))
    }

    /// Whether the two share a layer.
    #[inline]
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Layers {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Layers {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Not for Layers {
    type Output = Self;
    fn not(self) -> Self {
        Self(!self.0)
    }
}
