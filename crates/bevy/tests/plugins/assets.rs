use crate::*;
use bevy::asset::LoadState;
use kelapa_bevy::kelapa_screens::kelapa_source::Files;

fn app(folder: impl AsRef<std::path::Path>) -> App {
    minimal((assets_in(folder), AssetsPlugin))
}

fn failure<A: Asset>(app: &mut App, path: &'static str) -> String {
    let server = app.world().resource::<AssetServer>().clone();
    let handle: Handle<A> = server.load(path);
    until(app, |_| server.load_state(&handle).is_failed());
    let LoadState::Failed(error) = server.load_state(&handle) else {
        unreachable!()
    };
    error.to_string()
}

#[test]
fn each_kind_of_file_loads_with_what_it_names() {
    let mut app = app(CARD_QUEST);
    let map: Handle<MapAsset> = load(&mut app, "maps/island.tmx");
    let sheet: Handle<SheetAsset> = load(&mut app, "sprites.json");
    let layout: Handle<LayoutAsset> = load(&mut app, "ui/pause.json");
    let table: Handle<ScreenTableAsset> = load(&mut app, "ui/screens.csv");
    let script: Handle<ScriptAsset> = load(&mut app, "scripts/story.script");
    let world = app.world();

    let map = asset(world, &map);
    assert!(map.images.len() > 1);
    for (image, described) in map.images.iter().zip(&map.map.images) {
        let size = asset(world, image.as_ref().unwrap()).size();
        assert_eq!(size.to_array(), described.size.unwrap().to_array());
    }
    assert!(asset(world, &sheet).sprite("coin").is_some());
    assert!(asset(world, &layout).tree.find("resume").is_some());
    let mut files = asset(world, &table).files.clone();
    for needed in [
        "ui/theme.json",
        "ui/ware.json",
        "sprites.json",
        "sprites.png",
    ] {
        assert!(files.bytes(needed).is_ok(), "{needed}");
    }
    assert!(asset(world, &script).0.start("elder").is_ok());
}

#[test]
fn a_turned_and_trimmed_frame_becomes_an_upright_sprite() {
    let sheet = r#"{"meta": {"image": "tiles.png"}, "frames": {"bag": {
        "frame": {"x": 8, "y": 4, "w": 10, "h": 6}, "rotated": true, "trimmed": true,
        "spriteSourceSize": {"x": 0, "y": 0, "w": 10, "h": 6}, "sourceSize": {"w": 16, "h": 16}}}}"#;
    let folder = folder(&[("sheet.json", sheet)]);
    let mut app = app(&folder);
    let sheet: Handle<SheetAsset> = load(&mut app, "sheet.json");
    let (sprite, place) = asset(app.world(), &sheet).sprite("bag").unwrap();
    assert_eq!(sprite.rect, Some(Rect::new(8.0, 4.0, 14.0, 14.0)));
    // It is stored turned clockwise, so the top right of the sprite is the frame's top left.
    let top_left = place.transform_point(Vec3::new(3.0, 5.0, 0.0));
    assert!(
        top_left.abs_diff_eq(Vec3::new(-8.0, 8.0, 0.0), 1e-4),
        "{top_left}"
    );
}

#[test]
fn saving_a_file_that_another_names_loads_that_one_again() {
    let layout = r#"{"kelapa_layout": 1, "root": {"children": [{"include": "part.json"}]}}"#;
    let part =
        |name| format!(r#"{{"kelapa_layout": 1, "root": {{"children": [{{"name": "{name}"}}]}}}}"#);
    let folder = folder(&[
        ("map.tmx", &tmx("1,0,0,0,0,0,0,0", "")),
        ("tiles.tsx", TILESET),
        ("layout.json", layout),
        ("part.json", &part("before")),
    ]);
    let mut app = app(&folder);
    let map: Handle<MapAsset> = load(&mut app, "map.tmx");
    let layout: Handle<LayoutAsset> = load(&mut app, "layout.json");
    assert!(asset(app.world(), &layout).tree.find("before").is_some());

    save(
        &folder,
        "tiles.tsx",
        &TILESET.replace(r#"name="t""#, r#"name="saved""#),
    );
    save(&folder, "part.json", &part("after"));
    until(&mut app, |world| {
        asset(world, &map).map.tilesets[0].name == "saved"
    });
    until(&mut app, |world| {
        asset(world, &layout).tree.find("after").is_some()
    });

    std::fs::copy(
        format!("{CARD_QUEST}/maps/bush.png"),
        folder.path().join("tiles.png"),
    )
    .unwrap();
    let image = asset(app.world(), &map).images[0].clone().unwrap();
    let width = asset(app.world(), &image).width();
    until(&mut app, |world| asset(world, &image).width() != width);
}

#[test]
fn each_level_of_an_ldtk_project_is_a_map() {
    let level = |name, cells| {
        format!(
            r#"{{"identifier": "{name}", "pxWid": 48, "pxHei": 16, "layerInstances": [{{
            "__identifier": "Walls", "__type": "IntGrid", "layerDefUid": 1,
            "__cWid": 3, "__cHei": 1, "__gridSize": 16, "intGridCsv": [{cells}]}}]}}"#
        )
    };
    let project = format!(
        r#"{{"__header__": {{"app": "LDtk"}}, "jsonVersion": "1.5.3",
        "defs": {{"layers": [{{"uid": 1, "intGridValues": [{{"value": 1}}]}}]}}, "levels": [{}, {}]}}"#,
        level("Beach", "1, 0, 0"),
        level("Cave", "1, 0, 1"),
    );
    let folder = folder(&[("world.ldtk", &project)]);
    let mut app = app(&folder);
    for (path, cells) in [("world.ldtk#Cave", 2), ("world.ldtk", 1)] {
        let map: Handle<MapAsset> = load(&mut app, path);
        assert_eq!(asset(app.world(), &map).map.counts().nonempty_cells, cells);
    }
}

#[test]
fn a_bad_file_fails_with_its_place_and_a_missing_picture_does_not() {
    let outside = tmx("1,0,0,0,0,0,0,0", "").replace("tiles.tsx", "../tiles.tsx");
    let folder = folder(&[
        ("bad.script", "== start\n@jump nowhere\n"),
        ("map.tmx", &tmx("1,0,0,0,0,0,0,0", "")),
        ("tiles.tsx", &TILESET.replace("tiles.png", "gone.png")),
    ]);
    std::fs::create_dir(folder.path().join("inner")).unwrap();
    save(&folder, "inner/map.tmx", &outside);

    let mut outer = app(&folder);
    assert!(failure::<ScriptAsset>(&mut outer, "bad.script").contains("bad.script:2"));
    let map: Handle<MapAsset> = load(&mut outer, "map.tmx");
    assert_eq!(asset(outer.world(), &map).images, [None]);

    // A tileset outside the asset folder is not read, so the map knows of no image.
    let mut inner = app(folder.path().join("inner"));
    let map: Handle<MapAsset> = load(&mut inner, "map.tmx");
    assert_eq!(asset(inner.world(), &map).images, []);
}
