//! A tileset's definition.

use super::{fields, json::Json};
use crate::definitions::{TilesetDefinition, add_image};
use crate::{Image, Result, TileData, Tileset, Value};
use alloc::{collections::BTreeMap, string::String, vec::Vec};
use kelapa_core::{UVec2, sync::Arc};
use kelapa_source::path;

/// Reads a tileset, and adds its picture to `images` unless it is there.
pub(super) fn read(json: &mut Json<'_>, images: &mut Vec<Image>) -> Result<TilesetDefinition> {
    let start = *json;
    let mut uid = 0;
    let mut tileset = Tileset::default();
    let mut picture = None;
    let mut size = UVec2::ZERO;
    let mut opaque = String::new();
    let mut tags = Vec::new();
    let mut texts = Vec::new();
    json.object(|json, key| {
        match key {
            "uid" => uid = json.int()?,
            "identifier" => tileset.name = json.string()?,
            "relPath" => picture = Some(json.text()?),
            "pxWid" => size.x = json.count()?,
            "pxHei" => size.y = json.count()?,
            "tileGridSize" => tileset.tile_size = UVec2::splat(json.count()?),
            "spacing" => tileset.spacing = json.count()?,
            "padding" => tileset.margin = json.count()?,
            "enumTags" => tags = json.list(tag)?,
            "customData" => texts = json.list(custom_data)?,
            "cachedPixelData" => opaque = opaque_tiles(json)?,
            _ => json.pass_over()?,
        }
        Ok(())
    })?;

    // The editor counts a column or a row that the picture cuts short.
    let pitch = (tileset.tile_size + tileset.spacing).max(UVec2::ONE);
    let room = size.saturating_sub(UVec2::splat(2 * tileset.margin));
    let layout = UVec2::new(room.x.div_ceil(pitch.x), room.y.div_ceil(pitch.y));
    tileset.fixed_layout = Some(layout).filter(|layout| layout.min_element() > 0);
    if let Some(relative) = picture.filter(|relative| !relative.is_empty()) {
        let image = Image {
            size: Some(size).filter(|size| size.min_element() > 0),
            ..Image::file(path::resolve(json.project, &relative))
        };
        tileset.image = Some(add_image(images, image));
    }

    let mut tag_counts = BTreeMap::<u32, usize>::new();
    for (name, ids) in tags {
        let tag = fields::one(name, Value::Bool(true));
        for id in ids {
            let count = tag_counts.entry(id).or_default();
            *count += 1;
            if *count > json.limits.tags {
                return Err(start.past_limit("tileset", json.limits.tags, "tags on a tile"));
            }
            tileset
                .tiles
                .entry(id)
                .or_default()
                .properties
                .inherit(&tag);
        }
    }
    let texts: BTreeMap<u32, String> = texts.into_iter().collect();
    for (id, text) in texts {
        let data: &mut TileData = tileset.tiles.entry(id).or_default();
        data.properties
            .inherit(&fields::one("data", Value::String(text)));
    }
    Ok(TilesetDefinition {
        uid,
        tileset: Arc::new(tileset),
        opaque,
    })
}

/// The name of an enum's value, and the tiles that have it.
fn tag(json: &mut Json<'_>) -> Result<(String, Vec<u32>)> {
    let mut name = String::new();
    let mut ids = Vec::new();
    json.object(|json, key| {
        match key {
            "enumValueId" => name = json.string()?,
            "tileIds" => ids = tile_ids(json)?,
            _ => json.pass_over()?,
        }
        Ok(())
    })?;
    Ok((name, ids))
}

/// The editor leaves a null or a negative id where a tile was lost with a part of its picture.
pub(super) fn tile_ids(json: &mut Json<'_>) -> Result<Vec<u32>> {
    if json.null() {
        return Ok(Vec::new());
    }
    let ids = json.list(|json| if json.null() { Ok(-1) } else { json.int() })?;
    Ok(ids
        .into_iter()
        .filter_map(|id| id.try_into().ok())
        .collect())
}

fn custom_data(json: &mut Json<'_>) -> Result<(u32, String)> {
    let mut id = 0;
    let mut text = String::new();
    json.object(|json, key| {
        match key {
            "tileId" => id = json.int()?.cast_unsigned(),
            "data" => text = json.string()?,
            _ => json.pass_over()?,
        }
        Ok(())
    })?;
    Ok((id, text))
}

fn opaque_tiles(json: &mut Json<'_>) -> Result<String> {
    let mut digits = String::new();
    json.object(|json, key| {
        match key {
            "opaqueTiles" if json.peek() == b'"' => digits = json.string()?,
            _ => json.pass_over()?,
        }
        Ok(())
    })?;
    Ok(digits)
}
