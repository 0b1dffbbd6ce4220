//! Prints the cost of a step for each of 100,000 bodies, as entities and in the bare batch.
//!
//! `cargo run --release -p kelapa-bevy-cost`. Both move the same 12 x 24 pixel bodies on a map of
//! 1024 x 1024 tiles, a tenth of them solid, on one thread. The figure is the median step.

use bevy_app::{App, FixedUpdate};
use bevy_math::Vec2;
use bevy_time::Time;
use bevy_transform::components::Transform;
use kelapa_bevy::collision::{self, CollisionMap, CollisionPlugin, Contact, Velocity};
use kelapa_bevy::kelapa_tilemap_collision::{
    Body, CellRect, Contacts, Filter, Fixed, FixedVec, Grid, IVec2, Moves, Outside, Sizes, SolidFn,
    TileSize, TileSource,
};
use std::error::Error;
use std::time::{Duration, Instant};

const BODIES: usize = 100_000;
const STEPS: usize = 201;
const SIZE: FixedVec = FixedVec::from_pixels(12, 24);
const STEPS_A_SECOND: u32 = 64;

fn scramble(number: u32) -> u32 {
    let mixed = (number ^ (number >> 16)).wrapping_mul(0x45d9_f3b5);
    (mixed ^ (mixed >> 15)).wrapping_mul(0x2c1b_3c6d) >> 8
}

/// Free places, each with a step of up to two pixels on each axis.
fn crowd(grid: &Grid) -> Vec<(FixedVec, FixedVec)> {
    let candidates = (0..).map(|index: u32| {
        let number = |part: u32, range: u32| (scramble(index * 4 + part) % range) as i32;
        let place = FixedVec::from_pixels(number(0, 16_000), number(1, 16_000));
        let step = IVec2::new(number(2, 1024), number(3, 1024)) - 512;
        (place, FixedVec::from_units(step))
    });
    let free = candidates.filter(|&(place, _)| !grid.overlaps(Body::new(place, SIZE)));
    free.take(BODIES).collect()
}

fn nanoseconds_a_body(mut step: impl FnMut()) -> f64 {
    let mut times = [Duration::ZERO; STEPS];
    for time in &mut times {
        let start = Instant::now();
        step();
        *time = start.elapsed();
    }
    times.sort();
    times[STEPS / 2].as_secs_f64() * 1e9 / BODIES as f64
}

fn main() -> Result<(), Box<dyn Error>> {
    let is_solid = |cell: IVec2| scramble((cell.y * 1024 + cell.x) as u32).is_multiple_of(10);
    let tiles = SolidFn::new(TileSize::new(16, 16)?, is_solid);
    let mut grid = Grid::from_source(&tiles, CellRect::from_size(1024, 1024), Outside::Solid)?;
    grid.prepare(SIZE)?;
    let crowd = crowd(&grid);

    let (mut x, mut y): (Vec<Fixed>, Vec<Fixed>) = crowd.iter().map(|(at, _)| (at.x, at.y)).unzip();
    let (dx, dy): (Vec<Fixed>, Vec<Fixed>) = crowd.iter().map(|(_, by)| (by.x, by.y)).unzip();
    let mut contacts = vec![Contacts::NONE; BODIES];
    let bare = nanoseconds_a_body(|| {
        let moves = Moves {
            x: &mut x,
            y: &mut y,
            dx: &dx,
            dy: &dy,
            sizes: Sizes::Same(SIZE),
            filter: Filter::ALL,
            contacts: &mut contacts,
        };
        grid.slide_batch(moves).expect("the lists have one length");
    });

    let size = Vec2::from(SIZE.to_vec2().to_array());
    let y_up = |vector: FixedVec| Vec2::new(vector.x.to_f32(), -vector.y.to_f32());
    let center = |corner: FixedVec| y_up(corner) + Vec2::new(size.x, -size.y) / 2.0;
    let mut time = Time::<()>::default();
    time.advance_by(Duration::from_secs(1) / STEPS_A_SECOND);
    let mut app = App::new();
    app.add_plugins(CollisionPlugin)
        .insert_resource(time)
        .insert_resource(CollisionMap::new(grid, Vec2::ZERO));
    let world = app.world_mut();
    let bundles = crowd.iter().map(|&(corner, step)| {
        let place = Transform::from_translation(center(corner).extend(0.0));
        let velocity = Velocity(y_up(step) * STEPS_A_SECOND as f32);
        (collision::Body::new(size), place, velocity)
    });
    let entities: Vec<_> = world.spawn_batch(bundles).collect();
    let as_entities = nanoseconds_a_body(|| {
        world.run_schedule(FixedUpdate);
        world
            .resource_mut::<bevy_ecs::message::Messages<Contact>>()
            .update();
    });

    for (index, entity) in entities.into_iter().enumerate() {
        let place = world.get::<Transform>(entity).ok_or("a body has gone")?;
        let expected = center(FixedVec::new(x[index], y[index]));
        assert_eq!(place.translation.truncate(), expected, "body {index}");
    }
    println!("bare batch: {bare:.2} ns a body");
    println!("plugin:     {as_entities:.2} ns a body");
    Ok(())
}
