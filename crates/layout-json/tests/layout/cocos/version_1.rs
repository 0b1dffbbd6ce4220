use super::*;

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
