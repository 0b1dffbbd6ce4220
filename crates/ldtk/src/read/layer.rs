//! A layer of a level as it was saved, with its tiles, cells and entities.

use super::{fields, json::Json};
use crate::{Properties, Result, TileRect};
use alloc::{string::String, vec::Vec};
use kelapa_core::{IVec2, UVec2, Vec2};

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

#[derive(Clone, Copy, Debug)]
pub(crate) struct SavedTile {
    pub(crate) position: IVec2,
    /// Its top left in the picture. It is negative if the editor had no picture.
    pub(crate) source: IVec2,
    pub(crate) id: u32,
    /// For a tile from a rule: the rule's uid, and the number of the cell that matched.
    pub(crate) origin: Option<[i32; 2]>,
    pub(crate) flips: u8,
    pub(crate) alpha: u8,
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

fn values(json: &mut Json<'_>) -> Result<Vec<u32>> {
    let mut values = Vec::new();
    json.each(|json| {
        values.push(json.int()?.max(0).cast_unsigned());
        Ok(())
    })?;
    Ok(values)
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

fn tiles(json: &mut Json<'_>) -> Result<Vec<SavedTile>> {
    let mut tiles = Vec::new();
    json.each(|json| {
        tiles.push(tile(json)?);
        Ok(())
    })?;
    Ok(tiles)
}

#[inline(always)]
fn tile(json: &mut Json<'_>) -> Result<SavedTile> {
    let mut position = None;
    let mut source = None;
    let mut id = None;
    let mut origin = None;
    let mut flips = 0;
    let mut alpha = u8::MAX;
    json.each_entry(|json, key| {
        match key {
            "px" => position = Some(json.array(Json::int)?),
            "src" => source = Some(json.array(Json::int)?),
            "f" => flips = json.int()? as u8,
            "t" => id = Some(json.int()?.max(0).cast_unsigned()),
            "d" => origin = Some(json.array(Json::int)?),
            "a" => alpha = (json.float()? * 255.0 + 0.5) as u8,
            _ => json.skip()?,
        }
        Ok(())
    })?;
    if source.is_none() && id.is_none() {
        return Err(json.fault("the tile before this has neither `src` nor `t`"));
    }
    Ok(SavedTile {
        position: json.require(position, "tile before this", "px")?.into(),
        source: source.map_or(IVec2::NEG_ONE, IVec2::from),
        id: id.unwrap_or(0),
        origin,
        flips,
        alpha,
    })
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
