//! How the costs change with the map, the bodies and the SIMD level. These have no rival.

use criterion::Criterion;
use kelapa_benches::Rng;
use kelapa_benches::collision::{
    BODIES, Build, Case, Cell, Crowd, FRAMES, Group, Level, Pace, Probes, Replay, Terrain, levels,
};
use kelapa_tilemap_collision::*;
use std::hint::black_box;

const SIDES: [i32; 3] = [64, 1024, 4096];

pub(crate) fn run(criterion: &mut Criterion) {
    let mut run = |name: &str, operations, benchmarks: fn(&mut Group<'_>)| {
        Group::selected(criterion, &format!("collision-scaling-{name}"), operations)
            .as_mut()
            .map(benchmarks);
    };
    run("map", BODIES * FRAMES, map_sizes);
    run("bodies", BODIES * FRAMES, body_sizes);
    run("tiles", BODIES * FRAMES, shaped_tiles);
    run("level", BODIES * FRAMES, by_level);
    run("characters", BODIES * FRAMES, characters);
    run("build", 1, builds);
    run("edit", BODIES, edits);
    run("other", BODIES * FRAMES, other_queries);
}

fn usual(side: i32) -> Case {
    Case::new(Terrain::Platforms, side, 16, Build::Small)
}

fn time_slides(group: &mut Group<'_>, name: &str, case: &Case, grid: &impl TileSource) {
    for (pace, what) in [(Pace::Slow, "slide-slow"), (Pace::Fast, "slide-fast")] {
        let (replay, mut crowd) = (
            Replay::record(&case.map, pace, |_| case.size),
            Crowd::default(),
        );
        group.time(what, name, || {
            replay.play(&mut crowd, Sizes::Same(case.size), |moves| {
                grid.slide_batch(moves)
            })
        });
    }
}

fn map_sizes(group: &mut Group<'_>) {
    for case in SIDES.map(usual) {
        let (grid, cells) = (case.map.prepared(case.size), case.map.cells.len() as f64);
        let [plain, both] = [&case.map.grid, &grid].map(|grid| grid.heap_bytes() as f64 / cells);
        println!(
            "{0} x {0}: {plain:.2} bytes a cell, and {1:.2} for a prepared size",
            case.map.side,
            both - plain
        );
        time_slides(group, &case.map.side.to_string(), &case, &grid);
    }
}

fn body_sizes(group: &mut Group<'_>) {
    let (case, mut rng) = (usual(1024), Rng::seeded(12));
    time_slides(group, "unprepared", &case, &case.map.grid);
    let mut side = || Fixed(1024 + rng.below(7168) as i32);
    let sizes: Vec<_> = (0..BODIES).map(|_| FixedVec::new(side(), side())).collect();
    let mut grid = case.map.grid.clone();
    sizes
        .iter()
        .for_each(|&size| grid.prepare(size).expect("memory"));
    for (pace, what) in [(Pace::Slow, "slide-slow"), (Pace::Fast, "slide-fast")] {
        let (replay, mut crowd) = (
            Replay::record(&case.map, pace, |index| sizes[index]),
            Crowd::default(),
        );
        group.time(what, "mixed", || {
            replay.play(&mut crowd, Sizes::Each(&sizes), |moves| {
                grid.slide_batch(moves)
            })
        });
    }
}

/// The same crowd, with slopes in place of some of the tiles, and then with every tile one-way.
fn shaped_tiles(group: &mut Group<'_>) {
    let (case, mut rng) = (usual(1024), Rng::seeded(13));
    let slope = Shape::slope(
        case.map.grid.tile_size(),
        Side::Bottom,
        Fixed::ZERO,
        Fixed::from_pixels(16),
    );
    let slope = [Collider::solid(slope.expect("a slope"))];
    for per_thousand in [0, 1, 10, 100] {
        let mut grid = case.map.prepared(case.size);
        for cell in grid
            .bounds()
            .cells()
            .filter(|&cell| case.map.grid.tile(cell) == SOLID && rng.below(1000) < per_thousand)
        {
            grid.set(cell, &slope).expect("a cell of the map");
        }
        time_slides(
            group,
            &format!("{per_thousand}-in-1000-shaped"),
            &case,
            &grid,
        );
    }

    let mut grid = case.map.prepared(case.size);
    for cell in grid
        .bounds()
        .cells()
        .filter(|&cell| case.map.grid.tile(cell) == SOLID)
    {
        grid.set(cell, &[Collider::one_way(Shape::FULL, Side::Top)])
            .expect("a cell of the map");
    }
    time_slides(group, "all-one-way", &case, &grid);
}

fn by_level(group: &mut Group<'_>) {
    let case = usual(1024);
    let (mut grid, probes) = (case.map.prepared(case.size), Probes::rays(&case.map, 256));
    let (mut hits, mut overlaps, sizes) = (
        vec![None; BODIES],
        vec![false; BODIES],
        Sizes::Same(case.size),
    );
    for (name, level) in levels() {
        grid.set_level(level);
        time_slides(group, name, &case, &grid);
        for (pace, what) in [(Pace::Slow, "axes-slow"), (Pace::Fast, "axes-fast")] {
            let (replay, mut crowd) = (
                Replay::record(&case.map, pace, |_| case.size),
                Crowd::default(),
            );
            group.time(what, name, || {
                replay.play(&mut crowd, sizes, |moves| grid.move_axes_batch(moves))
            });
        }
        group.time("overlap", name, || {
            let mut boxes = probes.frames().map(|Rays { x, y, filter, .. }| Boxes {
                x,
                y,
                sizes,
                filter,
            });
            boxes
                .try_for_each(|boxes| grid.overlaps_batch(boxes, &mut overlaps))
                .expect("equal lengths");
        });
        group.time("ray", name, || {
            probes
                .frames()
                .try_for_each(|rays| grid.cast_ray_batch(rays, &mut hits))
                .expect("equal lengths");
        });
    }
}

