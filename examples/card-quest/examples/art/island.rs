//! The island and its village.

use crate::ground::{DETAILS, RIPPLE, Row};
use crate::tmx::{Place, Tmx, corners};
use art_tools::canvas::speckle;
use kelapa::{IVec2, Vec2};

const SIZE: IVec2 = IVec2::new(64, 44);
const HUTS: [[i32; 2]; 3] = [[31, 19], [24, 21], [38, 21]];
const MOUTH: [i32; 2] = [43, 15];
const PLACES: [Place; 8] = [
    Place::Arrival("start", [31, 25]),
    Place::Arrival("from_cave", [43, 17]),
    Place::Figure {
        picture: "elder",
        script: "elder",
        unless: "",
        cell: [32, 21],
    },
    Place::Figure {
        picture: "trader",
        script: "trader",
        unless: "",
        cell: [39, 23],
    },
    Place::Figure {
        picture: "fisher",
        script: "fisher",
        unless: "",
        cell: [31, 35],
    },
    Place::Figure {
        picture: "chest",
        script: "west_chest",
        unless: "west_chest",
        cell: [13, 18],
    },
    Place::Figure {
        picture: "chest",
        script: "east_chest",
        unless: "east_chest",
        cell: [51, 26],
    },
    Place::Trigger {
        script: "cave_door",
        unless: "",
        area: [43, 16, 1, 1],
    },
];
/// Straight runs between corners of cells.
const PATHS: [[i32; 4]; 5] = [
    [20, 23, 44, 24],
    [31, 20, 32, 32],
    [24, 22, 25, 23],
    [38, 22, 39, 23],
    [43, 16, 44, 23],
];

/// 1 in the middle of the island, 0 on its shore, and less out at sea.
fn height(corner: IVec2) -> f32 {
    let from_middle = (corner.as_vec2() - SIZE.as_vec2() / 2.0) / Vec2::new(25.0, 16.0);
    let angle = from_middle.to_angle();
    1.0 - from_middle.length()
        / (1.0 + 0.07 * (3.0 * angle + 0.6).sin() + 0.06 * (5.0 * angle + 2.0).sin())
}

fn is_path(corner: IVec2) -> bool {
    PATHS.iter().any(|&[left, top, right, bottom]| {
        (left..=right).contains(&corner.x) && (top..=bottom).contains(&corner.y)
    })
}

fn above(cell: IVec2, level: f32) -> i32 {
    corners(cell, |corner| height(corner) > level)
}

const SHORE: f32 = 0.0;
const MEADOW: f32 = 0.27;

/// The thing whose footprint starts in this cell. None stands near a path, a place or a building.
fn thing_at(cell: IVec2) -> Option<&'static str> {
    let is_near = |places: &[[i32; 2]], reach: i32| {
        places
            .iter()
            .any(|place| (cell - IVec2::from(*place)).abs().max_element() <= reach)
    };
    if HUTS.contains(&(cell + IVec2::X).into()) {
        return Some("hut");
    } else if cell + IVec2::X == MOUTH.into() {
        return Some("mouth");
    } else if is_near(&HUTS, 3)
        || is_near(&[MOUTH], 3)
        || is_near(&PLACES.map(Place::cell), 2)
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

pub(crate) fn map() -> Tmx {
    let mut map = Tmx::new(SIZE, "#2f9bc1", "island", &PLACES);
    map.ground("sea", |cell| {
        (above(cell, -0.12) < 15)
            .then(|| Row::Sea.tile(if speckle(cell, 3) < 0.2 { RIPPLE } else { 0 }))
    });
    map.terrain("shallows", Row::Shallows, |cell| {
        if above(cell, SHORE) < 15 {
            above(cell, -0.12)
        } else {
            0
        }
    });
    map.terrain("sand", Row::Sand, |cell| {
        if above(cell, MEADOW) < 15 {
            above(cell, SHORE)
        } else {
            0
        }
    });
    map.terrain("grass", Row::Grass, |cell| above(cell, MEADOW));
    map.terrain("paths", Row::Path, |cell| {
        corners(cell, |corner| {
            is_path(corner) && height(corner) > MEADOW + 0.05
        })
    });
    map.ground("details", |cell| {
        let choice = (speckle(cell, 5) * 24.0) as i32;
        let is_meadow = above(cell, MEADOW) == 15 && corners(cell, is_path) == 0;
        let fits = if choice < 4 {
            is_meadow
        } else {
            above(cell, SHORE) == 15 && above(cell, MEADOW) == 0
        };
        (choice < DETAILS && fits).then(|| Row::Detail.tile(choice))
    });
    map.things(thing_at);
    map
}
