//! The JSON of TexturePacker and of the tools that copy it, Aseprite among them.

use super::aseprite::{Export, Found, Span};
use super::{Reader, Result, outline};
use crate::{Direction, Frame, Slice, SliceKey, Tag};
use alloc::{collections::BTreeMap, string::String, vec::Vec};
use core::num::NonZeroU32;
use kelapa_core::{Insets, Rect, Rotation, Vec2};
use kelapa_source::json::{self, Part, Parts};
use kelapa_source::{Cause, Diagnostic, path};
use serde::Deserialize;
use serde::de::{Deserializer, Error, IgnoredAny};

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
    // Most sheets start with their frames, and need not be parsed to tell.
    if has_boxes
        && text.trim_start()[1..]
            .trim_start()
            .starts_with("\"frames\"")
    {
        return true;
    }
    let has_frames = |keys: &Keys| keys.frames.is_some() && (has_boxes || keys.meta.is_some());
    let parsed = json::parse::<Keys>("", text);
    parsed.map_or(has_boxes, |keys| {
        has_frames(&keys) || keys.textures.iter().flatten().any(has_frames)
    })
}

pub(super) fn read(reader: &mut Reader, file: &str, text: &str) -> Result<()> {
    // Frames stay as they are written until each is read, which takes much less memory than a tree.
    let File {
        frames,
        textures,
        meta,
        animations,
    } = json::parse_with(file, text, reader.limits.files)?;
    let first = reader.sheet.frames.len();
    let Meta {
        image,
        size,
        scale,
        frame_tags,
        slices,
        related_multi_packs,
        version,
    } = meta;
    for Texture {
        image,
        size,
        scale,
        frames,
    } in frames
        .map(|frames| Texture {
            image,
            size,
            scale,
            frames,
        })
        .into_iter()
        .chain(textures)
    {
        let page = reader.add_page(
            file,
            image.as_deref(),
            size.map(|size| Vec2::new(size.w, size.h)),
        );
        page.scale = scale.and_then(Loose::number).unwrap_or(1.0);
        for (key, part) in frames.0 {
            let entry: Entry = part.parse(file, text)?;
            let wrong = || {
                Diagnostic::new(
                    file,
                    "expected `triangles` to index `vertices` and `verticesUV`",
                )
            };
            let frame = entry
                .into_frame(key)
                .ok_or_else(|| wrong().at_part(text, part.0))?;
            reader.add_frame(file, text, part.0, frame)?;
        }
    }

    if !frame_tags.0.is_empty() || !slices.is_empty() {
        let closes_gaps = version.is_some_and(|version| version.0.starts_with("\"1.2"));
        read_tags_and_slices(reader, file, text, first, &frame_tags, slices, closes_gaps)?;
    }
    if let Some(animations) = animations {
        let skipped =
            || Diagnostic::new(file, "skipped `animations`; expected lists of frame names");
        match animations.parse::<BTreeMap<_, _>>(file, text) {
            Ok(named) => reader.named_tags.extend(named),
            Err(_) => reader
                .sheet
                .warnings
                .add(|| skipped().at_part(text, animations.0)),
        }
    }
    reader.sheet.related.extend(
        related_multi_packs
            .iter()
            .map(|related| path::resolve(file, related)),
    );
    Ok(())
}

