//! Kelapa's own format.

use crate::support::{assert_boxes, load, named, screen_text, solved};
use kelapa_core::Color;
use kelapa_layout_json::{Font, PictureRef, Resource, is_layout, schema, write};

const THEME: &str = r##"{"kelapa_layout": 1, "sheets": ["ui.json"], "styles": {
    "big": {"type": "button", "picture": "art/80x30.png", "font": "title.fnt", "color": "#f00"},
        "wide": {"width": 1}}}"##;
const CARD: &str = r##"{"kelapa_layout": 1, "root": {"type": "column", "name": "card", "padding": 5, "children": [
    {"name": "art", "picture": "#20x20.png"}, {"name": "title", "text": "Card"}]}}"##;

#[test]
fn styles_includes_and_overrides_apply_in_order() {
    let main = r##"{
        // Comments are fine.
        "kelapa_layout": 1, "design": [400, 300], "use": ["../theme/theme.json"], "styles": {"wide": {"width": 200}},
        "root": {"flow": "column", "children": [
            {"name": "ok", "style": ["big", "wide"], "color": "#0f0"},
            {"include": "parts/card.json"},
            {"include": "parts/card.json", "name": "second", "padding": 0, "children": [{"name": "extra", "size": 3}],
             "overrides": {"title": {"text": "Hi"}, "art": {"picture": "cards.plist#10x10.png"}}}
        ]}}"##;
    let tree = solved(&[
        ("ui/main.json", main),
        ("theme/theme.json", THEME),
        ("ui/parts/card.json", CARD),
    ]);
    assert_boxes(
        &tree,
        &[
            ("ok", [0, 0, 200, 30]),
            ("card", [0, 30, 50, 50]),
            ("second/title", [0, 90, 20, 20]),
        ],
    );
    assert_boxes(&tree, &[("extra", [0, 110, 3, 3])]);
    let (ok, title) = (
        named(&tree, "ok"),
        named(&tree, "ok").content.text().unwrap(),
    );
    assert_eq!(
        (ok.touchable, title.color, &title.font),
        (
            true,
            Color::rgb(0, 255, 0),
            &Font::Bitmap("theme/title.fnt".into())
        )
    );
    assert_eq!(
        named(&tree, "art").content.picture(),
        Some(&PictureRef::Frame {
            name: "20x20.png".into(),
            sheet: None
        })
    );
    let expected = [
        Resource::Sheet("theme/ui.json"),
        Resource::Sheet("ui/cards.plist"),
        Resource::Picture("theme/art/80x30.png"),
        Resource::BitmapFont("theme/title.fnt"),
    ];
    assert_eq!(tree.resources(), expected.into());
}

#[test]
fn a_cocos_layout_can_be_included_and_overridden() {
    let cocos = r#"{"version": "1.6.0.0", "widgetTree": {"classname": "Panel", "options": {"width": 50, "height": 40},
        "children": [{"classname": "Label", "options": {"name": "gold", "anchorPointX": 0, "anchorPointY": 0}}]}}"#;
    let main = screen_text(
        r#""children": [{"include": "old.json", "left": 7, "overrides": {"gold": {"text": "99"}}}]"#,
    );
    assert_boxes(
        &solved(&[("main.json", &main), ("old.json", cocos)]),
        &[("gold", [7, 20, 20, 20])],
    );
}

