use super::*;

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