/// Reads what Aseprite adds. The frames of this file start at `first`.
fn read_tags_and_slices(
    reader: &mut Reader,
    file: &str,
    text: &str,
    first: usize,
    parts: &Parts<'_>,
    slices: Vec<NamedKeys>,
    closes_gaps: bool,
) -> Result<()> {
    let sheet = &mut reader.sheet;
    let tags: Vec<FrameTag> = parts
        .0
        .iter()
        .map(|(_, part)| part.parse(file, text))
        .collect::<Result<_>>()?;
    let spans: Vec<_> = tags
        .iter()
        .map(|tag| Span {
            name: &tag.name,
            from: tag.from,
            to: tag.to,
        })
        .collect();
    let export = Export::of(&sheet.frames[first..], &spans, closes_gaps);
    let places = export.find(&spans);

    let mut tagged: usize = sheet.tags.iter().map(|tag| tag.frames.len()).sum();
    for ((tag, place), (_, part)) in tags.into_iter().zip(places).zip(&parts.0) {
        let FrameTag {
            name,
            from,
            to,
            direction,
            repeat,
        } = tag;
        let Found {
            frames,
            sprite,
            is_unsure,
        } = place;
        let at_tag = |message: core::fmt::Arguments<'_>| {
            Diagnostic::new(file, message).at_part(text, part.0)
        };
        if from > to || frames.len() <= to - from {
            let count = frames.len();
            let message = format_args!(
                "the tag `{name}` covers frames {from} to {to}, and the sheet has {count} of them"
            );
            sheet.warnings.add(|| at_tag(message));
        } else if is_unsure {
            let message = format_args!(
                "the tag `{name}` is taken to be of `{sprite}`, but may be another sprite's; \
                 export with --tagname-format \"{{title}}-{{tag}}\""
            );
            sheet.warnings.add(|| at_tag(message));
        }
        tagged += frames.len();
        if tagged > reader.limits.tag_frames {
            let message = format_args!(
                "the tags are past the limit of {} frames",
                reader.limits.tag_frames
            );
            return Err(at_tag(message).because(Cause::Limit));
        }
        let passes = repeat
            .and_then(Loose::number)
            .and_then(|passes| NonZeroU32::new(passes as u32));
        sheet.tags.push(Tag {
            name,
            sprite,
            frames: frames.map(|index| first + index).collect(),
            direction,
            passes,
        });
    }

    for NamedKeys { name, keys } in slices {
        if export.has_several_sprites() && !keys.is_empty() {
            let message = format_args!(
                "the slice `{name}` is taken to be of the first sprite; the file does not say"
            );
            sheet.warnings.add(|| Diagnostic::new(file, message));
        }
        let mut slice = Slice {
            name,
            keys: Vec::new(),
        };
        for key in keys {
            let frame = first + export.key_frame(key.frame);
            // Of the keys on frames that were not exported, the last one holds.
            slice.keys.pop_if(|earlier| earlier.frame == frame);
            let (center, pivot) = (key.center.map(Rect::from), key.pivot.map(Vec2::from));
            slice.keys.push(SliceKey {
                frame,
                bounds: key.bounds.into(),
                center,
                pivot,
            });
        }
        sheet.slices.push(slice);
    }
    Ok(())
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct File<'a> {
    #[serde(borrow)]
    frames: Option<Parts<'a>>,
    /// The pages of a multipack in one file, as Phaser reads it.
    textures: Vec<Texture<'a>>,
    meta: Meta<'a>,
    animations: Option<Part<'a>>,
}

#[derive(Deserialize)]
struct Texture<'a> {
    image: Option<String>,
    size: Option<Size>,
    scale: Option<Loose>,
    #[serde(borrow)]
    frames: Parts<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Meta<'a> {
    image: Option<String>,
    size: Option<Size>,
    scale: Option<Loose>,
    #[serde(borrow, rename = "frameTags")]
    frame_tags: Parts<'a>,
    slices: Vec<NamedKeys>,
    related_multi_packs: Vec<String>,
    version: Option<Part<'a>>,
}

#[derive(Deserialize)]
#[serde(
    rename_all = "camelCase",
    expecting = "a frame, which is an object with `frame` in it"
)]
struct Entry {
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
struct Trimmed {
    x: Loose,
    y: Loose,
    w: Option<Loose>,
    h: Option<Loose>,
}

impl Entry {
    /// Aseprite, whose frames have a duration, counts its inner padding in `frame` but not in `spriteSourceSize`.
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

    /// There is none if the triangles are wrong.
    fn into_frame(self, key: Option<String>) -> Option<Frame> {
        let padding = self.inner_padding();
        let Bounds { x, y, w, h } = self.frame;
        let (min, size) = (Vec2::new(x, y) + padding, Vec2::new(w, h) - 2.0 * padding);
        let rotation = if self.rotated.is_true() {
            Rotation::Clockwise
        } else {
            Rotation::None
        };
        let mut frame = Frame::new(key.unwrap_or(self.filename), min, size, rotation);
        // Where a frame says that it is not trimmed, some tools fill these with its place in the sheet.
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
        let inset = |Borders {
                         left,
                         top,
                         right,
                         bottom,
                     }| {
            Rect::from_size(frame.size).inset(Insets {
                left,
                top,
                right,
                bottom,
            })
        };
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
    #[serde(default)]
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
        Ok(Self(
            match Part::deserialize(deserializer)?.0.trim_matches('"').trim() {
                text if let Ok(number) = text.parse() => number,
                text if text.eq_ignore_ascii_case("true") => 1.0,
                text if text.starts_with(['[', '{']) => {
                    return Err(D::Error::custom("expected a number, true or false"));
                }
                "false" => 0.0,
                _ => f32::NAN,
            },
        ))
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
