//! A map of 256 x 256 tiles: all of it, and a view of 80 x 45 that moves a tile on each frame.

use crate::gl::{Ours, quads_drawn, submit_theirs, their_sheet};
use criterion::{BenchmarkId, Criterion};
use kelapa_benches::{Rng, is_selected};
use kelapa_core::{Rect, Vec2};
use kelapa_source::MemoryFiles;
use kelapa_tiled::{Camera, Map, MapRenderer};
use macroquad::prelude as mq;

const SIDE: usize = 256;
const TILE: f32 = 16.0;
const WINDOW_WIDTH: f32 = 600.0;

fn map_text() -> String {
    let mut rng = Rng::seeded(51);
    let cells: Vec<u32> = (0..SIDE * SIDE).map(|_| 1 + rng.below(256)).collect();
    format!(
        r#"{{"orientation": "orthogonal", "width": {SIDE}, "height": {SIDE}, "tilewidth": 16, "tileheight": 16,
        "tilesets": [{{"firstgid": 1, "name": "tiles", "image": "tiles.png", "imagewidth": 256, "imageheight": 256,
            "tilewidth": 16, "tileheight": 16, "columns": 16, "tilecount": 256, "margin": 0, "spacing": 0}}],
        "layers": [{{"type": "tilelayer", "name": "ground", "width": {SIDE}, "height": {SIDE}, "opacity": 1, "visible": true,
            "x": 0, "y": 0, "data": {cells:?}}}]}}"#
    )
}

pub fn race(criterion: &mut Criterion) {
    if !is_selected("render-tilemap") {
        return;
    }
    let (text, mut ours) = (map_text(), Ours::new());
    let map = Map::read("map.tmj", &text, &mut MemoryFiles::new()).expect("we read it");
    let mut renderer = MapRenderer::new(&map, [Some(ours.sheet.clone())]);
    let their_map = macroquad_tiled::load_map(&text, &[("tiles.png", their_sheet())], &[])
        .expect("they read it");

    let mut group = criterion.benchmark_group("render-tilemap");
    for (case, [columns, rows]) in [("whole", [SIDE, SIDE]), ("view", [80, 45])] {
        let cells = Vec2::new(columns as f32, rows as f32);
        let shown = cells * WINDOW_WIDTH / cells.x;
        let corners = || {
            (0..=SIDE - columns)
                .chain((0..SIDE - columns).rev())
                .map(|step| Vec2::splat(step as f32))
                .cycle()
        };
        let (mut our_corners, mut their_corners) = (corners(), corners());
        let mut our_frame = || {
            let center = (our_corners.next().expect("endless") + cells / 2.0) * TILE;
            let camera = Camera {
                center,
                zoom: shown.x / (cells.x * TILE),
                ..Camera::new(Rect::from_size(shown))
            };
            renderer.draw(&map, &camera, &mut ours.list);
            ours.submit();
        };
        let mut their_frame = || {
            let corner = their_corners.next().expect("endless");
            their_map.draw_tiles(
                "ground",
                mq::Rect::new(0.0, 0.0, shown.x, shown.y),
                mq::Rect::new(corner.x, corner.y, cells.x, cells.y),
            );
            submit_theirs();
        };
        let drawn = [quads_drawn(&mut our_frame), quads_drawn(&mut their_frame)];
        assert!(
            drawn.iter().all(|quads| *quads >= columns * rows),
            "both sides draw every tile in view"
        );
        println!(
            "render-tilemap/{case}: kelapa submits {} quads, and macroquad-tiled {}",
            drawn[0], drawn[1]
        );
        group.bench_function(BenchmarkId::new("kelapa", case), |bencher| {
            bencher.iter(&mut our_frame)
        });
        group.bench_function(BenchmarkId::new("macroquad-tiled", case), |bencher| {
            bencher.iter(&mut their_frame)
        });
    }
    group.finish();
}
