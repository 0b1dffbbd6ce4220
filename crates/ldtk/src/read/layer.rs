//! A layer of a level as it was saved, with its entities.

use super::tiles::{SavedTile, tiles, values};
use super::{fields, json::Json};
use crate::{Properties, Result, TileRect};
use alloc::{string::String, vec::Vec};
use kelapa_core::{UVec2, Vec2};

#[derive(Clone, Debug, Default)]
pub(crate) struct SavedLayer {
    pub(crate) name: String,
    pub(crate) kind: SavedKind,
    /// The uid of its definition.
    pub(crate) definition: i32,
    pub(crate) size: UVec2,
    pub(crate) grid: u32,
    pub(crate) offset: Vec2,
    pub(crate) opacity: f32,
    pub(crate) is_visible: bool,
    /// The uid of its tileset.
    pub(crate) tileset: Option<i32>,
    pub(crate) seed: i32,
    /// The uids of the optional groups of rules that are switched on, sorted.
    pub(crate) optional_rules: Vec<i32>,
    pub(crate) values: Vec<u32>,
    /// Before LDtk 0.8: each cell's number, and its value.
    pub(crate) loose_values: Vec<(u32, u32)>,
    pub(crate) tiles_by_hand: Vec<SavedTile>,
    pub(crate) tiles_by_rule: Vec<SavedTile>,
    pub(crate) entities: Vec<SavedEntity>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum SavedKind {
    IntGrid,
    Entities,
    #[default]
    Tiles,
    AutoLayer,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct SavedEntity {
    pub(crate) name: String,
    pub(crate) iid: String,
    /// The uid of its definition.
    pub(crate) definition: i32,
    /// Where its pivot lies.
    pub(crate) position: Vec2,
    pub(crate) pivot: Option<Vec2>,
    pub(crate) width: Option<f32>,
    pub(crate) height: Option<f32>,
    pub(crate) tags: Vec<String>,
    pub(crate) tile: Option<TileRect>,
    pub(crate) fields: Properties,
}

impl SavedKind {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::IntGrid => "IntGrid",
            Self::Entities => "Entities",
            Self::Tiles => "Tiles",
            Self::AutoLayer => "AutoLayer",
        }
    }
}

pub(super) fn read(json: &mut Json<'_>) -> Result<SavedLayer> {
    let start = *json;
    let mut layer = SavedLayer {
        opacity: 1.0,
        is_visible: true,
        ..SavedLayer::default()
    };
    let mut name = None;
    let mut kind = None;
    let mut columns = None;
    let mut rows = None;
    let mut grid = None;
    json.object(|json, key| {
        match key {
            "__identifier" => name = Some(json.string()?),
            "__type" => kind = Some(layer_kind(json)?),
            "layerDefUid" => layer.definition = json.int()?,
            "__cWid" => columns = Some(json.count()?),
            "__cHei" => rows = Some(json.count()?),
            "__gridSize" => grid = Some(json.count()?),
            "__pxTotalOffsetX" => layer.offset.x = json.float()?,
            "__pxTotalOffsetY" => layer.offset.y = json.float()?,
            "__opacity" => layer.opacity = json.float()?,
            "visible" => layer.is_visible = json.flag()?,
            "__tilesetDefUid" => layer.tileset = Some(json.int()?),
            "seed" => layer.seed = json.int()?,
            "optionalRules" => layer.optional_rules = json.list(Json::int)?,
            "intGridCsv" => layer.values = values(json)?,
            "intGrid" => layer.loose_values = json.list(loose_value)?,
            "gridTiles" => layer.tiles_by_hand = tiles(json)?,
            "autoLayerTiles" => layer.tiles_by_rule = tiles(json)?,
            "entityInstances" => layer.entities = json.list(entity)?,
            _ => json.pass_over()?,
        }
        Ok(())
    })?;
    layer.name = start.require(name, "layer", "__identifier")?;
    layer.kind = start.require(kind, "layer", "__type")?;
    layer.size.x = start.require(columns, "layer", "__cWid")?;
    layer.size.y = start.require(rows, "layer", "__cHei")?;
    layer.grid = start.require(grid, "layer", "__gridSize")?;
    if layer.grid == 0 {
        return Err(start.fault("the layer's `__gridSize` is 0; expected 1 or more"));
    }
    layer.optional_rules.sort_unstable();
    Ok(layer)
}

fn layer_kind(json: &mut Json<'_>) -> Result<SavedKind> {
    use SavedKind::{AutoLayer, Entities, IntGrid, Tiles};
    let start = *json;
    let name = json.text()?;
    let mut kinds = [IntGrid, Entities, Tiles, AutoLayer].into_iter();
    let kind = kinds.find(|kind| kind.name() == name);
    kind.ok_or_else(|| start.expected("IntGrid, Entities, Tiles or AutoLayer"))
}

fn loose_value(json: &mut Json<'_>) -> Result<(u32, u32)> {
    let mut number = 0;
    let mut value = 0;
    json.each_entry(|json, key| {
        match key {
            "coordId" => number = json.count()?,
            // Values counted from 0 then.
            "v" => value = json.int()?.saturating_add(1).max(0).cast_unsigned(),
            _ => json.skip()?,
        }
        Ok(())
    })?;
    Ok((number, value))
}

fn entity(json: &mut Json<'_>) -> Result<SavedEntity> {
    let start = *json;
    let mut entity = SavedEntity::default();
    let mut name = None;
    let mut position = None;
    json.object(|json, key| {
        match key {
            "__identifier" => name = Some(json.string()?),
            "iid" => entity.iid = json.string()?,
            "defUid" => entity.definition = json.int()?,
            "px" => position = Some(json.array(Json::float)?),
            "__pivot" => entity.pivot = Some(json.array(Json::float)?.into()),
            "width" => entity.width = Some(json.float()?),
            "height" => entity.height = Some(json.float()?),
            "__tags" => entity.tags = json.list(Json::string)?,
            "__tile" => entity.tile = Some(tile_rect(json)?),
            "fieldInstances" => entity.fields = fields::read(json)?,
            _ => json.pass_over()?,
        }
        Ok(())
    })?;
    entity.name = start.require(name, "entity", "__identifier")?;
    entity.position = start.require(position, "entity", "px")?.into();
    Ok(entity)
}

fn tile_rect(json: &mut Json<'_>) -> Result<TileRect> {
    let mut rect = TileRect::default();
    json.each_entry(|json, key| {
        match key {
            "tilesetUid" => rect.tileset_uid = json.int()?,
            "x" => rect.x = json.int()?,
            "y" => rect.y = json.int()?,
            "w" => rect.w = json.int()?,
            "h" => rect.h = json.int()?,
            "srcRect" => [rect.x, rect.y, rect.w, rect.h] = json.array(Json::int)?,
            _ => json.skip()?,
        }
        Ok(())
    })?;
    Ok(rect)
}
