//! Auto-layer rules at run time. The corpus's test holds them against the editor's own tiles.

use crate::support::{Stage, config, layer, load, project, with};
use kelapa_ldtk::kelapa_core::IVec2;
use kelapa_ldtk::{Area, EditError, LayerId, Level};
use proptest::prelude::*;
use serde_json::{Value, json};

pub(crate) const VALUES: LayerId = LayerId(0);
const TILES: LayerId = LayerId(1);

fn rule(uid: i32, pattern: &[i32], tile: u32, more: Value) -> Value {
    let base = json!({"uid": uid, "size": pattern.len().isqrt(), "pattern": pattern, "tileRectsIds": [[tile]]});
    with(base, more)
}

fn saved(groups: Value, [columns, rows]: [u32; 2]) -> Value {
    let values = json!([{"value": 1, "identifier": "rock", "groupUid": 1}, {"value": 2, "groupUid": 1}, {"value": 3}]);
    let definitions = json!([{"uid": 1, "intGridValues": values, "autoRuleGroups": groups}]);
    project(
        [columns * 4, rows * 4],
        definitions,
        json!([layer("IntGrid", [columns, rows, 4], json!({"seed": 77}))]),
    )
}

/// Paints a row of values, and gives the ids of each cell's tiles from the bottom up.
fn tiles_of_row(saved: &Value, values: &[u32]) -> Vec<Vec<u32>> {
    let mut level = load(saved);
    level.apply_rules(Area::ALL);
    for (x, &value) in (0..).zip(values) {
        level.paint(VALUES, IVec2::new(x, 0), value).unwrap();
    }
    let tiles = level
        .map
        .layer(level.map.layer_id("IntGrid.tiles").unwrap())
        .unwrap()
        .tiles()
        .unwrap();
    let ids = |cell| {
        Vec::from_iter(
            tiles
                .stack(cell)
                .iter()
                .map(|tile| level.map.tile(tile.gid).unwrap().id),
        )
    };
    tiles.extent().cells().map(ids).collect()
}

#[test]
fn edges_groups_and_opaque_tiles_decide_a_stack() {
    let rules = [
        rule(
            1,
            &[0, 0, 0, -1, 1, 0, 0, 0, 0],
            1,
            json!({"flipX": true, "outOfBoundsValue": 1}),
        ),
        rule(2, &[2], 7, json!({})),
        rule(3, &[2000], 2, json!({"breakOnMatch": true})),
        rule(4, &[1_000_001], 3, json!({})),
    ];
    let found = tiles_of_row(
        &saved(json!([{"rules": rules}]), [6, 1]),
        &[1, 1, 0, 1, 2, 3],
    );
    assert_eq!(
        found,
        [vec![2], vec![2, 1], vec![], vec![2, 1, 1], vec![7], vec![3]]
    );
}

#[test]
fn optional_groups_biomes_and_blocking_layers_choose_the_rules() {
    let group = |uid: i32, more: Value| {
        with(
            json!({"uid": uid, "rules": [rule(uid, &[1], uid as u32, json!({}))]}),
            more,
        )
    };
    let groups = json!([
        group(1, json!({"isOptional": true})),
        group(2, json!({"isOptional": true})),
        group(
            3,
            json!({"requiredBiomeValues": ["Ice", "Fire"], "biomeRequirementMode": 0})
        ),
        group(
            4,
            json!({"requiredBiomeValues": ["Ice", "Fire"], "biomeRequirementMode": 1})
        ),
        group(5, json!({"active": false}))
    ]);
    let mut saved = saved(groups, [2, 1]);
    saved["defs"]["levelFields"] = json!([{"uid": 8, "identifier": "biome"}]);
    saved["defs"]["layers"][0]["biomeFieldUid"] = 8.into();
    saved["defs"]["layers"][0]["autoTilesKilledByOtherLayerUid"] = 2.into();
    saved["defs"]["layers"]
        .as_array_mut()
        .unwrap()
        .push(json!({"uid": 2}));
    let level = &mut saved["levels"][0];
    level["fieldInstances"] = json!([{"__identifier": "biome", "__value": ["Ice"]}]);
    level["layerInstances"][0]["optionalRules"] = json!([2]);
    let by_hand = layer(
        "Tiles",
        [2, 1, 4],
        json!({"layerDefUid": 2, "gridTiles": [{"px": [4, 0], "t": 0}]}),
    );
    level["layerInstances"]
        .as_array_mut()
        .unwrap()
        .insert(0, by_hand);
    assert_eq!(tiles_of_row(&saved, &[1, 1]), [vec![3, 2], vec![]]);
}

/// A level of 40 x 6 cells, with a rule of every kind.
pub(crate) fn cave() -> Level {
    let mut wide = [0; 25];
    wide[10] = 2;
    let rules = [
        rule(
            1,
            &[0, -1, 0, 0, 1, 0, 0, 0, 0],
            0,
            json!({"tileRectsIds": [[0, 1, 4, 5]], "tileMode": "Stamp", "pivotY": 1, "flipY": true}),
        ),
        rule(
            2,
            &wide,
            2,
            json!({"flipX": true, "tileRandomXMin": -7, "tileRandomXMax": 7, "chance": 0.7}),
        ),
        rule(
            3,
            &[1],
            3,
            json!({"perlinActive": true, "xModulo": 2, "checker": "Horizontal", "breakOnMatch": true}),
        ),
        rule(
            4,
            &[1],
            0,
            json!({"tileRectsIds": [[1], [6], [7]], "alpha": 0.5}),
        ),
    ];
    load(&saved(json!([{"rules": rules}]), [40, 6]))
}

pub(crate) fn strokes() -> impl Strategy<Value = Vec<(IVec2, u32)>> {
    prop::collection::vec(((26..40, 0..6).prop_map(IVec2::from), 0..4u32), 1..40)
}

proptest! {
    #![proptest_config(config(24))]

    #[test]
    fn edits_give_what_a_whole_run_gives_and_the_picture_follows(strokes in strokes()) {
        let mut level = cave();
        let mut stage = Stage::new(&level.map);
        for (cell, value) in strokes {
            stage.whole(&level.map);
            level.paint(VALUES, cell, value).unwrap();
        }
        let mut afresh = level.clone();
        afresh.apply_rules(Area::ALL);
        let [edited, whole] = [&level, &afresh].map(|level| level.map.layers[TILES.0].tiles().unwrap());
        prop_assert_eq!(edited.revision(), whole.revision());
        prop_assert!(stage.whole(&level.map) == Stage::new(&level.map).whole(&level.map));
    }
}

#[test]
fn the_seed_decides_among_equal_tiles() {
    let filled = |seed: i32| {
        let mut level = cave();
        level.set_seed(seed);
        for cell in level.map.area().cells() {
            level.paint(VALUES, cell, 1).unwrap();
        }
        Vec::from_iter(level.map.layers[TILES.0].tiles().unwrap().iter())
    };
    assert_eq!(filled(1), filled(1));
    assert_ne!(filled(1), filled(2));
}

#[test]
fn a_wrong_edit_is_refused() {
    fn is_shareable<T: Send + Sync>(_: &T) {}
    let mut level = cave();
    is_shareable(&level);
    assert_eq!(
        level.paint(TILES, IVec2::ZERO, 1),
        Err(EditError::NotValues)
    );
    assert_eq!(
        level.paint(VALUES, IVec2::ZERO, u32::MAX),
        Err(EditError::NoSuchValue(u32::MAX))
    );
    assert!(matches!(
        level.erase(VALUES, IVec2::MIN),
        Err(EditError::Outside { .. })
    ));
}
