//! Sprite sheets.

use crate::inputs::scatter;
use crate::{Row, time};
use kelapa::atlas::pack::{PageRules, arrange};
use kelapa::atlas::{Atlas, Frame, Sheet};
use kelapa::{Rotation, TextureId, UVec2, Vec2};

fn sheet(frames: usize) -> Sheet {
    let frame = |at| {
        Frame::new(
            format!("hero/walk_{at}.png"),
            Vec2::ZERO,
            Vec2::ONE,
            Rotation::None,
        )
    };
    Sheet {
        frames: (0..frames).map(frame).collect(),
        ..Sheet::default()
    }
}

fn atlas(sheet: &Sheet) -> Atlas {
    let mut atlas = Atlas::new();
    atlas.add_sheet(sheet, &[Some(TextureId::WHITE)]);
    atlas
}

pub(crate) const ROWS: &[Row] = &[
    ("add a sheet, frames", 10_000, |count| {
        let sheet = sheet(count);
        time(|| atlas(&sheet))
    }),
    ("find every frame", 10_000, |count| {
        let sheet = sheet(count);
        let atlas = atlas(&sheet);
        time(|| {
            sheet
                .frames
                .iter()
                .filter_map(|frame| atlas.find(&frame.name))
                .count()
        })
    }),
    ("make a clip, frames", 1000, |count| {
        let atlas = atlas(&sheet(count));
        time(|| atlas.clip("hero/walk", 0.1).unwrap())
    }),
    ("arrange rectangles", 1000, |count| {
        let size = |at| UVec2::new(scatter(at, 60) as u32, scatter(at + count, 60) as u32) + 4;
        let sizes: Vec<_> = (0..count).map(size).collect();
        time(|| arrange(&sizes, PageRules::default()).unwrap())
    }),
    ("decode an Aseprite file, frames", 100, |count| {
        let bytes = aseprite(count as u16);
        time(|| kelapa::assets::decode_image("", &bytes, 16_384).unwrap())
    }),
];

/// An Aseprite file of one layer, with so many frames of 64 x 64 pixels.
fn aseprite(frames: u16) -> Vec<u8> {
    let words = |words: &[u16]| Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes()));
    let sized = |content: Vec<u8>| [words(&[content.len() as u16 + 4, 0]), content].concat();
    let layer = sized(words(&[0x2004, 1, 0, 0, 0, 0, 0, 255, 0, 0]));
    let mut cel = words(&[0x2005, 0, 0, 0, 255, 0, 0, 0, 0, 64, 64]);
    cel.resize(cel.len() + 64 * 64 * 4, 200);
    let frame = |chunks: &[Vec<u8>]| {
        sized(
            [
                words(&[0xf1fa, chunks.len() as u16, 100, 0, 0, 0]),
                chunks.concat(),
            ]
            .concat(),
        )
    };
    let mut bytes = words(&[0, 0, 0xa5e0, frames, 64, 64, 32]);
    bytes.resize(128, 0);
    let cel = sized(cel);
    bytes.extend(frame(&[layer, cel.clone()]));
    bytes.extend(frame(&[cel]).repeat(usize::from(frames) - 1));
    bytes
}
