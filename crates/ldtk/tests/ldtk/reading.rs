//! Worlds, levels and layers.

use crate::support::{config, layer, load, project, try_load, with};
use kelapa_ldtk::kelapa_core::{IVec2, Rect, UVec2, Vec2};
use kelapa_ldtk::kelapa_source::{Diagnostic, Files, MemoryFiles};
use kelapa_ldtk::*;
use proptest::prelude::*;
use serde_json::json;

fn level(name: &str, more: serde_json::Value) -> serde_json::Value {
    with(
        json!({"identifier": name, "pxWid": 100, "pxHei": 50, "worldX": -1, "worldY": -1}),
        more,
    )
}

#[test]
fn worlds_place_their_levels_and_link_neighbours() {
    let near = json!([{"levelIid": "b", "dir": "e"}, {"levelUid": 7, "dir": ">"}, {"levelIid": "gone", "dir": "n"}]);
    let worlds = json!([
        {"identifier": "Land", "worldLayout": "GridVania", "worldGridWidth": 64, "worldGridHeight": 32, "levels": [
            level("A", json!({"worldX": -100, "worldY": 0, "__neighbours": near})),
            level("B", json!({"iid": "b", "uid": 7, "worldX": 0, "worldY": 0, "worldDepth": 1}))]},
        {"identifier": "Sky", "worldLayout": "LinearVertical", "levels": [level("A", json!({})), level("C", json!({}))]}]);
    let text = json!({"defs": {}, "levels": [], "worldLayout": null, "worlds": worlds}).to_string();
    let project = Project::read("a.ldtk", &text).unwrap();

    assert_eq!(
        project.worlds()[0].layout,
        WorldLayout::GridVania(UVec2::new(64, 32))
    );
    assert_eq!(
        ["A", "b", "Sky/A"].map(|name| project.find(name).unwrap().0),
        [0, 1, 2]
    );
    assert_eq!(
        project.levels()[3].bounds,
        Rect::new(0.0, 98.0, 100.0, 50.0)
    );
    assert!(
        project
            .levels_in(0, Rect::new(-9.0, 0.0, 5.0, 5.0))
            .eq([LevelId(0)])
    );
    let expected = [Direction::East, Direction::Above].map(|direction| Neighbour {
        level: LevelId(1),
        direction,
    });
    assert_eq!(project.levels()[0].neighbours, expected);
    assert_eq!(project.warnings.kept().len(), 1);
}

#[test]
fn an_external_level_is_read_only_when_it_is_loaded() {
    struct Late;
    impl Files for Late {
        fn bytes(&mut self, path: &str) -> Result<Vec<u8>, Diagnostic> {
            Err(Diagnostic::pending(path))
        }
    }
    let stub = level(
        "A",
        json!({"layerInstances": null, "externalRelPath": "a/A's.ldtkl"}),
    );
    let project = Project::read(
        "maps/a.ldtk",
        &json!({"defs": {}, "levels": [stub]}).to_string(),
    )
    .unwrap();
    assert!(
        project
            .load(LevelId(0), &mut Late)
            .unwrap_err()
            .is_pending()
    );
    assert!(project.load(LevelId(1), &mut Late).is_err());

    // Its paths count from the project.
    let whole = level(
        "A",
        json!({"layerInstances": [], "bgRelPath": "../sky.png"}),
    );
    let mut files = MemoryFiles::from([("maps/a/A's.ldtkl", whole.to_string())]);
    assert_eq!(
        project.load(LevelId(0), &mut files).unwrap().map.images,
        [Image::file("sky.png")]
    );
}

