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
];
