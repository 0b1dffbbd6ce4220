// The names that the fragments of `docs/collision.md` use and do not declare. See `build.rs`.

use kelapa::input::{Axis, Controls};
use kelapa::tilemap::{Map, Object};
use kelapa::tilemap_collision::*;

#[derive(Clone, Copy, PartialEq)]
enum Act {
    Left,
    Right,
    Jump,
}

const RUN: Axis<Act> = Axis::new(Act::Left, Act::Right);

fn example(
    mut grid: Grid,
    mut hero: Character,
    mut triggers: Triggers,
    mut controls: Controls<Act>,
    map: &Map,
    path: &Object,
    start: Vec2,
    dt: f32,
    size: FixedVec,
    [mut x, mut y, dx, dy]: [Vec<Fixed>; 4],
    mut contacts: Vec<Contacts>,
) -> Result<(), Box<dyn std::error::Error>> {
    FRAGMENT;
    Ok(())
}
