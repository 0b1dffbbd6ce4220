//! Each limit, from both sides.

use crate::support::{layer, project};
use kelapa_ldtk::kelapa_source::{Cause, MemoryFiles};
use kelapa_ldtk::{LevelId, Limits, Project};
use serde_json::{Value, json};

/// `make` gives a project with so many of something. One with `most` loads, and one more does not.
#[track_caller]
fn holds_at(most: usize, limits: Limits, make: impl Fn(usize) -> String) {
    let load = |count| {
        Project::read_with("a", &make(count), limits)?.load(LevelId(0), &mut MemoryFiles::new())
    };
    load(most).unwrap();
    let error = load(most + 1).unwrap_err();
    assert_eq!(error.cause(), Cause::Limit, "{error}");
}

fn changed(change: impl FnOnce(&mut Value)) -> String {
    let mut saved = project([4, 4], json!([{"uid": 1}]), json!([]));
    change(&mut saved);
    saved.to_string()
}

fn with_layers(layers: Vec<Value>) -> String {
    changed(|saved| saved["levels"][0]["layerInstances"] = layers.into())
}

#[test]
fn the_default_counts_hold() {
    let limits = Limits::default();
    for list in ["layers", "tilesets"] {
        holds_at(1024, limits, |count| {
            changed(|saved| saved["defs"][list] = vec![json!({}); count].into())
        });
    }
    holds_at(1024, limits, |count| {
        with_layers(vec![layer("Tiles", [1, 1, 4], json!({})); count])
    });
    holds_at(16_384, limits, |count| {
        let rules = vec![json!({"size": 1, "pattern": [1]}); count - 1];
        let groups = json!([{"rules": rules}, {"rules": [{}]}]);
        changed(|saved| saved["defs"]["layers"][0]["autoRuleGroups"] = groups)
    });
    holds_at(64, limits, |count| {
        let tags = (0..count).map(|name| json!({"enumValueId": name.to_string(), "tileIds": [3]}));
        changed(|saved| saved["defs"]["tilesets"][0]["enumTags"] = tags.collect())
    });
    holds_at(126, limits, |depth| {
        let nested = "[".repeat(depth) + &"]".repeat(depth);
        changed(|saved| saved["extra"] = "NESTED".into()).replace("\"NESTED\"", &nested)
    });
}

#[test]
fn cells_count_over_all_layers_and_take_no_memory_until_they_are_there() {
    let half = |rows: usize| layer("IntGrid", [16_384, rows as u32, 1], json!({}));
    holds_at(8192, Limits::default(), |rows| {
        with_layers(vec![half(8192), half(rows)])
    });
    holds_at(16_384, Limits::default(), |side| {
        project([side as u32 * 16, 1 << 18], json!([]), json!([])).to_string()
    });
}

#[test]
fn a_tile_id_or_a_value_stays_within_its_share_of_the_gids() {
    let highest = ((1 << 28) - 1) / 3 - 1;
    holds_at(highest, Limits::default(), |id| {
        with_layers(vec![layer(
            "Tiles",
            [1, 1, 4],
            json!({"gridTiles": [{"px": [0, 0], "t": id}]}),
        )])
    });
    holds_at(highest, Limits::default(), |value| {
        with_layers(vec![layer(
            "IntGrid",
            [1, 1, 4],
            json!({"intGridCsv": [value]}),
        )])
    });
}

#[test]
fn bytes_and_kept_values_are_counted() {
    let text = |items: usize| {
        let field = json!({"__identifier": "a", "__value": vec![0; items]});
        json!({"defs": {}, "unused": vec![0; 500], "levels": [{"identifier": "A", "pxWid": 1, "pxHei": 1, "fieldInstances": [field]}]}).to_string()
    };
    let mut limits = Limits::default();
    limits.files.bytes = text(50).len();
    holds_at(50, limits, text);
    let mut limits = Limits::default();
    limits.files.values = 100;
    holds_at(89, limits, text);
}
