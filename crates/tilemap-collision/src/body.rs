//! What a query asks about: boxes and rays.

use crate::Vec2;
use crate::{CellRect, Collider, Fixed, FixedVec, Kind, Layers, Rect, TileSize};

/// Which colliders a query sees. The default sees them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Filter {
    /// A collider counts if it is on any of these layers.
    pub mask: Layers,
    /// Pass through one-way colliders from every side.
    pub drop_through: bool,
}

impl Filter {
    /// Sees every collider.
    pub const ALL: Self = Self::masked(Layers::ALL);

    /// Sees the colliders on any layer of `mask`.
    pub const fn masked(mask: Layers) -> Self {
        Self {
            mask,
            drop_through: false,
        }
    }

    #[inline]
    pub(crate) fn is_blocked_by(self, collider: &Collider) -> bool {
        self.is_blocked_by_kind(collider.kind, collider.layers)
    }

    #[inline]
    pub(crate) fn is_blocked_by_kind(self, kind: Kind, layers: Layers) -> bool {
        if !self.mask.intersects(layers) {
            return false;
        }
        match kind {
            Kind::Solid => true,
            Kind::OneWay(_) => !self.drop_through,
            Kind::Trigger => false,
        }
    }
}

impl Default for Filter {
    fn default() -> Self {
        Self::ALL
    }
}

/// An upright box. It overlaps what shares area with it, and not what it only touches.
///
/// ```
/// use kelapa_tilemap_collision::{Body, FixedVec};
///
/// let hero = Body::new(FixedVec::ZERO, FixedVec::from_pixels(8, 8));
/// assert!(hero.overlaps(hero.at(FixedVec::from_pixels(7, 0))));
/// assert!(!hero.overlaps(hero.at(FixedVec::from_pixels(8, 0))));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Body {
    /// The top-left corner.
    pub position: FixedVec,
    /// The width and height: from one unit to [`Body::MAX_SIDE`].
    pub size: FixedVec,
    /// What it collides with.
    pub filter: Filter,
}

impl Body {
    /// The longest side: 65,536 pixels.
    pub const MAX_SIDE: Fixed = Fixed(1 << 24);

    /// A body that collides with everything.
    #[inline]
    pub const fn new(position: FixedVec, size: FixedVec) -> Self {
        Self {
            position,
            size,
            filter: Filter::ALL,
        }
    }

    /// The same body with its top-left corner at `position`.
    #[inline]
    pub const fn at(self, position: FixedVec) -> Self {
        Self { position, ..self }
    }

    /// The same body, seeing what `filter` lets through.
    #[inline]
    pub const fn with_filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// Its rectangle in pixels, for drawing.
    #[inline]
    pub fn rect(self) -> Rect {
        Rect::at(self.position.to_vec2(), self.size.to_vec2())
    }

    /// A body of this size whose [`feet`](Self::feet) are at a point. Both are in pixels.
    pub fn standing(feet: Vec2, size: Vec2) -> Self {
        Rect::at(feet - size * Vec2::new(0.5, 1.0), size).into()
    }

    /// The middle of its bottom edge in pixels, which is where a canvas stands a sprite.
    pub fn feet(self) -> Vec2 {
        self.position.to_vec2() + self.size.to_vec2() * Vec2::new(0.5, 1.0)
    }

    /// Whether its position and size are in range. A body that is not overlaps nothing, and its
    /// moves are refused.
    #[inline]
    pub fn is_valid(self) -> bool {
        let sides = Fixed(1)..=Self::MAX_SIDE;
        self.position.is_in_range() && sides.contains(&self.size.x) && sides.contains(&self.size.y)
    }

    /// Whether the two share area. Filters play no part.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        let starts_before_end = |a: Self, b: Self| {
            let end = b.position + b.size;
            a.position.units().cmplt(end.units()).all()
        };
        self.is_valid()
            && other.is_valid()
            && starts_before_end(self, other)
            && starts_before_end(other, self)
    }
}

impl From<Rect> for Body {
    /// A body that collides with everything, from a rectangle in pixels.
    fn from(rect: Rect) -> Self {
        Self::new(
            FixedVec::from_vec2(rect.min),
            FixedVec::from_vec2(rect.size()),
        )
    }
}

impl TileSize {
    /// The cells that `body` covers; those that it only touches are left out. Empty for a refused
    /// body.
    #[inline]
    pub fn cells_under(self, body: Body) -> CellRect {
        if body.is_valid() {
            self.cells_of(body.position.units(), body.size.units())
        } else {
            CellRect::default()
        }
    }
}

/// A line segment of no thickness.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ray {
    /// Where it starts.
    pub origin: FixedVec,
    /// From its start to its end.
    pub delta: FixedVec,
    /// What it hits.
    pub filter: Filter,
}

impl Ray {
    /// A ray from `origin` to `origin + delta` that hits everything.
    #[inline]
    pub const fn new(origin: FixedVec, delta: FixedVec) -> Self {
        Self {
            origin,
            delta,
            filter: Filter::ALL,
        }
    }

    /// A ray from one point to another that hits everything.
    #[inline]
    pub fn between(from: FixedVec, to: FixedVec) -> Self {
        Self::new(from, to - from)
    }

    /// The same ray, seeing what `filter` lets through.
    #[inline]
    pub const fn with_filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// Whether its origin and delta are in range. A ray that is not hits nothing, and has no line
    /// of sight.
    #[inline]
    pub const fn is_valid(self) -> bool {
        self.origin.is_in_range() && self.delta.is_in_range()
    }
}
