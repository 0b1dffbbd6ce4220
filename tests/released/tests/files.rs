//! The layouts and tables of the first release open whole. The files in `files` must never change.
//!
//! Released saves, scripts and recordings are tested beside the crates that read them.

use kelapa::assets::{Disk, Strings};
use kelapa_core::Vec2;
use kelapa_gui_registry::{Adapt, Table};
use kelapa_layout_json::{ReadOptions, Unmeasured};
use std::collections::BTreeMap;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/files");

/// Every node of a layout, with its name and its box on a screen that is not the design's size.
fn boxes(file: &str, files: &mut dyn kelapa_source::Files) -> Vec<(String, [f32; 4])> {
    let loaded = kelapa_layout_json::load(file, files, &ReadOptions::default()).unwrap();
    assert!(loaded.warnings.is_empty(), "{:?}", loaded.warnings);
    let mut tree = loaded.tree;
    tree.set_screen(Vec2::new(640.0, 300.0));
    tree.solve(&mut Unmeasured);
    let describe = |id| {
        let name = tree.node(id).unwrap().name.to_string();
        let area = tree.world_box(id);
        (name, [area.min.x, area.min.y, area.max.x, area.max.y])
    };
    tree.descendants(tree.root()).map(describe).collect()
}

#[test]
fn layouts_have_the_boxes_that_the_release_gave_them() {
    let released: BTreeMap<String, Vec<(String, [f32; 4])>> =
        serde_json::from_str(include_str!("files/boxes.json")).unwrap();
    let table = Table::parse("screens.csv", include_str!("files/screens.csv")).unwrap();
    for entry in table.entries() {
        assert_eq!(
            boxes(&entry.file, &mut Disk::new(FOLDER)),
            released[&entry.file]
        );
    }
}

#[test]
fn a_screen_table_has_every_row() {
    let table = Table::parse("screens.csv", include_str!("files/screens.csv")).unwrap();
    assert!(table.warnings().is_empty());
    assert_eq!(table.entries().len(), 12);
    let pause = table.get("pause").unwrap();
    assert_eq!(
        (pause.layer, pause.modal, pause.dim, pause.keep),
        (30, true, 0.5, true)
    );
    assert_eq!(pause.adapt, Adapt::SafeArea);
    assert_eq!(table.get("title").unwrap().back, Some(false));
    assert_eq!(table.get("notice").unwrap().seconds, Some(1.4));
}

#[test]
fn a_string_table_has_every_text() {
    let written: BTreeMap<String, String> =
        serde_json::from_str(include_str!("files/zh.json")).unwrap();
    let strings = Strings::load("zh.json", &mut Disk::new(FOLDER)).unwrap();
    assert!(written.len() > 50);
    for (key, text) in &written {
        assert_eq!(strings.get(key), Some(text.as_str()));
    }
}
