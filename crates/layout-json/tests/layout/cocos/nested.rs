use super::*;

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
fn a_missing_nested_project_names_the_file_in_another_letter_case() {
    let outer = v2_text(&project_node("Inner.json", ""), "");
    let loaded = load(&[("a.json", &outer), ("inner.json", &v2_text("", ""))]).unwrap();
    let warning = loaded.warnings.kept()[0].message();
    assert!(
        warning.contains("Inner.json is missing") && warning.contains("there is `inner.json`"),
        "{warning}"
    );
}
