//! What the hero picks up, throws, rides and opens, and the icons of the HUD.

use crate::clip;
use art_tools::canvas::Canvas;
use art_tools::palette::*;
use kelapa::{Color, IVec2, Vec2};
use std::f32::consts::TAU;

const HEART: [&str; 9] = [
    "...........",
    "..rrr.rrr..",
    ".rccrrrrrr.",
    ".rcrrrrrrR.",
    ".rrrrrrrRR.",
    "..rrrrrRR..",
    "...rrrRR...",
    ".....R.....",
    "...........",
];

fn gem(frame: i32) -> Canvas {
    let mut canvas = Canvas::new(13, 13);
    canvas.shade(|at| {
        let across = at.x - 6;
        let is_in = at.y > 1 && across.abs() <= (at.y + 1).min(11 - at.y).min(5);
        let is_glint = (at.x + at.y) / 3 == frame;
        is_in.then_some(match at.y {
            _ if is_glint => Color::WHITE,
            ..5 => CREAM.lerp(GOLD, 0.5),
            _ if across > 1 => ORANGE,
            _ => GOLD,
        })
    });
    canvas.outline(DARK_WOOD);
    canvas
}

fn key() -> Canvas {
    let mut canvas = Canvas::drawn(&[
        "................",
        "..cccc..........",
        ".cgggggg........",
        ".cg..ggcccccccc.",
        ".cg..gggggggggg.",
        ".gggggw...gw.gw.",
        "..wwww....gw.gw.",
        "................",
    ]);
    canvas.outline(INK);
    canvas
}

fn coconut(frame: i32) -> Canvas {
    let mut canvas = Canvas::new(9, 9);
    let eye = (Vec2::from_angle(frame as f32 / 4.0 * TAU) * 1.6 + 4.5).as_ivec2();
    canvas
        .oval([4.5; 2], [3.6; 2], DARK_WOOD)
        .oval([4.0; 2], [2.6; 2], WOOD);
    canvas
        .rect([3, 2, 2, 1], SAND)
        .rect([eye.x, eye.y, 1, 1], INK)
        .outline(INK);
    canvas
}

/// With no frame, the flag is down.
fn flag(frame: Option<i32>) -> Canvas {
    let mut canvas = Canvas::new(30, 32);
    canvas
        .rect([14, 3, 2, 29], CREAM)
        .rect([15, 3, 1, 29], WET_SAND)
        .oval([15.0, 3.0], [2.0; 2], GOLD);
    for along in 0..12 {
        let half = (13 - along) / 3;
        let Some(frame) = frame else {
            canvas.rect([16 + along / 2, 24 - half, 1, 2 * half + 1], STONE);
            continue;
        };
        let wave = (along as f32 * 0.5 - frame as f32 / 6.0 * TAU).sin() * along as f32 * 0.15;
        canvas.rect(
            [16 + along, 10 - half + wave.round() as i32, 1, 2 * half + 1],
            RED,
        );
    }
    canvas.outline(INK);
    canvas
}

fn door(is_open: bool) -> Canvas {
    let mut canvas = Canvas::new(30, 36);
    let mut arch = |radius: i32, color| {
        canvas.oval([15.0, 15.0], [radius as f32; 2], color);
        canvas.rect([15 - radius, 15, 2 * radius, 21], color);
    };
    arch(14, LIGHT_STONE);
    arch(12, STONE);
    arch(10, INK);
    if is_open {
        arch(9, ORANGE);
        arch(7, GOLD);
        arch(4, CREAM);
    } else {
        arch(9, WOOD);
        for x in [10, 15, 20] {
            canvas.rect([x, 8, 1, 28], DARK_WOOD);
        }
        canvas
            .oval([15.0, 22.0], [4.0, 5.0], GOLD)
            .oval([15.0, 21.0], [1.6; 2], INK)
            .rect([14, 22, 2, 3], INK);
    }
    canvas.outline(INK);
    canvas
}

fn lift() -> Canvas {
    let mut canvas = Canvas::new(48, 10);
    for log in 0..6 {
        let middle = Vec2::new(4.8 + log as f32 * 7.7, 5.0);
        canvas
            .oval(middle, [4.0; 2], DARK_WOOD)
            .oval(middle, [2.8; 2], LIGHT_WOOD)
            .oval(middle, [1.0; 2], WOOD);
    }
    canvas
        .rect([1, 1, 46, 2], GOLD)
        .rect([1, 1, 46, 1], CREAM)
        .outline(INK);
    canvas
}

fn hearts(is_full: bool) -> Canvas {
    let mut heart = Canvas::drawn(&HEART);
    if !is_full {
        for color in [RED, DARK_RED, CREAM] {
            heart.recolor(color, DARK_STONE);
        }
    }
    heart.outline(INK);
    let mut canvas = Canvas::new(36, 9);
    for place in 0..3 {
        canvas.stamp(&heart, IVec2::X * 12 * place);
    }
    canvas
}

fn arrow() -> Canvas {
    let mut canvas = Canvas::new(13, 13);
    canvas.shade(|at| (at.y < 7 && (at.x - 6).abs() < at.y).then_some(CREAM));
    canvas.rect([4, 7, 5, 5], CREAM).outline(INK);
    canvas
}

fn star() -> Canvas {
    let mut canvas = Canvas::new(5, 5);
    canvas
        .rect([2, 0, 1, 5], Color::WHITE)
        .rect([0, 2, 5, 1], Color::WHITE);
    canvas
}

pub(crate) fn all() -> Vec<(String, Canvas)> {
    let mut puff = Canvas::new(6, 6);
    puff.oval([3.0; 2], [3.0; 2], Color::WHITE);
    let stills = [
        ("hearts", hearts(true)),
        ("no_hearts", hearts(false)),
        ("arrow", arrow()),
        ("star", star()),
        ("puff", puff),
    ];
    [
        stills.map(|(name, picture)| (name.into(), picture)).into(),
        clip("gem", 12, gem),
        clip("key", 1, |_| key()),
        clip("coconut", 4, coconut),
        clip("pole", 1, |_| flag(None)),
        clip("flag", 6, |frame| flag(Some(frame))),
        clip("shut", 1, |_| door(false)),
        clip("open", 1, |_| door(true)),
        clip("lift", 1, |_| lift()),
    ]
    .concat()
}
