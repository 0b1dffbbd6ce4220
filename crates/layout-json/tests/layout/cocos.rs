//! The rules of Cocos Studio's formats, on small files of our own.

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
fn v1_children_of_a_widget_count_from_its_anchor() {
    let children = [
        widget(
            "Panel",
            r#""name": "units", "x": 5, "width": 2, "height": 2"#,
            &[],
        ),
        widget(
            "Panel",
            r#""name": "percent", "positionType": 1, "positionPercentX": 0.5, "sizeType": 1, "sizePercentX": 0.25"#,
            &[],
        ),
    ];
    let options = r#""name": "image", "x": 100, "y": 100, "width": 9, "opacity": 0, "fileNameData": {"path": "40x20.png"}"#;
    let tree = v1("", &[widget("ImageView", options, &children)]);
    assert_boxes(
        &tree,
        &[
            ("image", [80, 190, 40, 20]),
            ("units", [105, 198, 2, 2]),
            ("percent", [120, 200, 10, 0]),
        ],
    );
    assert_eq!(tree.color(tree.find("units").unwrap()), Color::WHITE);
    assert_eq!(
        named(&tree, "units").look.fill,
        Fill::Solid(Color::rgba(150, 200, 255, 100))
    );
}

#[test]
fn v1_keeps_the_saved_size_for_a_missing_picture_only() {
    let image = |options: &str| {
        widget(
            "ImageView",
            &format!(r#"{options}, "width": 8, "height": 6"#),
            &[],
        )
    };
    let tree = v1(
        "",
        &[
            image(r#""name": "missing", "fileNameData": {"path": "gone.png"}"#),
            image(r#""name": "none""#),
        ],
    );
    assert_boxes(
        &tree,
        &[("missing", [-4, 297, 8, 6]), ("none", [0, 300, 0, 0])],
    );
}

#[test]
fn v1_linear_containers_go_by_z_gravity_and_margins() {
    let children = [
        placed(
            "right",
            r#""type": 1, "gravity": 3, "marginLeft": 4, "marginRight": 50, "marginTop": 1, "marginDown": 2"#,
        ),
        placed("middle", r#""type": 1, "gravity": 6"#),
        widget(
            "Panel",
            r#""name": "first", "width": 5, "height": 5, "ZOrder": -1, "visible": false"#,
            &[],
        ),
        placed("bottom", r#""type": 1, "gravity": 4, "marginTop": 3"#),
    ];
    let column = v1(r#""layoutType": 1"#, &children);
    assert_boxes(
        &column,
        &[
            ("first", [0, 0, 5, 5]),
            ("right", [384, 6, 20, 10]),
            ("middle", [190, 18, 20, 10]),
        ],
    );
    let row = v1(r#""layoutType": 2"#, &children);
    assert_boxes(
        &row,
        &[
            ("right", [9, 1, 20, 10]),
            ("middle", [79, 0, 20, 10]),
            ("bottom", [99, 293, 20, 10]),
        ],
    );
}

#[test]
fn v1_relative_containers_have_21_places() {
    let against_parent = [1, 190, 377].map(|x| [2, 145, 286].map(|y| [x, y]));
    let in_parent = (0..9).map(|number| against_parent[number % 3][number / 3]);
    // The sibling's box is 150, 100, 100, 100.
    let [across, down] = [[151, 190, 227], [102, 145, 186]];
    let beside = [
        across.map(|x| [x, 86]),
        down.map(|y| [127, y]),
        down.map(|y| [251, y]),
        across.map(|x| [x, 202]),
    ];
    for (align, [x, y]) in (1..).zip(in_parent.chain(beside.into_iter().flatten())) {
        let margins = r#""marginLeft": 1, "marginTop": 2, "marginRight": 3, "marginDown": 4"#;
        let child = placed(
            "child",
            &format!(r#""type": 2, "align": {align}, "relativeToName": "hub", {margins}"#),
        );
        let hub = r#""width": 100, "height": 100, "layoutParameter": {"type": 2, "align": 5, "relativeName": "hub"}"#;
        assert_boxes(
            &v1(r#""layoutType": 3"#, &[child, widget("Panel", hub, &[])]),
            &[("child", [x, y, 20, 10])],
        );
    }
}

#[test]
fn v1_relative_cycles_and_strangers_fall_back() {
    let after = |name: &str, other: &str| {
        placed(
            name,
            &format!(
                r#""type": 2, "align": 16, "marginLeft": 7, "relativeName": "{name}", "relativeToName": "{other}""#
            ),
        )
    };
    let tree = v1(
        r#""layoutType": 3"#,
        &[
            after("c", "a"),
            after("a", "b"),
            after("b", "a"),
            after("lost", "nobody"),
        ],
    );
    assert_boxes(
        &tree,
        &[
            ("a", [1, 288, 20, 10]),
            ("c", [1, 288, 20, 10]),
            ("lost", [7, 290, 20, 10]),
        ],
    );
}

#[test]
fn v1_actions_ease_by_their_end_key_and_turn_the_short_way() {
    let keys = r#"{"frameid": 5, "positionx": 0, "positiony": 0, "rotation": 350},
        {"frameid": 15, "positionx": 100, "positiony": 0, "rotation": 30, "tweenType": 4}"#;
    let actions = format!(
        r#", "animation": {{"actionlist": [{{"name": "go", "unittime": 0.2, "loop": true,
            "actionnodelist": [{{"ActionTag": 7, "actionframelist": [{keys}]}}]}}]}}"#
    );
    let child = widget("Panel", r#""name": "a", "actiontag": 7"#, &[]);
    let parent = widget(
        "ImageView",
        r#""x": 10, "y": 10, "fileNameData": {"path": "40x20.png"}"#,
        &[child],
    );
    let mut tree = solved(&[("a.json", &v1_text("", &[parent], &actions))]);
    play(&mut tree, "go", 3.0);
    assert_boxes(&tree, &[("a", [35, 290, 0, 0])]);
    assert!((named(&tree, "a").look.rotation.to_degrees() - 360.0).abs() < 1e-3);
}

#[test]
fn the_old_dialect_has_plain_paths_aliases_and_comments() {
    let children = [
        widget(
            "TextButton",
            r#""name": "ok", "normal": "30x20.png", "useMergedTexture": true, "fontName": "a.ttf""#,
            &[],
        ),
        widget(
            "TextArea",
            r#""name": "story", "text": "12345678", "areaWidth": 40, "fontName": "b.ttf""#,
            &[],
        ),
        widget(
            "DragPanel",
            r#""name": "map", "classname": "DragPanel""#,
            &[],
        ),
    ];
    let text = format!(
        "/* by hand */ {{\"version\": 1.0, \"textures\": [\"ui.plist\"], \"widgetTree\": {}}}",
        widget("Panel", "", &children)
    );
    let files = [("ui/a.json", &*text), ("ui/a.ttf", "")];
    let tree = solved(&files);
    assert_eq!(
        (load(&files).unwrap().dialect, &**tree.sheets()),
        (Dialect::CocosOld, &["ui/ui.plist".to_owned()][..])
    );
    assert_boxes(
        &tree,
        &[("ok", [-15, -10, 30, 20]), ("story", [-20, -20, 40, 40])],
    );
    let fonts = ["ok", "story"].map(|name| named(&tree, name).content.text().unwrap().font.clone());
    assert_eq!(
        fonts,
        [Font::File("ui/a.ttf".into()), Font::System("b.ttf".into())]
    );
    assert_eq!(named(&tree, "map").scroll.unwrap().axes, [true, true]);
}

#[test]
fn a_node_tree_has_sprites_and_a_timeline() {
    let child = widget(
        "Sprite",
        r#""name": "hand", "actionTag": 3, "fileNameData": {"path": "2x2.png"}"#,
        &[],
    );
    let root = widget(
        "Node",
        "",
        &[widget(
            "Sprite",
            r#""x": 50, "y": 50, "fileNameData": {"path": "40x20.png"}"#,
            &[child],
        )],
    );
    let action = r#"{"duration": 60, "timelines": [
        {"frameType": "PositionFrame", "actionTag": 3, "frames": [{"frameIndex": 0, "tween": true},
            {"frameIndex": 60, "x": 20}]},
        {"frameType": "EventFrame", "actionTag": 3, "frames": [{"frameIndex": 0, "value": ""}, {"frameIndex": 9,
            "value": "hit"}]}]}"#;
    let text = format!(
        r#"{{"designWidth": 100, "designHeight": 100, "nodeTree": {root}, "action": {action}}}"#
    );
    let mut tree = solved(&[("a.json", &text)]);
    assert_eq!(play(&mut tree, "", 0.5), ["hit"]);
    assert_boxes(&tree, &[("hand", [39, 59, 2, 2])]);
}

#[test]
fn v2_pins_hold_only_once_there_is_a_screen() {
    for (pins, expected) in [
        ("", [40, 550, 20, 10]),
        (
            r#", "HorizontalEdge": "RightEdge", "VerticalEdge": "TopEdge""#,
            [777, 2, 20, 10],
        ),
        (
            r#", "HorizontalEdge": "LeftEdge", "VerticalEdge": "BottomEdge""#,
            [1, 586, 20, 10],
        ),
        (
            r#", "HorizontalEdge": "BothEdge", "PositionPercentYEnabled": true"#,
            [190, 140, 20, 10],
        ),
        (
            r#", "VerticalEdge": "BothEdge", "StretchHeightEnable": true, "StretchWidthEnable": true"#,
            [1, 2, 400, 594],
        ),
        (r#", "PercentHeightEnable": true"#, [40, 500, 20, 60]),
    ] {
        let child = format!(
            r#"{{"ctype": "PanelObjectData", "Name": "a", "Position": {{"X": 50, "Y": 40}}, "Size": {{"X": 20,
                "Y": 10}},
            "AnchorPoint": {{"ScaleX": 0.5}}, "PrePosition": {{"X": 0.25, "Y": 0.75}}, "PreSize": {{"X": 0.5,
                "Y": 0.1}},
            "LeftMargin": 1, "TopMargin": 2, "RightMargin": 3, "BottomMargin": 4{pins}}}"#
        );
        let mut tree = solved(&[("a.json", &v2_text(&child, ""))]);
        assert_boxes(&tree, &[("a", [40, 250, 20, 10])]);
        tree.set_screen(Vec2::new(800.0, 600.0));
        tree.solve(&mut Sizes::default());
        assert_boxes(&tree, &[("a", expected)]);
    }
}

