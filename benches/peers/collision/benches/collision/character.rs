//! A platformer's step, with gravity, slopes, one-way tiles and ground snap, against rapier's
//! character controller.
//!
//! Rapier does more: it takes any shape at any angle. It gets each run of tiles as one collider.

use criterion::Criterion;
use kelapa_benches::collision::{Course, FRAMES, Group, RUNNERS, Runner};
use kelapa_tilemap_collision::{FixedVec, Grid, IVec2, Kind, TileSource, Vec2};
use rapier2d::control::{CharacterLength, KinematicCharacterController};
use rapier2d::prelude::{
    Collider, ColliderBuilder, Cuboid, PhysicsWorld, Pose, QueryFilter, Vector,
};

/// A one-way collider carries the height of its top as its user data.
fn rapier_world(grid: &Grid) -> PhysicsWorld {
    let mut world = PhysicsWorld::new();
    let tile_size = grid.tile_size();
    for cell in grid.bounds().cells() {
        let ([tile], corner) = (grid.tile(cell), tile_size.corner(cell)) else {
            continue;
        };
        let vector = |point: FixedVec| Vector::new(point.x.to_f32(), point.y.to_f32());
        let builder = if !tile.shape.is_full() {
            ColliderBuilder::convex_hull(
                &tile
                    .shape
                    .corners(tile_size)
                    .map(|at| vector(corner + at))
                    .collect::<Vec<_>>(),
            )
        } else if grid.tile(cell - IVec2::X) != [*tile] {
            let run = (0..)
                .take_while(|&x| grid.tile(cell + IVec2::new(x, 0)) == [*tile])
                .count() as f32;
            Some(
                ColliderBuilder::cuboid(8.0 * run, 8.0)
                    .translation(vector(corner) + Vector::new(8.0 * run, 8.0)),
            )
        } else {
            None
        };
        let top = if tile.kind == Kind::Solid {
            0
        } else {
            16 * cell.y as u128
        };
        builder.map(|builder| world.insert_collider(builder.user_data(top), None));
    }
    world.step();
    world
}

pub(crate) fn run(criterion: &mut Criterion) {
    let Some(mut group) = Group::selected(criterion, "collision-character", RUNNERS * FRAMES)
    else {
        return;
    };
    let controller = KinematicCharacterController {
        up: -Vector::Y,
        offset: CharacterLength::Absolute(0.1),
        max_slope_climb_angle: 51_f32.to_radians(),
        min_slope_slide_angle: 51_f32.to_radians(),
        snap_to_ground: Some(CharacterLength::Absolute(5.0)),
        ..KinematicCharacterController::default()
    };
    for (name, hill_spacing) in [("hilly", 4), ("flat", 40)] {
        let Course { grid, runners } = Course::generate(hill_spacing);
        let world = rapier_world(&grid);
        let size = runners[0].character.body.size.to_vec2();
        let shape = Cuboid::new(Vector::new(size.x, size.y) / 2.0);

        let ours = |runner: &Runner| runner.run(&grid);
        let theirs = |runner: &Runner| {
            // Rapier keeps a gap round its characters.
            let mut center = runner.character.body.rect().center() - Vec2::Y * 0.1;
            runner.play(|delta| {
                let feet = center.y + size.y / 2.0;
                let blocks = |_, it: &Collider| {
                    it.user_data == 0 || delta.y > 0.0 && feet <= it.user_data as f32
                };
                let queries =
                    world.query_pipeline_with_filter(QueryFilter::new().predicate(&blocks));
                let pose = Pose::translation(center.x, center.y);
                let delta = Vector::new(delta.x, delta.y);
                let moved =
                    controller.move_shape(1.0 / 60.0, &queries, &shape, &pose, delta, |_| ());
                center += Vec2::new(moved.translation.x, moved.translation.y);
                moved.grounded
            });
            center
        };

        // Rapier slows down on slopes and Kelapa does not, so the two only end near each other.
        let near = runners
            .iter()
            .filter(|runner| ours(runner).distance(theirs(runner)) < 16.0)
            .count();
        assert!(
            near > RUNNERS * 3 / 4,
            "only {near} runners end within a tile of rapier's on {name}"
        );
        println!("{name}: {near} of {RUNNERS} runners end within a tile of rapier's");
        group.time("kelapa", name, || {
            _ = std::hint::black_box(runners.iter().map(ours).sum::<Vec2>())
        });
        group.time("rapier2d", name, || {
            _ = std::hint::black_box(runners.iter().map(theirs).sum::<Vec2>())
        });
    }
}
