//! The rules of Cocos Studio's formats, on small files of our own.

mod nested;
mod version_1;
mod version_2;

use crate::support::{Sizes, assert_boxes, assert_same, load, named, solved, through_our_format};
use kelapa_action::{Curve, Easing};
use kelapa_core::{Blend, Color, Rect, Vec2};
use kelapa_layout_json::{
    Animator, Callback, Channel, Content, Data, Dialect, Fill, Font, PictureRef, ReadOptions,
    Slice, Tree, Trigger, is_layout,
};
use kelapa_source::{Diagnostic, Files, MemoryFiles};

fn widget(class: &str, options: &str, children: &[String]) -> String {
    format!(
        r#"{{"classname": "{class}", "options": {{{options}}}, "children": [{}]}}"#,
        children.join(",")
    )
}

fn v1_text(root_options: &str, children: &[String], rest: &str) -> String {
    let root = widget("Panel", root_options, children);
    format!(
        r#"{{"version": "1.6.0.0", "designWidth": 400, "designHeight": 300, "widgetTree": {root}{rest}}}"#
    )
}

fn v1(root_options: &str, children: &[String]) -> Tree {
    solved(&[("ui/a.json", &v1_text(root_options, children, ""))])
}

/// A 20 x 10 panel with this `layoutParameter`.
fn placed(name: &str, parameter: &str) -> String {
    let options = format!(
        r#""name": "{name}", "x": 1, "y": 2, "width": 20, "height": 10, "layoutParameter": {{{parameter}}}"#
    );
    widget("Panel", &options, &[])
}

