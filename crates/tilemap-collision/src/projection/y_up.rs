//! Conversions for games whose y points up.

use crate::{Body, Fixed, FixedVec, Ray, TileSize};
use kelapa_core::IVec2;

/// Converts between a world whose y points up from the bottom of the map, as in cocos2d, and this
/// crate's.
///
/// Each `flip_` method is its own inverse. The map's cells keep their numbers, with row 0 at the
/// top, and so do the names of sides: a body stands on its `Bottom` in either world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct YUp {
    tile_size: TileSize,
    rows: i32,
}

impl YUp {
    /// For a map whose last row is `rows - 1`.
    pub const fn new(tile_size: TileSize, rows: i32) -> Self {
        Self { tile_size, rows }
    }

    /// A point.
    pub fn flip_point(self, point: FixedVec) -> FixedVec {
        FixedVec::new(point.x, self.tile_size.size().y * self.rows - point.y)
    }

    /// A step or a velocity.
    pub fn flip_delta(self, delta: FixedVec) -> FixedVec {
        FixedVec::new(delta.x, -delta.y)
    }

    /// A body. With y up, its position is its bottom-left corner.
    pub fn flip_body(self, body: Body) -> Body {
        body.at(self.flip_point(body.position + FixedVec::new(Fixed::ZERO, body.size.y)))
    }

    /// A ray.
    pub fn flip_ray(self, ray: Ray) -> Ray {
        Ray {
            origin: self.flip_point(ray.origin),
            delta: self.flip_delta(ray.delta),
            ..ray
        }
    }

    /// A cell, between rows counted from the top and from the bottom.
    pub fn flip_cell(self, cell: IVec2) -> IVec2 {
        cell.with_y(self.rows.saturating_sub(1).saturating_sub(cell.y))
    }

    /// The map's cell that holds a y-up point. A point on a border belongs to the cell on its
    /// right, or above it.
    pub fn cell_at(self, point: FixedVec) -> IVec2 {
        self.flip_cell(self.tile_size.cell_at(point))
    }

    /// The bottom-left corner of one of the map's cells, with y up.
    pub fn corner(self, cell: IVec2) -> FixedVec {
        self.tile_size.corner(self.flip_cell(cell))
    }
}
