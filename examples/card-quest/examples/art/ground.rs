//! The ground's tiles. A row of the sheet holds one terrain, with a tile for each way to cover the
//! four corners.

use art_tools::canvas::{Canvas, speckle};
use art_tools::palette::*;
use kelapa::{Color, IVec2, Vec2};
use std::fmt::Write;

pub(crate) const TILE: i32 = 16;
const COLUMNS: i32 = 16;

/// The rows of the sheet.
#[derive(Clone, Copy)]
pub(crate) enum Row {
    Sea,
    Shallows,
    Sand,
    Grass,
    Path,
    Detail,
    Floor,
    Wall,
}

/// The first tile of the sea row is calm, and this one starts its ripples.
pub(crate) const RIPPLE: i32 = 1;
pub(crate) const DETAILS: i32 = 6;

impl Row {
    pub(crate) fn tile(self, column: i32) -> i32 {
        self as i32 * COLUMNS + column
    }
}

/// From 0 outside a terrain to 1 inside. Bits 0 to 3 are the top left, top right, bottom left and
/// bottom right.
fn coverage(corners: i32, at: IVec2) -> f32 {
    let Vec2 { x, y } = (at.as_vec2() + 0.5) / TILE as f32;
    let corner = |bit: i32| (corners >> bit & 1) as f32;
    let smooth = (corner(0) * (1.0 - x) + corner(1) * x) * (1.0 - y)
        + (corner(2) * (1.0 - x) + corner(3) * x) * y;
    smooth + 0.035 * ((x * std::f32::consts::TAU).sin() + (y * std::f32::consts::TAU + 1.0).sin())
}

fn pixel(row: Row, column: i32, at: IVec2) -> Option<Color> {
    let cover = coverage(column, at);
    let grain = speckle(at, row as u32);
    let banded = |bands: &[(f32, Color)]| {
        bands
            .iter()
            .rfind(|(from, _)| cover >= *from)
            .map(|(_, color)| *color)
    };
    let flecked = |color: Option<Color>, plain: Color, fleck: Color| {
        if color == Some(plain) && grain < 0.03 {
            Some(fleck)
        } else {
            color
        }
    };
    match row {
        Row::Sea => {
            let is_ripple = |[x, y]: [i32; 2], width: i32| at.y == y && (at.x - x).abs() < width;
            let width = [0, 1, 2, 3, 2].get(column as usize)?;
            Some(
                if is_ripple([4, 4], *width) || is_ripple([11, 11], (4 - width) % 4) {
                    SHALLOWS
                } else {
                    SEA
                },
            )
        }
        Row::Shallows => banded(&[(0.35, SEA.lerp(SHALLOWS, 0.5)), (0.65, SHALLOWS)]),
        Row::Sand => flecked(
            banded(&[(0.26, CREAM), (0.38, WET_SAND), (0.6, SAND)]),
            SAND,
            WET_SAND,
        ),
        Row::Grass => flecked(
            banded(&[(0.42 + grain / 12.0, LEAF), (0.56, GRASS)]),
            GRASS,
            LIGHT_GRASS,
        ),
        Row::Path => flecked(
            banded(&[(0.4 + grain / 10.0, LEAF), (0.52, WET_SAND)]),
            WET_SAND,
            LIGHT_WOOD,
        ),
        Row::Floor => (column == 0).then_some(if grain < 0.05 { DARK_STONE } else { CAVE_FLOOR }),
        Row::Wall => flecked(
            banded(&[
                (0.2, SHADOW),
                (0.36 + grain / 14.0, INK),
                (0.48, STONE),
                (0.6 + grain / 8.0, DARK_STONE),
                (0.8 + grain / 7.0, CAVE_WALL),
            ]),
            CAVE_WALL,
            DARK_STONE,
        ),
        Row::Detail => {
            // Flowers, a tuft, a shell and a starfish.
            let from = (at - IVec2::new(4 + column * 5 % 7, 5 + column * 3 % 6)).abs();
            match (column, from.x, from.y) {
                (0..3, 0, 0) => Some(GOLD),
                (0..3, 0, 1) | (0..3, 1, 0) => Some([CREAM, RED, BLUE][column as usize]),
                (3, 0 | 2, 0..2) => Some(LEAF),
                (4, 0..2, 0..2) => Some(if from.x == 0 { SKIN } else { CREAM }),
                (5, 0, 0..3) | (5, 0..3, 0) => Some(SKIN),
                _ => None,
            }
        }
    }
}

pub(crate) fn sheet() -> Canvas {
    let rows = [
        Row::Sea,
        Row::Shallows,
        Row::Sand,
        Row::Grass,
        Row::Path,
        Row::Detail,
        Row::Floor,
        Row::Wall,
    ];
    let mut canvas = Canvas::new(COLUMNS * TILE, rows.len() as i32 * TILE);
    canvas.shade(|at| pixel(rows[(at.y / TILE) as usize], at.x / TILE, at % TILE));
    canvas
}

/// The shore and the cave's walls are solid, but for the tiles with only one corner in the way.
pub(crate) fn tileset() -> String {
    let size = sheet().bitmap.size();
    let mut tiles = format!(" <tile id=\"{RIPPLE}\">\n  <animation>\n");
    for frame in RIPPLE..RIPPLE + 4 {
        _ = writeln!(tiles, "   <frame tileid=\"{frame}\" duration=\"350\"/>");
    }
    tiles += "  </animation>\n </tile>\n";
    let shore = (1..15i32)
        .filter(|corners| corners.count_ones() < 3)
        .map(|corners| Row::Sand.tile(corners));
    for id in shore.chain(
        (1..16i32)
            .filter(|corners| corners.count_ones() > 1)
            .map(|corners| Row::Wall.tile(corners)),
    ) {
        let property =
            "<properties><property name=\"solid\" type=\"bool\" value=\"true\"/></properties>";
        _ = writeln!(tiles, " <tile id=\"{id}\">{property}</tile>");
    }
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="ground" tilewidth="{TILE}" tileheight="{TILE}" tilecount="{}" columns="{COLUMNS}">
 <image source="ground.png" width="{}" height="{}"/>
{tiles}</tileset>
"#,
        Row::Wall.tile(COLUMNS),
        size.x,
        size.y
    )
}
