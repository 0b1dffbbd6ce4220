//! What stands behind the figures, and blocks nothing.

use crate::terrain::TILE;
use crate::theme::{Place, Theme, hex};
use art_tools::canvas::{Canvas, points, speckle};
use art_tools::palette::*;
use kelapa::{IVec2, Vec2};

/// The whole level's scenery as one picture.
pub(crate) fn all(theme: &Theme) -> Canvas {
    let size = theme.size() * TILE;
    let mut canvas = Canvas::new(size.x, size.y);
    for cell in points(theme.size()) {
        let is_open = matches!(theme.sign(cell), b'.' | b'o' | b'C' | b'S');
        let variant = (speckle(cell, 3) * 6.0) as i32;
        let picture = match theme.place {
            Place::Beach if theme.sign(cell) == b'T' => palm(cell.x % 2),
            Place::Cave if theme.sign(cell) == b'T' => crystals(cell.x % 2),
            Place::Temple if theme.sign(cell) == b'T' => column(theme, cell.x % 2),
            _ if is_open && theme.sign(cell + IVec2::Y) == b'#' => plant(theme, variant),
            _ if is_open && theme.sign(cell - IVec2::Y) == b'#' => stalactite(theme, variant),
            _ => continue,
        };
        let foot = cell * TILE + IVec2::new(TILE / 2, TILE);
        let size = picture.bitmap.size().as_ivec2();
        canvas.stamp(&picture, foot - IVec2::new(size.x / 2, size.y));
    }
    canvas
}

fn palm(variant: i32) -> Canvas {
    let mut canvas = Canvas::new(80, 96);
    let height = [66, 50][variant as usize];
    let lean = [-9.0, 8.0][variant as usize];
    let trunk = |up: i32| {
        Vec2::new(
            40.0 + lean * (up as f32 / height as f32).powi(2),
            96.0 - up as f32,
        )
    };
    for up in 0..height {
        let bark = if up % 6 < 2 { WOOD } else { LIGHT_WOOD };
        canvas.oval(trunk(up), [3.6 - up as f32 * 0.02, 1.0], bark);
    }
    let crown = trunk(height);
    for (degrees, color) in [
        (-172, LEAF),
        (-8, LEAF),
        (-112, LEAF),
        (-66, LEAF),
        (-146, GRASS),
        (-34, GRASS),
        (160, GRASS),
        (24, GRASS),
    ] {
        let way = Vec2::from_angle((degrees as f32).to_radians());
        for step in 0..26 {
            let along = step as f32;
            let at = crown + way * along + Vec2::Y * along * along * 0.02;
            let width = 0.8 + 2.2 * (along / 26.0 * std::f32::consts::PI).sin();
            canvas.oval(at + Vec2::Y * (step % 3) as f32, [1.2, width], DARK_LEAF);
            canvas.oval(at - Vec2::Y, [width, width * 0.7], color);
        }
    }
    for offset in [[-3.0, 4.0], [3.0, 5.0]] {
        canvas.oval(crown + Vec2::from(offset), [3.0, 3.0], DARK_WOOD);
    }
    canvas.outline(hex(0x24503f));
    canvas
}

fn crystals(variant: i32) -> Canvas {
    let [light, face] = [
        [hex(0xffc4f0), hex(0xd060c8)],
        [hex(0xc4f4ff), hex(0x58a8e8)],
    ][variant as usize];
    let mut canvas = Canvas::new(48, 48);
    for (foot, lean, height) in [
        (24, 0.05, 34),
        (18, -0.4, 20),
        (30, 0.45, 24),
        (23, -0.1, 12),
    ] {
        let mut shard = Canvas::new(48, 48);
        shard.shade(|at| {
            let up = 47 - at.y;
            let across = (at.x - foot) as f32 - lean * up as f32;
            let is_in = across.abs() < ((height - up) as f32 * 0.7).min(3.6);
            is_in.then_some(if across < 0.0 { light } else { face })
        });
        canvas.stamp(shard.outline(face.lerp(INK, 0.6)), IVec2::ZERO);
    }
    canvas
}

/// A whole one with a fire on top, or a broken one.
fn column(theme: &Theme, variant: i32) -> Canvas {
    let [light, face, shade, dark] = theme.rock;
    let top = [44, 20][variant as usize];
    let mut canvas = Canvas::new(16, 80);
    canvas
        .rect([3, top, 10, 80], face)
        .rect([4, top, 2, 80], light);
    canvas
        .rect([8, top, 1, 80], shade)
        .rect([11, top, 2, 80], shade);
    canvas
        .rect([1, 75, 14, 5], face)
        .rect([1, 75, 14, 1], light);
    if variant == 0 {
        canvas.rect([3, top - 4, 5, 4], light);
    } else {
        canvas
            .rect([1, top, 14, 4], light)
            .rect([1, top + 4, 14, 1], shade);
    }
    for y in top + 5..top + 26 {
        let x = 8.0 + 4.0 * (y as f32 * 0.35).sin();
        canvas.oval([x, y as f32], [1.6, 1.0], theme.turf[1 + y as usize % 2]);
    }
    canvas.outline(dark);
    if variant == 1 {
        canvas
            .oval([8.0, 15.0], [4.0, 4.5], ORANGE)
            .oval([9.0, 11.0], [2.0, 5.0], ORANGE);
        canvas.oval([8.0, 16.0], [2.0, 3.0], CREAM);
    }
    canvas
}

fn plant(theme: &Theme, variant: i32) -> Canvas {
    let [light, face, dark] = theme.turf;
    let mut canvas = Canvas::new(TILE, TILE);
    match variant {
        0 | 1 => {
            for (x, height) in [(3, 3), (5, 5), (7, 3), (12, 2 + 2 * variant)] {
                canvas
                    .rect([x, 16 - height, 1, height], dark)
                    .rect([x, 16 - height, 1, 1], face);
            }
        }
        2 => {
            canvas
                .rect([8, 11, 1, 5], dark)
                .oval([8.5, 9.5], [2.6, 2.6], hex(0xff8fa8));
            canvas.rect([8, 9, 1, 1], CREAM);
        }
        3 => {
            canvas
                .oval([8.0, 15.0], [7.0, 6.0], dark)
                .oval([7.0, 13.0], [4.5, 3.0], face);
            canvas.rect([5, 11, 2, 1], light);
        }
        _ => {}
    }
    canvas
}

fn stalactite(theme: &Theme, variant: i32) -> Canvas {
    let mut canvas = Canvas::new(TILE, TILE);
    canvas.shade(|at| {
        let across = at.x - 4 - variant;
        let is_in = across.abs() * 4 < [15, 9, 0, 12, 0, 6][variant as usize] - at.y;
        is_in.then_some(theme.rock[if across < 0 { 1 } else { 2 }])
    });
    canvas
}
