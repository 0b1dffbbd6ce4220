//! Paths, flow fields, fields of view and routes.

use crate::inputs::scatter;
use crate::{Row, time};
use kelapa::navigation::{Agent, FlowField, Follower, Jumper, Pathfinder, Routes, Seen, Sight};
use kelapa::tilemap_collision::*;

/// A square in which one cell in eight is a wall. Its first and last corners are clear.
pub(crate) fn cave(cells: usize) -> Grid {
    let side = cells.isqrt() as u32;
    let bounds = CellRect::from_size(side, side);
    let mut grid = Grid::new(TileSize::new(16, 16).unwrap(), bounds, Outside::Solid).unwrap();
    for (at, cell) in bounds.cells().enumerate() {
        let is_near_corner = [0, side as i32 - 1].map(|end| (cell - end).abs().max_element() < 4);
        if scatter(at, 8) == 0 && !is_near_corner.contains(&true) {
            grid.set(cell, SOLID).unwrap();
        }
    }
    grid
}

fn far_corner(grid: &Grid) -> IVec2 {
    grid.bounds().size() - 1
}

fn agent() -> Agent {
    Agent::new(FixedVec::from_pixels(12, 12))
}

/// Flat ground, with a box to jump on in every eighth column.
fn course(columns: usize) -> Grid {
    let bounds = CellRect::from_size(columns as u32, 8);
    let mut grid = Grid::new(TileSize::new(16, 16).unwrap(), bounds, Outside::Solid).unwrap();
    for column in (4..columns as i32 - 4).step_by(8) {
        grid.set(IVec2::new(column, 7), SOLID).unwrap();
    }
    grid
}

pub(crate) const ROWS: &[Row] = &[
    (
        "first path from corner to corner, cells",
        100_000,
        |count| {
            let grid = cave(count);
            time(|| {
                let mut finder = Pathfinder::new(agent());
                let outcome = finder.find(&grid, IVec2::ZERO, far_corner(&grid));
                assert!(outcome.unwrap().path().is_some());
            })
        },
    ),
    ("1,000 edits and short paths, cells", 100_000, |count| {
        let mut grid = cave(count);
        let mut finder = Pathfinder::new(agent());
        let goal = IVec2::splat(3);
        _ = finder.find(&grid, IVec2::ZERO, goal).unwrap();
        time(|| {
            for at in 0..1000 {
                let cell = [at, at + 1000].map(|at| 4 + scatter(at, count.isqrt() - 4) as i32);
                grid.set(cell.into(), SOLID).unwrap();
                _ = finder.find(&grid, IVec2::ZERO, goal).unwrap();
            }
        })
    }),
    ("plan and smooth a follower's way, cells", 10_000, |count| {
        let grid = cave(count);
        let mut finder = Pathfinder::new(agent());
        let mut follower = Follower::new();
        let goal = far_corner(&grid) * 16;
        follower.go_to(FixedVec::from_pixels(goal.x, goal.y));
        let speed = Fixed::from_pixels(2);
        time(|| {
            follower
                .step(&mut finder, &grid, FixedVec::ZERO, speed)
                .unwrap()
        })
    }),
    ("fill a flow field, cells", 100_000, |count| {
        let grid = cave(count);
        let mut field = FlowField::new(agent());
        time(|| _ = field.toward(&grid, &[IVec2::ZERO]).unwrap())
    }),
    (
        "100 views that are remembered, cells of the map",
        100_000,
        |count| {
            let grid = cave(count);
            let mut sight = Sight::new(Layers::ALL);
            let mut seen = Seen::new();
            sight.look(&grid, IVec2::ZERO, 20).unwrap();
            time(|| {
                for at in 0..100 {
                    let eye = [at, at + 100].map(|at| scatter(at, count.isqrt()) as i32);
                    seen.add(sight.look(&grid, eye.into(), 20).unwrap());
                }
            })
        },
    ),
    ("first platformer route, columns", 100, |count| {
        let grid = course(count);
        let body = Body::new(FixedVec::from_pixels(2, 114), FixedVec::from_pixels(12, 14));
        let hero = Character::platformer(body);
        let mut routes = Routes::new(Jumper {
            speed: Fixed::from_pixels(2),
            jump: Fixed::from_pixels(5),
            gravity: Fixed::from_f32(0.4),
            max_fall: Fixed::from_pixels(8),
        });
        time(|| {
            routes
                .find(&grid, &hero, far_corner(&grid))
                .unwrap()
                .unwrap()
                .len()
        })
    }),
];
