//! Colliders from several layers and tiles in one cell, so that any of them can be taken out again.

use super::{ObstacleError, ObstacleStore};
use crate::Area;
use alloc::{collections::BTreeMap, vec::Vec};
use kelapa_core::{IVec2, UVec2};
use kelapa_tilemap_collision::{Collider, FixedVec, GridError, Kind, TileSize};

/// The most colliders in one cell.
const CELL_LIMIT: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Change {
    Add,
    Remove,
}

/// A grid, and what it takes to remove a collider from it again.
#[derive(Clone, Debug)]
pub(super) struct Stacks<G> {
    pub(super) grid: G,
    /// The sizes of body that the grid has been prepared for. A grid that takes its place gets them
    /// too.
    pub(super) prepared: Vec<FixedVec>,
    /// The cells that have been given a collider.
    pub(super) reached: Area,
    /// Whether the grid has no place for one of them.
    pub(super) has_missed: bool,
    /// Colliders that the grid is spared, because another in their cell covers them.
    hidden: BTreeMap<[i32; 2], Vec<Collider>>,
    /// Every collider of the cell that is being changed.
    all: Vec<Collider>,
}

impl<G: ObstacleStore> Stacks<G> {
    pub(super) fn new(grid: G) -> Self {
        Self {
            grid,
            prepared: Vec::new(),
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
            let remade = self.grid.remade(tile_size, area, &self.prepared);
            self.grid = remade.map_err(ObstacleError::Grid)?;
        }
        self.hidden.clear();
        self.reached = Area::default();
        self.has_missed = false;
        Ok(())
    }

    /// Adds or removes colliders, whose cells count from `anchor`.
    pub(super) fn apply(
        &mut self,
        change: Change,
        anchor: IVec2,
        pieces: &[(IVec2, Collider)],
    ) -> Result<(), ObstacleError> {
        for &(offset, collider) in pieces {
            let cell = anchor.saturating_add(offset);
            self.gather(cell);
            match change {
                Change::Add => self.add(cell, collider)?,
                Change::Remove => self.remove(collider),
            }
            self.hide_covered(cell);
            match self.grid.put(cell, &self.all) {
                Ok(()) => {}
                Err(GridError::NoSuchCell { .. }) => self.has_missed |= change == Change::Add,
                Err(error) => return Err(ObstacleError::Grid(error)),
            }
        }
        Ok(())
    }

    /// Puts the colliders of a cell into `all`, the hidden ones too.
    fn gather(&mut self, cell: IVec2) {
        self.all.clear();
        self.all.extend(self.grid.tile(cell));
        if let Some(hidden) = self.hidden.remove(&cell.to_array()) {
            self.all.extend(hidden);
        }
    }

    fn add(&mut self, cell: IVec2, collider: Collider) -> Result<(), ObstacleError> {
        if self.all.len() >= CELL_LIMIT {
            return Err(ObstacleError::Crowded {
                cell,
                limit: CELL_LIMIT,
            });
        }
        self.all.push(collider);
        if !self.reached.contains(cell) {
            self.reached = self.reached.union(Area::at(cell, UVec2::ONE));
        }
        Ok(())
    }

    fn remove(&mut self, collider: Collider) {
        if let Some(index) = self.all.iter().position(|&known| known == collider) {
            self.all.swap_remove(index);
        }
    }

    /// A cell that is one whole solid takes the grid's fastest path, so repeats and what it covers
    /// are set aside.
    fn hide_covered(&mut self, cell: IVec2) {
        if self.all.len() < 2 {
            return;
        }
        let is_whole =
            |collider: &Collider| collider.kind == Kind::Solid && collider.shape.is_full();
        // Whole solids come first, and equal colliders lie side by side.
        self.all
            .sort_unstable_by_key(|collider| (!is_whole(collider), *collider));

        // The collision layers on which the cell is wholly solid so far.
        let mut solid_layers = 0;
        let mut previous = None;
        let is_needless = |collider: &mut Collider| {
            let is_repeat = previous == Some(*collider);
            let adds_no_layer = collider.layers.0 & !solid_layers == 0;
            let is_covered = adds_no_layer && collider.kind != Kind::Trigger;
            previous = Some(*collider);
            if is_whole(collider) {
                solid_layers |= collider.layers.0;
            }
            is_repeat || is_covered
        };
        let hidden: Vec<_> = self.all.extract_if(.., is_needless).collect();
        if !hidden.is_empty() {
            self.hidden.insert(cell.to_array(), hidden);
        }
    }
}
