//! Every command on LDtk projects and Aseprite files.

use crate::corpus::{corpus, rows};
use crate::support::{Folder, read_png};
use kelapa::{Bitmap, Color, UVec2};
use serde_json::{Value, json};

const RED: Color = Color::rgb(255, 0, 0);
const BLUE: Color = Color::rgb(0, 0, 255);

/// Two levels in a row. The second has a file of its own, and an entity that points at `target`.
pub(crate) fn game(target: &str) -> Folder {
    let level = |name: &str, layers: Value| {
        json!({"identifier": name, "iid": format!("{name}-id"), "worldX": -1, "worldY": -1, "pxWid": 8, "pxHei": 4,
            "__bgColor": "#0000ff", "layerInstances": layers, "externalRelPath": format!("game/{name}.ldtkl")})
    };
    let walls = json!({"__identifier": "Walls", "__type": "IntGrid", "layerDefUid": 1, "__cWid": 2, "__cHei": 1,
        "__gridSize": 4, "intGridCsv": [1, 0], "__tilesetDefUid": 3, "autoLayerTiles": [{"px": [0, 0], "t": 0}]});
    let field = json!({"__identifier": "opens", "__type": "EntityRef", "__value": {"entityIid": target, "levelIid": "Two-id"}});
    let things = json!({"__identifier": "Things", "__type": "Entities", "layerDefUid": 2, "__cWid": 2, "__cHei": 1, "__gridSize": 4,
        "entityInstances": [{"__identifier": "Lever", "iid": "lever", "px": [4, 0], "width": 4, "height": 4, "fieldInstances": [field]}]});
    let tileset =
        json!({"uid": 3, "relPath": "tiles.png", "pxWid": 4, "pxHei": 4, "tileGridSize": 4});
    let project = json!({"jsonVersion": "1.5.3", "worldLayout": "LinearHorizontal",
        "defs": {"layers": [{"uid": 1, "intGridValues": [{"value": 1}]}, {"uid": 2}], "tilesets": [tileset]},
        "levels": [level("One", json!([walls])), level("Two", Value::Null)]});
    let folder = Folder::new();
    folder.write("game.ldtk", project.to_string());
    folder.write(
        "game/Two.ldtkl",
        level("Two", json!([things, walls])).to_string(),
    );
    folder.png("tiles.png", [4, 4], RED);
    folder
}

#[test]
fn a_level_or_a_whole_world_is_rendered() {
    let folder = game("lever");
    let row = |picture: &Bitmap, columns: [u32; 2]| {
        columns.map(|x| picture.get(UVec2::new(x, 2)).unwrap())
    };
    let level = folder.render(&["game.ldtk", "--level", "Two"]);
    assert_eq!(level.size(), UVec2::new(8, 4));
    assert_eq!(row(&level, [3, 4]), [RED, BLUE]);

    let world = folder.render(&["game.ldtk"]);
    assert_eq!(world.size(), UVec2::new(8 + 48 + 8, 4));
    assert_eq!(row(&world, [55, 56]), [Color::TRANSPARENT, RED]);

    let run = folder.run(&["render", "game.ldtk", "--level", "two", "-o", "out.png"]);
    assert_eq!(run.status, 1);
    assert!(
        run.err.contains("no level named `two`") && run.err.contains("`Two`"),
        "{}",
        run.err
    );
}

#[test]
fn inspect_counts_the_external_levels_too() {
    let report = game("lever").inspect(&["game.ldtk"]);
    let keys = [
        "kind",
        "levels",
        "tiles",
        "int_cells",
        "entities",
        "warnings",
    ];
    assert_eq!(
        json!(keys.map(|key| &report[key])),
        json!(["ldtk", 2, 2, 2, 1, []])
    );
    assert!(
        game("lever")
            .ok(&["inspect", "game.ldtk"])
            .contains("values \"Walls\"")
    );
}

#[test]
fn check_finds_broken_references_and_levels() {
    assert!(
        game("lever")
            .ok(&["check", ".", "--strict"])
            .contains("errors: 0")
    );

    let run = game("gone").run(&["check", "."]);
    assert_eq!(run.status, 1);
    assert!(
        run.err
            .contains("at `Two/Lever at 4, 0`: the field `opens` points at `gone`"),
        "{}",
        run.err
    );

    let run = game("lever")
        .write("game/Two.ldtkl", "{\n\"pxWid\": }")
        .run(&["check", "."]);
    assert_eq!(run.status, 1);
    assert!(
        run.err
            .contains("Two.ldtkl:2:10: at `pxWid`: expected a number"),
        "{}",
        run.err
    );

    let run = game("lever").run(&["inspect", "game/Two.ldtkl"]);
    assert!(run.err.contains("found an LDtk level"), "{}", run.err);
}