#[test]
fn layers_have_their_own_grids_and_are_drawn_from_the_bottom() {
    let values = json!([{"value": 5, "identifier": "water", "color": "#0000ff", "groupUid": 1}]);
    let definitions = json!([{"uid": 1, "intGridValues": values, "intGridValuesGroups": [{"uid": 1, "identifier": "wet"}]}]);
    let stack = json!([{"px": [4, 0], "t": 0}, {"px": [4, 0], "t": 1}]);
    let layers = json!([
        layer(
            "Tiles",
            [4, 2, 4],
            json!({"gridTiles": stack, "visible": false})
        ),
        layer("IntGrid", [2, 1, 8], json!({"intGridCsv": [0, 5]}))
    ]);
    let level = load(&project([15, 8], definitions, layers));
    let map = &level.map;
    let names = Vec::from_iter(map.layers.iter().map(|layer| &layer.name));
    assert_eq!(names, ["IntGrid", "IntGrid.tiles", "Tiles"]);
    assert_eq!(map.grid.cell_size, UVec2::splat(8));
    assert_eq!(map.bounds().size(), Vec2::new(15.0, 8.0));
    assert_eq!(
        map.layer_grid(LayerId(2)).cell_at(Vec2::new(9.0, 5.0)),
        IVec2::new(2, 1)
    );

    assert_eq!(level.value_at(LayerId(0), IVec2::X), 5);
    assert_eq!(level.value_named(LayerId(0), "water"), Some(5));
    assert_eq!(
        map.property_at(LayerId(0), IVec2::X, "group"),
        Some(&"wet".into())
    );
    assert_eq!(
        map.property_at(LayerId(2), IVec2::X, "Solid"),
        Some(&true.into())
    );
    assert_eq!(
        map.property_at(LayerId(2), IVec2::X, "data"),
        Some(&"hot".into())
    );
    assert_eq!(
        level.counts(),
        LevelCounts {
            tiles: 2,
            int_cells: 1,
            entities: 0
        }
    );
    assert!(map.check_tiles("a.ldtk").is_empty());
}

#[test]
fn older_forms_are_read() {
    let definitions =
        json!([{"uid": 1, "intGridValues": [{"identifier": "rock", "color": "#000000"}]}]);
    let entity = json!({"__identifier": "Bat", "defUid": 4, "px": [8, 8], "__tile": {"tilesetUid": 9, "srcRect": [4, 0, 4, 8]}});
    let layers = json!([
        layer("Entities", [2, 2, 4], json!({"entityInstances": [entity]})),
        layer(
            "IntGrid",
            [2, 2, 4],
            json!({"intGrid": [{"coordId": 3, "v": 0}]})
        )
    ]);
    let mut saved = project([8, 8], definitions, layers);
    saved["defs"]["entities"] =
        json!([{"uid": 4, "width": 4, "height": 6, "pivotX": 0.5, "pivotY": 1}]);
    let level = load(&saved);
    assert_eq!(
        level.value_at(LayerId(0), IVec2::ONE),
        level.value_named(LayerId(0), "rock").unwrap()
    );
    let bat = level.map.object("Bat").unwrap();
    assert_eq!(
        Rect::at(bat.position, bat.size),
        Rect::new(6.0, 2.0, 4.0, 6.0)
    );
    let tile = level.entity_of(bat).unwrap().tile.unwrap();
    assert_eq!(tile.region(), Rect::new(4.0, 0.0, 4.0, 8.0));
    let project = Project::read("a.ldtk", &saved.to_string()).unwrap();
    assert_eq!(
        project.image_of(tile).unwrap().source,
        ImageSource::File("tiles.png".into())
    );
}

