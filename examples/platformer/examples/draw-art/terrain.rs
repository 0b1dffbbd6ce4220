//! The ground, the ledges and the hazards.

use crate::theme::{Place, Theme};
use art_tools::canvas::{Canvas, points, speckle};
use art_tools::palette::*;
use kelapa::{Color, IVec2};

pub(crate) const TILE: i32 = 16;

/// How high a sign's ground is at the left and at the right of its cell.
pub(crate) fn heights(sign: u8) -> Option<[i32; 2]> {
    Some(match sign {
        b'#' => [16, 16],
        b'/' => [0, 16],
        b'\\' => [16, 0],
        b'a' => [0, 8],
        b'b' => [8, 16],
        b'c' => [16, 8],
        b'd' => [8, 0],
        _ => return None,
    })
}

/// The whole level's ground as one picture. Its patterns repeat, so that it cuts into few tiles.
pub(crate) fn ground(theme: &Theme) -> Canvas {
    let signs: Vec<u8> = points(theme.size()).map(|cell| theme.sign(cell)).collect();
    let size = theme.size() * TILE;
    let sign = |at: IVec2| signs[(at.y / TILE * theme.size().x + at.x / TILE) as usize];
    let columns = theme.size().x;
    let is_solid = |at: IVec2| {
        let at = at.clamp(IVec2::ZERO, size - 1);
        let sign = signs[(at.y / TILE * columns + at.x / TILE) as usize];
        heights(sign).is_some_and(|[left, right]| {
            let height = left as f32 + (right - left) as f32 * ((at.x % TILE) as f32 + 0.5) / 16.0;
            (TILE - at.y % TILE) as f32 - 0.5 <= height
        })
    };
    let mut canvas = Canvas::new(size.x, size.y);
    canvas.shade(|at| {
        if !is_solid(at) {
            return None;
        }
        let to_air = |way: IVec2| {
            (1..32)
                .find(|&steps| !is_solid(at + way * steps))
                .unwrap_or(32)
        };
        let side = to_air(IVec2::X)
            .min(to_air(-IVec2::X))
            .min(to_air(IVec2::Y));
        Some(soil(theme, at % (2 * TILE), to_air(-IVec2::Y), side))
    });
    for corner in points(theme.size()).map(|cell| cell * TILE) {
        if sign(corner) == b'=' {
            canvas.stamp(&plank(), corner);
        }
    }
    canvas
}

/// The colour of ground that is `depth` below the air, and `side` from it in another direction.
fn soil(theme: &Theme, at: IVec2, depth: i32, side: i32) -> Color {
    let fringe = 5 + [0, 1, 2, 2, 1, 0, 0, 1][at.x as usize % 8];
    let [light, face, shade, dark] = theme.rock;
    match depth {
        1 => return theme.turf[2].lerp(INK, 0.55),
        2..=3 => return theme.turf[0],
        _ if depth <= fringe => return theme.turf[1],
        _ if depth == fringe + 1 => return theme.turf[2],
        _ if side == 1 => return dark.lerp(INK, 0.6),
        _ if depth <= fringe + 3 => return shade,
        _ => {}
    }
    let stone = stone_at(theme, at);
    let color =
        if stone != stone_at(theme, at + IVec2::Y) || stone != stone_at(theme, at + IVec2::X) {
            shade
        } else if stone != stone_at(theme, at - IVec2::Y) {
            light
        } else {
            face.lerp(light, (speckle(stone, 5) * 2.0).floor() * 0.3)
        };
    // The stones fade into the dark in two steps.
    match (depth - 8).min(side + 8) {
        ..16 => color,
        16..24 => color.lerp(dark, 0.45),
        _ => color.lerp(dark, 0.8),
    }
}

/// Which brick or boulder a pixel is of. They repeat after two tiles.
fn stone_at(theme: &Theme, at: IVec2) -> IVec2 {
    if theme.place == Place::Temple {
        let row = at.y.div_euclid(8);
        return IVec2::new((at.x + row * 8).div_euclid(16) & 1, row & 3);
    }
    let near = points(IVec2::splat(3)).map(|step| at.div_euclid(IVec2::splat(8)) + step - 1);
    let nearest = near.min_by_key(|&stone| {
        let stray = |seed| (speckle(stone & 3, seed) * 8.0) as i32;
        (stone * 8 + IVec2::new(stray(1), stray(2))).distance_squared(at)
    });
    nearest.unwrap_or_default() & 3
}

fn plank() -> Canvas {
    let mut canvas = Canvas::new(TILE, 8);
    canvas.rect([0, 0, 16, 6], INK).rect([0, 1, 15, 4], WOOD);
    canvas
        .rect([0, 1, 15, 1], SAND)
        .rect([0, 2, 15, 1], LIGHT_WOOD);
    canvas.rect([6, 0, 3, 8], INK).rect([7, 1, 1, 6], CREAM);
    canvas
}

pub(crate) fn spikes() -> Canvas {
    let mut canvas = Canvas::new(TILE, TILE);
    canvas.shade(|at| {
        let across = at.x % 5 - 3;
        let is_in = at.x > 0 && across.abs() * 4 < at.y - 6 && across.abs() < 2;
        is_in.then_some(if across < 1 { CREAM } else { STONE })
    });
    canvas.rect([0, 14, 16, 2], DARK_RED).outline(INK);
    canvas
}

/// One of four frames of the surface.
pub(crate) fn waves(theme: &Theme, frame: i32) -> Canvas {
    let mut canvas = Canvas::new(TILE, TILE);
    canvas.shade(|at| {
        let phase = (at.x + frame * 4) as f32 / 16.0 * std::f32::consts::TAU;
        match at.y - (1.5 + phase.sin() * 1.3).round() as i32 {
            ..0 => None,
            0..2 => Some(theme.liquid[0]),
            2..8 => Some(theme.liquid[1]),
            8..11 if (at.x + at.y) % 2 == 0 => Some(theme.liquid[1]),
            _ => Some(theme.liquid[2]),
        }
    });
    canvas
}

pub(crate) fn depths(theme: &Theme) -> Canvas {
    let glint = theme.liquid[2].lerp(theme.liquid[1], 0.35);
    let mut canvas = Canvas::new(TILE, TILE);
    canvas.rect([0, 0, TILE, TILE], theme.liquid[2]);
    canvas.rect([2, 4, 5, 1], glint).rect([10, 12, 3, 1], glint);
    canvas
}
