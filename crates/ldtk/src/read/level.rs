//! A level as it was saved.

use super::{SavedLayer, fields, json::Json, layer};
use crate::{Direction, Properties, Result};
use alloc::{string::String, vec::Vec};
use kelapa_core::{Color, Rect, UVec2, Vec2};
use kelapa_source::path;

#[derive(Clone, Debug, Default)]
pub(crate) struct SavedLevel {
    pub(crate) name: String,
    pub(crate) iid: String,
    pub(crate) uid: i32,
    pub(crate) position: Vec2,
    pub(crate) size: UVec2,
    pub(crate) depth: i32,
    pub(crate) neighbours: Vec<Link>,
    pub(crate) fields: Properties,
    pub(crate) background: Background,
    /// Its own file, as the project writes it.
    pub(crate) path: Option<String>,
    /// The top one comes first.
    pub(crate) layers: Vec<SavedLayer>,
}

/// A neighbour, by whichever id the version has.
#[derive(Clone, Debug, Default)]
pub(crate) struct Link {
    pub(crate) iid: String,
    pub(crate) uid: Option<i32>,
    pub(crate) direction: Option<Direction>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Background {
    pub(crate) color: Option<Color>,
    pub(crate) picture: Option<String>,
    pub(crate) repeats: bool,
    pub(crate) pivot: Vec2,
    pub(crate) corner: Vec2,
    pub(crate) scale: Option<Vec2>,
    pub(crate) region: Option<Rect>,
}

pub(super) fn read(json: &mut Json<'_>) -> Result<SavedLevel> {
    let start = *json;
    let mut level = SavedLevel::default();
    let mut name = None;
    let mut width = None;
    let mut height = None;
    let background = &mut level.background;
    json.object(|json, key| {
        match key {
            "identifier" => name = Some(json.string()?),
            "iid" => level.iid = json.string()?,
            "uid" => level.uid = json.int()?,
            "worldX" => level.position.x = json.float()?,
            "worldY" => level.position.y = json.float()?,
            "worldDepth" => level.depth = json.int()?,
            "pxWid" => width = Some(json.count()?),
            "pxHei" => height = Some(json.count()?),
            "__neighbours" => level.neighbours = json.list(link)?,
            "fieldInstances" => level.fields = fields::read(json)?,
            "externalRelPath" => level.path = Some(json.string()?),
            "layerInstances" => {
                level.layers = json.short_list(json.limits.layers, "layers", layer::read)?;
            }
            "__bgColor" => background.color = fields::color(json)?,
            "bgRelPath" => background.picture = Some(path::resolve(json.project, &json.text()?)),
            "bgPos" => background.repeats = json.text()? == "Repeat",
            "bgPivotX" => background.pivot.x = json.float()?,
            "bgPivotY" => background.pivot.y = json.float()?,
            "__bgPos" => background_place(json, background)?,
            _ => json.pass_over()?,
        }
        Ok(())
    })?;
    level.name = start.require(name, "level", "identifier")?;
    level.size.x = start.require(width, "level", "pxWid")?;
    level.size.y = start.require(height, "level", "pxHei")?;
    level.fields = level.fields.in_file(json.file);
    Ok(level)
}

fn background_place(json: &mut Json<'_>, background: &mut Background) -> Result<()> {
    json.object(|json, key| {
        match key {
            "topLeftPx" => background.corner = json.array(Json::float)?.into(),
            "scale" => background.scale = Some(json.array(Json::float)?.into()),
            "cropRect" => {
                let [left, top, width, height] = json.array(Json::float)?;
                background.region = Some(Rect::new(left, top, width, height));
            }
            _ => json.pass_over()?,
        }
        Ok(())
    })
}

fn link(json: &mut Json<'_>) -> Result<Link> {
    let mut link = Link::default();
    json.object(|json, key| {
        match key {
            "levelIid" => link.iid = json.string()?,
            "levelUid" => link.uid = Some(json.int()?),
            "dir" => link.direction = direction(&json.text()?),
            _ => json.pass_over()?,
        }
        Ok(())
    })?;
    Ok(link)
}

fn direction(code: &str) -> Option<Direction> {
    Some(match code {
        "n" => Direction::North,
        "ne" => Direction::NorthEast,
        "e" => Direction::East,
        "se" => Direction::SouthEast,
        "s" => Direction::South,
        "sw" => Direction::SouthWest,
        "w" => Direction::West,
        "nw" => Direction::NorthWest,
        "<" => Direction::Below,
        ">" => Direction::Above,
        "o" => Direction::Overlap,
        _ => return None,
    })
}
