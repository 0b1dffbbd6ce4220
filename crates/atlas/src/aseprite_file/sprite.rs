//! The parts of an Aseprite file that make its pictures and its animations.
//!
//! `aseprite-loader` parses each chunk. Its own walk over a file also parses those that nobody here
//! needs, and refuses a file for one of them, such as a long palette beside pixels in full colour.

use crate::Limits;
use alloc::{collections::BTreeMap, vec::Vec};
use aseprite_loader::binary::chunks::cel::{CelChunk, parse_cel_chunk};
use aseprite_loader::binary::chunks::layer::{LayerChunk, parse_layer_chunk};
use aseprite_loader::binary::chunks::old_palette::parse_old_palette_chunk;
use aseprite_loader::binary::chunks::palette::parse_palette_entry;
use aseprite_loader::binary::chunks::slice::{SliceChunk, parse_slice_chunk};
use aseprite_loader::binary::chunks::tags::{Tag, parse_tags_chunk};
use aseprite_loader::binary::chunks::tileset::{TilesetChunk, parse_tileset_chunk};
use aseprite_loader::binary::header::{Header, parse_header};
use kelapa_core::UVec2;
use kelapa_source::Diagnostic;

pub(super) struct Sprite<'a> {
    pub(super) header: Header,
    pub(super) size: UVec2,
    /// From the bottom up, each group before what it holds.
    pub(super) layers: Vec<LayerChunk<'a>>,
    pub(super) frames: Vec<SpriteFrame<'a>>,
    pub(super) tags: Vec<Tag<'a>>,
    pub(super) slices: Vec<SliceChunk<'a>>,
    pub(super) tilesets: BTreeMap<u32, TilesetChunk<'a>>,
    /// Such a file repeats its palette in the old form, with no opacity.
    has_new_palette: bool,
}

#[derive(Default)]
pub(super) struct SpriteFrame<'a> {
    pub(super) milliseconds: u16,
    /// By layer.
    pub(super) cels: BTreeMap<u16, CelChunk<'a>>,
    /// The colours that change from this frame on, by index.
    pub(super) palette: BTreeMap<u8, [u8; 4]>,
}

impl<'a> Sprite<'a> {
    pub(super) fn read(file: &str, bytes: &'a [u8], limits: Limits) -> Result<Self, Diagnostic> {
        limits.files.check_size(file, bytes.len())?;
        let Ok((mut rest, header)) = parse_header(bytes) else {
            return Err(Diagnostic::new(
                file,
                "expected an Aseprite file, with a whole header",
            ));
        };
        let size = UVec2::new(header.width.into(), header.height.into());
        if size.min_element() == 0 || header.frames == 0 {
            return Err(Diagnostic::new(file, "the sprite has no size or no frames"));
        }
        let mut sprite = Self {
            header,
            size,
            layers: Vec::new(),
            frames: Vec::new(),
            tags: Vec::new(),
            slices: Vec::new(),
            tilesets: BTreeMap::new(),
            has_new_palette: false,
        };
        for index in 0..header.frames {
            let frame = take_sized(&mut rest).and_then(|bytes| sprite.frame(bytes));
            let Some(frame) = frame else {
                let message = format_args!("frame {index} is damaged or cut short");
                return Err(Diagnostic::new(file, message));
            };
            sprite.frames.push(frame);
        }
        Ok(sprite)
    }

    fn frame(&mut self, bytes: &'a [u8]) -> Option<SpriteFrame<'a>> {
        let (head, mut rest) = bytes.split_first_chunk::<12>()?;
        let &[
            0xfa,
            0xf1,
            few_low,
            few_high,
            time_low,
            time_high,
            _,
            _,
            many @ ..,
        ] = head
        else {
            return None;
        };
        // Older files have only the short count.
        let count = match u32::from_le_bytes(many) {
            0 => u16::from_le_bytes([few_low, few_high]).into(),
            many => many,
        };
        let mut frame = SpriteFrame {
            milliseconds: u16::from_le_bytes([time_low, time_high]),
            ..SpriteFrame::default()
        };
        for _ in 0..count {
            let (kind, chunk) = take_sized(&mut rest)?.split_first_chunk()?;
            self.add_chunk(u16::from_le_bytes(*kind), chunk, &mut frame)?;
        }
        Some(frame)
    }

    fn add_chunk(&mut self, kind: u16, bytes: &'a [u8], frame: &mut SpriteFrame<'a>) -> Option<()> {
        match kind {
            0x0004 | 0x0011 if !self.has_new_palette => old_palette(bytes, kind == 0x0011, frame)?,
            0x2004 => self.layers.push(parsed(parse_layer_chunk(bytes))?),
            0x2005 => {
                let cel = parsed(parse_cel_chunk(bytes))?;
                frame.cels.insert(cel.layer_index, cel);
            }
            0x2018 => self.tags.extend(parsed(parse_tags_chunk(bytes))?.tags),
            0x2019 => {
                self.has_new_palette = true;
                palette(bytes, frame)?;
            }
            0x2022 => self.slices.push(parsed(parse_slice_chunk(bytes))?),
            0x2023 => {
                let tileset = parsed(parse_tileset_chunk(bytes))?;
                self.tilesets.insert(tileset.id, tileset);
            }
            _ => {}
        }
        Some(())
    }
}

fn parsed<T, E>(outcome: Result<(&[u8], T), E>) -> Option<T> {
    outcome.ok().map(|(_, value)| value)
}

/// Takes a frame or a chunk, which starts with its own length, and gives what follows that.
fn take_sized<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = u32::from_le_bytes(*rest.first_chunk()?);
    rest.split_off(..length as usize)?.get(4..)
}

/// Pixels can name only the first 256 colours.
fn palette(bytes: &[u8], frame: &mut SpriteFrame<'_>) -> Option<()> {
    let (head, mut rest) = bytes.split_first_chunk::<20>()?;
    let (words, _) = head.as_chunks();
    let first = u32::from_le_bytes(words[1]);
    let last = u32::from_le_bytes(words[2]);
    for index in first..=last.min(u8::MAX.into()) {
        let (after, entry) = parse_palette_entry(rest).ok()?;
        let color = entry.color;
        frame.palette.insert(
            index as u8,
            [color.red, color.green, color.blue, color.alpha],
        );
        rest = after;
    }
    Some(())
}

fn old_palette(bytes: &[u8], has_six_bits: bool, frame: &mut SpriteFrame<'_>) -> Option<()> {
    let widened = |channel: u8| {
        if has_six_bits {
            channel << 2 | channel >> 4
        } else {
            channel
        }
    };
    let mut first = 0;
    for packet in parsed(parse_old_palette_chunk(bytes))?.packets {
        first += usize::from(packet.entries_to_skip);
        for (index, color) in (first..256).zip(&packet.colors) {
            let [red, green, blue] = [color.red, color.green, color.blue].map(widened);
            frame
                .palette
                .insert(index as u8, [red, green, blue, u8::MAX]);
        }
        first += packet.colors.len();
    }
    Some(())
}
