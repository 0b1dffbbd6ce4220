//! Tilesets, objects, templates and properties, in both dialects.

use crate::support::{layer, read, tileset, tmx, try_read};
use kelapa_core::{Bitmap, Blend, Color, Flip, IVec2, Rect, UVec2, Vec2};
use kelapa_source::{Cause, Diagnostic, Files, MemoryFiles};
use kelapa_tiled::{
    Align, Classes, Gid, ImageSource, LayerId, Map, Properties, ReadOptions, Shape, Value, is_map,
};

fn json(content: &str) -> String {
    format!(r#"{{"width":1,"height":1,"tilewidth":8,"tileheight":8,{content}}}"#)
}

fn table<const N: usize>(entries: [(&str, Value); N]) -> Properties {
    entries
        .into_iter()
        .map(|(name, value)| (name.into(), value))
        .collect()
}

#[test]
fn a_path_counts_from_the_file_that_holds_it() {
    let tileset = r#"<tileset tilewidth="8" tileheight="8"><image source="../../images/a.png"/>
        <properties><property name="script" type="file" value="..\..\..\run.lua"/></properties></tileset>"#;
    let text = json(r#""layers":[],"tilesets":[{"firstgid":1,"source":"demo/t.tsx"}]"#);
    let map = Map::read(
        "maps/m.tmj",
        &text,
        &mut MemoryFiles::from([("maps/demo/t.tsx", tileset)]),
    )
    .unwrap();
    assert_eq!(
        map.images[0].source,
        ImageSource::File("images/a.png".into())
    );
    assert_eq!(
        map.tilesets[0].properties.get("script"),
        Some(&Value::File("../run.lua".into()))
    );
}

#[test]
fn an_object_has_one_class_whichever_version_saved_it() {
    for key in ["type", "class"] {
        let xml = tmx(
            [1, 1, 8],
            "",
            &format!(r#"<objectgroup><object {key}="chest"/></objectgroup>"#),
        );
        let json = json(&format!(
            r#""layers":[{{"type":"objectgroup","objects":[{{"{key}":"chest"}}]}}]"#
        ));
        assert!(
            [xml, json]
                .iter()
                .all(|text| try_read(text).unwrap().layers[0].objects()[0].class == "chest")
        );
    }
}

#[test]
fn properties_have_the_same_types_in_both_dialects() {
    let xml = r##"<properties><property name="s">two
lines &amp; more</property><property name="i" type="int" value="-3"/><property name="f" type="float" value="2"/>
        <property name="b" type="bool" value="true"/><property name="c" type="color" value="#80102030"/>
        <property name="unset" type="color" value=""/><property name="o" type="object" value="7"/>
        <property name="k" type="class" propertytype="Loot"><properties><property name="gold" type="int" value="5"/></properties></property>
        <property name="l" type="list"><item value="a"/><item type="list"><item type="int" value="1"/></item></property></properties>"##;
    let listed = r##""layers":[],"properties":[{"name":"s","value":"two\nlines & more"},{"name":"i","type":"int","value":-3},
        {"name":"f","type":"float","value":2},{"name":"b","type":"bool","value":true},{"name":"c","type":"color","value":"#80102030"},
        {"name":"unset","type":"color","value":""},{"name":"o","type":"object","value":7},
        {"name":"k","type":"class","propertytype":"Loot","value":{"gold":5}},
        {"name":"l","type":"list","value":[{"type":"string","value":"a"},{"type":"list","value":[{"type":"int","value":1}]}]}]"##;
    let expected = table([
        ("s", "two\nlines & more".into()),
        ("i", Value::Int(-3)),
        ("f", Value::Float(2.0)),
        ("b", true.into()),
        ("c", Value::Color(Some(Color::rgba(0x10, 0x20, 0x30, 0x80)))),
        ("unset", Value::Color(None)),
        ("o", Value::Object(7)),
        (
            "k",
            Value::Class {
                name: "Loot".into(),
                members: table([("gold", Value::Int(5))]),
            },
        ),
        (
            "l",
            Value::List(vec!["a".into(), Value::List(vec![Value::Int(1)])]),
        ),
    ]);
    assert_eq!(read([1, 1, 8], "", xml).properties, expected);
    assert_eq!(try_read(&json(listed)).unwrap().properties, expected);

    let wrong = read(
        [1, 1, 8],
        "",
        r#"<properties><property name="n" type="int" value="1,5"/></properties>"#,
    );
    assert_eq!(wrong.properties.get("n"), Some(&"1,5".into()));
    assert!(
        wrong.warnings.kept()[0]
            .message()
            .contains("`1,5` is not of the type `int`")
    );
}

#[test]
fn json_from_before_tiled_1_2_keys_tiles_and_properties_by_name() {
    let map = try_read(&json(
        r#""version":1,"properties":{"speed":2},"propertytypes":{"speed":"float"},"layers":[{"type":"tilelayer","data":[4]}],
        "tilesets":[{"firstgid":1,"image":"t.png","tilewidth":8,"tileheight":8,"tileproperties":{"3":{"wall":"true"}},
        "tiles":{"3":{"animation":[{"tileid":1,"duration":50}],"terrain":[0,0,-1,0]}}}]"#,
    ))
    .unwrap();
    assert_eq!(map.properties.get("speed"), Some(&Value::Float(2.0)));
    assert_eq!(
        map.property_at(LayerId(0), IVec2::ZERO, "wall")
            .and_then(Value::as_bool),
        Some(true)
    );
    assert_eq!(map.tilesets[0].tiles[&3].animation[0].milliseconds, 50);
}

#[test]
fn an_object_inherits_from_its_template_then_its_tile_then_its_class() {
    let properties = |holder: &str, names: &str| {
        let each = names
            .chars()
            .map(|name| format!(r#"<property name="{name}" value="{holder}"/>"#));
        format!("<properties>{}</properties>", each.collect::<String>())
    };
    let tiles = tileset(
        [8, 8],
        &format!(
            r#"<tile id="2" type="Foe">{}</tile>"#,
            properties("tile", "abc")
        ),
    );
    let template = r#"{"tileset":{"firstgid":10,"source":"foes.tsx"},"object":{"gid":2147483660,"name":"bat","width":4,"height":6,
        "rotation":90,"visible":false,"properties":[{"name":"a","value":"template"},{"name":"b","value":"template"}]}}"#;
    let members = ["a", "b", "c", "d"]
        .map(|name| format!(r#"{{"name":"{name}","type":"string","value":"class"}}"#))
        .join(",");
    let project =
        format!(r#"{{"propertyTypes":[{{"name":"Foe","type":"class","members":[{members}]}}]}}"#);
    let objects = format!(
        r#"<objectgroup><object id="1" template="kit/bat.tj" x="3" y="4" name="" width="0" height="0">{}</object>
        <object id="2" template="kit/bat.tj" name="boss" class="Boss" gid="2" rotation="0" visible="1"/></objectgroup>"#,
        properties("own", "a")
    );
    let options = ReadOptions {
        classes: Classes::read("p", &project).unwrap(),
        ..ReadOptions::default()
    };
    let mut files = MemoryFiles::from([("kit/bat.tj", template), ("kit/foes.tsx", &tiles)]);
    let map = Map::read_with(
        "m",
        &tmx([1, 1, 8], "", &(tileset([8, 8], "") + &objects)),
        &mut files,
        &options,
    )
    .unwrap();

    let bat = map.object("bat").unwrap();
    assert_eq!(
        bat.properties,
        table([
            ("a", "own".into()),
            ("b", "template".into()),
            ("c", "tile".into()),
            ("d", "class".into())
        ])
    );
    assert_eq!(
        (&*bat.class, bat.position, bat.size, bat.visible),
        ("Foe", Vec2::new(3.0, 4.0), Vec2::new(4.0, 6.0), false)
    );
    assert!(
        matches!(bat.shape, Shape::Tile(tile) if (tile.tileset, tile.id, tile.flip) == (1, 2, Flip::X))
    );
    let boss = map.object_by_id(2).unwrap();
    assert_eq!(
        (
            &*boss.class,
            boss.rotation,
            boss.visible,
            boss.properties.get("d")
        ),
        ("Boss", 0.0, true, None)
    );
    assert!(matches!(boss.shape, Shape::Tile(tile) if (tile.tileset, tile.id) == (0, 1)));
}

#[test]
fn a_class_gives_types_and_defaults_to_the_members_of_a_property() {
    let types = r##"[{"name":"Lamp","members":[{"name":"glow","type":"class","propertyType":"Light","value":{"range":9}}]},
        {"name":"Light","members":[{"name":"range","type":"float","value":1},{"name":"tint","type":"color","value":""}]}]"##;
    let options = ReadOptions {
        classes: Classes::read("p", types).unwrap(),
        ..ReadOptions::default()
    };
    let text = json(
        r##""layers":[],"properties":[{"name":"p","type":"class","propertytype":"Lamp","value":{"glow":{"tint":"#000000"}}}]"##,
    );
    let map = Map::read_with("m", &text, &mut MemoryFiles::new(), &options).unwrap();
    let members = table([
        ("range", Value::Float(9.0)),
        ("tint", Value::Color(Some(Color::BLACK))),
    ]);
    let members = table([(
        "glow",
        Value::Class {
            name: "Light".into(),
            members,
        },
    )]);
    assert_eq!(
        map.properties.get("p"),
        Some(&Value::Class {
            name: "Lamp".into(),
            members
        })
    );

    let old = r#"<objecttypes><objecttype name="Foe"><property name="hp" type="int" default="3"/></objecttype></objecttypes>"#;
    assert_eq!(
        Classes::read("p", old).unwrap().defaults("Foe").get("hp"),
        Some(&Value::Int(3))
    );
    assert!(
        Classes::read("p", &types.replace("\"Light\",\"value", "\"Lamp\",\"value"))
            .unwrap_err()
            .message()
            .contains("itself")
    );
}

#[test]
fn every_shape_is_read_from_both_dialects() {
    let xml = r#"<objectgroup><object/><object><ellipse/></object><object><point/></object><object><capsule/></object>
        <object><polygon points="0,0 1.5,-2 3,0"/></object><object><polyline points="0,0 1,1"/></object>
        <object><text bold="1" halign="right">Hi</text></object></objectgroup>"#;
    let listed = r#""layers":[{"type":"objectgroup","objects":[{"ellipse":false},{"ellipse":true},{"point":true},{"capsule":true},
        {"polygon":[{"x":0,"y":0},{"x":1.5,"y":-2},{"x":3,"y":0}]},{"polyline":[{"x":0,"y":0},{"x":1,"y":1}]},
        {"text":{"text":"Hi","bold":true,"halign":"right"}}]}]"#;
    let map = read([1, 1, 8], "", xml);
    assert_eq!(
        map.layers[0].objects(),
        try_read(&json(listed)).unwrap().layers[0].objects()
    );
    let shapes: Vec<_> = map.objects().map(|object| object.shape.clone()).collect();
    assert_eq!(
        shapes[..4],
        [
            Shape::Rectangle,
            Shape::Ellipse,
            Shape::Point,
            Shape::Capsule
        ]
    );
    assert_eq!(
        shapes[4],
        Shape::Polygon([Vec2::ZERO, Vec2::new(1.5, -2.0), Vec2::new(3.0, 0.0)].into())
    );
    assert!(
        matches!(&shapes[6], Shape::Text(text) if (&*text.text, text.bold, text.horizontal) == ("Hi", true, Align::End))
    );
}

#[test]
fn groups_hand_down_their_appearance_and_give_layers_a_path() {
    let look = r##"offsetx="3" opacity="0.5" parallaxy="0.5" tintcolor="#ff8080""##;
    let content = format!(
        r#"<layer name="walls"/><group name="town" visible="0" mode="add" {look}><layer name="walls" {look}/></group>"#
    );
    let map = read([1, 1, 8], "", &content);
    assert_eq!(
        [map.layer_id("walls"), map.layer_id("town/walls")],
        [Ok(LayerId(0)), Ok(LayerId(2))]
    );
    assert_eq!(
        map.layer_id("wals").unwrap_err().to_string(),
        "the map has no layer named `wals`; did you mean `walls`?"
    );
    let inner = map.appearance(LayerId(2));
    assert_eq!(
        (inner.offset.x, inner.opacity, inner.parallax.y, inner.tint),
        (6.0, 0.25, 0.25, Color::rgb(255, 64, 64))
    );
    assert_eq!((inner.visible, inner.blend), (false, Blend::Normal));
}

#[test]
fn images_are_listed_once_and_may_be_embedded_or_keyed() {
    let embedded = r#"<imagelayer><image format="png" trans="ff00ff"><data encoding="base64"> AQID </data></image></imagelayer>"#;
    let mut map = read(
        [1, 1, 8],
        "",
        &(tileset([8, 8], "") + r#"<imagelayer><image source="./t.png"/></imagelayer>"# + embedded),
    );
    assert_eq!(map.images.len(), 2);
    assert_eq!(map.images[1].source, ImageSource::Embedded(vec![1, 2, 3]));
    let mut bitmap =
        Bitmap::new(UVec2::new(2, 1), vec![255, 0, 255, 255, 255, 0, 254, 255]).unwrap();
    map.images[1].prepare(&mut bitmap);
    assert_eq!(bitmap.pixels(), [[0; 4], [255, 0, 254, 255]]);
}

#[test]
fn a_gid_belongs_to_the_last_tileset_that_starts_at_or_before_it() {
    let spaced = r#"<tileset firstgid="50" tilewidth="8" tileheight="8" margin="1" spacing="2"><image source="s.png"/></tileset>"#;
    let map = read([1, 1, 8], "", &(spaced.to_owned() + &tileset([8, 8], "")));
    let tile = map.tile(Gid(0xf000_0000 | 54)).unwrap();
    assert_eq!(
        (tile.tileset, tile.id, map.gid(tile)),
        (1, 4, Some(Gid(0xf000_0000 | 54)))
    );
    assert_eq!(
        (map.tile(Gid(49)).unwrap().id, map.tile(Gid(0x8000_0000))),
        (48, None)
    );
    assert_eq!(
        map.tilesets[1].region(4, UVec2::splat(29)),
        Some(Rect::new(11.0, 11.0, 8.0, 8.0))
    );
    assert_eq!(map.tilesets[1].region(4, UVec2::splat(28)), None);
}

#[test]
fn a_missing_file_is_a_warning_and_a_pending_one_asks_to_try_again() {
    struct Slow;
    impl Files for Slow {
        fn bytes(&mut self, path: &str) -> Result<Vec<u8>, Diagnostic> {
            Err(Diagnostic::pending(path))
        }
    }
    let text = tmx(
        [1, 1, 8],
        "",
        &(r#"<tileset firstgid="1" source="t.tsx"/>"#.to_owned() + &layer("", "1")),
    );
    let map = try_read(&text).unwrap();
    assert_eq!(
        (map.counts().nonempty_cells, map.warnings.kept()[0].cause()),
        (1, Cause::NotFound)
    );
    assert!(Map::read("m", &text, &mut Slow).unwrap_err().is_pending());
    let itself = Map::read("m", &text, &mut MemoryFiles::from([("t.tsx", &text)])).unwrap_err();
    assert_eq!(
        itself.to_string(),
        "t.tsx: expected a Tiled tileset, found `map`"
    );
}

#[test]
fn maps_are_told_by_content_and_errors_name_the_value() {
    let old = format!(
        "\u{feff}<?xml version=\"1.0\"?>\r\n<!DOCTYPE map SYSTEM \"http://mapeditor.org/dtd/1.0/map.dtd\">\r\n<!-- <a> -->{}",
        tmx([1, 1, 8], "", "<new/>")
    );
    assert!(is_map(&old) && try_read(&old).is_ok() && is_map(&json(r#""layers":[]"#)));
    assert!(
        ![
            "",
            "<tileset/>",
            "<mapping/>",
            r#"{"tilewidth":8}"#,
            r#"{"meta":{"layers":[]}}"#
        ]
        .into_iter()
        .any(is_map)
    );
    let odd = read(
        [1, 1, 8],
        r#"backgroundcolor="sky""#,
        r#"<imagelayer opacity="0,5"><image source="a" width="-1"/></imagelayer>"#,
    );
    assert_eq!(
        (
            odd.warnings.kept().len(),
            odd.background,
            odd.images[0].size
        ),
        (2, None, None)
    );
    assert!(try_read(&format!("\n\n{}\0", kelapa_source::without_bom(&old))).is_ok());
    let error = |attributes: &str| {
        try_read(&tmx([1, 1, 8], attributes, ""))
            .unwrap_err()
            .to_string()
    };
    assert_eq!(
        error(r#"parallaxoriginx="NaN""#),
        "m:1:1: <map>: `parallaxoriginx` is `NaN`; expected a number"
    );
    assert!(
        error(r#"orientation="round""#)
            .ends_with("one of orthogonal, isometric, staggered, hexagonal, oblique")
    );
}

#[test]
fn a_tiles_shape_may_have_a_template_that_names_the_same_tileset() {
    let tiles = tileset(
        [8, 8],
        r#"<tile id="0"><objectgroup><object template="t.tx" x="1"/></objectgroup></tile>"#,
    );
    let template = r#"<template><tileset firstgid="1" source="t.tsx"/><object width="3" height="4"><ellipse/></object></template>"#;
    let text = tmx([1, 1, 8], "", r#"<tileset firstgid="1" source="t.tsx"/>"#);
    let map = Map::read(
        "m",
        &text,
        &mut MemoryFiles::from([("t.tsx", tiles.as_str()), ("t.tx", template)]),
    )
    .unwrap();
    let shape = &map.tilesets[0].tiles[&0].shapes[0];
    assert_eq!(
        (&shape.shape, shape.position.x, shape.size),
        (&Shape::Ellipse, 1.0, Vec2::new(3.0, 4.0))
    );
}

#[test]
fn any_number_of_wrong_colours_are_warnings() {
    let map = read([1, 1, 8], "", &layer(r#"tintcolor="red""#, "0").repeat(300));
    assert_eq!(
        (
            map.layers.len(),
            map.warnings.kept().len(),
            map.warnings.unlisted()
        ),
        (300, 200, 100)
    );
}

#[test]
fn wang_sets_give_the_terrains_round_a_tile_in_both_dialects() {
    let xml = r#"<wangsets><wangset name="ground"><wangcolor name="sand"/><wangcolor name="grass"/>
        <wangtile tileid="3" wangid="0,1,0,2,0,2,0,1"/><wangtile tileid="4" wangid="0,3,0,0,0,0,0,0"/></wangset></wangsets>"#;
    let in_json = r#""layers":[],"tilesets":[{"wangsets":[{"name":"ground","colors":[{"name":"sand"},{"name":"grass"}],
        "wangtiles":[{"tileid":3,"wangid":[0,1,0,2,0,2,0,1]},{"tileid":4,"wangid":[0,1]}]}]}]"#;
    for map in [
        read([1, 1, 8], "", &tileset([8, 8], xml)),
        try_read(&json(in_json)).unwrap(),
    ] {
        let set = &map.tilesets[0].wang_sets[0];
        let names = |id| {
            set.colors_of(id)
                .map(|color| color.map_or("", |color| &color.name))
        };
        assert_eq!(
            (names(3), names(4)),
            (["", "sand", "", "grass", "", "grass", "", "sand"], [""; 8])
        );
        assert!(
            set.name == "ground"
                && map.warnings.kept()[0]
                    .message()
                    .contains("skipped a Wang tile")
        );
    }
}

#[test]
fn old_wang_sets_and_terrains_are_read_in_both_dialects() {
    let xml = r#"<terraintypes><terrain name="mud"/><terrain name="ice"/></terraintypes><tile id="3" terrain="0,1,,1"/>
        <wangsets><wangset><wangcornercolor name="sand"/><wangcornercolor name="grass"/><wangedgecolor name="road"/>
        <wangtile tileid="3" wangid="0x1000121"/><wangtile tileid="3" wangid="0x10" hflip="true"/></wangset></wangsets>"#;
    let in_json = r#""layers":[],"tilesets":[{"terrains":[{"name":"mud"},{"name":"ice"}],"tiles":{"3":{"terrain":[0,1,-1,1]}},
        "wangsets":[{"cornercolors":[{"name":"sand"},{"name":"grass"}],"edgecolors":[{"name":"road"}],
        "wangtiles":[{"tileid":3,"wangid":[1,2,1,0,0,0,1,0]}]}]}]"#;
    for map in [
        read([1, 1, 8], "", &tileset([8, 8], xml)),
        try_read(&json(in_json)).unwrap(),
    ] {
        let names = |set: usize| {
            map.tilesets[0].wang_sets[set]
                .colors_of(3)
                .map(|color| color.map_or("", |color| &color.name))
        };
        assert_eq!(names(0), ["", "ice", "", "ice", "", "", "", "mud"]);
        assert_eq!(names(1), ["road", "grass", "road", "", "", "", "road", ""]);
        assert_eq!(map.warnings.kept(), []);
    }
}

#[test]
fn the_properties_of_a_collision_group_are_its_tile_s() {
    let xml = r#"<tile id="0"><objectgroup><properties><property name="a" value="group"/><property name="b" value="group"/>
        </properties></objectgroup><properties><property name="a" value="tile"/></properties></tile>"#;
    let in_json = r#""layers":[],"tilesets":[{"tileproperties":{"0":{"a":"tile"}},
        "tiles":{"0":{"objectgroup":{"properties":{"a":"group","b":"group"}}}}}]"#;
    for map in [
        read([1, 1, 8], "", &tileset([8, 8], xml)),
        try_read(&json(in_json)).unwrap(),
    ] {
        let value = |name| {
            map.tilesets[0].tiles[&0]
                .properties
                .get(name)
                .unwrap()
                .as_str()
                .unwrap()
        };
        assert_eq!([value("a"), value("b")], ["tile", "group"]);
    }
}

#[test]
fn an_old_animation_in_properties_plays() {
    let values = [
        ("frame0", 4),
        ("delay0", 10),
        ("frame1", 5),
        ("delay1", 20),
        ("frame2", 6),
    ];
    let properties = values
        .map(|(name, value)| format!(r#"<property name="animation-{name}" value="{value}"/>"#));
    let tile = format!(
        r#"<tile id="0"><properties>{}</properties></tile>"#,
        properties.concat()
    );
    let map = read([1, 1, 8], "", &tileset([8, 8], &tile));
    assert_eq!(
        [0.0, 0.1, 0.3].map(|time| map.tilesets[0].tiles[&0].frame_at(time).unwrap()),
        [4, 5, 4]
    );
}

#[test]
fn values_and_elements_are_counted_and_cells_are_not() {
    let mut options = ReadOptions::default();
    options.limits.files.values = 20;
    options.limits.files.elements = 4;
    let read = |text: &str| Map::read_with("m", text, &mut MemoryFiles::new(), &options);

    let cells = ["0"; 100].join(",");
    let json = |extra: &str| {
        let layers = format!(r#""layers":[{{"type":"tilelayer","data":[{cells}]}}]"#);
        format!(
            r#"{{"width":10,"height":10,"tilewidth":8,"tileheight":8,{layers},"more":[{extra}]}}"#
        )
    };
    assert!(read(&json("")).is_ok());
    assert_eq!(read(&json(&cells)).unwrap_err().cause(), Cause::Limit);

    let xml = |groups: usize| tmx([1, 1, 8], "", &"<group/>".repeat(groups));
    assert!(read(&xml(3)).is_ok());
    assert_eq!(read(&xml(4)).unwrap_err().cause(), Cause::Limit);
}

#[test]
fn options_can_go_to_other_threads() {
    fn is_shareable<T: Send + Sync>() {}
    is_shareable::<ReadOptions>();
    #[cfg(feature = "world")]
    is_shareable::<kelapa_tiled::World>();
}
