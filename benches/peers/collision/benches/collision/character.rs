//! A platformer's step, with gravity, slopes, one-way tiles and ground snap, against rapier's character controller.
//!
//! Rapier does more: it takes any shape at any angle. It gets each run of tiles as one collider.

use criterion::Criterion;
use kelapa_benches::Rng;
use kelapa_benches::collision::{FRAMES, Group};
use kelapa_tilemap_collision::{
    Body, CellRect, Character, Collider as Tile, Fixed, FixedVec, Grid, IVec2, Kind, Outside, SOLID, Shape, Side,
    TileSize, TileSource, Vec2,
};
use rapier2d::control::{CharacterLength, KinematicCharacterController};
use rapier2d::prelude::{Collider, ColliderBuilder, Cuboid, PhysicsWorld, Pose, QueryFilter, Vector};

const RUNNERS: usize = 1000;
const SIDE: i32 = 256;
const STOREY: i32 = 8;
const SIZE: Vec2 = Vec2::new(12.0, 24.0);
const GRAVITY: f32 = 0.5;
const JUMP: f32 = -8.0;

/// A runner's state, and the frame in which it tries to jump.
#[derive(Clone, Copy)]
struct Runner {
    character: Character,
    velocity: Vec2,
    jump_frame: usize,
}

impl Runner {
    /// Plays the frames. `step` moves by a distance and tells whether it ended on the ground.
    fn play(&self, mut step: impl FnMut(Vec2) -> bool) {
        let (mut velocity, mut is_grounded) = (self.velocity, self.character.state().is_grounded());
        for frame in 0..FRAMES {
            velocity.y = next_fall(velocity.y, is_grounded, frame == self.jump_frame);
            is_grounded = step(velocity);
        }
    }
}

fn next_fall(fall: f32, is_grounded: bool, jumps: bool) -> f32 {
    match (is_grounded, jumps) {
        (true, true) => JUMP,
        (true, false) => GRAVITY,
        (false, _) => fall + GRAVITY,
    }
}

/// Storeys of ground with a hill every so often, each under a one-way ledge.
fn level(rng: &mut Rng, hill_spacing: u32) -> Grid {
    let tile_size = TileSize::new(16, 16).unwrap();
    let mut grid = Grid::new(tile_size, CellRect::from_size(SIDE as u32, SIDE as u32), Outside::Empty).unwrap();
    let slope = |start, end| {
        Tile::solid(Shape::slope(tile_size, Side::Bottom, Fixed::from_pixels(start), Fixed::from_pixels(end)).unwrap())
    };
    let hill = [slope(0, 16), SOLID[0], SOLID[0], slope(16, 8), slope(8, 0)];
    for floor in (STOREY - 1..SIDE).step_by(STOREY as usize) {
        (0..SIDE).for_each(|x| grid.set(IVec2::new(x, floor), SOLID).unwrap());
        let mut left = 2;
        while left < SIDE - 8 {
            for (x, tile) in (left..).zip(hill) {
                grid.set(IVec2::new(x, floor - 1), &[tile]).unwrap();
                grid.set(IVec2::new(x + 2, floor - 4), &[Tile::one_way(Shape::FULL, Side::Top)]).unwrap();
            }
            left += 5 + rng.below(hill_spacing) as i32;
        }
    }
    grid
}

/// Runners that have been going for a while, so that some are in the air.
fn runners(rng: &mut Rng, grid: &Grid) -> Vec<Runner> {
    let mut runner = || {
        let (x, storey) = (400 + rng.below(16 * SIDE as u32 - 800), 1 + rng.below((SIDE / STOREY - 1) as u32));
        let position = FixedVec::from_pixels(x as i32, 16 * (STOREY * storey as i32 + 4));
        let mut character = Character::platformer(Body::new(position, FixedVec::from_vec2(SIZE)));
        let mut velocity = Vec2::new((1.0 + 2.0 * rng.fraction()) * [-1.0, 1.0][rng.below(2) as usize], 0.0);
        for _ in 0..60 {
            velocity.y = next_fall(velocity.y, character.state().is_grounded(), rng.below(60) == 0);
            character.step(grid, &[], FixedVec::from_vec2(velocity));
        }
        Runner { character, velocity, jump_frame: rng.below(60) as usize }
    };
    (0..RUNNERS).map(|_| runner()).collect()
}

