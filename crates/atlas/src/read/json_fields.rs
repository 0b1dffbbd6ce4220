//! The fields of a JSON sheet, as its exporters write them.

use super::outline;
use crate::{Direction, Frame};
use alloc::{string::String, vec::Vec};
use kelapa_core::{Insets, Rect, Rotation, Vec2};
use kelapa_source::json::{Part, Parts};
use serde::Deserialize;
use serde::de::{Deserializer, Error};

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct File<'a> {
    #[serde(borrow)]
    pub(super) frames: Option<Parts<'a>>,
    /// The pages of a multipack in one file, as Phaser reads it.
    pub(super) textures: Vec<Texture<'a>>,
    pub(super) meta: Meta<'a>,
    pub(super) animations: Option<Part<'a>>,
}

#[derive(Deserialize)]
pub(super) struct Texture<'a> {
    pub(super) image: Option<String>,
    pub(super) size: Option<Size>,
    pub(super) scale: Option<Loose>,
    #[serde(borrow)]
    pub(super) frames: Parts<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Meta<'a> {
    pub(super) image: Option<String>,
    pub(super) size: Option<Size>,
    pub(super) scale: Option<Loose>,
    #[serde(borrow, rename = "frameTags")]
    pub(super) frame_tags: Parts<'a>,
    pub(super) slices: Vec<NamedKeys>,
    pub(super) related_multi_packs: Vec<String>,
    pub(super) version: Option<Part<'a>>,
}

#[derive(Deserialize)]
#[serde(
    rename_all = "camelCase",
    expecting = "a frame, which is an object with `frame` in it"
)]
pub(super) struct Entry {
    #[serde(default)]
    filename: String,
    frame: Bounds,
    #[serde(default)]
    rotated: Loose,
    trimmed: Option<Loose>,
    sprite_source_size: Option<Trimmed>,
    source_size: Option<Size>,
    pivot: Option<Point>,
    anchor: Option<Point>,
    scale9_borders: Option<Bounds>,
    borders: Option<Borders>,
    duration: Option<Loose>,
    #[serde(default)]
    vertices: Vec<[f32; 2]>,
    #[serde(default, rename = "verticesUV")]
    vertices_uv: Vec<[f32; 2]>,
    #[serde(default)]
    triangles: Vec<[f32; 3]>,
}

/// The part of the original that a frame holds.
#[derive(Clone, Copy, Deserialize)]
#[serde(expecting = "an object with `x` and `y`")]
pub(super) struct Trimmed {
    x: Loose,
    y: Loose,
    w: Option<Loose>,
    h: Option<Loose>,
}

impl Entry {
    /// Aseprite, whose frames have a duration, counts its inner padding in `frame` but not in
    /// `spriteSourceSize`.
    fn inner_padding(&self) -> f32 {
        let Some(Trimmed {
            w: Some(Loose(w)),
            h: Some(Loose(h)),
            ..
        }) = self.sprite_source_size
        else {
            return 0.0;
        };
        let extra = self.frame.w - w;
        let is_padded =
            self.duration.is_some() && w > 0.0 && extra > 0.0 && extra == self.frame.h - h;
        if is_padded { extra / 2.0 } else { 0.0 }
    }

    /// The frame, unless its triangles are wrong. It is named by its `key`, if it has one.
    pub(super) fn into_frame(self, key: Option<String>) -> Option<Frame> {
        let padding = self.inner_padding();
        let Bounds { x, y, w, h } = self.frame;
        let min = Vec2::new(x, y) + padding;
        let size = Vec2::new(w, h) - 2.0 * padding;
        let rotation = if self.rotated.is_true() {
            Rotation::Clockwise
        } else {
            Rotation::None
        };
        let mut frame = Frame::new(key.unwrap_or(self.filename), min, size, rotation);
        // Where a frame says that it is not trimmed, some tools fill these with its place in the
        // sheet.
        if self.trimmed.is_none_or(Loose::is_true)
            && let Some(Size { w, h }) = self
                .source_size
                .filter(|size| (size.w, size.h) != (0.0, 0.0))
        {
            frame.size = Vec2::new(w, h);
            frame.trim = self
                .sprite_source_size
                .map_or(Vec2::ZERO, |kept| Vec2::new(kept.x.0, kept.y.0));
        }
        frame.pivot = self
            .pivot
            .or(self.anchor)
            .map(|pivot| Vec2::from(pivot) * frame.size);
        let inset = |borders: Borders| Rect::from_size(frame.size).inset(borders.into());
        frame.center = self
            .scale9_borders
            .map(Rect::from)
            .or(self.borders.map(inset));
        frame.seconds = self
            .duration
            .map(|Loose(milliseconds)| milliseconds / 1000.0);
        if !self.triangles.is_empty() {
            frame.outline = Some(outline(&self.vertices, &self.vertices_uv, &self.triangles)?);
        }
        Some(frame)
    }
}

