//! The island, as a Tiled map.

use crate::canvas::speckle;
use crate::ground::{DETAILS, RIPPLE, Row, TILE};
use crate::scenery::Thing;
use kelapa::{IVec2, Vec2};
use std::fmt::Write;

const SIZE: IVec2 = IVec2::new(64, 44);
const FIRST_THING: i32 = 101;
const HERO: IVec2 = IVec2::new(31, 23);
const HUTS: [[i32; 2]; 3] = [[31, 19], [24, 21], [38, 21]];
const CARDS: [[i32; 2]; 8] = [[35, 23], [21, 26], [12, 17], [30, 10], [45, 13], [52, 24], [41, 33], [24, 33]];
/// Straight runs between corners of cells.
const PATHS: [[i32; 4]; 5] = [[20, 23, 44, 24], [31, 20, 32, 32], [24, 22, 25, 23], [38, 22, 39, 23], [43, 16, 44, 23]];

/// 1 in the middle of the island, 0 on its shore, and less out at sea.
fn height(corner: IVec2) -> f32 {
    let from_middle = (corner.as_vec2() - SIZE.as_vec2() / 2.0) / Vec2::new(25.0, 16.0);
    let angle = from_middle.to_angle();
    1.0 - from_middle.length() / (1.0 + 0.07 * (3.0 * angle + 0.6).sin() + 0.06 * (5.0 * angle + 2.0).sin())
}

fn is_path(corner: IVec2) -> bool {
    PATHS
        .iter()
        .any(|&[left, top, right, bottom]| (left..=right).contains(&corner.x) && (top..=bottom).contains(&corner.y))
}

fn corners(cell: IVec2, is_covered: impl Fn(IVec2) -> bool) -> i32 {
    (0..4).map(|bit| i32::from(is_covered(cell + IVec2::new(bit & 1, bit >> 1))) << bit).sum()
}

fn above(cell: IVec2, level: f32) -> i32 {
    corners(cell, |corner| height(corner) > level)
}

const SHORE: f32 = 0.0;
const MEADOW: f32 = 0.27;

/// The thing whose footprint starts in this cell. None stands near a path, a card or a hut.
fn thing_at(cell: IVec2) -> Option<&'static str> {
    let is_near = |places: &[[i32; 2]], reach: i32| {
        places.iter().any(|place| (cell - IVec2::from(*place)).abs().max_element() <= reach)
    };
    if HUTS.contains(&(cell + IVec2::X).into()) {
        return Some("hut");
    } else if is_near(&HUTS, 3)
        || is_near(&CARDS, 2)
        || corners(cell, is_path) > 0
        || above(cell, 0.08) < 15
        || (cell.x + cell.y) % 2 == 1
    {
        return None;
    }
    match (speckle(cell, 7), above(cell, MEADOW)) {
        (..0.07, _) if cell.x % 2 == 0 => Some("palm"),
        (0.1..0.22, 15) if cell.x % 2 == 0 => Some("palm"),
        (0.3..0.39, 15) => Some("bush"),
        (0.5..0.54, _) => Some("rock"),
        _ => None,
    }
}

fn layer(name: &str, gid: impl Fn(IVec2) -> Option<i32>) -> String {
    let row =
        |y: i32| (0..SIZE.x).map(|x| gid(IVec2::new(x, y)).unwrap_or(0).to_string()).collect::<Vec<_>>().join(",");
    let cells = (0..SIZE.y).map(row).collect::<Vec<_>>().join(",\n");
    format!(
        " <layer name=\"{name}\" width=\"{}\" height=\"{}\">\n  <data encoding=\"csv\">\n{cells}\n</data>\n </layer>\n",
        SIZE.x, SIZE.y
    )
}

pub(crate) fn island(things: &[Thing]) -> String {
    let terrain = |row: Row, corners: i32| (corners > 0).then(|| row.tile(corners) + 1);
    let layers = [
        layer("sea", |cell| {
            (above(cell, -0.12) < 15).then(|| Row::Sea.tile(if speckle(cell, 3) < 0.2 { RIPPLE } else { 0 }) + 1)
        }),
        layer("shallows", |cell| terrain(Row::Shallows, above(cell, -0.12)).filter(|_| above(cell, SHORE) < 15)),
        layer("sand", |cell| terrain(Row::Sand, above(cell, SHORE)).filter(|_| above(cell, MEADOW) < 15)),
        layer("grass", |cell| terrain(Row::Grass, above(cell, MEADOW))),
        layer("paths", |cell| {
            terrain(Row::Path, corners(cell, |corner| is_path(corner) && height(corner) > MEADOW + 0.05))
        }),
        layer("details", |cell| {
            let choice = (speckle(cell, 5) * 24.0) as i32;
            let fits = if choice < 4 {
                above(cell, MEADOW) == 15 && corners(cell, is_path) == 0
            } else {
                above(cell, SHORE) == 15 && above(cell, MEADOW) == 0
            };
            (choice < DETAILS && fits).then(|| Row::Detail.tile(choice) + 1)
        }),
        layer("things", |cell| {
            let stands_here = |thing: &Thing| thing_at(cell + IVec2::X * thing.footprint[0]) == Some(thing.name);
            things.iter().position(stands_here).map(|id| FIRST_THING + id as i32)
        }),
    ];
    let mut objects = String::new();
    for (id, (class, cell)) in (1..).zip([("hero", HERO)].into_iter().chain(CARDS.map(|cell| ("card", cell.into())))) {
        let IVec2 { x, y } = cell * TILE + TILE / 2;
        _ = writeln!(
            objects,
            "  <object id=\"{id}\" name=\"{class}\" type=\"{class}\" x=\"{x}\" y=\"{y}\"><point/></object>"
        );
    }
    format!(
        r##"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" renderorder="right-down" width="{}" height="{}" tilewidth="{TILE}" tileheight="{TILE}" backgroundcolor="#2f9bc1">
 <tileset firstgid="1" source="ground.tsx"/>
 <tileset firstgid="{FIRST_THING}" source="things.tsx"/>
{} <objectgroup name="places">
{objects} </objectgroup>
</map>
"##,
        SIZE.x,
        SIZE.y,
        layers.concat()
    )
}
