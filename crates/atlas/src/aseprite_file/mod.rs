//! Aseprite's own files, `.aseprite` and `.ase`, as a sheet and as its picture.
//!
//! The picture has all the frames in rows, with the first at the top left. Each is what Aseprite
//! exports: its visible layers, blended.
//!
//! ```no_run
//! use kelapa_atlas::{Limits, aseprite_file};
//!
//! let bytes = std::fs::read("hero.aseprite")?;
//! let sheet = aseprite_file::sheet("hero.aseprite", &bytes, Limits::default())?;
//! let page = aseprite_file::picture("hero.aseprite", &bytes, Limits::default())?;
//! assert_eq!(sheet.pages[0].size, Some(page.size()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod blend;
mod paint;
mod sprite;

use crate::{Direction, Frame, Limits, Page, Sheet, Slice, SliceKey, Tag};
use alloc::{format, vec::Vec};
use aseprite_loader::binary::chunks::{slice::SliceChunk, tags::AnimationDirection};
use core::num::NonZeroU32;
use kelapa_core::{Bitmap, Color, Rect, Rotation, UVec2, Vec2};
use kelapa_source::{Diagnostic, path};
use sprite::Sprite;

/// Whether these bytes start as an Aseprite file does.
pub fn recognises(bytes: &[u8]) -> bool {
    matches!(
        bytes,
        [_, _, _, _, 0xe0, 0xa5, _, _, _, _, _, _, 8 | 16 | 32, 0, ..]
    )
}

/// The frames, tags and slices of the `bytes` of `file`. The image of its one page is that same
/// file, which [`picture`] decodes.
///
/// Frames have the names that Aseprite's export gives them, such as `hero 0.aseprite`.
///
/// # Errors
/// Fails if the bytes are not an Aseprite file, are damaged, or are past a limit.
pub fn sheet(file: &str, bytes: &[u8], limits: Limits) -> Result<Sheet, Diagnostic> {
    let sprite = Sprite::read(file, bytes, limits)?;
    let rows = Rows::of(file, &sprite, limits)?;
    let mut sheet = Sheet {
        path: file.into(),
        slices: sprite.slices.iter().map(slice).collect(),
        ..Sheet::default()
    };
    sheet.pages.push(Page {
        size: Some(rows.page_size),
        ..Page::new(path::fold(file))
    });

    let name = path::file_name(file);
    let (title, extension) = name.split_at(path::without_extension(name).len());
    for (index, frame) in sprite.frames.iter().enumerate() {
        let name = match sprite.frames.len() {
            1 => name.into(),
            _ => format!("{title} {index}{extension}"),
        };
        let corner = rows.corner(index).as_vec2();
        sheet.frames.push(Frame {
            seconds: Some(f32::from(frame.milliseconds) / 1000.0),
            ..Frame::new(name, corner, sprite.size.as_vec2(), Rotation::None)
        });
    }

    let mut tagged = 0;
    for tag in &sprite.tags {
        let numbers = tag.frames.clone().map(usize::from);
        let frames: Vec<_> = numbers
            .take_while(|&index| index < sheet.frames.len())
            .collect();
        if frames.len() < tag.frames.len() {
            let message = format_args!("the tag `{:.60}` runs past the last frame", tag.name);
            sheet.warnings.add(|| Diagnostic::new(file, message));
        }
        tagged += frames.len();
        if tagged > limits.tag_frames {
            let message = format_args!(
                "the tags are past the limit of {} frames",
                limits.tag_frames
            );
            return Err(Diagnostic::limit(file, message));
        }
        sheet.tags.push(Tag {
            name: tag.name.into(),
            frames,
            direction: direction(tag.animation_direction),
            passes: NonZeroU32::new(tag.animation_repeat.into()),
            ..Tag::default()
        });
    }
    Ok(sheet)
}

/// The picture that the frames of [`sheet`] lie on.
///
/// # Errors
/// Fails as [`sheet`] does, or if pixels are damaged or missing.
pub fn picture(file: &str, bytes: &[u8], limits: Limits) -> Result<Bitmap, Diagnostic> {
    let sprite = Sprite::read(file, bytes, limits)?;
    let rows = Rows::of(file, &sprite, limits)?;
    let blank = |size: UVec2| {
        Bitmap::filled(size, Color::TRANSPARENT).map_err(|error| Diagnostic::limit(file, error))
    };
    let mut page = blank(rows.page_size)?;
    let mut painter = paint::Painter::new(file, &sprite, limits);
    for index in 0..sprite.frames.len() {
        let mut canvas = blank(sprite.size)?;
        painter.paint(index, &mut canvas)?;
        page.paste(rows.corner(index), &canvas);
    }
    Ok(page)
}

/// How the frames lie on the page.
struct Rows {
    frame_size: UVec2,
    columns: u32,
    page_size: UVec2,
}

impl Rows {
    fn of(file: &str, sprite: &Sprite<'_>, limits: Limits) -> Result<Self, Diagnostic> {
        let size = sprite.size;
        let count = sprite.frames.len() as u32;
        // So many columns make the page about square.
        let square = (count * size.y).div_ceil(size.x).isqrt() + 1;
        let columns = square.min(count).min(limits.side / size.x).max(1);
        let page_size = size * UVec2::new(columns, count.div_ceil(columns));
        if page_size.max_element() > limits.side {
            let message = format_args!(
                "{count} frames of {} x {} are past the limit of {} pixels a side",
                size.x, size.y, limits.side
            );
            return Err(Diagnostic::limit(file, message));
        }
        Ok(Self {
            frame_size: size,
            columns,
            page_size,
        })
    }

    fn corner(&self, frame: usize) -> UVec2 {
        let index = frame as u32;
        UVec2::new(index % self.columns, index / self.columns) * self.frame_size
    }
}

fn direction(written: AnimationDirection) -> Direction {
    match written {
        AnimationDirection::Reverse => Direction::Reverse,
        AnimationDirection::PingPong => Direction::PingPong,
        AnimationDirection::PingPongReverse => Direction::PingPongReverse,
        AnimationDirection::Forward | AnimationDirection::Unknown(_) => Direction::Forward,
    }
}

fn slice(chunk: &SliceChunk<'_>) -> Slice {
    let rect = |x: i32, y: i32, width: u32, height: u32| {
        Rect::new(x as f32, y as f32, width as f32, height as f32)
    };
    let keys = chunk.slice_keys.iter().map(|key| SliceKey {
        frame: key.frame_number as usize,
        bounds: rect(key.x, key.y, key.width, key.height),
        center: key
            .nine_patch
            .map(|center| rect(center.x, center.y, center.width, center.height)),
        pivot: key
            .pivot
            .map(|pivot| Vec2::new(pivot.x as f32, pivot.y as f32)),
    });
    Slice {
        name: chunk.name.into(),
        keys: keys.collect(),
    }
}