#[test]
fn csd_and_json_give_one_tree() {
    let json = v2_text(
        r#"{"ctype": "ButtonObjectData", "Name": "007", "ActionTag": -5, "ButtonText": "a & b", "TouchEnable": true,
            "CallBackType": "Touch", "CallBackName": "onBuy", "UserData": "42", "CColor": {"G": 0, "B": 0},
                "Scale9Enable": true,
            "NormalFileData": {"Type": "PlistSubImage", "Path": "C:/x/a.png", "Plist": "ui.plist"}},
           {"ctype": "SpriteObjectData", "Name": "glow", "FlipX": true, "BlendFunc": {"Src": 770, "Dst": 1}}"#,
        r#", "AnimationList": [{"Name": "in", "EndIndex": 5}], "Animation": {"Duration": 9, "Speed": 0.5, "Timelines": [
            {"ActionTag": -5, "Property": "Alpha", "Frames": [
                {"FrameIndex": 0, "Value": 51, "EasingData": {"Type": -1, "Points": [{}, {"X": 0.3, "Y": 0.7}, {},
                    {"Y": 1}]}},
                {"FrameIndex": 3, "Value": 255, "EasingData": {"Type": 26}}, {"FrameIndex": 9, "Tween": false}]}]}"#,
    );
    let csd = r#"<GameFile><Content><Content>
        <Animation Duration="9" Speed="0.5"><Timeline ActionTag="-5" Property="Alpha">
            <IntFrame FrameIndex="0" Value="51"><EasingData Type="-1">
                <Points><PointF /><PointF X="0.3" Y="0.7" /><PointF /><PointF Y="1" /></Points></EasingData></IntFrame>
            <IntFrame FrameIndex="3" Value="255"><EasingData Type="26" /></IntFrame>
            <IntFrame FrameIndex="9" Tween="False" />
        </Timeline></Animation>
        <AnimationList><AnimationInfo Name="in" StartIndex="0" EndIndex="5" /></AnimationList>
        <ObjectData><Size X="400.0000" Y="300" /><Children>
            <AbstractNodeData ctype="ButtonObjectData" Name="007" ActionTag="-5" ButtonText="a &amp; b"
                    TouchEnable="True" CallBackType="Touch" CallBackName="onBuy" UserData="42" Scale9Enable="True">
                <CColor A="255" R="255" G="0" B="0" />
                <NormalFileData Type="PlistSubImage" Path="C:/x/a.png" Plist="ui.plist" />
            </AbstractNodeData>
            <NodeObjectData ctype="SpriteObjectData" Name="glow" FlipX="True">
                <BlendFunc Src="770" Dst="1" /></NodeObjectData>
        </Children></ObjectData></Content></Content></GameFile>"#;
    let tree = solved(&[("a.json", &json)]);
    assert_same(&tree, &solved(&[("a.csd", csd)]));
    assert_same(&tree, &through_our_format(&tree, "out/a.json"));

    let node = named(&tree, "007");
    assert_eq!(
        node.callback.as_deref(),
        Some(&Callback {
            name: "onBuy".into(),
            on: Trigger::Touch
        })
    );
    assert_eq!(
        (&node.data, node.look.tint),
        (&Data::Text("42".into()), Color::rgb(255, 0, 0))
    );
    let Content::Button(button) = &node.content else {
        panic!("not a button")
    };
    assert_eq!(
        (&*button.title.string, button.title.size, button.slice),
        ("a & b", 14.0, Some(Slice::Thirds))
    );
    assert_eq!(
        button.normal,
        Some(PictureRef::Frame {
            name: "C:/x/a.png".into(),
            sheet: Some("ui.plist".into())
        })
    );
    let Content::Image(glow) = &named(&tree, "glow").content else {
        panic!("not an image")
    };
    assert_eq!((glow.blend, glow.flip), (Blend::Add, [true, false]));
    let Channel::Opacity(keys) = &tree.node(tree.root()).unwrap().timelines[0].tracks[0].channel
    else {
        panic!("no fade")
    };
    let easings: Vec<Easing> = keys.keys().iter().map(|key| key.easing).collect();
    assert_eq!(
        easings,
        [
            Easing::Bezier([0.0, 0.7, 0.0, 1.0]),
            Easing::Out(Curve::Back),
            Easing::Hold
        ]
    );
}

