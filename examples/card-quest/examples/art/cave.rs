//! The cave: chambers joined by tunnels.

use crate::ground::Row;
use crate::tmx::{Place, Tmx, corners};
use art_tools::canvas::speckle;
use kelapa::{IVec2, Vec2};

const SIZE: IVec2 = IVec2::new(48, 40);
/// From, to and radius.
const HOLLOWS: [([f32; 2], [f32; 2], f32); 8] = [
    ([24.5, 32.0], [24.5, 42.0], 2.2),
    ([22.0, 30.0], [27.0, 30.0], 4.2),
    ([24.0, 30.0], [11.0, 25.0], 2.2),
    ([10.0, 24.0], [11.0, 22.0], 4.4),
    ([27.0, 29.0], [36.5, 25.0], 2.2),
    ([36.5, 25.0], [36.5, 13.0], 2.4),
    ([36.0, 13.0], [27.0, 11.0], 2.4),
    ([21.0, 10.0], [26.0, 10.0], 5.2),
];
const PLACES: [Place; 6] = [
    Place::Arrival("entrance", [24, 34]),
    Place::Figure {
        picture: "chest",
        script: "cave_chest",
        unless: "cave_chest",
        cell: [10, 22],
    },
    Place::Figure {
        picture: "bat",
        script: "bat",
        unless: "bat_beaten",
        cell: [36, 18],
    },
    Place::Figure {
        picture: "king",
        script: "king",
        unless: "king_beaten",
        cell: [22, 9],
    },
    Place::Trigger {
        script: "bat",
        unless: "bat_beaten",
        area: [33, 20, 7, 1],
    },
    Place::Trigger {
        script: "cave_exit",
        unless: "",
        area: [22, 37, 5, 1],
    },
];

/// How far a corner is inside the rock.
fn depth(corner: IVec2) -> f32 {
    let beyond = |&(from, to, radius): &([f32; 2], [f32; 2], f32)| {
        let offset = corner.as_vec2() - Vec2::from(from);
        let along = Vec2::from(to) - Vec2::from(from);
        offset.distance(along * (offset.dot(along) / along.length_squared()).clamp(0.0, 1.0))
            - radius
    };
    HOLLOWS.iter().map(beyond).fold(f32::MAX, f32::min) - speckle(corner, 11) * 0.6
}

fn rock(cell: IVec2) -> i32 {
    corners(cell, |corner| depth(corner) > 0.0)
}

pub(crate) fn map() -> Tmx {
    let mut map = Tmx::new(SIZE, "#3e3654", "cave", &PLACES);
    map.ground("floor", |cell| {
        (rock(cell) < 15).then(|| Row::Floor.tile(0))
    });
    map.terrain("light", Row::Shallows, |cell| {
        corners(cell, |corner| {
            corner.as_vec2().distance(Vec2::new(25.5, 7.5)) < 1.7
        })
    });
    map.terrain("walls", Row::Wall, rock);
    map.things(|cell| {
        let is_by_a_wall = (1..15).contains(&rock(cell)) && rock(cell).count_ones() > 1;
        match speckle(cell, 13) {
            ..0.2 if is_by_a_wall => Some("crystal"),
            0.3..0.38 if is_by_a_wall => Some("rock"),
            _ => None,
        }
    });
    map
}
