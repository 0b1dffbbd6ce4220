//! Movement by axes, against macroquad-platformer, which moves a pixel at a time and keeps the
//! fraction for later.

use criterion::Criterion;
use kelapa_benches::collision::{BODIES, Case, Crowd, FRAMES, Group, Pace, Replay};
use kelapa_tilemap_collision::{Body, Fixed, FixedVec, TileSource};
use macroquad::math::{Vec2, vec2};
use macroquad_platformer::{Actor, Tile, World};

pub(crate) fn run(criterion: &mut Criterion) {
    for (pace, name) in [
        (Pace::Slow, "collision-axes-one-slow"),
        (Pace::Fast, "collision-axes-one-fast"),
    ] {
        if let Some(group) = &mut Group::selected(criterion, name, BODIES * FRAMES) {
            Case::all().for_each(|case| duel(group, &case, pace));
        }
    }
}

fn duel(group: &mut Group<'_>, case: &Case, pace: Pace) {
    let grid = &case.map.grid;
    let replay = Replay::record(&case.map, pace, |_| case.size);
    let mut crowd = Crowd::default();
    let mut world = World::new();
    let tiles = case
        .map
        .cells
        .iter()
        .map(|&cell| if cell == 0 { Tile::Empty } else { Tile::Solid })
        .collect();
    world.add_static_tiled_layer(
        tiles,
        case.map.tile as f32,
        case.map.tile as f32,
        case.map.side as usize,
        1,
    );
    let size = case.size.to_vec2().as_ivec2();
    let starts = replay
        .start
        .x
        .iter()
        .zip(&replay.start.y)
        .map(|(x, y)| vec2(x.to_f32(), y.to_f32()).floor());
    let actors: Vec<(Actor, Vec2)> = starts
        .map(|at| (world.add_actor(at, size.x, size.y), at))
        .collect();
    let steps: Vec<_> = replay
        .dx
        .iter()
        .zip(&replay.dy)
        .map(|(dx, dy)| vec2(dx.to_f32(), dy.to_f32()))
        .collect();

    // The rules are the same for whole pixels.
    let whole = |pixels: Vec2| FixedVec::new(Fixed::from_f32(pixels.x), Fixed::from_f32(pixels.y));
    let differing = actors
        .iter()
        .zip(&steps)
        .filter(|&(&(actor, start), step)| {
            world.move_h(actor, step.x.round());
            world.move_v(actor, step.y.round());
            whole(world.actor_pos(actor))
                != grid
                    .move_axes(Body::new(whole(start), case.size), whole(step.round()))
                    .position
        });
    assert_eq!(
        differing.count(),
        0,
        "macroquad-platformer gives other results on {}",
        case.name
    );

    group.time("kelapa", &case.name, || {
        replay.play_each(&mut crowd, case.size, |body, step| {
            let moved = grid.move_axes(body, step);
            (moved.position, moved.contacts)
        });
    });
    group.time("macroquad-platformer", &case.name, || {
        actors
            .iter()
            .for_each(|&(actor, start)| world.set_actor_position(actor, start));
        for (&(actor, _), step) in actors.iter().cycle().zip(&steps) {
            std::hint::black_box((world.move_h(actor, step.x), world.move_v(actor, step.y)));
        }
    });
}
