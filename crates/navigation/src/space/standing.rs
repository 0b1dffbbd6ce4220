//! From cells to the positions of a body, and back.

use super::{Space, around};
use crate::NavigationError;
use kelapa_tilemap_collision::{FixedVec, IVec2, TileSize, TileSource};

/// How a body stands in the smallest block of cells that holds it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Standing {
    tile_size: TileSize,
    /// The block's size in cells.
    pub(crate) span: IVec2,
    /// How much larger the block is than the body, in units.
    slack: IVec2,
}

impl Standing {
    /// `size` has to be valid.
    pub(crate) fn new(size: FixedVec, tile_size: TileSize) -> Self {
        let tile = tile_size.size().units();
        let span = (size.units() + tile - 1) / tile;
        Self {
            tile_size,
            span,
            slack: span * tile - size.units(),
        }
    }

    /// The position of the body in the middle of the block at `cell`.
    #[inline]
    pub(crate) fn position(&self, cell: IVec2) -> FixedVec {
        self.tile_size.corner(cell) + FixedVec::from_units(self.slack >> 1)
    }

    /// The cell whose [`position`](Self::position) is nearest.
    #[inline]
    pub(crate) fn cell(&self, position: FixedVec) -> IVec2 {
        let rounding = (self.tile_size.size().units() >> 1) - (self.slack >> 1);
        self.tile_size
            .cell_at(position + FixedVec::from_units(rounding))
    }

    /// The nearest position at which the body is wholly in the block at `cell`.
    #[inline]
    pub(crate) fn clamp(&self, position: FixedVec, cell: IVec2) -> FixedVec {
        let corner = self.tile_size.corner(cell).units();
        FixedVec::from_units(position.units().max(corner).min(corner + self.slack))
    }
}

impl Space {
    /// It is right only once the space has followed `map`.
    pub(crate) fn standing(
        &self,
        map: &(impl TileSource + ?Sized),
    ) -> Result<Standing, NavigationError> {
        if !self.agent.directions.is_square() {
            return Err(NavigationError::NotSquare);
        }
        Ok(Standing::new(self.agent.size, map.tile_size()))
    }

    /// Whether the body can go straight from one position to another.
    pub(crate) fn is_clear(
        &self,
        map: &(impl TileSource + ?Sized),
        from: FixedVec,
        to: FixedVec,
    ) -> bool {
        let body = self.agent.body_at(from);
        let way = to - from;
        body.is_valid() && way.is_in_range() && map.sweep(body, way).is_none()
    }

    /// The nearest open cell that a body at `position` can go straight to. A body needs one when it
    /// stands in the free part of a cell that counts as a wall, such as beside a tree's trunk.
    pub(crate) fn way_in(
        &self,
        map: &(impl TileSource + ?Sized),
        standing: &Standing,
        position: FixedVec,
    ) -> Option<IVec2> {
        let own = standing.cell(position);
        let can_enter =
            |cell| self.is_open(cell) && self.is_clear(map, position, standing.position(cell));
        if can_enter(own) {
            return Some(own);
        }
        let distance = |cell: &IVec2| {
            let way = standing.position(*cell) - position;
            squared_length(way)
        };
        let nearby = around(own, 2).cells();
        nearby.filter(|cell| can_enter(*cell)).min_by_key(distance)
    }
}

/// In units, squared.
#[inline]
pub(crate) fn squared_length(way: FixedVec) -> u64 {
    u64::from(way.x.0.unsigned_abs()).pow(2) + u64::from(way.y.0.unsigned_abs()).pow(2)
}
