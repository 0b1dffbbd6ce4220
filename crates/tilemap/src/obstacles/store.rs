//! The two kinds of collision grid that obstacles go into.

use crate::Area;
use kelapa_core::IVec2;
use kelapa_tilemap_collision::{
    CellRect, Collider, EMPTY, FixedVec, Grid, GridError, Outside, SparseGrid, TileSize, TileSource,
};

/// A collision grid that [`Obstacles`](super::Obstacles) can fill.
pub trait ObstacleStore: TileSource + Sized {
    /// Replaces what a cell holds.
    ///
    /// # Errors
    /// Fails if the grid has no such cell, or no room for the colliders.
    fn put(&mut self, cell: IVec2, colliders: &[Collider]) -> Result<(), GridError>;
    /// Empties every cell.
    fn wipe(&mut self);
    /// Whether it can stand for a map that covers `area` with cells of this size.
    fn suits(&self, tile_size: TileSize, area: Area) -> bool;
    /// An empty grid like this one that can, prepared for bodies of these sizes.
    ///
    /// # Errors
    /// Fails if such a grid is too large.
    fn remade(
        &self,
        tile_size: TileSize,
        area: Area,
        prepared: &[FixedVec],
    ) -> Result<Self, GridError>;
}

pub(super) fn cell_rect(area: Area) -> CellRect {
    CellRect::new(area.min, area.size().x, area.size().y)
}

impl ObstacleStore for Grid {
    fn put(&mut self, cell: IVec2, colliders: &[Collider]) -> Result<(), GridError> {
        // Beyond a solid edge, everything is in the way already.
        if self.outside() == Outside::Solid && !self.bounds().contains(cell) {
            Ok(())
        } else {
            self.set(cell, colliders)
        }
    }

    fn wipe(&mut self) {
        // Cell by cell, which keeps the prepared sizes. Emptying a cell within the bounds cannot
        // fail.
        for cell in self.bounds().cells() {
            if !self.tile(cell).is_empty() {
                _ = self.set(cell, EMPTY);
            }
        }
    }

    fn suits(&self, tile_size: TileSize, area: Area) -> bool {
        let has_room = match self.outside() {
            // The edge is a wall, so it must be the map's own.
            Outside::Solid => self.bounds() == cell_rect(area),
            Outside::Empty if area.is_empty() => true,
            Outside::Empty => {
                self.bounds().contains(area.min) && self.bounds().contains(area.max - 1)
            }
        };
        has_room && self.tile_size() == tile_size
    }

    fn remade(
        &self,
        tile_size: TileSize,
        area: Area,
        prepared: &[FixedVec],
    ) -> Result<Self, GridError> {
        let mut grid = Self::new(tile_size, cell_rect(area), self.outside())?;
        for &size in prepared {
            grid.prepare(size)?;
        }
        Ok(grid)
    }
}

impl ObstacleStore for SparseGrid {
    fn put(&mut self, cell: IVec2, colliders: &[Collider]) -> Result<(), GridError> {
        self.set(cell, colliders);
        Ok(())
    }

    fn wipe(&mut self) {
        *self = Self::new(self.tile_size());
    }

    fn suits(&self, tile_size: TileSize, _: Area) -> bool {
        self.tile_size() == tile_size
    }

    fn remade(&self, tile_size: TileSize, _: Area, _: &[FixedVec]) -> Result<Self, GridError> {
        Ok(Self::new(tile_size))
    }
}