#[derive(Deserialize)]
pub(super) struct FrameTag {
    pub(super) name: String,
    #[serde(deserialize_with = "index")]
    pub(super) from: usize,
    #[serde(deserialize_with = "index")]
    pub(super) to: usize,
    #[serde(default, with = "DirectionName")]
    pub(super) direction: Direction,
    pub(super) repeat: Option<Loose>,
}

#[derive(Deserialize)]
#[serde(remote = "Direction", rename_all = "lowercase")]
enum DirectionName {
    Forward,
    Reverse,
    PingPong,
    #[serde(rename = "pingpong_reverse")]
    PingPongReverse,
}

#[derive(Deserialize)]
pub(super) struct NamedKeys {
    pub(super) name: String,
    #[serde(default)]
    pub(super) keys: Vec<Key>,
}

#[derive(Deserialize)]
pub(super) struct Key {
    #[serde(deserialize_with = "index")]
    pub(super) frame: usize,
    pub(super) bounds: Bounds,
    pub(super) center: Option<Bounds>,
    pub(super) pivot: Option<Point>,
}

/// A number or a flag, which some exporters write as a string, or as each other. Any other text is
/// NaN.
#[derive(Clone, Copy, Default)]
pub(super) struct Loose(f32);

impl Loose {
    pub(super) fn number(self) -> Option<f32> {
        self.0.is_finite().then_some(self.0)
    }

    fn is_true(self) -> bool {
        self.0 > 0.0
    }
}

impl<'de> Deserialize<'de> for Loose {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Part(written) = Part::deserialize(deserializer)?;
        let number = match written.trim_matches('"').trim() {
            text if let Ok(number) = text.parse() => number,
            text if text.eq_ignore_ascii_case("true") => 1.0,
            text if text.starts_with(['[', '{']) => {
                return Err(D::Error::custom("expected a number, true or false"));
            }
            "false" => 0.0,
            _ => f32::NAN,
        };
        Ok(Self(number))
    }
}

fn index<'de, D: Deserializer<'de>>(deserializer: D) -> Result<usize, D::Error> {
    let number = loose(deserializer)?;
    let index = number as usize;
    if index as f32 != number {
        return Err(D::Error::custom("expected a frame's index, from 0"));
    }
    Ok(index)
}

fn loose<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f32, D::Error> {
    Loose::deserialize(deserializer).map(|loose| loose.0)
}

#[derive(Deserialize)]
#[serde(expecting = "an object with `x`, `y`, `w` and `h`")]
pub(super) struct Bounds {
    #[serde(deserialize_with = "loose")]
    x: f32,
    #[serde(deserialize_with = "loose")]
    y: f32,
    #[serde(deserialize_with = "loose", alias = "width")]
    w: f32,
    #[serde(deserialize_with = "loose", alias = "height")]
    h: f32,
}

impl From<Bounds> for Rect {
    fn from(Bounds { x, y, w, h }: Bounds) -> Self {
        Self::new(x, y, w, h)
    }
}

#[derive(Deserialize)]
#[serde(expecting = "an object with `x` and `y`")]
pub(super) struct Point {
    #[serde(deserialize_with = "loose")]
    x: f32,
    #[serde(deserialize_with = "loose")]
    y: f32,
}

impl From<Point> for Vec2 {
    fn from(Point { x, y }: Point) -> Self {
        Self::new(x, y)
    }
}

#[derive(Deserialize)]
#[serde(expecting = "an object with `w` and `h`")]
pub(super) struct Size {
    #[serde(deserialize_with = "loose", alias = "width")]
    pub(super) w: f32,
    #[serde(deserialize_with = "loose", alias = "height")]
    pub(super) h: f32,
}

#[derive(Deserialize)]
pub(super) struct Borders {
    left: f32,
    top: f32,
    right: f32,
    bottom: f32,
}

impl From<Borders> for Insets {
    fn from(
        Borders {
            left,
            top,
            right,
            bottom,
        }: Borders,
    ) -> Self {
        Self {
            left,
            top,
            right,
            bottom,
        }
    }
}