#[test]
fn a_slice_that_is_too_large_stretches_one_pixel() {
    let slice = Slice::Center {
        origin: Vec2::splat(2.0),
        size: Vec2::new(99.0, 4.0),
    };
    assert_eq!(
        slice.center(Vec2::new(30.0, 12.0)),
        Rect::new(15.0, 2.0, 1.0, 4.0)
    );
}

#[test]
fn nested_projects_share_the_root_and_keep_their_own_timelines() {
    let inner = v2_text(
        r#"{"ctype": "SpriteObjectData", "Name": "coin", "ActionTag": 1, "Position": {"X": 999},
            "FileData": {"Path": "art/8x8.png"}}"#,
        r#", "Animation": {"Duration": 60, "Timelines": [
            {"ActionTag": 1, "Property": "Position", "Frames": [{"FrameIndex": 0, "X": 5}, {"FrameIndex": 60,
                "X": 65}]},
            {"ActionTag": 1, "Property": "FileData", "Frames": [{"FrameIndex": 0,
                "TextureFile": {"Path": "art/4x4.png"}}]},
            {"ActionTag": 1, "Property": "FrameEvent", "Frames": [{"FrameIndex": 10, "Value": "ding"}]}]}"#,
    );
    let children = [
        project_node(
            "parts/inner.json",
            r#", "Name": "purse", "ActionTag": 1, "InnerActionSpeed": 2, "Position": {"X": 100}"#,
        ),
        project_node("parts/gone.json", ""),
    ];
    let outer = v2_text(
        &children.join(","),
        r#", "Animation": {"Duration": 60, "Timelines": [{"ActionTag": 1, "Property": "ActionValue", "Frames": [
            {"FrameIndex": 30, "InnerActionType": "NoLoopAction", "CurrentAniamtionName": "-- ALL --"}]}]}"#,
    );
    let files = [
        ("res/ui/shop/a.json", &*outer),
        ("res/parts/inner.json", &inner),
    ];
    let (loaded, mut tree) = (load(&files).unwrap(), solved(&files));
    assert_eq!(
        (&*loaded.root, &loaded.included[..]),
        ("res", &["res/parts/inner.json".to_owned()][..])
    );
    assert!(
        loaded.warnings.kept()[0]
            .message()
            .contains("res/parts/gone.json is missing")
    );
    assert_boxes(
        &tree,
        &[("purse", [100, 0, 400, 300]), ("coin", [105, 296, 4, 4])],
    );
    for tree in [&mut through_our_format(&tree, "a.json"), &mut tree] {
        assert_eq!(play(tree, "", 0.75), ["ding"]);
        assert_boxes(tree, &[("coin", [135, 296, 4, 4])]);
    }
    let options = ReadOptions {
        root: Some("other".into()),
        ..ReadOptions::default()
    };
    let elsewhere =
        kelapa_layout_json::load(files[0].0, &mut MemoryFiles::from(files), &options).unwrap();
    assert_eq!(elsewhere.tree.node_count(), 3);
}