#[test]
fn faults_say_where_and_why() {
    let cases = [
        (
            "",
            "maps/a.ldtk:1:1: expected an object, found the end of the file",
        ),
        (
            "{}",
            "maps/a.ldtk: expected an LDtk project, which has `defs`",
        ),
        (
            "{\"defs\": {}} x",
            "maps/a.ldtk:1:14: expected the end of the file, found `x`",
        ),
        (
            "{\"defs\": {\"a\": [1,]}}",
            "maps/a.ldtk:1:19: at `a`: expected a value, found `]}}`",
        ),
        (
            "{\"levels\": [\n {}]}",
            "maps/a.ldtk:2:2: the level has no `identifier`",
        ),
        (
            "{\"levels\": [{\"pxWid\": -4}]}",
            "maps/a.ldtk:1:23: at `pxWid`: expected a number from 0, found `-4}]}`",
        ),
        (
            "{\"a\": \"b\\",
            "maps/a.ldtk:1:8: the text has no closing quote",
        ),
    ];
    for (text, expected) in cases {
        assert_eq!(try_load(text).unwrap_err().to_string(), expected);
    }
    let stray = project(
        [4, 4],
        json!([]),
        json!([layer("Tiles", [1, 1, 4], json!({}))]),
    );
    let error = try_load(&stray.to_string()).unwrap_err();
    assert_eq!(
        error.to_string(),
        "maps/a.ldtk: at `Cave/Tiles`: no layer is defined with the uid 1"
    );

    let short = json!([layer(
        "IntGrid",
        [2, 2, 4],
        json!({"intGridCsv": [1, 1, 1]})
    )]);
    let level = load(&project([8, 8], json!([{"uid": 1}]), short));
    assert_eq!(
        level.map.warnings.kept()[0].message(),
        "the IntGrid has 4 cells, but 3 values"
    );
    assert_eq!(level.counts().int_cells, 3);
}

proptest! {
    #![proptest_config(config(64))]

    /// The editor's own form takes a shortcut, which `serde_json`'s sorted keys and lines do not.
    #[test]
    fn every_way_of_writing_gives_the_same(
        tiles in prop::collection::vec((-9..40, 0..40, 0..4, 0..8, 0..100, prop::sample::select(vec!["1", "0.5", "1.0"])), 0..30),
        values in prop::collection::vec(0..12, 100),
        name in "\\PC{0,30}",
    ) {
        let written = tiles.iter().map(|(x, y, f, t, cell, a)| {
            format!(r#"{{ "px": [{x},{y}], "src": [-1,-1], "f": {f}, "t": {t}, "d": [5,{cell}], "a": {a} }}"#)
        });
        let more = json!({"__identifier": name, "intGridCsv": values, "autoLayerTiles": "TILES"});
        let text = project([40, 40], json!([{"uid": 1}]), json!([layer("IntGrid", [10, 10, 4], more)])).to_string();
        let text = text.replace("\"TILES\"", &format!("[{}]", Vec::from_iter(written).join(",\n\t")));
        let sorted = serde_json::to_string_pretty(&text.parse::<serde_json::Value>().unwrap()).unwrap();
        let [usual, other] = [text, format!("\u{feff}{}", sorted.replace('\n', "\r\n"))].map(|text| try_load(&text).unwrap());
        prop_assert_eq!(&usual.map.layers[0].name, &name);
        prop_assert_eq!(usual.counts().tiles, tiles.len());
        for (cell, value) in usual.map.area().cells().zip(values) {
            let levels = [&usual, &other];
            let [one, two] = levels.map(|level| level.map.layers[1].tiles().unwrap().stack(cell));
            prop_assert_eq!(one, two);
            prop_assert_eq!(levels.map(|level| level.value_at(LayerId(0), cell)), [value as u32; 2]);
        }
    }
}

#[test]
fn a_tile_far_outside_the_level_keeps_its_place() {
    let tiles = json!([{"px": [-40_002, 8], "t": 1, "d": [1, 0]}]);
    let layers = json!([layer(
        "AutoLayer",
        [2, 2, 4],
        json!({"autoLayerTiles": tiles})
    )]);
    let level = load(&project([8, 8], json!([{"uid": 1}]), layers));
    let stack = level.map.layers[0]
        .tiles()
        .unwrap()
        .stack(IVec2::new(-10_001, 2));
    assert_eq!(stack[0].offset, [2, 0]);
}
