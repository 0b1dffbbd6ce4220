//! Who is walking.

use crate::Directions;
use crate::directions::set_bits;
use kelapa_tilemap_collision::{Body, CellRect, Collider, Filter, FixedVec, IVec2, Kind, Layers};

/// A kind of body, and how it may move. All bodies of one kind can share a
/// [`Pathfinder`](crate::Pathfinder) or a [`FlowField`](crate::FlowField).
///
/// A body stands in the middle of the smallest block of cells that holds it, and its cell is the
/// top-left one of that block. It can stand where no cell of the block holds anything that its
/// filter would stop at.
///
/// ```
/// use kelapa_navigation::{tilemap_collision::*, *};
///
/// const MUD: Layers = Layers::only(1);
/// const ROAD: Layers = Layers::only(2);
/// let cart = Agent::new(FixedVec::from_pixels(24, 24))
///     .with_directions(Directions::Four)
///     .with_cost(MUD, 30)
///     .with_cost(ROAD, 5);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Agent {
    pub(crate) size: FixedVec,
    pub(crate) filter: Filter,
    pub(crate) directions: Directions,
    pub(crate) bounds: Option<CellRect>,
    /// The layers that have a cost.
    terrain: Layers,
    costs: [u8; 32],
}

impl Agent {
    /// The cost of a cell with no terrain.
    pub const PLAIN_COST: u8 = 10;

    /// A body that takes one cell of any size, as on a board.
    pub const ONE_CELL: Self = Self::new(FixedVec::from_units(IVec2::ONE));

    /// A body of this size that collides with everything, and moves in eight directions.
    pub const fn new(size: FixedVec) -> Self {
        Self {
            size,
            filter: Filter::ALL,
            directions: Directions::Eight,
            bounds: None,
            terrain: Layers::NONE,
            costs: [Self::PLAIN_COST; 32],
        }
    }

    /// Bodies with the size and the filter of this one.
    pub const fn of(body: Body) -> Self {
        Self::new(body.size).with_filter(body.filter)
    }

    /// The same, stopped only by what `filter` sees. One-way colliders count as walls, unless it
    /// drops through them.
    pub const fn with_filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// The same, moving in other directions. On staggered and hexagonal cells a body takes one
    /// cell, whatever its size.
    pub const fn with_directions(self, directions: Directions) -> Self {
        Self { directions, ..self }
    }

    /// The same, paying `cost` for a cell that holds a collider on any of `layers`, such as a
    /// trigger. Plain ground costs 10, and the least is 1. Where several costs apply to a body, it
    /// pays the highest.
    pub fn with_cost(mut self, layers: Layers, cost: u8) -> Self {
        self.terrain = self.terrain | layers;
        for layer in set_bits(layers.0) {
            self.costs[layer] = cost.max(1);
        }
        self
    }

    /// The same, keeping within `bounds`. A map that does not know its own bounds needs this.
    pub const fn within(self, bounds: CellRect) -> Self {
        Self {
            bounds: Some(bounds),
            ..self
        }
    }

    pub(crate) fn body_at(&self, position: FixedVec) -> Body {
        Body::new(position, self.size).with_filter(self.filter)
    }

    #[inline]
    pub(crate) fn has_terrain(&self) -> bool {
        self.terrain != Layers::NONE
    }

    pub(crate) fn least_cost(&self) -> u8 {
        self.costs.into_iter().fold(Self::PLAIN_COST, u8::min)
    }

    #[inline]
    pub(crate) fn is_blocked_by(&self, tile: &[Collider]) -> bool {
        tile.iter().any(|collider| {
            let can_block = match collider.kind {
                Kind::Solid => true,
                Kind::OneWay(_) => !self.filter.drop_through,
                Kind::Trigger => false,
            };
            can_block && self.filter.mask.intersects(collider.layers)
        })
    }

    pub(crate) fn cost_of(&self, tile: &[Collider]) -> u8 {
        let layers = tile
            .iter()
            .flat_map(|collider| set_bits((collider.layers & self.terrain).0));
        let highest = layers.map(|layer| self.costs[layer]).max();
        highest.unwrap_or(Self::PLAIN_COST)
    }
}
