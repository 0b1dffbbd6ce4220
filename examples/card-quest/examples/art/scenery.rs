//! What stands on the ground.

use crate::ground::TILE;
use art_tools::canvas::{Canvas, speckle};
use art_tools::palette::*;
use kelapa::{Color, Vec2};
use std::fmt::Write;

pub(crate) struct Thing {
    pub(crate) name: &'static str,
    pub(crate) picture: Canvas,
    /// The cells that it blocks, from the picture's bottom left: first column, columns and rows.
    pub(crate) footprint: [i32; 3],
}

fn palm() -> Canvas {
    let mut canvas = Canvas::new(48, 56);
    canvas.oval([24.0, 52.0], [11.0, 3.5], SHADOW);
    for y in 18..53 {
        let lean = ((52 - y) as f32 / 34.0).powi(2) * 4.0;
        let left = 22 + lean as i32 - i32::from(y > 48);
        let width = 4 + 2 * i32::from(y > 48);
        canvas
            .rect(
                [left, y, width, 1],
                if y % 4 == 0 { WOOD } else { LIGHT_WOOD },
            )
            .rect([left + width - 1, y, 1, 1], WOOD);
    }
    let crown = Vec2::new(27.0, 16.0);
    let fronds = [
        (170.0, 17.0),
        (10.0, 15.0),
        (255.0, 16.0),
        (300.0, 15.0),
        (205.0, 21.0),
        (335.0, 18.0),
        (120.0, 10.0),
        (62.0, 9.0),
    ];
    for (degrees, length) in fronds {
        for (color, lift, girth) in [
            (DARK_LEAF, 0.0, 3.2),
            (LEAF, 1.0, 2.4),
            (LIGHT_GRASS, 2.0, 1.0),
        ] {
            for along in (2..=40).map(|step| step as f32 / 40.0) {
                let droop = Vec2::Y * (8.0 * along * along - lift);
                let center =
                    crown + Vec2::from_angle(f32::to_radians(degrees)) * length * along + droop;
                canvas.oval(
                    center,
                    Vec2::splat(0.4 + girth * (along * 2.9).sin()),
                    color,
                );
            }
        }
    }
    for nut in [Vec2::new(-3.0, 4.0), Vec2::new(2.0, 5.0)] {
        canvas
            .oval(crown + nut, [2.6; 2], DARK_WOOD)
            .oval(crown + nut - 0.7, [1.2; 2], WOOD);
    }
    canvas.outline(INK);
    canvas
}

fn hut() -> Canvas {
    let mut canvas = Canvas::new(80, 58);
    canvas
        .rect([15, 52, 52, 5], SHADOW)
        .rect([17, 28, 46, 27], LIGHT_WOOD);
    for x in (21..63).step_by(5) {
        canvas.rect([x, 28, 1, 27], WOOD);
    }
    canvas
        .rect([17, 28, 46, 7], WOOD)
        .rect([17, 53, 46, 2], WOOD)
        .rect([34, 38, 12, 17], DARK_WOOD)
        .rect([36, 40, 8, 15], INK);
    canvas.rect([36, 40, 8, 4], RED).rect([39, 40, 2, 4], CREAM);
    for x in [22, 51] {
        canvas
            .rect([x, 39, 7, 7], DARK_WOOD)
            .rect([x + 1, 40, 5, 5], GOLD)
            .rect([x + 3, 40, 1, 5], DARK_WOOD);
    }
    canvas.shade(|at| {
        // A roof of three courses, whose ridge dips in the middle.
        let across = (at.x as f32 - 39.5).abs();
        let down =
            at.y as f32 - 7.0 + (across / 9.0).powi(2).min(5.0) - speckle(at.with_y(0), 1) * 1.5;
        let is_inside =
            down >= 0.0 && at.y < 31 + at.x % 2 && across < 19.0 + (at.y as f32 / 9.5).powi(2);
        let straw = if speckle(at.with_y(at.y / 4), 2) < 0.25 {
            WET_SAND
        } else {
            GOLD.lerp(WET_SAND, 0.4)
        };
        is_inside.then_some(if down < 2.0 {
            WOOD
        } else if down % 9.0 > 7.5 || at.y > 29 {
            LIGHT_WOOD
        } else {
            straw
        })
    });
    canvas.outline(INK);
    canvas
}

