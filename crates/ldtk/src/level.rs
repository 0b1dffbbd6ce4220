//! A level that has been loaded.

use crate::auto::AutoLayer;
use crate::definitions::Definitions;
use crate::{Area, EditError, Entity, Gid, Layer, LayerId, Map, Object, Tile, TileLayer};
use alloc::vec::Vec;
use kelapa_core::{IVec2, sync::Arc};

/// A level's map, its entities, and the rules that keep its auto-layers in step with its IntGrids.
///
/// ```
/// # use kelapa_ldtk::{Level, kelapa_core::Vec2};
/// # fn dig(level: &mut Level, point: Vec2) -> Result<(), Box<dyn std::error::Error>> {
/// let walls = level.map.layer_id("Walls")?;
/// let cell = level.map.layer_grid(walls).cell_at(point);
/// level.erase(walls, cell)?;
/// # Ok(())
/// # }
/// ```
#[derive(Clone, Debug)]
pub struct Level {
    /// Its layers, in pixels from the level's top left. Its properties are the level's fields.
    pub map: Map,
    pub(crate) entities: Vec<Entity>,
    /// Indexes into `entities`, sorted by iid.
    pub(crate) by_iid: Vec<usize>,
    /// Each IntGrid, with the index of the tileset that stands for its values.
    pub(crate) int_grids: Vec<(LayerId, usize)>,
    pub(crate) auto_layers: Vec<AutoLayer>,
    pub(crate) definitions: Arc<Definitions>,
}

/// How much a level holds, hidden layers included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LevelCounts {
    /// Tiles, whether placed by hand or by a rule.
    pub tiles: usize,
    /// IntGrid cells that have a value.
    pub int_cells: usize,
    /// Entities.
    pub entities: usize,
}

impl Level {
    /// The entities as they were saved, in the order of [`Map::objects`].
    pub fn entities(&self) -> &[Entity] {
        &self.entities
    }

    /// The entity that an object of the map was made from.
    pub fn entity_of(&self, object: &Object) -> Option<&Entity> {
        self.entities.get((object.id as usize).checked_sub(1)?)
    }

    /// The object of the entity with this unique id.
    pub fn object(&self, iid: &str) -> Option<&Object> {
        let order = |&index: &usize| self.entities[index].iid.as_str().cmp(iid);
        let entity = &self.entities[self.by_iid[self.by_iid.binary_search_by(order).ok()?]];
        let objects = self.map.layer(entity.layer).map(Layer::objects);
        let objects = objects.unwrap_or_default();
        // The objects are in the order of their ids, unless the game has moved them.
        match objects.binary_search_by_key(&entity.object, |object| object.id) {
            Ok(index) => Some(&objects[index]),
            Err(_) => self.map.object_by_id(entity.object),
        }
    }

    /// The layers that are IntGrids.
    pub fn int_grids(&self) -> impl Iterator<Item = LayerId> {
        self.int_grids.iter().map(|&(layer, _)| layer)
    }

    /// The value in a cell of an IntGrid. 0 is none.
    pub fn value_at(&self, layer: LayerId, cell: IVec2) -> u32 {
        let tile = self.map.tile_at(layer, cell);
        let value = tile.filter(|tile| Some(tile.tileset) == self.values_of(layer));
        value.map_or(0, |tile| tile.id)
    }

    /// The value of an IntGrid that has this name.
    pub fn value_named(&self, layer: LayerId, name: &str) -> Option<u32> {
        let values = &self.map.tilesets.get(self.values_of(layer)?)?.tiles;
        let (&value, _) = values.iter().find(|(_, data)| data.class == name)?;
        Some(value)
    }

    /// Gives a cell of an IntGrid this value, and runs the rules round it in every auto-layer that
    /// depends on it. A cell whose rules give the same as before keeps the tiles that it has.
    ///
    /// # Errors
    /// Fails, and changes nothing, if the layer is not an IntGrid, the cell lies outside it, or the
    /// value is past those that a gid can stand for.
    pub fn paint(&mut self, layer: LayerId, cell: IVec2, value: u32) -> Result<(), EditError> {
        let tile = Tile {
            tileset: self.values_of(layer).ok_or(EditError::NotValues)?,
            id: value,
            ..Tile::default()
        };
        let gid = match value {
            0 => Gid::EMPTY,
            _ => self.map.gid(tile).ok_or(EditError::NoSuchValue(value))?,
        };
        let before = self.map.set_cell(layer, cell, gid)?;
        if before == gid {
            return Ok(());
        }
        for auto in self.auto_layers.iter().filter(|auto| auto.source == layer) {
            auto.follow(&self.definitions, &mut self.map, cell, before);
        }
        Ok(())
    }

    /// Empties a cell of an IntGrid, as [`paint`](Self::paint) does with 0.
    ///
    /// # Errors
    /// Fails if the layer is not an IntGrid, or the cell lies outside it.
    pub fn erase(&mut self, layer: LayerId, cell: IVec2) -> Result<(), EditError> {
        self.paint(layer, cell, 0)
    }

    /// Replaces the tiles of every auto-layer in these cells by what its rules give. Use it after
    /// changing an IntGrid through the map, with [`Area::ALL`] for a level that is generated.
    pub fn apply_rules(&mut self, area: Area) {
        for auto in &self.auto_layers {
            auto.apply(&self.definitions, &mut self.map, area);
        }
    }

    /// Gives every auto-layer this seed in place of the one that was saved. It decides what later
    /// runs of the rules leave to chance.
    pub fn set_seed(&mut self, seed: i32) {
        for auto in &mut self.auto_layers {
            auto.seed = seed;
        }
    }

    /// How much the level holds.
    pub fn counts(&self) -> LevelCounts {
        let int_grids = self
            .int_grids()
            .filter_map(|id| self.map.layer(id)?.tiles());
        let int_cells = int_grids.map(TileLayer::count).sum();
        let all = self.map.counts();
        LevelCounts {
            tiles: all.nonempty_cells - int_cells,
            int_cells,
            entities: all.objects,
        }
    }

    fn values_of(&self, layer: LayerId) -> Option<usize> {
        let &(_, tileset) = self.int_grids.iter().find(|&&(id, _)| id == layer)?;
        Some(tileset)
    }
}
