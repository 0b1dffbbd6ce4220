//! The JSON of TexturePacker and of the tools that copy it, Aseprite among them.

use super::aseprite::{Export, Found, Span};
use super::json_fields::{Entry, File, FrameTag, Loose, Meta, NamedKeys, Texture};
use super::{Reader, Result};
use crate::{Slice, SliceKey, Tag};
use alloc::{collections::BTreeMap, format, string::String, vec::Vec};
use core::num::NonZeroU32;
use kelapa_core::{Rect, Vec2};
use kelapa_source::json::{self, Part};
use kelapa_source::{Cause, Diagnostic, path};
use serde::{Deserialize, de::IgnoredAny};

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
    let after_brace = text.trim_start()[1..].trim_start();
    if has_boxes && after_brace.starts_with("\"frames\"") {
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
    let parsed: File<'_> = json::parse_with(file, text, reader.limits.files)?;
    let mut meta = parsed.meta;
    let first = reader.sheet.frames.len();
    if let Some(frames) = parsed.frames {
        let texture = Texture {
            image: meta.image.take(),
            size: meta.size.take(),
            scale: meta.scale,
            frames,
        };
        read_page(reader, file, text, texture)?;
    }
    for texture in parsed.textures {
        read_page(reader, file, text, texture)?;
    }
    for related in &meta.related_multi_packs {
        reader.sheet.related.push(path::resolve(file, related));
    }
    if !meta.frame_tags.0.is_empty() || !meta.slices.is_empty() {
        read_tags_and_slices(reader, file, text, first, meta)?;
    }
    if let Some(animations) = parsed.animations {
        read_animations(reader, file, text, animations);
    }
    Ok(())
}

fn read_page(reader: &mut Reader, file: &str, text: &str, texture: Texture<'_>) -> Result<()> {
    let size = texture.size.map(|size| Vec2::new(size.w, size.h));
    let page = reader.add_page(file, texture.image.as_deref(), size);
    page.scale = texture.scale.and_then(Loose::number).unwrap_or(1.0);
    for (key, part) in texture.frames.0 {
        let entry: Entry = part.parse(file, text)?;
        let Some(frame) = entry.into_frame(key) else {
            let message = "expected `triangles` to index `vertices` and `verticesUV`";
            return Err(Diagnostic::new(file, message).at_part(text, part.0));
        };
        reader.add_frame(file, text, part.0, frame)?;
    }
    Ok(())
}

/// Other tools use the key for other things, so another shape is only a warning.
fn read_animations(reader: &mut Reader, file: &str, text: &str, animations: Part<'_>) {
    if let Ok(named) = animations.parse::<BTreeMap<_, _>>(file, text) {
        reader.named_tags.extend(named);
        return;
    }
    let message = "skipped `animations`; expected lists of frame names";
    let skipped = || Diagnostic::new(file, message).at_part(text, animations.0);
    reader.sheet.warnings.add(skipped);
}

/// Reads what Aseprite adds. The frames of this file start at `first`.
fn read_tags_and_slices(
    reader: &mut Reader,
    file: &str,
    text: &str,
    first: usize,
    meta: Meta<'_>,
) -> Result<()> {
    let sheet = &mut reader.sheet;
    let parts = meta.frame_tags.0;
    let tags = parts.iter().map(|(_, part)| part.parse(file, text));
    let tags: Vec<FrameTag> = tags.collect::<Result<_>>()?;
    let spans: Vec<_> = tags.iter().map(span).collect();
    // Aseprite 1.2 moves its tags up over the empty frames that it leaves out, and later versions
    // do not.
    let closes_gaps = meta
        .version
        .is_some_and(|version| version.0.starts_with("\"1.2"));
    let export = Export::of(&sheet.frames[first..], &spans, closes_gaps);
    let places = export.find(&spans);

    let limit = reader.limits.tag_frames;
    let mut tagged: usize = sheet.tags.iter().map(|tag| tag.frames.len()).sum();
    for ((tag, place), (_, part)) in tags.into_iter().zip(places).zip(&parts) {
        let at_tag = |message: &str| Diagnostic::new(file, message).at_part(text, part.0);
        if let Some(doubt) = doubt_about(&tag, &place) {
            sheet.warnings.add(|| at_tag(&doubt));
        }
        tagged += place.frames.len();
        if tagged > limit {
            let message = format!("the tags are past the limit of {limit} frames");
            return Err(at_tag(&message).because(Cause::Limit));
        }
        let repeat = tag.repeat.and_then(Loose::number).unwrap_or(0.0);
        sheet.tags.push(Tag {
            name: tag.name,
            sprite: place.sprite,
            frames: place.frames.map(|index| first + index).collect(),
            direction: tag.direction,
            passes: NonZeroU32::new(repeat as u32),
        });
    }

    for written in meta.slices {
        if export.has_several_sprites() && !written.keys.is_empty() {
            let name = &written.name;
            let message = format_args!(
                "the slice `{name}` is taken to be of the first sprite; the file does not say"
            );
            sheet.warnings.add(|| Diagnostic::new(file, message));
        }
        sheet.slices.push(slice(written, &export, first));
    }
    Ok(())
}

fn span(tag: &FrameTag) -> Span<'_> {
    Span {
        name: &tag.name,
        from: tag.from,
        to: tag.to,
    }
}

/// What to warn of, if the sheet lacks some of a tag's frames or its sprite is a guess.
fn doubt_about(tag: &FrameTag, place: &Found) -> Option<String> {
    let FrameTag { name, from, to, .. } = tag;
    let count = place.frames.len();
    if from > to || count <= to - from {
        return Some(format!(
            "the tag `{name}` covers frames {from} to {to}, and the sheet has {count} of them"
        ));
    }
    if !place.is_unsure {
        return None;
    }
    let sprite = &place.sprite;
    Some(format!(
        "the tag `{name}` is taken to be of `{sprite}`, but may be another sprite's; \
         export with --tagname-format \"{{title}}-{{tag}}\""
    ))
}

fn slice(written: NamedKeys, export: &Export<'_>, first: usize) -> Slice {
    let mut keys = Vec::<SliceKey>::new();
    for key in written.keys {
        let frame = first + export.key_frame(key.frame);
        // Of the keys on frames that were not exported, the last one holds.
        keys.pop_if(|earlier| earlier.frame == frame);
        keys.push(SliceKey {
            frame,
            bounds: key.bounds.into(),
            center: key.center.map(Rect::from),
            pivot: key.pivot.map(Vec2::from),
        });
    }
    Slice {
        name: written.name,
        keys,
    }
}
