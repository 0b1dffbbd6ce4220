//! Colliders from several layers and tiles in one cell, so that any of them can be taken out again.

use super::ObstacleError;
use crate::Area;
use alloc::{collections::BTreeMap, vec::Vec};
use kelapa_core::{IVec2, UVec2};
use kelapa_tilemap_collision::{
    CellRect, Collider, EMPTY, Grid, GridError, Kind, Outside, SparseGrid, TileSize, TileSource,
};

const CELL_LIMIT: usize = 1024;

/// A collision grid that [`Obstacles`](super::Obstacles) can fill.
pub trait ObstacleStore: TileSource + Sized {
    /// Replaces what a cell holds.
    fn put(&mut self, cell: IVec2, colliders: &[Collider]) -> Result<(), GridError>;
    /// Empties every cell.
    fn wipe(&mut self);
    /// Whether it can stand for a map that covers `area` with cells of this size.
    fn suits(&self, tile_size: TileSize, area: Area) -> bool;
    /// An empty grid like this one that can.
    fn remade(&self, tile_size: TileSize, area: Area) -> Result<Self, GridError>;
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
        // Cell by cell, which keeps the prepared sizes. Emptying a cell within the bounds cannot fail.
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
            Outside::Empty => {
                area.is_empty()
                    || [area.min, area.max - 1]
                        .iter()
                        .all(|&cell| self.bounds().contains(cell))
            }
        };
        has_room && self.tile_size() == tile_size
    }

    fn remade(&self, tile_size: TileSize, area: Area) -> Result<Self, GridError> {
        Self::new(tile_size, cell_rect(area), self.outside())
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

    fn remade(&self, tile_size: TileSize, _: Area) -> Result<Self, GridError> {
        Ok(Self::new(tile_size))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Change {
    Add,
    Remove,
}

#[derive(Clone, Debug)]
pub(super) struct Stacks<G> {
    pub(super) grid: G,
    /// The cells that have been given a collider.
    pub(super) reached: Area,
    /// Whether the grid has no place for one of them.
    pub(super) has_missed: bool,
    /// Colliders that the grid is spared, because another in their cell covers them.
    hidden: BTreeMap<[i32; 2], Vec<Collider>>,
    all: Vec<Collider>,
}

impl<G: ObstacleStore> Stacks<G> {
    pub(super) fn new(grid: G) -> Self {
        Self {
            grid,
            reached: Area::default(),
            has_missed: false,
            hidden: BTreeMap::new(),
            all: Vec::new(),
        }
    }

    /// Empties the grid, and makes it suit this area.
    pub(super) fn reset(&mut self, tile_size: TileSize, area: Area) -> Result<(), ObstacleError> {
        if self.grid.suits(tile_size, area) {
            self.grid.wipe();
        } else {
            self.grid = self
                .grid
                .remade(tile_size, area)
                .map_err(ObstacleError::Grid)?;
        }
        self.hidden.clear();
        (self.reached, self.has_missed) = (Area::default(), false);
        Ok(())
    }

    pub(super) fn apply(
        &mut self,
        change: Change,
        anchor: IVec2,
        pieces: &[(IVec2, Collider)],
    ) -> Result<(), ObstacleError> {
        for &(offset, collider) in pieces {
            let cell = anchor.saturating_add(offset);
            self.all.clear();
            self.all.extend(self.grid.tile(cell));
            self.all
                .extend(self.hidden.remove(&cell.to_array()).into_iter().flatten());
            match change {
                Change::Add if self.all.len() >= CELL_LIMIT => {
                    return Err(ObstacleError::Crowded {
                        cell,
                        limit: CELL_LIMIT,
                    });
                }
                Change::Add => {
                    self.all.push(collider);
                    if !self.reached.contains(cell) {
                        self.reached = self.reached.union(Area::at(cell, UVec2::ONE));
                    }
                }
                Change::Remove => {
                    _ = self
                        .all
                        .iter()
                        .position(|&known| known == collider)
                        .map(|at| self.all.swap_remove(at))
                }
            }
            self.hide_covered(cell);
            match self.grid.put(cell, &self.all) {
                Err(GridError::NoSuchCell { .. }) if change == Change::Add => {
                    self.has_missed = true
                }
                Ok(()) | Err(GridError::NoSuchCell { .. }) => {}
                Err(error) => return Err(ObstacleError::Grid(error)),
            }
        }
        Ok(())
    }

    /// A cell that is one whole solid takes the grid's fastest path, so repeats and what it covers are set aside.
    fn hide_covered(&mut self, cell: IVec2) {
        if self.all.len() < 2 {
            return;
        }
        let is_whole =
            |collider: &Collider| collider.kind == Kind::Solid && collider.shape.is_full();
        self.all
            .sort_unstable_by_key(|collider| (!is_whole(collider), *collider));
        let (mut solid_layers, mut previous) = (0, None);
        let is_covered = |collider: &mut Collider| {
            let is_covered =
                collider.kind != Kind::Trigger && collider.layers.0 & !solid_layers == 0;
            solid_layers |= if is_whole(collider) {
                collider.layers.0
            } else {
                0
            };
            previous.replace(*collider) == Some(*collider) || is_covered
        };
        let hidden: Vec<_> = self.all.extract_if(.., is_covered).collect();
        if !hidden.is_empty() {
            self.hidden.insert(cell.to_array(), hidden);
        }
    }
}
