//! The tiles of a layer with a grid of its own, which need not lie on the collision grid.

use super::pieces::{Cutter, Pieces};
use super::stack::{Change, Stacks};
use super::{ObstacleError, ObstacleStore};
use crate::{Area, Gid, Orientation, StackedTile, TileLayer};
use alloc::{collections::BTreeMap, collections::btree_map::Entry, vec::Vec};
use kelapa_core::IVec2;

#[derive(Clone, Debug, Default)]
pub(super) struct LooseTiles {
    /// The pieces of a gid that lies so many pixels into a cell of the map.
    stamps: BTreeMap<(Gid, [i32; 2]), Pieces>,
    /// The stacked tiles that are in the grid, by their cells. An edit names only a stack's top.
    placed: BTreeMap<[i32; 2], Vec<StackedTile>>,
}

impl LooseTiles {
    /// Puts the tiles of `area` into the grid.
    pub(super) fn add(
        &mut self,
        area: Area,
        tiles: &TileLayer,
        cutter: &Cutter<'_>,
        stacks: &mut Stacks<impl ObstacleStore>,
    ) -> Result<(), ObstacleError> {
        let mut outcome = Ok(());
        tiles.for_each_within(area, |cell, tile| {
            if outcome.is_err() {
                return;
            }
            match self.apply(Change::Add, cell, tile, cutter, stacks) {
                Ok(1..) if tiles.is_stacked() => {
                    self.placed.entry(cell.to_array()).or_default().push(tile);
                }
                Ok(_) => {}
                Err(error) => outcome = Err(error),
            }
        });
        outcome
    }

    /// Takes the stack of a cell out of the grid.
    pub(super) fn remove_stack(
        &mut self,
        cell: IVec2,
        cutter: &Cutter<'_>,
        stacks: &mut Stacks<impl ObstacleStore>,
    ) -> Result<(), ObstacleError> {
        for tile in self.placed.remove(&cell.to_array()).unwrap_or_default() {
            self.apply(Change::Remove, cell, tile, cutter, stacks)?;
        }
        Ok(())
    }

    /// Adds or removes one tile, and gives the number of its pieces.
    pub(super) fn apply(
        &mut self,
        change: Change,
        cell: IVec2,
        tile: StackedTile,
        cutter: &Cutter<'_>,
        stacks: &mut Stacks<impl ObstacleStore>,
    ) -> Result<usize, ObstacleError> {
        let corner = cell.saturating_mul(cutter.grid.cell_size.as_ivec2());
        let corner = corner.saturating_add(tile.shift());
        // Tiles that lie alike in their cells of the map are cut alike.
        let (anchor, within) = match cutter.map.grid.orientation {
            Orientation::Orthogonal => {
                let size = cutter.map.grid.cell_size.as_ivec2();
                (corner.div_euclid(size), corner.rem_euclid(size))
            }
            _ => (IVec2::ZERO, corner),
        };
        let pieces = match self.stamps.entry((tile.gid, within.to_array())) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let offset = cutter.offset + within.as_vec2();
                new.insert(Cutter { offset, ..*cutter }.stamp(tile.gid)?)
            }
        };
        stacks.apply(change, cutter.space.anchor(anchor), pieces)?;
        Ok(pieces.len())
    }
}