#[test]
#[ignore = "needs the corpus: set KELAPA_CORPUS"]
fn projects_have_their_counts() {
    let rows = rows("ldtk/EXPECTED.tsv");
    assert_eq!(rows.len(), 32);
    for row in rows {
        let report = Folder::new().inspect(&[corpus("ldtk").join(&row["path"]).to_str().unwrap()]);
        for key in ["levels", "tiles", "int_cells", "entities"] {
            assert_eq!(
                report[key].to_string(),
                row[key],
                "{key} of {}",
                row["path"]
            );
        }
    }
}

/// The project, without what a picture that `shows` only a part of each level leaves out.
fn reduced(path: &std::path::Path, shows: &str) -> String {
    let mut project: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    let make_absolute = |relative: &mut Value| {
        if let Some(name) = relative.as_str() {
            *relative = json!(path.with_file_name(name));
        }
    };
    for tileset in project["defs"]["tilesets"].as_array_mut().unwrap() {
        make_absolute(&mut tileset["relPath"]);
    }
    for level in project["levels"].as_array_mut().unwrap() {
        make_absolute(&mut level["bgRelPath"]);
        if shows == "tiles" {
            level["bgRelPath"] = Value::Null;
            level["__bgColor"] = Value::Null;
        } else {
            level["layerInstances"] = json!([]);
        }
    }
    project.to_string()
}

#[test]
#[ignore = "needs the corpus: set KELAPA_CORPUS"]
fn levels_equal_the_editors_pictures() {
    let rows = rows("ldtk/PICTURES.tsv");
    assert_eq!(rows.len(), 14);
    for row in rows {
        let folder = Folder::new();
        let mut path = corpus("ldtk").join(&row["path"]);
        if row["shows"] != "level" {
            folder.write("part.ldtk", reduced(&path, &row["shows"]));
            path = folder.path("part.ldtk");
        }
        let drawn = folder.render(&[path.to_str().unwrap(), "--level", &row["level"]]);
        let expected = read_png(&corpus("ldtk").join(&row["picture"]));
        assert_eq!(drawn.size(), expected.size(), "{row:?}");
        let tolerance: u8 = row["tolerance"].parse().unwrap();
        let differs = |(one, other): &(&[u8; 4], &[u8; 4])| {
            let is_clear = one[3] == 0 && other[3] == 0;
            !is_clear && (0..4).any(|channel| one[channel].abs_diff(other[channel]) > tolerance)
        };
        let pairs = drawn.pixels().iter().zip(expected.pixels());
        assert_eq!(pairs.filter(differs).count(), 0, "{row:?}");
    }
}

#[test]
#[ignore = "needs the corpus: set KELAPA_CORPUS"]
fn an_aseprite_file_is_a_sheet_and_a_tileset() {
    let samples = corpus("ldtk/deepnight__ldtk/app/extraFiles/samples");
    let sprite = samples.join("atlas/NuclearBlaze_by_deepnight.aseprite");
    let report = Folder::new().inspect(&[sprite.to_str().unwrap()]);
    assert_eq!(
        report["names"],
        json!(["NuclearBlaze_by_deepnight.aseprite"])
    );

    // The editor has saved which tiles of its own decoding are opaque.
    let project = std::fs::read(samples.join("WorldMap_Free_layout.ldtk")).unwrap();
    let project: Value = serde_json::from_slice(&project).unwrap();
    let mut tilesets = project["defs"]["tilesets"].as_array().unwrap().iter();
    let tileset = tilesets
        .find(|tileset| tileset["relPath"].to_string().contains(".aseprite"))
        .unwrap();
    let [columns, side] =
        ["__cWid", "tileGridSize"].map(|key| tileset[key].as_u64().unwrap() as u32);
    let picture = Folder::new().render(&[sprite.to_str().unwrap()]);
    let pixels = read_png(&sprite);
    assert_eq!(picture.size(), pixels.size());
    for (id, digit) in (0..).zip(
        tileset["cachedPixelData"]["opaqueTiles"]
            .as_str()
            .unwrap()
            .chars(),
    ) {
        let corner = UVec2::new(id % columns, id / columns) * side;
        let mut points = (0..side * side).map(|at| corner + UVec2::new(at % side, at / side));
        let is_opaque = points.all(|point| pixels.get(point).is_some_and(|color| color.a == 255));
        assert_eq!(is_opaque, digit == '1', "tile {id}");
    }
}
