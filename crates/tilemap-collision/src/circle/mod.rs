//! Round bodies and blasts.

mod outline;
mod slide;

use crate::{Body, Collider, Contacts, Filter, Fixed, FixedVec, Kind, TileSource};
use kelapa_core::IVec2;
use outline::Outline;

/// A disc. It overlaps what shares area with it, and not what it only touches.
///
/// ```
/// use kelapa_tilemap_collision::*;
///
/// let pillar = SolidFn::new(TileSize::new(16, 16)?, |cell| cell == IVec2::ZERO);
/// let ball = Circle::new(FixedVec::from_pixels(-10, -3), Fixed::from_pixels(5));
/// let moved = ball.slide(&pillar, FixedVec::from_pixels(20, 0));
/// // It clips the corner, and rolls over it.
/// assert!(moved.center.x > Fixed::ZERO && moved.center.y < Fixed::from_pixels(-5));
/// assert!(!ball.at(moved.center).overlaps(&pillar));
/// # Ok::<(), TileSizeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Circle {
    /// The middle.
    pub center: FixedVec,
    /// From one unit to half of [`Body::MAX_SIDE`].
    pub radius: Fixed,
    /// What it collides with.
    pub filter: Filter,
}

/// Where a circle's move ended, and what it met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CircleMoved {
    /// The circle's new middle.
    pub center: FixedVec,
    /// The sides that were blocked, each the nearest to a point of contact.
    pub contacts: Contacts,
}

impl Circle {
    /// A circle that collides with everything.
    pub const fn new(center: FixedVec, radius: Fixed) -> Self {
        Self {
            center,
            radius,
            filter: Filter::ALL,
        }
    }

    /// The same circle with its middle at `center`.
    pub const fn at(self, center: FixedVec) -> Self {
        Self { center, ..self }
    }

    /// The same circle, seeing what `filter` lets through.
    pub const fn with_filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// The square round it, as for a `BroadPhase`.
    pub fn bounds(self) -> Body {
        let reach = FixedVec::new(self.radius, self.radius);
        Body {
            position: self.center - reach,
            size: reach * 2,
            filter: self.filter,
        }
    }

    /// Whether its place and size are in range. A circle that is not overlaps nothing, and its
    /// moves are refused.
    pub fn is_valid(self) -> bool {
        self.bounds().is_valid()
    }

    /// Whether it shares area with a solid. One-way colliders and triggers do not count.
    pub fn overlaps(self, map: &(impl TileSource + ?Sized)) -> bool {
        self.overlapped(map)
            .any(|(_, collider)| collider.kind == Kind::Solid)
    }

    /// Every collider in its mask that shares area with it, of any kind, with its cell, row by row:
    /// what a blast reaches.
    pub fn overlapped(
        self,
        map: &(impl TileSource + ?Sized),
    ) -> impl Iterator<Item = (IVec2, &Collider)> {
        let tile_size = map.tile_size();
        let cells = tile_size.cells_under(self.bounds()).cells();
        let colliders =
            cells.flat_map(|cell| map.tile(cell).iter().map(move |collider| (cell, collider)));
        colliders.filter(move |&(cell, collider)| {
            self.filter.mask.intersects(collider.layers)
                && Outline::new(cell, collider, tile_size)
                    .overlaps(self.center.units(), self.radius.0)
        })
    }

    /// Whether it shares area with a box. Filters play no part.
    pub fn overlaps_body(self, body: Body) -> bool {
        if !self.is_valid() || !body.is_valid() {
            return false;
        }
        let center = self.center.units();
        let nearest = center.clamp(body.position.units(), (body.position + body.size).units());
        outline::is_within(center - nearest, self.radius.0)
    }
}
