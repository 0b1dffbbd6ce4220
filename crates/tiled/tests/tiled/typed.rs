//! Properties as types of the game's own.

use crate::support::tmx;
use kelapa_core::Vec2;
use kelapa_source::MemoryFiles;
use kelapa_tiled::{Classes, Map, ReadOptions};
use serde::Deserialize;

#[derive(Debug, Deserialize, PartialEq)]
enum Metal {
    Gold,
    Iron,
    Tin,
}

#[derive(Debug, Deserialize, PartialEq)]
struct Door {
    locked: bool,
    keys: u8,
    metal: Metal,
    hinges: Metal,
    trims: Vec<Metal>,
    bolts: Vec<Metal>,
    exit: Vec2,
    lever: Option<u32>,
    #[serde(default)]
    note: String,
}

fn door(properties: &str) -> Map {
    let classes = r#"[
        {"name": "Spot", "members": [{"name": "x", "type": "float", "value": 1}, {"name": "y", "type": "float", "value": 2}]},
        {"name": "Door", "members": [
            {"name": "locked", "type": "bool", "value": true},
            {"name": "metal", "type": "string", "propertyType": "Metal", "value": "Iron"},
            {"name": "hinges", "type": "int", "propertyType": "Metals", "value": 2},
            {"name": "trims", "type": "string", "propertyType": "Trims", "value": "Gold,Tin"},
            {"name": "bolts", "type": "int", "propertyType": "Bolts", "value": 6},
            {"name": "exit", "type": "class", "propertyType": "Spot", "value": {"y": 5}},
            {"name": "lever", "type": "object", "value": 0}]}]"#;
    let options = ReadOptions {
        classes: Classes::read("types.json", classes).unwrap(),
        ..ReadOptions::default()
    };
    let object = format!(
        r#"<objectgroup><object id="4" name="gate" type="Door" x="8"><properties>{properties}</properties></object></objectgroup>"#
    );
    Map::read_with(
        "town.tmx",
        &tmx([1, 1, 8], "", &object),
        &mut MemoryFiles::new(),
        &options,
    )
    .unwrap()
}

#[test]
fn class_defaults_enums_and_old_text_fill_a_struct() {
    let expected = Door {
        locked: true,
        keys: 3,
        metal: Metal::Iron,
        hinges: Metal::Tin,
        trims: vec![Metal::Gold, Metal::Tin],
        bolts: vec![Metal::Iron, Metal::Tin],
        exit: Vec2::new(1.0, 5.0),
        lever: None,
        note: String::new(),
    };
    let map = door(r#"<property name="keys" value="3"/>"#);
    assert_eq!(map.object("gate").unwrap().parse(), Ok(expected));
}

#[test]
fn an_error_names_the_file_the_object_and_the_field() {
    let cases = [
        (
            r#"<property name="Keys" value="3"/>"#,
            "field `keys`: there is no such property; did you mean `Keys`?",
        ),
        (
            r#"<property name="keys" type="int" value="300"/>"#,
            "field `keys`: invalid value: integer `300`, expected u8",
        ),
        (
            r#"<property name="keys" type="float" value="1.5"/>"#,
            "field `keys`: invalid type: floating point `1.5`, expected u8",
        ),
        (
            r#"<property name="trims" value="Tin,Oak"/>"#,
            "field `trims[1]`: unknown variant `Oak`, expected one of `Gold`, `Iron`, `Tin`",
        ),
    ];
    for (property, message) in cases {
        let error = door(property)
            .object("gate")
            .unwrap()
            .parse::<Door>()
            .unwrap_err();
        assert_eq!(
            error.to_string(),
            format!("town.tmx: at `gate (object 4 at 8, 0)`: {message}")
        );
    }
}
