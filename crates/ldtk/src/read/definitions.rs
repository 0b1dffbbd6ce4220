//! The `defs` of a project.

use super::{fields, json::Json, rules, tileset};
use crate::definitions::{Definitions, EntityDefinition, LayerDefinition};
use crate::{Result, TileData, TileMode, Tileset, Value};
use alloc::{collections::BTreeMap, string::String, vec::Vec};
use kelapa_core::{Color, Insets, sync::Arc};
use kelapa_source::Warnings;

pub(super) fn read(json: &mut Json<'_>, warnings: &mut Warnings) -> Result<Definitions> {
    let limits = json.limits;
    let mut all = Definitions::default();
    json.object(|json, key| {
        match key {
            "layers" => {
                all.layers =
                    json.short_list(limits.layers, "layers", |json| layer(json, warnings))?;
            }
            "tilesets" => {
                let read = |json: &mut Json<'_>| tileset::read(json, &mut all.images);
                all.tilesets = json.short_list(limits.tilesets, "tilesets", read)?;
            }
            "entities" => all.entities = json.list(entity)?.into_iter().collect(),
            "levelFields" => all.level_fields = json.list(uid_and_name)?.into_iter().collect(),
            _ => json.pass_over()?,
        }
        Ok(())
    })?;
    Ok(all)
}

fn layer(json: &mut Json<'_>, warnings: &mut Warnings) -> Result<LayerDefinition> {
    let mut layer = LayerDefinition {
        parallax_scales: true,
        ..LayerDefinition::default()
    };
    let mut name = String::new();
    let mut values = Vec::new();
    let mut group_names = BTreeMap::new();
    json.object(|json, key| {
        match key {
            "uid" => layer.uid = json.int()?,
            "identifier" => name = json.string()?,
            "intGridValues" => values = json.list(int_grid_value)?,
            "intGridValuesGroups" => group_names.extend(json.list(uid_and_name)?),
            "tilePivotX" => layer.tile_pivot.x = json.float()?,
            "tilePivotY" => layer.tile_pivot.y = json.float()?,
            "parallaxFactorX" => layer.parallax.x = json.float()?,
            "parallaxFactorY" => layer.parallax.y = json.float()?,
            "parallaxScaling" => layer.parallax_scales = json.flag()?,
            "autoSourceLayerDefUid" => layer.source = Some(json.int()?),
            "autoTilesKilledByOtherLayerUid" => layer.blocker = Some(json.int()?),
            "biomeFieldUid" => layer.biome_field = Some(json.int()?),
            "autoRuleGroups" => {
                layer.groups = json.list(|json| rules::group(json, &mut layer.rules, warnings))?;
            }
            _ => json.pass_over()?,
        }
        Ok(())
    })?;
    let uids = layer.rules.iter().map(|rule| rule.uid);
    layer.rule_indexes = uids.zip(0..).collect();

    // The values of a group share one table, so its name is not copied for each.
    let groups = group_names.into_iter().filter(|(_, name)| !name.is_empty());
    let groups = groups.map(|(uid, name)| (uid, fields::one("group", Value::String(name))));
    let groups: BTreeMap<_, _> = groups.collect();
    let mut tiles = BTreeMap::new();
    for (place, saved) in (1..).zip(values) {
        // Before LDtk 0.8, values were numbered by their places.
        let value = saved.value.unwrap_or(place);
        let own = [
            ("value".into(), Value::Int(value.into())),
            ("color".into(), Value::Color(saved.color)),
        ];
        let mut data = TileData {
            class: saved.name,
            properties: own.into_iter().collect(),
            ..TileData::default()
        };
        if let Some(group) = groups.get(&saved.group) {
            data.properties.inherit(group);
        }
        tiles.insert(value, data);
        layer.value_groups.insert(value, saved.group);
    }
    layer.values = Arc::new(Tileset {
        name,
        is_abstract: true,
        tiles,
        ..Tileset::default()
    });
    Ok(layer)
}

#[derive(Default)]
struct IntGridValue {
    value: Option<u32>,
    name: String,
    color: Option<Color>,
    group: i32,
}

fn int_grid_value(json: &mut Json<'_>) -> Result<IntGridValue> {
    let start = *json;
    let mut saved = IntGridValue::default();
    json.object(|json, key| {
        match key {
            "value" => saved.value = Some(json.count()?),
            "identifier" => saved.name = json.string()?,
            "color" => saved.color = fields::color(json)?,
            "groupUid" => saved.group = json.int()?,
            _ => json.pass_over()?,
        }
        Ok(())
    })?;
    if saved.value.is_none() && saved.color.is_none() {
        return Err(start.fault("the IntGrid value has no `value`"));
    }
    Ok(saved)
}

fn entity(json: &mut Json<'_>) -> Result<(i32, EntityDefinition)> {
    let mut uid = 0;
    let mut entity = EntityDefinition::default();
    let mut mode = "".into();
    let mut borders = [0.0; 4];
    json.object(|json, key| {
        match key {
            "uid" => uid = json.int()?,
            "width" => entity.size.x = json.float()?,
            "height" => entity.size.y = json.float()?,
            "pivotX" => entity.pivot.x = json.float()?,
            "pivotY" => entity.pivot.y = json.float()?,
            "tileRenderMode" => mode = json.text()?,
            "nineSliceBorders" => borders = json.array(Json::float)?,
            _ => json.pass_over()?,
        }
        Ok(())
    })?;
    let [top, right, bottom, left] = borders;
    entity.tile_mode = match &*mode {
        "Cover" => TileMode::Cover,
        "Repeat" => TileMode::Repeat,
        "Stretch" => TileMode::Stretch,
        "FullSizeCropped" | "Crop" => TileMode::FullSizeCropped,
        "FullSizeUncropped" => TileMode::FullSizeUncropped,
        "NineSlice" => TileMode::NineSlice(Insets {
            left,
            top,
            right,
            bottom,
        }),
        _ => TileMode::FitInside,
    };
    Ok((uid, entity))
}

fn uid_and_name(json: &mut Json<'_>) -> Result<(i32, String)> {
    let mut uid = 0;
    let mut name = String::new();
    json.object(|json, key| {
        match key {
            "uid" => uid = json.int()?,
            "identifier" => name = json.string()?,
            _ => json.pass_over()?,
        }
        Ok(())
    })?;
    Ok((uid, name))
}
