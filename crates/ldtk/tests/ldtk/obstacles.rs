//! Collision grids from values, names and tags.

use crate::rules::{VALUES, cave, strokes};
use crate::support::{config, layer, load, project};
use kelapa_ldtk::kelapa_core::{IVec2, Vec2};
use kelapa_ldtk::kelapa_tilemap_collision::{Body, FixedVec, Kind, Outside, Side, TileSource};
use kelapa_ldtk::{Obstacles, Rule};
use proptest::prelude::*;
use serde_json::json;

/// The height at which a body of one pixel lands, when it is dropped at `x`.
fn floor_at(obstacles: &Obstacles, x: f32) -> f32 {
    let body = Body::new(
        FixedVec::from_vec2(Vec2::new(x, 0.0)),
        FixedVec::from_vec2(Vec2::ONE),
    );
    let hit = obstacles
        .grid()
        .sweep(body, FixedVec::from_vec2(Vec2::new(0.0, 64.0)));
    hit.unwrap().position.to_vec2().y + 1.0
}

#[test]
fn values_and_names_make_walls_slopes_and_ledges() {
    let values = json!([{"value": 1}, {"value": 2, "identifier": "ramp"}, {"value": 3, "identifier": "ledge"}, {"value": 4}]);
    let cells = json!({"intGridCsv": [0, 0, 0, 0, 1, 2, 3, 4]});
    let map = load(&project(
        [32, 16],
        json!([{"uid": 1, "intGridValues": values}]),
        json!([layer("IntGrid", [4, 2, 8], cells)]),
    ))
    .map;
    let rules = [
        Rule::layer("IntGrid").with_value(1),
        Rule::all().with_class("ramp").slope(0.0, 0.5),
        Rule::all().with_class("ledge").one_way(Side::Top),
    ];
    let obstacles = Obstacles::new(&map, &rules, Outside::Solid).unwrap();
    assert_eq!(
        [2.0, 9.0, 13.0, 18.0, 26.0].map(|x| floor_at(&obstacles, x)),
        [8.0, 15.0, 13.0, 8.0, 16.0]
    );
    assert_eq!(
        obstacles.grid().tile(IVec2::new(2, 1))[0].kind,
        Kind::OneWay(Side::Top)
    );

    let error =
        Obstacles::new(&map, &[Rule::all().with_class("lege")], Outside::Solid).unwrap_err();
    assert!(error.to_string().contains("`ledge`"), "{error}");
}

#[test]
fn tags_pick_tiles_on_a_finer_grid_and_under_others() {
    let tiles = json!([{"px": [0, 12], "t": 1}, {"px": [0, 12], "t": 0}, {"px": [4, 12], "t": 0}, {"px": [8, 12], "t": 2, "f": 1}]);
    let layers = json!([
        layer(
            "Tiles",
            [4, 4, 4],
            json!({"gridTiles": tiles, "__pxTotalOffsetY": -2})
        ),
        layer("IntGrid", [2, 2, 8], json!({}))
    ]);
    let map = load(&project([16, 16], json!([{"uid": 1}]), layers)).map;
    let rules = [
        Rule::all().with_tag("Ramp").slope(0.0, 1.0),
        Rule::all().with_tag("Solid"),
    ];
    let obstacles = Obstacles::new(&map, &rules, Outside::Solid).unwrap();
    assert_eq!(
        [1.0, 5.0, 9.0, 11.0].map(|x| floor_at(&obstacles, x)),
        [10.0, 16.0, 11.0, 13.0]
    );
}

proptest! {
    #![proptest_config(config(24))]

    #[test]
    fn obstacles_follow_painting(strokes in strokes(), every in 1..9usize) {
        let rules = [Rule::layer("IntGrid").with_value(3), Rule::all().with_tag("Solid")];
        let mut level = cave();
        let mut obstacles = Obstacles::new(&level.map, &rules, Outside::Solid).unwrap();
        for batch in strokes.chunks(every) {
            for &(cell, value) in batch {
                level.paint(VALUES, cell, value).unwrap();
            }
            obstacles.update(&level.map).unwrap();
        }
        let afresh = Obstacles::new(&level.map, &rules, Outside::Solid).unwrap();
        for cell in level.map.area().cells() {
            prop_assert_eq!(obstacles.grid().tile(cell), afresh.grid().tile(cell));
        }
    }
}
