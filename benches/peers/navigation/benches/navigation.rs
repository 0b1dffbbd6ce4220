//! Navigation against other crates, on the maps in `KELAPA_CORPUS/paths`.

use criterion::{BenchmarkId, Criterion, SamplingMode, Throughput};
use doryen_fov::{FovAlgorithm, FovRecursiveShadowCasting, MapData};
use grid_pathfinding::PathingGrid;
use grid_util::{grid::ValueGrid, point::Point};
use kelapa_benches::navigation::{RADII, Scenario};
use std::hint::black_box;

fn main() {
    if std::env::var_os("KELAPA_CORPUS").is_none() {
        return eprintln!("the navigation benchmarks need KELAPA_CORPUS");
    }
    let mut criterion = kelapa_benches::criterion();
    if kelapa_benches::is_selected("navigation-path") {
        paths(&mut criterion);
    }
    if kelapa_benches::is_selected("navigation-view") {
        views(&mut criterion);
    }
    criterion.final_summary();
}

/// The rival cuts corners, so its lengths differ. It is checked only to find a path.
fn paths(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("navigation-path");
    group.sampling_mode(SamplingMode::Flat);
    for map in Scenario::all() {
        group.throughput(Throughput::Elements(map.queries.len() as u64));
        let mut ours = map.our_paths();
        group.bench_function(BenchmarkId::new("kelapa", &map.name), |bencher| {
            bencher.iter(&mut ours)
        });

        let mut rival = PathingGrid::new(map.size.x as usize, map.size.y as usize, false);
        // It is faster without.
        rival.improved_pruning = false;
        for cell in map.bounds().cells().filter(|cell| !map.is_open_at(*cell)) {
            rival.set(cell.x, cell.y, true);
        }
        rival.generate_components();
        group.bench_function(BenchmarkId::new("grid_pathfinding", &map.name), |bencher| {
            bencher.iter(|| {
                for query in &map.queries {
                    let [from, to] = [query.from, query.to].map(|cell| Point::new(cell.x, cell.y));
                    black_box(rival.get_waypoints_single_goal(from, to, false).unwrap());
                }
            })
        });
    }
}

/// The rival's view is not symmetric, so its cells differ a little. Its own `clear_fov` clears the
/// whole map, so here it clears only the square that it wrote.
fn views(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("navigation-view");
    group.sampling_mode(SamplingMode::Flat);
    for map in Scenario::all() {
        let eyes = map.open_cells(2000);
        let [width, height] = map.size.to_array().map(|side| side as usize);
        let mut data = MapData::new(width, height);
        data.transparent.clone_from(&map.is_open);
        let mut rival = FovRecursiveShadowCasting::new();
        group.throughput(Throughput::Elements(eyes.len() as u64));
        for radius in RADII {
            let case = format!("{}-{radius}", map.name);
            let mut ours = map.our_views(&eyes, radius);
            group.bench_function(BenchmarkId::new("kelapa", &case), |bencher| {
                bencher.iter(&mut ours)
            });

            let radius = radius as usize;
            let near =
                |at: usize, side: usize| at.saturating_sub(radius)..side.min(at + radius + 1);
            group.bench_function(BenchmarkId::new("doryen-fov", &case), |bencher| {
                bencher.iter(|| {
                    for eye in &eyes {
                        let [x, y] = eye.to_array().map(|at| at as usize);
                        rival.compute_fov(&mut data, x, y, radius, true);
                        black_box(&data.fov);
                        for row in near(y, height) {
                            data.fov[row * width..][near(x, width)].fill(false);
                        }
                    }
                })
            });
        }
    }
}