#[test]
fn mistakes_name_their_line_and_the_nearest_word() {
    for (keys, message) in [
        (
            r#""widht": 3"#,
            "there is no key `widht` here; did you mean `width`?",
        ),
        (
            r#""text": "", "outline": {"colour": "f00"}"#,
            "there is no key `colour` here; did you mean `color`?",
        ),
        (r#""x": 1, "x": 2"#, "the key `x` is written twice"),
        (
            r#""type": "buton""#,
            "`text_field`, `text_area`, `drop_down`, `tabs`, `radio_group`, `stepper`, `scroll_bar`, `particles`, `map`, `sound`, `custom`; did you mean `button`?",
        ),
        (
            r#""width": "50""#,
            r#"`width` is "50"; expected a number, or a percentage"#,
        ),
        (r#""width": 1e99"#, "`width` is 1e99; expected a number"),
        (r#""z": 1.5"#, "`z` is 1.5; expected a whole number"),
        (
            r#""type": "image", "text": "a""#,
            "a node of type `image` has no `text`",
        ),
        (
            r#""style": "bgi""#,
            "there is no style `bgi`; did you mean `big`?",
        ),
        (
            r#""include": "nope.json""#,
            "cannot include nope.json: no such file",
        ),
        (
            r#""include": "card.json", "overrides": {"titel": {}}"#,
            "no node is named `titel`; did you mean `title`?",
        ),
        (
            r#""include": "card.json", "type": "label""#,
            "the included node's type, `panel`, cannot change",
        ),
        (
            r#""children": [3]"#,
            "`children` has 3 where the object of a node belongs",
        ),
        (
            r#""children": [{"name": "icon"}, {"x": {"after": "icno"}}]"#,
            "of a sibling; did you mean `icon`?",
        ),
        (
            r#""animations": [{"tracks": [{"scale": [[0, 1, "bak_out"]]}]}]"#,
            "did you mean `back_out`",
        ),
        (
            r#""animations": [{"tracks": [{"node": "x"}]}]"#,
            "expected the name of this node or one below it",
        ),
        (r#""x": 1,"#, "trailing comma"),
    ] {
        let text = format!(
            "\u{feff}{{\"kelapa_layout\": 1, \"use\": [\"theme.json\"],\r\n\"root\":\r\n{{{keys}}}}}"
        );
        let error = load(&[
            ("a.json", &text),
            ("theme.json", THEME),
            ("card.json", CARD),
        ])
        .unwrap_err()
        .to_string();
        assert!(
            error.starts_with("a.json:3:") && error.contains(message),
            "{error}"
        );
        assert!(is_layout(&text));
    }
    let newer = load(&[("a.json", r#"{"kelapa_layout": 3, "unheard_of": 1}"#)]).unwrap_err();
    assert_eq!(
        newer.to_string(),
        "a.json:1:3: the layout's version is 3, and this Kelapa reads versions 1 and 2"
    );
    let null = load(&[("a.json", r#"{"kelapa_layout": null, "root": {}}"#)]).unwrap_err();
    assert_eq!(
        null.to_string(),
        "a.json:1:3: the layout's version is null, and this Kelapa reads versions 1 and 2"
    );
}

#[test]
fn the_writer_leaves_out_defaults_and_counts_paths_from_its_file() {
    let root = r#""children": [{"picture": "art/a.png", "right": "10% + 2", "rotation": 33.3, "size": ["12.5%", 4]}]"#;
    let tree = solved(&[("game/ui/a.json", &screen_text(root))]);
    let expected = r#"{
  "kelapa_layout": 1,
  "design": [400, 300],
  "root": {
    "children": [
      {
        "type": "image",
        "right": "10% + 2",
        "width": "12.5%",
        "height": 4,
        "rotation": 33.3,
        "picture": "../ui/art/a.png"
      }
    ]
  }
}
"#;
    assert_eq!(write(&tree, "game/out/b.json").unwrap(), expected);
    for elsewhere in ["/out/b.json", "../b.json"] {
        assert!(
            write(&tree, elsewhere)
                .unwrap_err()
                .message()
                .starts_with("no path leads from this file to game/ui/art")
        );
    }

    let mut broken = tree.clone();
    broken.look_mut(tree.root()).unwrap().opacity = f32::NAN;
    assert_eq!(
        write(&broken, "b.json").unwrap_err().to_string(),
        "b.json: `opacity` of a node is not a finite number"
    );
}

#[test]
fn the_example_menu_solves() {
    let tree = solved(&[("menu.json", include_str!("../../examples/menu.json"))]);
    assert_boxes(
        &tree,
        &[("bag", [128, 73, 384, 214]), ("close", [414, 235, 82, 36])],
    );
}

/// To update the file, run this test with `KELAPA_BLESS=1`.
#[test]
fn the_shipped_schema_is_current() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/layout.schema.json");
    if std::env::var_os("KELAPA_BLESS").is_some() {
        std::fs::write(file, schema()).unwrap();
    }
    assert!(
        std::fs::read_to_string(file)
            .unwrap()
            .lines()
            .eq(schema().lines()),
        "layout.schema.json is out of date"
    );
    let schema: serde_json::Value = schema().parse().unwrap();
    assert_eq!(
        schema["definitions"]["node"]["properties"]["opacity"]["description"],
        "From 0 to 1."
    );
}

#[test]
fn only_version_2_starts_in_the_theme_and_both_are_written_back() {
    let children = r##"[
        {"type": "button", "name": "button", "color": "#fff", "style": "lit", "states": {"hover": {"scale": 2}}},
        {"type": "drop_down", "options": ["a", {"key": "b"}], "selected": 1, "tooltip": "tip", "menu": ["use"]},
        {"type": "tabs", "target": "pages"}, {"type": "radio_group", "direction": "right_to_left"},
        {"type": "stepper", "min": -1, "max": 1, "step": 0.5}, {"type": "scroll_bar"}, {"type": "text_area"},
        {"payload": {"id": 1}, "drop_target": true, "overlay": true}, {"text": "plain", "theme": ""}]"##;
    for (version, theme) in [(1, ""), (2, "button")] {
        let styles = r##"{"lit": {"states": {"hover": {"fill": "#f00"}, "transition": 0.2}}}"##;
        let text = format!(
            r#"{{"kelapa_layout": {version}, "styles": {styles}, "root": {{"children": {children}}}}}"#
        );
        let loaded = load(&[("a.json", &text)]).unwrap();
        let button = named(&loaded.tree, "button").extras();
        let states = button.states.as_ref().unwrap();
        assert_eq!(button.theme, theme);
        assert!(states.hover.fill.is_some() && states.hover.scale == Some(2.0));
        assert_eq!(
            states.normal.color.is_some(),
            version == 2,
            "white that is asked for stays"
        );

        let again = load(&[("a.json", &write(&loaded.tree, "a.json").unwrap())]).unwrap();
        let nodes = |tree: &kelapa_layout_json::Tree| -> Vec<_> {
            tree.descendants(tree.root())
                .map(|id| tree.node(id).cloned())
                .collect()
        };
        assert_eq!(nodes(&again.tree), nodes(&loaded.tree));
    }
}

#[test]
fn a_theme_file_changes_a_built_in_theme() {
    let text = r##"{"kelapa_layout": 2, "theme": {"base": "light", "radius": 2, "caret_width": 3,
        "styles": {"button": {"hover": {"scale": 2}}}}}"##;
    let theme = load(&[("a.json", text)]).unwrap().theme.unwrap();
    let button = &theme.styles["button"];
    assert_eq!(
        (button.normal.radius, button.hover.scale, theme.caret_width),
        (Some(2.0), Some(2.0), 3.0)
    );
    assert_eq!(
        button.normal.fill,
        Some(kelapa_layout_json::Palette::LIGHT.control)
    );
    let error = load(&[("a.json", &text.replace("hover", "hoover"))]).unwrap_err();
    assert!(
        error.to_string().contains("did you mean `hover`"),
        "{error}"
    );
}
