use crate::rig::{self, RED};
use kelapa::render_soft::SoftRenderer;
use kelapa::tiled::{Camera, Map};
use kelapa::{Assets, Bitmap, Color, UVec2};

fn map(content: &str) -> String {
    format!(r#"<map width="1" height="1" tilewidth="1" tileheight="1">{content}</map>"#)
}

fn assets(map: String) -> Assets {
    let mut files = rig::files();
    files.insert("map.tmx", map.into_bytes());
    Assets::new(files)
}

#[test]
fn what_cannot_be_drawn_as_in_the_editor_is_a_warning() {
    let mut assets = assets(map(
        r#"<tileset firstgid="1" name="rocks" tilewidth="1" tileheight="1"><image source="dot.png" width="9" height="9"/></tileset>
        <layer><data encoding="csv">2</data></layer>
        <objectgroup><object id="7"><text bold="1" kerning="0">Hi</text></object><object><text>Ho</text></object></objectgroup>"#,
    ));
    assets.load_map("map.tmx").unwrap();
    let [tiles, text] = assets.warnings.kept() else {
        panic!("{:?}", assets.warnings)
    };
    assert!(
        tiles
            .to_string()
            .starts_with("map.tmx: the map uses tile 1 of the tileset `rocks`"),
        "{tiles}"
    );
    assert_eq!(
        text.message(),
        "the text object 7 is drawn without `kerning=\"0\"`"
    );
}

#[test]
fn a_map_that_is_read_again_gets_its_new_pictures() {
    let showing = |image: &str| {
        map(&format!(
            r#"<imagelayer><image source="{image}"/></imagelayer>"#
        ))
    };
    let mut assets = assets(showing("coin.png"));
    let (_, mut renderer) = assets.load_map("map.tmx").unwrap();
    let map = Map::read("map.tmx", &showing("dot.png"), &mut rig::files()).unwrap();
    assets.draw_map(&map, &mut renderer, &Camera::whole(&map));

    let mut screen = Bitmap::filled(UVec2::ONE, Color::BLACK).unwrap();
    SoftRenderer::new()
        .render(&assets.list, &mut screen)
        .unwrap();
    assert_eq!(screen.pixels(), [RED.to_array()]);
}

#[test]
fn a_text_object_is_drawn_before_the_objects_that_follow_it() {
    let text = r#"<object width="40" height="40"><text>H</text></object>"#;
    let tile = r#"<object gid="1" y="40" width="40" height="40"/>"#;
    let is_text_hidden = |objects: [&str; 2]| {
        let mut assets = assets(format!(
            r#"<map width="40" height="40" tilewidth="1" tileheight="1">
            <tileset firstgid="1" tilewidth="1" tileheight="1"><image source="dot.png"/></tileset>
            <objectgroup draworder="index">{}</objectgroup></map>"#,
            objects.concat()
        ));
        let (map, mut renderer) = assets.load_map("map.tmx").unwrap();
        assets.draw_map(&map, &mut renderer, &Camera::whole(&map));
        let mut screen = Bitmap::filled(UVec2::splat(40), Color::WHITE).unwrap();
        SoftRenderer::new()
            .render(&assets.list, &mut screen)
            .unwrap();
        screen.pixels().iter().all(|pixel| *pixel == RED.to_array())
    };
    assert!(is_text_hidden([text, tile]));
    assert!(!is_text_hidden([tile, text]));
}

#[test]
fn text_objects_are_drawn_in_their_styles() {
    let drawn = |style: &str| {
        let object = format!(r#"<object width="40" height="30"><text {style}>I</text></object>"#);
        let mut assets = assets(map(&format!("<objectgroup>{object}</objectgroup>")));
        let (map, mut renderer) = assets.load_map("map.tmx").unwrap();
        assets.draw_map(&map, &mut renderer, &Camera::whole(&map));
        let quads = assets.list.quads();
        (quads.len(), quads[0].source.size().x)
    };
    let (_, regular) = drawn("");
    assert!(drawn(r#"bold="1" italic="1""#).1 > regular);
    assert_eq!(drawn(r#"underline="1" strikeout="1""#), (3, regular));
}

#[cfg(all(feature = "ldtk", feature = "navigation"))]
#[test]
fn a_path_opens_where_a_level_is_dug() {
    use kelapa::IVec2;
    use kelapa::ldtk::{Obstacles, Rule};
    use kelapa::navigation::{Agent, Outcome, Pathfinder};
    use kelapa::tilemap_collision::{FixedVec, Outside};

    let text = r#"{"defs": {"layers": [{"uid": 1}], "tilesets": [{"relPath": "gone.png"}]},
        "levels": [{"identifier": "Cave", "pxWid": 24, "pxHei": 8, "layerInstances": [{"__identifier": "Walls",
        "__type": "IntGrid", "layerDefUid": 1, "__cWid": 3, "__cHei": 1, "__gridSize": 8, "intGridCsv": [0, 1, 0]}]}]}"#;
    let mut assets = Assets::new(kelapa::source::MemoryFiles::from([("a.ldtk", text)]));
    let project = assets.load_project("a.ldtk").unwrap();
    let (mut level, _) = assets.load_level(&project, "Cave").unwrap();
    assert_eq!(
        assets.warnings.kept()[0].to_string(),
        "gone.png: no such file"
    );

    let mut obstacles =
        Obstacles::new(&level.map, &[Rule::layer("Walls")], Outside::Solid).unwrap();
    let mut finder = Pathfinder::new(Agent::new(FixedVec::from_vec2(kelapa::Vec2::ONE)));
    let mut is_open = |obstacles: &Obstacles| {
        let outcome = finder.find(obstacles.grid(), IVec2::ZERO, IVec2::new(2, 0));
        matches!(outcome.unwrap(), Outcome::Found(_))
    };
    assert!(!is_open(&obstacles));
    level
        .erase(level.map.layer_id("Walls").unwrap(), IVec2::X)
        .unwrap();
    obstacles.update(&level.map).unwrap();
    assert!(is_open(&obstacles));
}
