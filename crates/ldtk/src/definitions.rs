//! What the levels of a project share.

use crate::auto::Rule;
use crate::{Gid, Image, ImageId, TileMode, Tileset};
use alloc::{collections::BTreeMap, string::String, vec::Vec};
use core::ops::Range;
use kelapa_core::{Flip, IVec2, UVec2, Vec2, sync::Arc};

/// A map's tilesets are those of `tilesets`, then the values of each of `layers`, then one that
/// stands in for any that is not defined. They share the gids evenly.
#[derive(Clone, Debug, Default)]
pub(crate) struct Definitions {
    pub(crate) tilesets: Vec<TilesetDefinition>,
    pub(crate) layers: Vec<LayerDefinition>,
    pub(crate) entities: BTreeMap<i32, EntityDefinition>,
    /// The names of the levels' fields, by uid.
    pub(crate) level_fields: BTreeMap<i32, String>,
    pub(crate) images: Vec<Image>,
    pub(crate) default_grid: u32,
    /// Before LDtk 1.2, a rule stopped at the first way of mirroring that matched, and the way had
    /// no part in its choice of tile.
    pub(crate) has_old_rules: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct TilesetDefinition {
    pub(crate) uid: i32,
    pub(crate) tileset: Arc<Tileset>,
    /// The digit 1 for each tile that has no clear pixel, and 0 for the others.
    pub(crate) opaque: String,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct LayerDefinition {
    pub(crate) uid: i32,
    /// An IntGrid's values, as tiles with no pictures.
    pub(crate) values: Arc<Tileset>,
    /// The uid of each value's group.
    pub(crate) value_groups: BTreeMap<u32, i32>,
    pub(crate) tile_pivot: Vec2,
    pub(crate) parallax: Vec2,
    pub(crate) parallax_scales: bool,
    /// The uid of the IntGrid that its rules look at, if that is another layer.
    pub(crate) source: Option<i32>,
    /// The uid of a layer whose tiles keep its rules out of their cells.
    pub(crate) blocker: Option<i32>,
    /// The uid of the level's field that names its biomes.
    pub(crate) biome_field: Option<i32>,
    /// The first is tried first, and is drawn on top.
    pub(crate) rules: Vec<Rule>,
    /// Indexes into `rules`, by uid.
    pub(crate) rule_indexes: BTreeMap<i32, usize>,
    pub(crate) groups: Vec<RuleGroup>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct RuleGroup {
    pub(crate) uid: i32,
    pub(crate) is_active: bool,
    pub(crate) is_optional: bool,
    pub(crate) biomes: Vec<String>,
    pub(crate) needs_all_biomes: bool,
    pub(crate) rules: Range<usize>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct EntityDefinition {
    pub(crate) size: Vec2,
    pub(crate) pivot: Vec2,
    pub(crate) tile_mode: TileMode,
}

impl Definitions {
    pub(crate) fn tileset_index(&self, uid: i32) -> Option<usize> {
        self.tilesets.iter().position(|known| known.uid == uid)
    }

    pub(crate) fn layer_index(&self, uid: i32) -> Option<usize> {
        self.layers.iter().position(|known| known.uid == uid)
    }

    /// The index among a map's tilesets of the values of a layer.
    pub(crate) fn values_index(&self, layer: usize) -> usize {
        self.tilesets.len() + layer
    }

    pub(crate) fn stand_in_index(&self) -> usize {
        self.tilesets.len() + self.layers.len()
    }

    /// The gids of one of a map's tilesets.
    pub(crate) fn gids(&self, tileset: usize) -> Gids {
        let count = Gid(u32::MAX).number() / (self.stand_in_index() as u32 + 1);
        Gids {
            first: 1 + tileset as u32 * count,
            count,
        }
    }
}

impl LayerDefinition {
    /// The [order](crate::StackedTile::order) of the tiles that a rule places.
    pub(crate) fn order_of(&self, rule: usize) -> u16 {
        (self.rules.len() - rule) as u16
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Gids {
    pub(crate) first: u32,
    pub(crate) count: u32,
}

impl Gids {
    pub(crate) fn of(self, id: u32, flip: Flip) -> Option<Gid> {
        (id < self.count).then(|| Gid(self.first + id).turned(flip, false))
    }
}

/// How the editor lays the tiles of one tileset on the cells of one layer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Laying {
    pub(crate) cell_size: UVec2,
    pub(crate) tile_size: UVec2,
    pub(crate) pivot: Vec2,
}

impl Laying {
    /// What to add to the saved position of a tile, for a model that stands tiles on the bottom
    /// left corners of their cells.
    pub(crate) fn shift(self, flip: Flip, is_by_hand: bool) -> Vec2 {
        let cell = self.cell_size.as_vec2();
        let tile = self.tile_size.as_vec2();
        // A tile that is placed by hand hangs by its pivot, and one from a rule by its top left.
        let hook = if is_by_hand {
            self.pivot * tile
        } else {
            Vec2::ZERO
        };
        // A mirrored tile runs backwards from the far side of its cell.
        let corner = Vec2::select([flip.x, flip.y].into(), cell + hook - tile, -hook);
        self.pivot * cell + corner + Vec2::new(0.0, tile.y - cell.y)
    }
}

/// LDtk's bits: 1 mirrors x, and 2 mirrors y.
pub(crate) fn flip_of(bits: u8) -> Flip {
    Flip {
        x: bits & 1 != 0,
        y: bits & 2 != 0,
        diagonal: false,
    }
}

/// The id of an image, which is added unless one from the same file is there.
pub(crate) fn add_image(images: &mut Vec<Image>, image: Image) -> ImageId {
    let known = images.iter().position(|known| known.source == image.source);
    ImageId(known.unwrap_or_else(|| {
        images.push(image);
        images.len() - 1
    }))
}

/// An offset as a stack holds it. No tile that can be seen is further from its cell.
pub(crate) fn short(offset: IVec2) -> [i16; 2] {
    let held = offset.clamp(IVec2::splat(i16::MIN.into()), IVec2::splat(i16::MAX.into()));
    [held.x as i16, held.y as i16]
}
