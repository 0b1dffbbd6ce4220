//! What an entity has that other objects lack, and the fields that point at things.

use crate::{LayerId, Value};
use alloc::{string::String, vec::Vec};
use kelapa_core::{Insets, Rect, Vec2};

/// What LDtk says of an entity, besides its [`Object`](crate::Object).
#[derive(Clone, Debug, PartialEq)]
pub struct Entity {
    /// Its unique id, or nothing before LDtk 1.0.
    pub iid: String,
    /// The [id](crate::Object::id) of its object.
    pub object: u32,
    /// The layer of its object.
    pub layer: LayerId,
    /// The point of its box that it was placed by, from (0, 0) at the top left to (1, 1).
    pub pivot: Vec2,
    /// The tags of its definition.
    pub tags: Vec<String>,
    /// The picture that the editor shows for it.
    pub tile: Option<TileRect>,
    /// How that picture fills its box.
    pub tile_mode: TileMode,
}

/// How an entity's picture fills its box. The pivot aligns whatever does not fill it exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum TileMode {
    /// It keeps its shape, and is as large as fits.
    #[default]
    FitInside,
    /// It keeps its shape, covers the box, and is cropped to it.
    Cover,
    /// It repeats at its own size.
    Repeat,
    /// It is stretched over the box.
    Stretch,
    /// It has its own size, and is cropped to the box.
    FullSizeCropped,
    /// It has its own size.
    FullSizeUncropped,
    /// Borders of these widths keep their size, and the rest repeats.
    NineSlice(Insets),
}

/// A rectangle of a tileset's picture, as in a `Tile` field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Deserialize),
    serde(rename_all = "camelCase")
)]
pub struct TileRect {
    /// Names the tileset to [`Project::image_of`](crate::Project::image_of).
    pub tileset_uid: i32,
    /// The left edge, in pixels.
    pub x: i32,
    /// The top edge.
    pub y: i32,
    /// The width.
    pub w: i32,
    /// The height.
    pub h: i32,
}

impl TileRect {
    /// The value of a `Tile` field.
    pub fn from_value(value: &Value) -> Option<Self> {
        let number = |name: &str| i32::try_from(member(value, name)?.as_int()?).ok();
        Some(Self {
            tileset_uid: number("tilesetUid")?,
            x: number("x")?,
            y: number("y")?,
            w: number("w")?,
            h: number("h")?,
        })
    }

    /// The rectangle.
    pub fn region(self) -> Rect {
        Rect::new(self.x as f32, self.y as f32, self.w as f32, self.h as f32)
    }
}

/// Points at an entity, which may be in another level.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Deserialize),
    serde(rename_all = "camelCase")
)]
pub struct EntityRef {
    /// Names the entity to [`Level::object`](crate::Level::object).
    pub entity_iid: String,
    /// Names its level to [`Project::find`](crate::Project::find).
    pub level_iid: String,
}

impl EntityRef {
    /// The value of an `EntityRef` field.
    pub fn from_value(value: &Value) -> Option<Self> {
        Some(Self {
            entity_iid: member(value, "entityIid")?.as_str()?.into(),
            level_iid: member(value, "levelIid")?.as_str()?.into(),
        })
    }
}

fn member<'a>(value: &'a Value, name: &str) -> Option<&'a Value> {
    match value {
        Value::Class { members, .. } => members.get(name),
        _ => None,
    }
}
