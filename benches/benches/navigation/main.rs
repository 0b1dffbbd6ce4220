//! Navigation against hand-written rivals, on the maps in `KELAPA_CORPUS/paths`.

mod hand_dijkstra;
mod hand_jps;

use criterion::{BenchmarkId, Criterion, SamplingMode, Throughput};
use hand_dijkstra::HandDijkstra;
use hand_jps::HandJps;
use kelapa_benches::navigation::Scenario;
use kelapa_navigation::tilemap_collision::*;
use kelapa_navigation::{Agent, FlowField, Pathfinder, Sight, Steering};
use std::hint::black_box;

type Benchmark = fn(&mut Group<'_>, &Scenario);

fn main() {
    let benchmarks: [(&str, Benchmark); 6] = [
        ("navigation-path", paths),
        ("navigation-cold", paths_after_edits),
        ("navigation-field", fields),
        ("navigation-edit", edits),
        ("navigation-steer", steering),
        ("navigation-bytes", print_bytes),
    ];
    // `cargo test --all-targets` runs this too, and may have no corpus.
    if std::env::var_os("KELAPA_CORPUS").is_none() {
        return eprintln!("the navigation benchmarks need KELAPA_CORPUS");
    }
    let mut criterion: Criterion = kelapa_benches::criterion();
    for (name, benchmark) in benchmarks {
        if kelapa_benches::is_selected(name) {
            let mut group = Group(criterion.benchmark_group(name));
            group.0.sampling_mode(SamplingMode::Flat);
            Scenario::all()
                .iter()
                .for_each(|map| benchmark(&mut group, map));
        }
    }
    criterion.final_summary();
}

struct Group<'a>(criterion::BenchmarkGroup<'a, criterion::measurement::WallTime>);

impl Group<'_> {
    /// Times `run`, which does `count` operations.
    fn time(&mut self, contender: &str, map: &Scenario, count: usize, mut run: impl FnMut()) {
        self.0.throughput(Throughput::Elements(count as u64));
        let id = BenchmarkId::new(contender, &map.name);
        self.0.bench_function(id, |bencher| bencher.iter(&mut run));
    }
}

fn paths(group: &mut Group<'_>, map: &Scenario) {
    group.time("kelapa", map, map.queries.len(), map.our_paths());
    hand_paths(group, map);
}

fn hand_paths(group: &mut Group<'_>, map: &Scenario) {
    let mut rival = HandJps::new(map);
    for query in &map.queries {
        query.check(rival.find(query.from, query.to).unwrap());
    }
    group.time("hand-jps", map, map.queries.len(), || {
        for query in &map.queries {
            black_box(rival.find(query.from, query.to));
            black_box(&rival.waypoints);
        }
    });
}

/// A wall is built and removed before every search, so that none can use the jumps of another. The
/// rival's map is not edited.
fn paths_after_edits(group: &mut Group<'_>, map: &Scenario) {
    let mut grid = map.grid();
    let mut finder = Pathfinder::new(Agent::ONE_CELL);
    let mut run = || {
        for query in &map.queries {
            grid.set(query.from, SOLID).unwrap();
            _ = black_box(finder.find(&grid, query.from, query.to));
            grid.set(query.from, EMPTY).unwrap();
            let outcome = finder.find(&grid, query.from, query.to).unwrap();
            query.check(outcome.path().unwrap().cost());
        }
    };
    run();
    group.time("kelapa", map, map.queries.len(), run);
    hand_paths(group, map);
}

fn fields(group: &mut Group<'_>, map: &Scenario) {
    let grid = map.grid();
    let count = map.queries.len();
    let goals = [count / 4, count / 2, count - 1].map(|index| map.queries[index].to);
    let mut field = FlowField::new(Agent::ONE_CELL);
    let mut rival = HandDijkstra::new(map);
    for goal in goals {
        let flow = field.toward(&grid, &[goal]).unwrap();
        rival.fill(goal);
        assert!(
            map.bounds()
                .cells()
                .all(|cell| flow.cost(cell) == rival.cost(cell))
        );
    }
    group.time("kelapa", map, goals.len(), || {
        for goal in goals {
            black_box(field.toward(&grid, &[goal]).unwrap());
        }
    });
    group.time("hand-dijkstra", map, goals.len(), || {
        for goal in goals {
            black_box(&mut rival).fill(goal);
        }
    });
}

/// An edit of the grid, and a pathfinder catching up with it.
fn edits(group: &mut Group<'_>, map: &Scenario) {
    let mut grid = map.grid();
    let mut finder = Pathfinder::new(Agent::ONE_CELL);
    let cells = map.open_cells(1000);
    let wall = cells[0];
    grid.set(wall, SOLID).unwrap();
    _ = finder.find(&grid, wall, wall).unwrap();
    group.time("kelapa", map, 2 * cells.len(), || {
        for tile in [SOLID, EMPTY] {
            for &cell in cells.iter().filter(|cell| **cell != wall) {
                grid.set(cell, tile).unwrap();
                _ = black_box(finder.find(&grid, wall, wall));
            }
        }
    });
}

fn steering(group: &mut Group<'_>, map: &Scenario) {
    const BODIES: usize = 100_000;
    let grid = map.grid();
    let cells = map.open_cells(BODIES);
    let corners = cells.iter().map(|cell| grid.tile_size().corner(*cell));
    let (x, y): (Vec<_>, Vec<_>) = corners.map(|corner| (corner.x, corner.y)).unzip();
    let [mut dx, mut dy] = [x.clone(), y.clone()];
    let mut field = FlowField::new(Agent::new(FixedVec::from_pixels(6, 6)));
    group.time("kelapa", map, BODIES, || {
        let mut flow = field.toward(&grid, &[map.queries[0].to]).unwrap();
        let crowd = Steering {
            x: &x,
            y: &y,
            speed: Fixed::PIXEL,
            dx: &mut dx,
            dy: &mut dy,
        };
        flow.steer(crowd).unwrap();
    });
}

fn print_bytes(_: &mut Group<'_>, map: &Scenario) {
    let grid = map.grid();
    let mut finder = Pathfinder::new(Agent::ONE_CELL);
    for query in &map.queries {
        _ = finder.find(&grid, query.from, query.to).unwrap();
    }
    let cell = map.queries[0].to;
    let mut field = FlowField::new(Agent::ONE_CELL);
    field.toward(&grid, &[cell]).unwrap();
    let mut sight = Sight::new(Layers::ALL);
    sight.look(&grid, cell, 16).unwrap();
    let bytes = [finder.heap_bytes(), field.heap_bytes(), sight.heap_bytes()];
    let [finder, field, sight] = bytes.map(|bytes| bytes as f64 / map.is_open.len() as f64);
    let name = &map.name;
    println!("{name}: bytes a cell: pathfinder {finder:.1}, field {field:.1}, sight {sight:.2}");
}