/// A one-way collider carries the height of its top as its user data.
fn rapier_world(grid: &Grid) -> PhysicsWorld {
    let (mut world, tile_size) = (PhysicsWorld::new(), grid.tile_size());
    for cell in grid.bounds().cells() {
        let ([tile], corner) = (grid.tile(cell), tile_size.corner(cell)) else { continue };
        let vector = |point: FixedVec| Vector::new(point.x.to_f32(), point.y.to_f32());
        let builder = if !tile.shape.is_full() {
            ColliderBuilder::convex_hull(
                &tile.shape.corners(tile_size).map(|at| vector(corner + at)).collect::<Vec<_>>(),
            )
        } else if grid.tile(cell - IVec2::X) != [*tile] {
            let run = (0..).take_while(|&x| grid.tile(cell + IVec2::new(x, 0)) == [*tile]).count() as f32;
            Some(ColliderBuilder::cuboid(8.0 * run, 8.0).translation(vector(corner) + Vector::new(8.0 * run, 8.0)))
        } else {
            None
        };
        let top = if tile.kind == Kind::Solid { 0 } else { 16 * cell.y as u128 };
        builder.map(|builder| world.insert_collider(builder.user_data(top), None));
    }
    world.step();
    world
}

pub(crate) fn run(criterion: &mut Criterion) {
    let Some(mut group) = Group::selected(criterion, "collision-character", RUNNERS * FRAMES) else { return };
    let controller = KinematicCharacterController {
        up: -Vector::Y,
        offset: CharacterLength::Absolute(0.1),
        max_slope_climb_angle: 51_f32.to_radians(),
        min_slope_slide_angle: 51_f32.to_radians(),
        snap_to_ground: Some(CharacterLength::Absolute(5.0)),
        ..KinematicCharacterController::default()
    };
    for (name, hill_spacing) in [("hilly", 4), ("flat", 40)] {
        let mut rng = Rng::seeded(20);
        let grid = level(&mut rng, hill_spacing);
        let (runners, world) = (runners(&mut rng, &grid), rapier_world(&grid));
        let shape = Cuboid::new(Vector::new(SIZE.x, SIZE.y) / 2.0);

        let ours = |runner: &Runner| {
            let mut character = runner.character;
            runner.play(|delta| character.step(&grid, &[], FixedVec::from_vec2(delta)).is_grounded());
            character.body.rect().center()
        };
        let theirs = |runner: &Runner| {
            // Rapier keeps a gap round its characters.
            let mut center = runner.character.body.rect().center() - Vec2::Y * 0.1;
            runner.play(|delta| {
                let feet = center.y + SIZE.y / 2.0;
                let blocks = |_, it: &Collider| it.user_data == 0 || delta.y > 0.0 && feet <= it.user_data as f32;
                let queries = world.query_pipeline_with_filter(QueryFilter::new().predicate(&blocks));
                let (pose, delta) = (Pose::translation(center.x, center.y), Vector::new(delta.x, delta.y));
                let moved = controller.move_shape(1.0 / 60.0, &queries, &shape, &pose, delta, |_| ());
                center += Vec2::new(moved.translation.x, moved.translation.y);
                moved.grounded
            });
            center
        };

        // Rapier slows down on slopes and Kelapa does not, so the two only end near each other.
        let near = runners.iter().filter(|runner| ours(runner).distance(theirs(runner)) < 16.0).count();
        assert!(near > RUNNERS * 3 / 4, "only {near} runners end within a tile of rapier's on {name}");
        println!("{name}: {near} of {RUNNERS} runners end within a tile of rapier's");
        group.time("kelapa", name, || _ = std::hint::black_box(runners.iter().map(ours).sum::<Vec2>()));
        group.time("rapier2d", name, || _ = std::hint::black_box(runners.iter().map(theirs).sum::<Vec2>()));
    }
}