fn mound([dark, middle, light]: [Color; 3], berries: &[[f32; 2]]) -> Canvas {
    let mut canvas = Canvas::new(16, 16);
    canvas
        .oval([8.0, 13.5], [8.0, 2.5], SHADOW)
        .oval([8.0, 9.5], [7.0, 5.0], dark)
        .oval([7.0, 6.5], [5.0, 4.5], dark);
    canvas
        .oval([7.0, 7.5], [5.0, 4.5], middle)
        .oval([6.0, 5.5], [2.5, 1.8], light);
    for berry in berries.iter() {
        canvas.oval(*berry, [1.0; 2], RED);
    }
    canvas.outline(INK);
    canvas
}

fn cave_mouth() -> Canvas {
    let mut canvas = Canvas::new(80, 52);
    for (center, radii) in [
        ([40.0, 40.0], [27.0, 34.0]),
        ([22.0, 46.0], [12.0, 20.0]),
        ([58.0, 46.0], [12.0, 23.0]),
    ] {
        let center = Vec2::from(center);
        let radii = Vec2::from(radii);
        canvas
            .oval(center, radii, DARK_STONE)
            .oval(center - 2.0, radii - 3.0, STONE)
            .oval(
                center - radii * Vec2::new(0.3, 0.65),
                radii * 0.2,
                LIGHT_STONE,
            );
    }
    canvas
        .oval([44.0, 10.0], [13.0, 4.0], LEAF)
        .oval([42.0, 9.0], [8.0, 2.0], LIGHT_GRASS);
    canvas
        .oval([40.0, 50.0], [12.0, 21.0], DARK_STONE)
        .oval([40.0, 51.0], [9.5, 19.0], INK)
        .outline(INK);
    canvas
}

fn crystal() -> Canvas {
    let mut canvas = Canvas::new(16, 22);
    canvas.oval([8.0, 19.5], [8.0, 2.5], SHADOW);
    for (x, top) in [(4, 10), (12, 8), (8, 2)] {
        canvas.shade(|at| {
            (at.y < 20 && (at.x - x).abs() <= (at.y - top).min(2)).then_some(if at.x < x {
                CREAM
            } else if at.x == x {
                SHALLOWS
            } else {
                SEA
            })
        });
    }
    canvas.outline(INK);
    canvas
}

pub(crate) fn all() -> [Thing; 6] {
    [
        Thing {
            name: "mouth",
            picture: cave_mouth(),
            footprint: [1, 3, 2],
        },
        Thing {
            name: "crystal",
            picture: crystal(),
            footprint: [0, 1, 1],
        },
        Thing {
            name: "palm",
            picture: palm(),
            footprint: [1, 1, 1],
        },
        Thing {
            name: "hut",
            picture: hut(),
            footprint: [1, 3, 2],
        },
        Thing {
            name: "rock",
            picture: mound([DARK_STONE, STONE, LIGHT_STONE], &[]),
            footprint: [0, 1, 1],
        },
        Thing {
            name: "bush",
            picture: mound(
                [DARK_LEAF, LEAF, LIGHT_GRASS],
                &[[10.0, 7.0], [5.0, 10.0], [11.0, 11.0]],
            ),
            footprint: [0, 1, 1],
        },
    ]
}

pub(crate) fn tileset(things: &[Thing]) -> String {
    let mut tiles = String::new();
    for (
        id,
        Thing {
            name,
            picture,
            footprint,
        },
    ) in things.iter().enumerate()
    {
        let [width, height] = picture.bitmap.size().as_ivec2().to_array();
        let [left, across, up] = footprint.map(|cells| cells * TILE);
        _ = writeln!(
            tiles,
            r#" <tile id="{id}">
  <image source="{name}.png" width="{width}" height="{height}"/>
  <objectgroup><object id="1" x="{left}" y="{}" width="{across}" height="{up}"/></objectgroup>
 </tile>"#,
            height - up
        );
    }
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="things" tilewidth="80" tileheight="58" tilecount="{}" columns="0">
{tiles}</tileset>
"#,
        things.len()
    )
}
