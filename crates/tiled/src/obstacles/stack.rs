//! Colliders from several layers and tiles in one cell, so that any of them can be taken out again.

use super::ObstacleError;
use crate::Area;
use alloc::{collections::BTreeMap, vec::Vec};
use kelapa_core::{IVec2, UVec2};
use kelapa_tilemap_collision::{Collider, EMPTY, Grid, GridError, Kind, Outside, SparseGrid, TileSource};

const CELL_LIMIT: usize = 1024;

/// A collision grid that [`Obstacles`](super::Obstacles) can fill.
pub trait ObstacleStore: TileSource {
    /// Replaces what a cell holds.
    fn put(&mut self, cell: IVec2, colliders: &[Collider]) -> Result<(), GridError>;
    /// Empties every cell.
    fn wipe(&mut self);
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
}

impl ObstacleStore for SparseGrid {
    fn put(&mut self, cell: IVec2, colliders: &[Collider]) -> Result<(), GridError> {
        self.set(cell, colliders);
        Ok(())
    }

    fn wipe(&mut self) {
        *self = Self::new(self.tile_size());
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
    /// The cells that the grid has no place for.
    pub(super) missed: Area,
    refusal: Option<GridError>,
    /// Colliders that the grid is spared, because another in their cell covers them.
    hidden: BTreeMap<[i32; 2], Vec<Collider>>,
    all: Vec<Collider>,
}

impl<G: ObstacleStore> Stacks<G> {
    pub(super) fn new(grid: G) -> Self {
        Self { grid, missed: Area::default(), refusal: None, hidden: BTreeMap::new(), all: Vec::new() }
    }

    pub(super) fn clear(&mut self) {
        self.grid.wipe();
        self.hidden.clear();
    }

    pub(super) fn check_nothing_missed(&self) -> Result<(), ObstacleError> {
        self.refusal.filter(|_| !self.missed.is_empty()).map_or(Ok(()), |error| Err(ObstacleError::Grid(error)))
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
            self.all.extend(self.hidden.remove(&cell.to_array()).into_iter().flatten());
            match change {
                Change::Add if self.all.len() >= CELL_LIMIT => {
                    return Err(ObstacleError::Crowded { cell, limit: CELL_LIMIT });
                }
                Change::Add => self.all.push(collider),
                Change::Remove => {
                    _ = self.all.iter().position(|&known| known == collider).map(|at| self.all.swap_remove(at))
                }
            }
            self.hide_covered(cell);
            match self.grid.put(cell, &self.all) {
                Err(error @ GridError::NoSuchCell { .. }) if change == Change::Add => {
                    (self.missed, self.refusal) = (self.missed.union(Area::at(cell, UVec2::ONE)), Some(error));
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
        let is_whole = |collider: &Collider| collider.kind == Kind::Solid && collider.shape.is_full();
        self.all.sort_unstable_by_key(|collider| (!is_whole(collider), *collider));
        let (mut solid_layers, mut previous) = (0, None);
        let is_covered = |collider: &mut Collider| {
            let is_covered = collider.kind != Kind::Trigger && collider.layers.0 & !solid_layers == 0;
            solid_layers |= if is_whole(collider) { collider.layers.0 } else { 0 };
            previous.replace(*collider) == Some(*collider) || is_covered
        };
        let hidden: Vec<_> = self.all.extract_if(.., is_covered).collect();
        if !hidden.is_empty() {
            self.hidden.insert(cell.to_array(), hidden);
        }
    }
}
