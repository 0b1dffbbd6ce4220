//! Fields as properties, and as types of the game's own.

use crate::support::{layer, load, project};
use kelapa_ldtk::kelapa_core::Color;
use kelapa_ldtk::{EntityRef, Level, TileRect, Value};
use serde_json::json;

fn door() -> Level {
    let fields = [
        ("keys", "Int", json!(3)),
        ("speed", "Float", json!(2)),
        ("locked", "Bool", json!(true)),
        ("sign", "Multilines", json!("Go\n\"away\"")),
        ("note", "String", json!(null)),
        ("glow", "Color", json!("#FF8000")),
        ("sound", "FilePath", json!("../creak.ogg")),
        ("metal", "LocalEnum.Metal", json!("Iron")),
        ("path", "Array<Point>", json!([{"cx": 1, "cy": 2}, null])),
        (
            "icon",
            "Tile",
            json!({"tilesetUid": 9, "x": 4, "y": 0, "w": 4, "h": 4}),
        ),
        (
            "lever",
            "EntityRef",
            json!({"entityIid": "a", "layerIid": "l", "levelIid": "c", "worldIid": "w"}),
        ),
    ];
    let fields = fields
        .map(|(name, kind, value)| json!({"__identifier": name, "__type": kind, "__value": value}));
    let entities = json!([
        {"__identifier": "Door", "iid": "z", "px": [4, 8], "fieldInstances": fields},
        {"__identifier": "Lever", "iid": "a", "px": [0, 0], "__tags": ["switch"]}]);
    let layers = json!([layer(
        "Entities",
        [2, 2, 4],
        json!({"entityInstances": entities})
    )]);
    load(&project([8, 8], json!([{"uid": 1}]), layers))
}

#[test]
fn every_type_of_field_is_a_property() {
    let level = door();
    let get = |name: &str| level.object("z").unwrap().properties.get(name).unwrap();
    assert_eq!(get("keys"), &Value::Int(3));
    assert_eq!(get("speed"), &Value::Float(2.0));
    assert_eq!(get("sign"), &"Go\n\"away\"".into());
    assert_eq!(get("note"), &Value::Null);
    assert_eq!(get("glow"), &Value::Color(Some(Color::rgb(255, 128, 0))));
    assert_eq!(get("sound"), &Value::File("creak.ogg".into()));
    assert_eq!(TileRect::from_value(get("icon")).unwrap().x, 4);
    let lever = level
        .object(&EntityRef::from_value(get("lever")).unwrap().entity_iid)
        .unwrap();
    assert_eq!(level.entity_of(lever).unwrap().tags, ["switch"]);
}

#[cfg(feature = "serde")]
mod typed {
    use super::*;
    use kelapa_ldtk::kelapa_core::IVec2;
    use serde::Deserialize;

    #[derive(Debug, Deserialize, PartialEq)]
    enum Metal {
        Gold,
        Iron,
    }

    #[derive(Debug, Deserialize, PartialEq)]
    struct Door {
        keys: u8,
        speed: f32,
        locked: bool,
        note: Option<String>,
        glow: Color,
        metal: Metal,
        path: Vec<Option<IVec2>>,
        icon: TileRect,
        lever: EntityRef,
    }

    #[derive(Debug, Deserialize, PartialEq)]
    enum Thing {
        Door(Box<Door>),
        Lever,
    }

    #[test]
    fn entities_fill_an_enum_of_structs() {
        let level = door();
        let things = Vec::from_iter(
            level
                .map
                .objects()
                .map(|object| object.parse::<Thing>().unwrap()),
        );
        let door = Door {
            keys: 3,
            speed: 2.0,
            locked: true,
            note: None,
            glow: Color::rgb(255, 128, 0),
            metal: Metal::Iron,
            path: vec![Some(IVec2::new(1, 2)), None],
            icon: TileRect {
                tileset_uid: 9,
                x: 4,
                y: 0,
                w: 4,
                h: 4,
            },
            lever: EntityRef {
                entity_iid: "a".into(),
                level_iid: "c".into(),
            },
        };
        assert_eq!(things, [Thing::Door(door.into()), Thing::Lever]);
    }

    #[test]
    fn an_error_names_the_file_the_object_and_the_field() {
        #[derive(Debug, Deserialize)]
        struct Patrol {
            #[serde(rename = "path")]
            _path: Vec<IVec2>,
        }
        #[derive(Debug, Deserialize)]
        struct Sign {
            #[serde(rename = "note")]
            _note: String,
        }
        let level = door();
        let door = level.object("z").unwrap();
        let error = door.parse::<Patrol>().unwrap_err().to_string();
        assert!(
            error.starts_with(
                "maps/a.ldtk: at `Door (object 1 at 4, 8)`: field `path[1]`: invalid type"
            ),
            "{error}"
        );
        assert_eq!(
            door.parse::<Sign>().unwrap_err().message(),
            "field `note`: it was left empty"
        );
    }
}