pub(crate) fn v2_text(children: &str, rest: &str) -> String {
    let root = format!(
        r#"{{"ctype": "GameLayerObjectData", "Size": {{"X": 400, "Y": 300}}, "Children": [{children}]}}"#
    );
    format!(r#"{{"Content": {{"Content": {{"ObjectData": {root}{rest}}}}}}}"#)
}

pub(crate) fn project_node(path: &str, rest: &str) -> String {
    format!(r#"{{"ctype": "ProjectNodeObjectData", "FileData": {{"Path": "{path}"}}{rest}}}"#)
}

fn play(tree: &mut Tree, name: &str, seconds: f32) -> Vec<String> {
    let (mut animator, mut events) = (Animator::new(), Vec::new());
    animator.play(tree, tree.root(), name).unwrap();
    animator.update(tree, seconds, |event| events.push(event.name.into()));
    tree.solve(&mut Sizes::default());
    events
}

#[test]
fn an_unknown_class_stays_with_its_children_and_properties() {
    let text = v1_text(
        "",
        &[widget(
            "Dial",
            r#""name": "dial", "ticks": 12, "width": "wide""#,
            &[placed("hand", "")],
        )],
        "",
    );
    let loaded = load(&[("a.json", &text)]).unwrap();
    let Content::Custom(dial) = &named(&loaded.tree, "dial").content else {
        panic!("not custom")
    };
    assert_eq!(
        (
            &*dial.kind,
            dial.properties.get("ticks").and_then(Data::as_number)
        ),
        ("Dial", Some(12.0))
    );
    assert!(loaded.tree.find("dial/hand").is_some());
    let warnings: Vec<&str> = loaded
        .warnings
        .kept()
        .iter()
        .map(Diagnostic::message)
        .collect();
    let wrong_type = r#"`width` is "wide", not a number; its default is used"#;
    assert_eq!(
        warnings,
        [
            "`dial` is of the class `Dial`, which is kept as a plain node",
            wrong_type
        ]
    );
}

#[test]
fn other_files_are_refused_with_what_they_are() {
    for (file, content, message) in [
        (
            "a.json",
            &br#"{"armature_data": []}"#[..],
            "a Cocos Studio skeleton animation, not a layout; export",
        ),
        (
            "a.json",
            br#"{"gameobjects": []}"#,
            "a Cocos Studio scene, not a layout; export",
        ),
        (
            "a.csi",
            b"<GameFile><Content /></GameFile>",
            "has no <ObjectData>",
        ),
        ("a.tmx", b"<map />", "its root is <map>"),
        ("a.json", b"[]", "this is not a layout"),
    ] {
        let error = kelapa_layout_json::load(
            file,
            &mut MemoryFiles::from([(file, content)]),
            &ReadOptions::default(),
        );
        assert!(
            error
                .as_ref()
                .is_err_and(|error| error.message().contains(message)),
            "{file}: {:?}",
            error.err()
        );
    }
    assert!(is_layout(r#"{"gameobjects": []}"#) && is_layout(r#"{"widgetTree": "#));
    assert!(!is_layout(r#"{"layers": [{"name": "ObjectData"}]}"#) && !is_layout("<map />"));
}

#[test]
fn a_csd_may_have_decimal_commas() {
    let text = r#"<GameFile><Content><ObjectData><Size X="480,5000" Y="1,000"/></ObjectData></Content></GameFile>"#;
    let loaded = load(&[("a", text)]).unwrap();
    assert_eq!(loaded.tree.design_size().to_array(), [480.5, 0.0]);
    assert!(loaded.warnings.kept()[0].message().contains("1,000"));
}

#[test]
fn a_key_that_changes_the_picture_is_obeyed() {
    let children = r#"{"ctype": "ImageViewObjectData", "Name": "glow", "BlendFunc": {"Src": 770, "Dst": 1}},
        {"ctype": "TextObjectData", "Name": "title", "LabelText": "Play", "IsLocalized": true}"#;
    let tree = solved(&[("a.json", &v2_text(children, ""))]);
    let content = |name: &str| &tree.node(tree.require(name).unwrap()).unwrap().content;
    assert!(matches!(content("glow"), Content::Image(image) if image.blend == Blend::Add));
    assert_eq!(
        content("title").text().unwrap().key.as_deref(),
        Some("Play")
    );

    let sprite = widget(
        "Sprite",
        r#""name": "s", "fileName": "s.png", "rotationSkewX": 90"#,
        &[],
    );
    let tree = solved(&[(
        "a.json",
        &format!(r#"{{"nodeTree": {}}}"#, widget("Node", "", &[sprite])),
    )]);
    let sprite = tree.node(tree.require("s").unwrap()).unwrap();
    assert_eq!(
        sprite.content.picture(),
        Some(&PictureRef::File("s.png".into()))
    );
    assert_eq!(
        (sprite.look.rotation, sprite.look.skew),
        (0.0, 90f32.to_radians())
    );
}

#[test]
fn a_key_that_changes_the_picture_and_is_not_obeyed_is_reported() {
    let text = |keys: &str| v2_text(&format!(r#"{{"ctype": "TextObjectData", {keys}}}"#), "");
    let slider = widget(
        "Slider",
        r#""scale9Enable": true, "progressBarCapInsetsX": 3"#,
        &[],
    );
    let list = r#"{"ctype": "ListViewObjectData", "Children": [{"ctype": "PanelObjectData", "ActionTag": 5}]}"#;
    let moves = r#", "Animation": {"Timelines": [{"ActionTag": 5, "Property": "Position", "Frames": [{"X": 9}]}]}"#;
    for (file, cause) in [
        (text(r#""BoldEnabled": true"#), "BoldEnabled"),
        (
            text(r#""ShadowEnabled": true, "ShadowBlurRadius": 2"#),
            "ShadowBlurRadius",
        ),
        (text(r#""BlendFunc": {"Dst": 1}"#), "BlendFunc"),
        (
            text(r#""HorizontalAlignmentType": "HT_Justify""#),
            "HT_Justify",
        ),
        (text(r#""VerticalEdge": "LeftEdge""#), "VerticalEdge"),
        (v2_text(list, moves), "position keys"),
        (v1_text(r#""layoutType": 7"#, &[], ""), "from 0 to 3"),
        (v1_text("", &[slider], ""), "progressBarCapInsets"),
    ] {
        let loaded = load(&[("a.json", &file)]).unwrap();
        assert!(
            matches!(loaded.warnings.kept(), [only] if only.message().contains(cause)),
            "{:?}",
            loaded.warnings
        );
    }
}