fn builds(group: &mut Group<'_>) {
    for case in SIDES.map(usual) {
        group.time("build", &case.map.side.to_string(), || {
            drop(black_box(case.map.build_grid()))
        });
        group.time("prepare", &case.map.side.to_string(), || {
            drop(black_box(case.map.prepared(case.size)))
        });
    }
}

fn edits(group: &mut Group<'_>) {
    for case in SIDES.map(usual) {
        let mut rng = Rng::seeded(14);
        let cells: Vec<_> = (0..BODIES)
            .map(|_| IVec2::ZERO.map(|_| rng.below(case.map.side as u32) as i32))
            .collect();
        for (name, mut grid) in [
            ("plain", case.map.grid.clone()),
            ("prepared", case.map.prepared(case.size)),
        ] {
            group.time(name, &case.map.side.to_string(), || {
                let mut edits = cells.iter().zip([SOLID, EMPTY, EMPTY].into_iter().cycle());
                edits
                    .try_for_each(|(&cell, tile)| grid.set(cell, tile))
                    .expect("cells of the map");
            });
        }
    }
}

fn other_queries(group: &mut Group<'_>) {
    let case = usual(1024);
    let (map, size, probes) = (&case.map, case.size, Probes::rays(&case.map, 16));
    let (mut flags, mut sweeps, mut pushes) =
        (vec![false; BODIES], vec![None; BODIES], vec![None; BODIES]);
    group.time("point", "grid", || {
        probes.ask_each(&mut flags, |at, _| map.grid.contains(at, Filter::ALL))
    });
    group.time("sweep", "grid", || {
        probes.ask_each(&mut sweeps, |at, by| {
            map.grid.sweep(Body::new(at, size), by)
        })
    });
    let reach = Fixed::from_pixels(32);
    group.time("push-out", "grid", || {
        probes.ask_each(&mut pushes, |at, _| {
            map.grid.push_out(Body::new(at, size), reach)
        })
    });

    let mut broad_phase = BroadPhase::new();
    group.time("broad-phase", "grid", || {
        for Rays { x, y, filter, .. } in probes.frames() {
            let boxes = Boxes {
                x,
                y,
                sizes: Sizes::Same(size),
                filter,
            };
            broad_phase
                .for_each_pair(boxes, |a, b| _ = black_box((a, b)))
                .expect("equal lengths");
        }
    });

    let is_solid = |cell: IVec2| {
        !map.grid.bounds().contains(cell) || map.cells[(cell.y * map.side + cell.x) as usize] != 0
    };
    time_slides(
        group,
        "own-source",
        &case,
        &SolidFn::new(map.grid.tile_size(), is_solid),
    );

    let mut sparse = SparseGrid::new(map.grid.tile_size());
    let walled = CellRect::new(IVec2::NEG_ONE, map.side as u32 + 2, map.side as u32 + 2);
    walled
        .cells()
        .filter(|&cell| is_solid(cell))
        .for_each(|cell| sparse.set(cell, SOLID));
    time_slides(group, "sparse", &case, &sparse);
}

/// A level's tiles, as a source that has only the two required methods.
struct Cells<'a> {
    level: &'a Level,
    tiles: Vec<Option<Collider>>,
}

impl TileSource for Cells<'_> {
    #[inline]
    fn tile_size(&self) -> TileSize {
        self.level.grid.tile_size()
    }

    #[inline]
    fn tile(&self, cell: IVec2) -> &[Collider] {
        match self
            .level
            .cells
            .get((cell.y * Level::SIDE + cell.x) as usize)
        {
            Some(&kind) => self.tiles[kind as usize].as_slice(),
            None => SOLID,
        }
    }
}

/// Characters on a level that may have lifts, which few of them are near.
fn characters(group: &mut Group<'_>) {
    let level = Level::generate();
    let (start, steps) = level.characters();
    let tiles = Cell::ALL.map(|cell| cell.collider(level.grid.tile_size()));
    let cells = Cells {
        level: &level,
        tiles: tiles.into(),
    };
    let lift = |rider: &Character| {
        let feet = rider.position() + Vec2::Y * rider.rect().size().y;
        Platform::from(Rect::at(feet, Vec2::new(48.0, 8.0)))
    };
    let mut crowd = Vec::new();
    for count in [0, 8] {
        let lifts: Vec<_> = start.iter().take(count).map(lift).collect();
        let mut time = |name: &str, frame: &dyn Fn(&mut [Character], &[FixedVec])| {
            group.time(name, &format!("{count}-lifts"), || {
                crowd.clone_from(&start);
                for steps in steps.chunks(BODIES) {
                    frame(&mut crowd, black_box(steps));
                }
            });
        };
        time("batch", &|crowd, steps| {
            let stepped = level.grid.step_batch(crowd, &lifts, steps);
            stepped.expect("equal lengths");
        });
        time("one", &|crowd, steps| {
            for (character, &step) in crowd.iter_mut().zip(steps) {
                character.step(&level.grid, &lifts, step);
            }
        });
        time("own-source", &|crowd, steps| {
            let stepped = cells.step_batch(crowd, &lifts, steps);
            stepped.expect("equal lengths");
        });
    }
}