#[test]
fn a_pending_include_makes_the_load_pending() {
    struct Slow;
    impl Files for Slow {
        fn bytes(&mut self, path: &str) -> Result<Vec<u8>, Diagnostic> {
            Err(Diagnostic::pending(path))
        }
    }
    let text = v2_text(&project_node("b.json", ""), "");
    assert!(
        kelapa_layout_json::read("a.json", &text, &mut Slow, &ReadOptions::default())
            .unwrap_err()
            .is_pending()
    );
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
    let flat_buffer = b"\x14\0\0\0\x10\0\x07\0\0\x002.1.0.0\0\xff";
    for (file, content, message) in [
        (
            "a.bin",
            &flat_buffer[..],
            "a binary Cocos Studio layout (.csb), which cannot be read; use the .csd",
        ),
        (
            "a.CSB",
            b"\n\x072.0.0.0\x12\x00",
            "a binary Cocos Studio layout",
        ),
        (
            "a.json",
            br#"{"armature_data": []}"#,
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

#[test]
fn a_missing_nested_project_names_the_file_in_another_letter_case() {
    let outer = v2_text(&project_node("Inner.json", ""), "");
    let loaded = load(&[("a.json", &outer), ("inner.json", &v2_text("", ""))]).unwrap();
    let warning = loaded.warnings.kept()[0].message();
    assert!(
        warning.contains("Inner.json is missing") && warning.contains("there is `inner.json`"),
        "{warning}"
    );
}

#[test]
fn text_keeps_to_its_area_and_its_effects_are_black_unless_they_have_a_colour() {
    let label = r#"{"ctype": "TextObjectData", "Name": "a", "LabelText": "sixsix", "AreaWidth": 30,
        "OutlineEnabled": true, "ShadowEnabled": true, "ShadowColor": {}}"#;
    let tree = solved(&[("a.json", &v2_text(label, ""))]);
    assert_eq!(
        tree.size(tree.require("a").unwrap()).to_array(),
        [30.0, 40.0]
    );
    let text = named(&tree, "a").content.text().unwrap();
    assert_eq!(text.outline.unwrap().color, Color::BLACK);
    assert_eq!(text.shadow.unwrap().color, Color::WHITE);
}
