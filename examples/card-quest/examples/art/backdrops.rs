//! Pictures that fill the screen behind a battle or a speech.

use art_tools::canvas::{Canvas, speckle};
use art_tools::palette::*;
use kelapa::{Color, IVec2};

const SIZE: IVec2 = IVec2::new(240, 136);
const HORIZON: i32 = 44;

/// Bands of colour from one row to another, which meet in a chequer.
fn bands(at: IVec2, [top, bottom]: [i32; 2], colors: &[Color]) -> Option<Color> {
    let y = at.y + (at.x + at.y) % 2 * 2 - 1;
    (top..bottom).contains(&at.y).then(|| {
        colors[((y - top).max(0) as usize * colors.len() / (bottom - top) as usize)
            .min(colors.len() - 1)]
    })
}

fn shore(sky: &[Color], sea: &[Color], [sand, wet]: [Color; 2], sun: Option<Color>) -> Canvas {
    let mut canvas = Canvas::new(SIZE.x, SIZE.y);
    canvas.shade(|at| bands(at, [0, HORIZON], sky));
    if let Some(sun) = sun {
        canvas.oval([120.0, HORIZON as f32 - 3.0], [17.0; 2], sun);
    }
    canvas.shade(|at| {
        let edge = at.y as f32 - 66.0 - 2.0 * (at.x as f32 / 13.0).sin();
        let is_glint = speckle(at / IVec2::new(6, 1), 1)
            < if sun.is_some() && (at.x - 120).abs() < 18 {
                0.4
            } else {
                0.03
            };
        match edge {
            ..0.0 => bands(at, [HORIZON, 70], sea).map(|water| {
                if is_glint {
                    sun.unwrap_or(CREAM)
                } else {
                    water
                }
            }),
            ..2.0 => Some(CREAM),
            _ => Some(if edge < 7.0 || speckle(at, 2) < 0.02 {
                wet
            } else {
                sand
            }),
        }
    });
    canvas
}

fn cavern() -> Canvas {
    let mut canvas = Canvas::new(SIZE.x, SIZE.y);
    canvas.shade(|at| {
        bands(
            at,
            [0, 62],
            &[INK, CAVE_WALL, CAVE_WALL.lerp(DARK_STONE, 0.5)],
        )
        .or(bands(
            at,
            [62, SIZE.y],
            &[DARK_STONE, CAVE_FLOOR, CAVE_FLOOR, DARK_STONE],
        ))
    });
    canvas.shade(|at| {
        let spike = |seed: u32| {
            (6.0 - (at.x % 12 - 6).abs() as f32)
                * (1.0 + 4.0 * speckle(IVec2::X * (at.x / 12), seed))
        };
        let is_crystal = speckle(IVec2::X * (at.x / 12), 6) < 0.2;
        match at.y as f32 {
            y if y < 8.0 + spike(4) => Some(INK),
            y if y < 63.0 && y > 64.0 - spike(5) * 0.7 => Some(if is_crystal {
                if at.x % 12 < 6 { SHALLOWS } else { SEA }
            } else {
                DARK_STONE
            }),
            y => (y > 66.0 && speckle(at / IVec2::new(2, 1), 3) < 0.015).then_some(CAVE_WALL),
        }
    });
    canvas
}

pub(crate) fn all() -> [(&'static str, Canvas); 3] {
    [
        (
            "beach",
            shore(
                &[
                    SHALLOWS,
                    SHALLOWS.lerp(CREAM, 0.4),
                    SHALLOWS.lerp(CREAM, 0.75),
                ],
                &[SEA, SEA, SHALLOWS],
                [SAND, WET_SAND],
                None,
            ),
        ),
        (
            "sunset",
            shore(
                &[PURPLE, PURPLE.lerp(RED, 0.5), RED, ORANGE],
                &[CAVE_WALL.lerp(BLUE, 0.5), BLUE, PURPLE],
                [LIGHT_WOOD, WOOD],
                Some(GOLD),
            ),
        ),
        ("cavern", cavern()),
    ]
}
