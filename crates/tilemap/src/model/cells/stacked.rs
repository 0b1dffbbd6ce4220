//! Layers with a grid of their own, and with several tiles in a cell.

use super::{Stacks, Storage};
use crate::{Area, EditError, Grid, StackedTile, TileLayer};
use kelapa_core::{IVec2, Rect, UVec2, Vec2};

impl TileLayer {
    /// A layer whose cells have a size of their own and hold any number of tiles. Those of one cell
    /// are given from the bottom up.
    ///
    /// ```
    /// use kelapa_tilemap::kelapa_core::{IVec2, UVec2};
    /// use kelapa_tilemap::{Area, Gid, StackedTile, TileLayer};
    ///
    /// let cell = IVec2::new(2, 1);
    /// let moss = StackedTile { offset: [0, -3], alpha: 128, ..Gid(9).into() };
    /// let tiles = [(cell, Gid(1).into()), (cell, moss)];
    /// let walls = TileLayer::stacked(Area::ALL, UVec2::splat(8), &tiles)?;
    /// assert_eq!(walls.stack(cell).len(), 2);
    /// assert_eq!(walls.get(cell), Gid(9));
    /// # Ok::<(), kelapa_tilemap::EditError>(())
    /// ```
    ///
    /// # Errors
    /// Fails if a cell lies outside `extent`.
    pub fn stacked(
        extent: Area,
        cell_size: UVec2,
        tiles: &[(IVec2, StackedTile)],
    ) -> Result<Self, EditError> {
        let mut layer = Self::new(extent).with_cell_size(cell_size);
        for &(cell, _) in tiles {
            layer.check_holds(cell)?;
        }
        layer.storage = Storage::Stacked(Stacks::new(tiles));
        Ok(layer)
    }

    /// The same layer on upright cells of this size, whatever the grid of its map.
    pub fn with_cell_size(mut self, cell_size: UVec2) -> Self {
        self.cell_size = Some(cell_size.max(UVec2::ONE));
        self.forget_edits();
        self
    }

    /// The same layer, of which only these pixels are drawn. It needs a
    /// [cell size](Self::with_cell_size) of its own.
    pub fn with_clip(mut self, clip: Rect) -> Self {
        self.clip = Some(clip);
        self.forget_edits();
        self
    }

    /// Where its cells lie, if that is not on the grid of its map.
    pub fn own_grid(&self) -> Option<Grid> {
        Some(Grid::orthogonal(self.extent.size(), self.cell_size?))
    }

    /// The pixels that are drawn, if not all are.
    pub fn clip(&self) -> Option<Rect> {
        self.clip
    }

    /// Whether a cell can hold several tiles.
    pub fn is_stacked(&self) -> bool {
        matches!(self.storage, Storage::Stacked(_))
    }

    /// The tiles of a cell, from the bottom up. A layer that is not stacked has no stacks.
    pub fn stack(&self, cell: IVec2) -> &[StackedTile] {
        match &self.storage {
            Storage::Stacked(stacks) => stacks.get(cell),
            _ => &[],
        }
    }

    /// Replaces the tiles of a cell. The [`Edit`](crate::Edit) has the top tiles before and after.
    ///
    /// # Errors
    /// Fails if the cell lies outside the layer, or the layer is not stacked.
    pub fn set_stack(&mut self, cell: IVec2, tiles: &[StackedTile]) -> Result<(), EditError> {
        self.check_holds(cell)?;
        let Storage::Stacked(stacks) = &mut self.storage else {
            return Err(EditError::NotStacked);
        };
        if stacks.get(cell) != tiles {
            let before = stacks.top(cell);
            stacks.set(cell, tiles);
            let after = stacks.top(cell);
            self.remember(cell, before, after);
        }
        Ok(())
    }

    /// Visits each tile of `area`, whether the layer is stacked or not.
    pub(crate) fn for_each_within(&self, area: Area, mut visit: impl FnMut(IVec2, StackedTile)) {
        if !self.is_stacked() {
            for (cell, gid) in self.within(area) {
                visit(cell, gid.into());
            }
            return;
        }
        for cell in self.stored_parts(area).flat_map(Area::cells) {
            for &tile in self.stack(cell) {
                visit(cell, tile);
            }
        }
    }

    /// No tile lies more pixels from its cell.
    pub(crate) fn farthest_offset(&self) -> Vec2 {
        match &self.storage {
            Storage::Stacked(stacks) => stacks.farthest(),
            _ => Vec2::ZERO,
        }
    }
}
