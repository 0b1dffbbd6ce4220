//! The values and the tiles of a saved layer, as tile layers.

use super::Builder;
use crate::definitions::{LayerDefinition, flip_of, short};
use crate::read::{SavedLayer, SavedTile};
use crate::{Area, Gid, Result, StackedTile, TileLayer, Tileset};
use alloc::vec::Vec;
use kelapa_core::{IVec2, UVec2};
use kelapa_source::{Cause, Diagnostic};

/// A tile that lies more cells than this from the one whose rule placed it is moved to the stack of
/// the cell under it. The drawing of every cell has to look as far as any tile strays.
const FARTHEST: u32 = 32;

impl Builder<'_> {
    /// The cells of an IntGrid. The id of each tile, in `tileset`, is its value.
    pub(super) fn values(&mut self, saved: &SavedLayer, tileset: usize) -> Result<TileLayer> {
        let extent = extent(saved);
        let gids = self.definitions.gids(tileset);
        let loose = saved.loose_values.iter().copied();
        let loose = loose.filter(|_| saved.values.is_empty());
        let all = saved
            .values
            .iter()
            .copied()
            .chain(loose.clone().map(|(_, value)| value));
        if let Some(highest) = all.max().filter(|&highest| highest >= gids.count) {
            return Err(self.too_high(saved, "value", highest, gids.count));
        }
        let gid = |value: u32| Gid(if value == 0 { 0 } else { gids.first + value });

        let mut layer = TileLayer::new(extent).with_cell_size(UVec2::splat(saved.grid));
        if saved.values.len() as u64 == extent.count() {
            let words = saved.values.iter().map(|&value| gid(value).0.to_le_bytes());
            let bytes = words.collect::<Vec<_>>().into_flattened();
            let filled = layer.fill_from_bytes(extent, bytes);
            filled.map_err(|error| self.fault(saved, error))?;
            return Ok(layer);
        }
        if !saved.values.is_empty() {
            let found = saved.values.len();
            let message = format_args!(
                "the IntGrid has {} cells, but {found} values",
                extent.count()
            );
            let warning = self.fault(saved, message);
            self.level.map.warnings.add(|| warning);
        }
        for (number, value) in (0..).zip(saved.values.iter().copied()).chain(loose) {
            // As in the editor, a value beyond the last cell is left out.
            _ = layer.set(numbered_cell(number, extent), gid(value));
        }
        Ok(layer)
    }

    pub(super) fn tiles(
        &self,
        saved: &SavedLayer,
        definition: &LayerDefinition,
    ) -> Result<TileLayer> {
        let extent = extent(saved);
        let index = self.tileset_of(saved);
        let tileset = &self.level.map.tilesets[index];
        let gids = self.definitions.gids(index);
        let laying = self.laying(saved, definition);
        // Tiles may lie outside the level, as they do after it has been made smaller.
        let mut reached = extent;

        let mut tiles = Vec::with_capacity(saved.tiles_by_hand.len() + saved.tiles_by_rule.len());
        // Tiles come rule by rule, so the last rule's order is kept. An unknown rule goes with it.
        let mut last_rule = None;
        let mut order = 0;
        for (list, is_by_hand) in [(&saved.tiles_by_hand, true), (&saved.tiles_by_rule, false)] {
            let shift = |bits: u8| laying.shift(flip_of(bits), is_by_hand).round().as_ivec2();
            let shifts = [0, 1, 2, 3].map(shift);
            for tile in list {
                let origin = tile.origin.filter(|_| !is_by_hand);
                if let Some([rule, _]) = origin
                    && last_rule.replace(rule) != Some(rule)
                    && let Some(&index) = definition.rule_indexes.get(&rule)
                {
                    order = definition.order_of(index);
                }
                let matched =
                    origin.map(|[_, number]| numbered_cell(number.cast_unsigned(), extent));
                let matched = matched.filter(|&cell| extent.contains(cell));
                let (cell, offset) = home(tile.position, matched, saved.grid.cast_signed());
                if !reached.contains(cell) {
                    reached = reached.union(Area::around([cell]));
                }
                let id = id_of(tile, tileset);

                let gid = gids.of(id, flip_of(tile.flips));
                let offset = offset.saturating_add(shifts[usize::from(tile.flips & 3)]);
                let stacked = StackedTile {
                    gid: gid.ok_or_else(|| self.too_high(saved, "tile id", id, gids.count))?,
                    offset: short(offset),
                    order,
                    alpha: tile.alpha,
                };
                tiles.push((cell, stacked));
            }
        }
        let layer = TileLayer::stacked(reached, laying.cell_size, &tiles);
        let layer = layer.map_err(|error| self.fault(saved, error))?;
        Ok(layer.with_clip(self.level.map.bounds().translated(-saved.offset)))
    }

    fn too_high(&self, layer: &SavedLayer, what: &str, found: u32, count: u32) -> Diagnostic {
        let message = format_args!("the {what} {found} is past the limit of {}", count - 1);
        self.fault(layer, message).because(Cause::Limit)
    }
}

pub(super) fn extent(layer: &SavedLayer) -> Area {
    Area::at(IVec2::ZERO, layer.size.max(UVec2::ONE))
}

/// Cells are numbered row by row.
fn numbered_cell(number: u32, extent: Area) -> IVec2 {
    let columns = extent.max.x.cast_unsigned();
    UVec2::new(number % columns, number / columns).as_ivec2()
}

/// The cell whose stack holds a tile, and the tile's offset from it. A rule's tiles belong to the
/// cell that `matched`, so that running the rules there again replaces them.
#[inline]
fn home(position: IVec2, matched: Option<IVec2>, side: i32) -> (IVec2, IVec2) {
    let offset_from =
        |cell: IVec2| position.saturating_sub(cell.saturating_mul(IVec2::splat(side)));
    if let Some(cell) = matched {
        let offset = offset_from(cell);
        let distance = offset.x.unsigned_abs().max(offset.y.unsigned_abs());
        if distance / FARTHEST < side.cast_unsigned() {
            return (cell, offset);
        }
    }
    let cell = position.div_euclid(IVec2::splat(side));
    let cell = cell.clamp(Area::ALL.min, Area::ALL.max - 1);
    (cell, offset_from(cell))
}

/// The editor draws what `src` points at, so that decides wherever it is a tile's corner.
fn id_of(tile: &SavedTile, tileset: &Tileset) -> u32 {
    let Some(layout) = tileset.fixed_layout else {
        return tile.id;
    };
    let Ok(source) = UVec2::try_from(tile.source) else {
        return tile.id;
    };
    let pitch = (tileset.tile_size.x + tileset.spacing).max(1);
    let place = source.saturating_sub(UVec2::splat(tileset.margin)) / pitch;
    let is_corner = place * pitch + tileset.margin == source;
    if is_corner && place.x < layout.x {
        place.y.saturating_mul(layout.x).saturating_add(place.x)
    } else {
        tile.id
    }
}
