//! The JSON of TexturePacker and of the tools that copy it, Aseprite among them.

use super::{Reader, Result, outline};
use crate::{Direction, Frame, Slice, SliceKey, Tag};
use alloc::{collections::BTreeMap, string::String, vec::Vec};
use core::{fmt, num::NonZeroU32};
use kelapa_core::{Insets, Rect, Rotation, Vec2};
use kelapa_source::{Diagnostic, json, path};
use serde::Deserialize;
use serde::de::{Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

pub(super) fn is_sheet(text: &str) -> bool {
    #[derive(Deserialize)]
    struct Keys {
        frames: Option<IgnoredAny>,
        meta: Option<IgnoredAny>,
        textures: Option<Vec<Self>>,
    }
    if !text.trim_start().starts_with('{') || !text.contains("\"frames\"") {
        return false;
    }
    let has_boxes = text.contains("\"frame\"") && text.contains("\"w\"");
    let has_frames = |keys: &Keys| keys.frames.is_some() && (has_boxes || keys.meta.is_some());
    let parsed = serde_json::from_str::<Keys>(text);
    parsed.map_or(has_boxes, |keys| has_frames(&keys) || keys.textures.iter().flatten().any(has_frames))
}

pub(super) fn read(reader: &mut Reader, file: &str, text: &str) -> Result<()> {
    let File { frames, textures, meta, animations } = json::parse(file, text)?;
    let first = reader.sheet.frames.len();
    let Meta { image, size, scale, frame_tags, slices, related_multi_packs } = meta;
    for Texture { image, size, scale, frames } in
        frames.map(|frames| Texture { image, size, scale, frames }).into_iter().chain(textures)
    {
        let page = reader.add_page(file, image.as_deref(), size.map(|size| Vec2::new(size.w, size.h)));
        page.scale = scale.and_then(Loose::number).unwrap_or(1.0);
        frames.0.into_iter().try_for_each(|entry| reader.add_frame(file, entry.into_frame(file)?))?;
    }

    let count = reader.sheet.frames.len() - first;
    let mut tagged: usize = reader.sheet.tags.iter().map(|tag| tag.frames.len()).sum();
    for FrameTag { name, from, to, direction, repeat } in frame_tags {
        if from > to || to >= count {
            let message = format_args!("the tag `{name}` covers frames {from} to {to}, but there are {count}");
            reader.sheet.warnings.add(|| Diagnostic::new(file, message));
        }
        let frames = first + from.min(count)..first + to.saturating_add(1).min(count);
        tagged += frames.len();
        if tagged > reader.limits.tag_frames {
            return Err(Diagnostic::limit(
                file,
                format_args!("the tags are past the limit of {} frames", reader.limits.tag_frames),
            ));
        }
        let passes = repeat.and_then(Loose::number).and_then(|passes| NonZeroU32::new(passes as u32));
        reader.sheet.tags.push(Tag { name, frames: frames.collect(), direction, passes });
    }
    reader.sheet.slices.extend(slices.into_iter().map(|slice| {
        let key = |key: Key| SliceKey {
            frame: first.saturating_add(key.frame),
            bounds: key.bounds.into(),
            center: key.center.map(Rect::from),
            pivot: key.pivot.map(Vec2::from),
        };
        Slice { name: slice.name, keys: slice.keys.into_iter().map(key).collect() }
    }));
    if let Animations::Named(animations) = animations {
        reader.named_tags.extend(animations);
    } else {
        reader.sheet.warnings.add(|| Diagnostic::new(file, "skipped `animations`; expected lists of frame names"));
    }
    reader.sheet.related.extend(related_multi_packs.iter().map(|related| path::resolve(file, related)));
    Ok(())
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct File {
    frames: Option<Entries>,
    /// The pages of a multipack in one file, as Phaser reads it.
    textures: Vec<Texture>,
    meta: Meta,
    animations: Animations,
}

#[derive(Deserialize)]
struct Texture {
    image: Option<String>,
    size: Option<Size>,
    scale: Option<Loose>,
    frames: Entries,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Meta {
    image: Option<String>,
    size: Option<Size>,
    scale: Option<Loose>,
    #[serde(rename = "frameTags")]
    frame_tags: Vec<FrameTag>,
    slices: Vec<NamedKeys>,
    related_multi_packs: Vec<String>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Animations {
    Named(BTreeMap<String, Vec<String>>),
    Other(IgnoredAny),
}

impl Default for Animations {
    fn default() -> Self {
        Self::Named(BTreeMap::new())
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a frame, which is an object with `frame` in it")]
struct Entry {
    #[serde(default)]
    filename: String,
    frame: Bounds,
    #[serde(default)]
    rotated: Loose,
    trimmed: Option<Loose>,
    sprite_source_size: Option<Point>,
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

impl Entry {
    fn into_frame(self, file: &str) -> Result<Frame> {
        let Bounds { x, y, w, h } = self.frame;
        let rotation = if self.rotated.is_true() { Rotation::Clockwise } else { Rotation::None };
        let mut frame = Frame::new(self.filename, Vec2::new(x, y), Vec2::new(w, h), rotation);
        // Where a frame says that it is not trimmed, some tools fill these with its place in the sheet.
        if self.trimmed.is_none_or(Loose::is_true)
            && let Some(Size { w, h }) = self.source_size
        {
            frame.size = Vec2::new(w, h);
            frame.trim = self.sprite_source_size.map(Vec2::from).unwrap_or_default();
        }
        frame.pivot = self.pivot.or(self.anchor).map(|pivot| Vec2::from(pivot) * frame.size);
        let inset = |Borders { left, top, right, bottom }| {
            Rect::from_size(frame.size).inset(Insets { left, top, right, bottom })
        };
        frame.center = self.scale9_borders.map(Rect::from).or(self.borders.map(inset));
        frame.seconds = self.duration.map(|Loose(milliseconds)| milliseconds / 1000.0);
        if !self.triangles.is_empty() {
            let wrong = || {
                Diagnostic::new(file, "expected `triangles` to index `vertices` and `verticesUV`").at_node(&frame.name)
            };
            frame.outline = Some(outline(&self.vertices, &self.vertices_uv, &self.triangles).ok_or_else(wrong)?);
        }
        Ok(frame)
    }
}

/// Frames in file order, from an array or from an object by name.
struct Entries(Vec<Entry>);

impl<'de> Deserialize<'de> for Entries {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> core::result::Result<Self, D::Error> {
        deserializer.deserialize_any(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Entries {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array of frames, or an object of frames by name")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut access: A) -> core::result::Result<Self, A::Error> {
        while let Some(entry) = access.next_element()? {
            self.0.push(entry);
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut access: A) -> core::result::Result<Self, A::Error> {
        while let Some((filename, entry)) = access.next_entry()? {
            self.0.push(Entry { filename, ..entry });
        }
        Ok(self)
    }
}

#[derive(Deserialize)]
struct FrameTag {
    name: String,
    #[serde(deserialize_with = "index")]
    from: usize,
    #[serde(deserialize_with = "index")]
    to: usize,
    #[serde(default, with = "DirectionName")]
    direction: Direction,
    repeat: Option<Loose>,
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
struct NamedKeys {
    name: String,
    keys: Vec<Key>,
}

#[derive(Deserialize)]
struct Key {
    #[serde(deserialize_with = "index")]
    frame: usize,
    bounds: Bounds,
    center: Option<Bounds>,
    pivot: Option<Point>,
}

/// A number or a flag, which some exporters write as a string, or as each other. Any other text is NaN.
#[derive(Clone, Copy, Default)]
struct Loose(f32);

impl Loose {
    fn number(self) -> Option<f32> {
        self.0.is_finite().then_some(self.0)
    }

    fn is_true(self) -> bool {
        self.0 > 0.0
    }
}

impl<'de> Deserialize<'de> for Loose {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> core::result::Result<Self, D::Error> {
        Ok(Self(match Value::deserialize(deserializer)? {
            Value::Number(number) => number.as_f64().unwrap_or(f64::NAN) as f32,
            Value::Bool(flag) => flag.into(),
            Value::Null => f32::NAN,
            Value::String(text) if text.eq_ignore_ascii_case("true") => 1.0,
            Value::String(text) => text.trim().parse().unwrap_or(f32::NAN),
            _ => return Err(D::Error::custom("expected a number, true or false")),
        }))
    }
}

fn index<'de, D: Deserializer<'de>>(deserializer: D) -> core::result::Result<usize, D::Error> {
    let number = loose(deserializer)?;
    Some(number as usize)
        .filter(|&index| index as f32 == number)
        .ok_or_else(|| D::Error::custom("expected a frame's index, from 0"))
}

fn loose<'de, D: Deserializer<'de>>(deserializer: D) -> core::result::Result<f32, D::Error> {
    Loose::deserialize(deserializer).map(|loose| loose.0)
}

#[derive(Deserialize)]
#[serde(expecting = "an object with `x`, `y`, `w` and `h`")]
struct Bounds {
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
struct Point {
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
struct Size {
    #[serde(deserialize_with = "loose", alias = "width")]
    w: f32,
    #[serde(deserialize_with = "loose", alias = "height")]
    h: f32,
}

#[derive(Deserialize)]
struct Borders {
    left: f32,
    top: f32,
    right: f32,
    bottom: f32,
}
