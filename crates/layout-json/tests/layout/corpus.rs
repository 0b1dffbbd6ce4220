//! Real layouts, against the boxes that the cocos2d engine makes of them.

use crate::support::{assert_same, box_of, by_places, through_our_format};
use kelapa_atlas::Sheet;
use kelapa_core::Vec2;
use kelapa_layout_json::{Animator, Loaded, Measure, NodeId, PictureRef, ReadOptions, Text, Tree};
use kelapa_source::{Diagnostic, Files};
use serde_json::Value;
use std::{collections::BTreeMap, fs};

pub(crate) struct Disk;

impl Files for Disk {
    fn bytes(&mut self, path: &str) -> Result<Vec<u8>, Diagnostic> {
        fs::read(path).map_err(|_| Diagnostic::not_found(path))
    }

    fn exists(&mut self, path: &str) -> bool {
        fs::exists(path).unwrap_or(false)
    }
}

/// Pictures from the disk, and text from the engine's dump.
#[derive(Default)]
struct Assets {
    frames: BTreeMap<String, Vec2>,
    texts: BTreeMap<NodeId, Vec2>,
}

impl Assets {
    fn of(tree: &Tree) -> Self {
        let mut assets = Self::default();
        let sheets = tree
            .resources()
            .into_iter()
            .map(|file| file.path())
            .filter(|path| path.ends_with(".plist"));
        for sheet in sheets.filter_map(|path| Sheet::read(path, &Disk.text(path).ok()?).ok()) {
            for frame in sheet.frames {
                assets.frames.extend(
                    frame
                        .aliases
                        .into_iter()
                        .chain([frame.name])
                        .map(|name| (name, frame.size)),
                );
            }
        }
        assets
    }
}

impl Measure for Assets {
    fn picture(&mut self, picture: &PictureRef) -> Option<Vec2> {
        match picture {
            PictureRef::File(path) => imagesize::size(path)
                .ok()
                .map(|size| Vec2::new(size.width as f32, size.height as f32)),
            PictureRef::Frame { name, .. } => self.frames.get(name).copied(),
        }
    }

    fn text(&mut self, node: NodeId, _: &Text, _: Option<f32>) -> Option<Vec2> {
        self.texts.get(&node).copied()
    }
}

pub(crate) fn corpus() -> String {
    std::env::var("KELAPA_CORPUS").expect("KELAPA_CORPUS names the corpus")
}

/// Each layout with its row of the index and, if there is one, the engine's dump.
fn layouts() -> impl Iterator<Item = (Vec<String>, Loaded, Option<Value>)> {
    let index = fs::read_to_string(format!("{}/layouts/INDEX.tsv", corpus())).unwrap();
    let rows: Vec<Vec<String>> = index
        .lines()
        .skip(1)
        .map(|row| row.split('\t').map(String::from).collect())
        .collect();
    rows.into_iter().map(|row| {
        let file = format!("{}/layouts/{}", corpus(), row[0]);
        assert!(
            kelapa_layout_json::is_layout(&Disk.text(&file).unwrap()),
            "{file}"
        );
        let loaded = kelapa_layout_json::load(&file, &mut Disk, &ReadOptions::default());
        let dump = fs::read_to_string(format!(
            "{}/layouts-expected/{}.expected.json",
            corpus(),
            row[0]
        ));
        (
            row,
            loaded.unwrap_or_else(|error| panic!("{error}")),
            dump.ok().map(|dump| dump.parse().unwrap()),
        )
    })
}

fn numbers<const N: usize>(value: &Value) -> [f32; N] {
    std::array::from_fn(|index| value[index].as_f64().unwrap() as f32)
}

fn items(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

#[derive(Default)]
struct Score {
    boxes: usize,
    sampled: usize,
    faults: Vec<String>,
}

impl Score {
    fn compare(&mut self, what: &str, widget: &Value, key: &str, found: &[f32], tolerance: f32) {
        let expected = widget[key]
            .as_array()
            .map_or(std::slice::from_ref(&widget[key]), Vec::as_slice);
        if !found
            .iter()
            .zip(expected)
            .all(|(a, b)| (a - b.as_f64().unwrap() as f32).abs() <= tolerance)
        {
            self.faults.push(format!(
                "{what} {}: {key} {found:?}, not {}",
                widget["id"], widget[key]
            ));
        }
    }

    fn compare_box(&mut self, what: &str, tree: &Tree, id: NodeId, widget: &Value) {
        let [left, top, width, height] = box_of(tree, id);
        self.compare(
            what,
            widget,
            "box",
            &[left, tree.screen().size.y - top - height, width, height],
            0.05,
        );
        if widget["visible"] != tree.node(id).unwrap().layout.visible {
            self.faults
                .push(format!("{what} {}: visible", widget["id"]));
        }
    }

    fn check(&mut self, saved: &Tree, dump: &Value) {
        let (ids, mut assets) = (by_places(saved), Assets::of(saved));
        let id_of = |widget: &Value| ids[widget["id"].as_str().unwrap()];
        // The design screen comes last, so that animations find its text sizes.
        for screen in items(&dump["screens"]).iter().rev() {
            let (what, mut tree) = (
                format!("{} {}", dump["layout"], screen["name"]),
                saved.clone(),
            );
            let measured = items(&screen["widgets"])
                .iter()
                .filter(|widget| widget["measured"] == true);
            assets.texts = measured
                .map(|widget| (id_of(widget), numbers(&widget["size"]).into()))
                .collect();
            if screen["name"] != "design" {
                tree.set_screen(Vec2::from(numbers(&screen["size"])));
            }
            tree.solve(&mut assets);
            assert_eq!(
                tree.screen().size,
                Vec2::from(numbers(&screen["size"])),
                "{what}"
            );
            assert_eq!(ids.len(), items(&screen["widgets"]).len(), "{what}");
            for widget in items(&screen["widgets"])
                .iter()
                .filter(|it| it["built"] != false && it["suspect"] != true)
            {
                self.compare_box(&what, &tree, id_of(widget), widget);
                self.boxes += 1;
            }
        }
        for animation in items(&dump["animations"]) {
            let (name, mut tree, mut animator) = (
                animation["name"].as_str().unwrap_or(""),
                saved.clone(),
                Animator::new(),
            );
            for sample in items(&animation["samples"]) {
                let rate = tree.node(tree.root()).unwrap().timelines[0]
                    .frame_rate
                    .unwrap_or(1.0);
                let time = sample["frame"]
                    .as_f64()
                    .or(sample["seconds"].as_f64())
                    .unwrap() as f32;
                animator
                    .play(&tree, tree.root(), name)
                    .unwrap()
                    .set_looped(false)
                    .seek(time / rate);
                animator.update(&mut tree, 0.0, |_| {});
                tree.solve(&mut assets);
                let what = format!("{} `{name}` at {time}", dump["layout"]);
                for widget in items(&sample["widgets"]) {
                    let node = tree.node(id_of(widget)).unwrap();
                    let color = node.look.tint;
                    self.compare_box(&what, &tree, id_of(widget), widget);
                    // The engine cuts colours down to whole numbers.
                    self.compare(
                        &what,
                        widget,
                        "color",
                        &[color.r, color.g, color.b].map(f32::from),
                        1.0,
                    );
                    self.compare(&what, widget, "opacity", &[node.look.opacity * 255.0], 1.0);
                    self.sampled += 1;
                }
            }
        }
    }

    fn finish(self) {
        println!(
            "{} boxes and {} animation samples, {} faults",
            self.boxes,
            self.sampled,
            self.faults.len()
        );
        assert!(self.faults.is_empty(), "{}", self.faults.join("\n"));
        assert!(self.boxes > 3000 && self.sampled > 100);
    }
}

#[test]
#[ignore = "needs the corpus: set KELAPA_CORPUS"]
fn every_layout_loads_and_matches_the_engine() {
    let (mut score, mut count) = (Score::default(), 0);
    for (row, loaded, dump) in layouts() {
        let dialect = ["v1-0250", "v1-0300", "v1-nodetree", "v2-json", "csd"]
            .iter()
            .position(|name| *name == row[1]);
        let names = ["CocosOld", "Cocos1", "CocosNodeTree", "Cocos2", "Csd"];
        assert_eq!(
            format!("{:?}", loaded.dialect),
            names[dialect.unwrap()],
            "{}",
            row[0]
        );
        loaded
            .warnings
            .kept()
            .iter()
            .for_each(|warning| println!("{warning}"));
        if let Some(dump) = dump {
            assert_eq!(
                loaded.root,
                format!(
                    "{}/layouts/{}",
                    corpus(),
                    dump["resource_root"].as_str().unwrap()
                )
            );
            score.check(&loaded.tree, &dump);
        }
        count += 1;
    }
    assert_eq!(count, 128);
    score.finish();
}

#[test]
#[ignore = "needs the corpus: set KELAPA_CORPUS"]
fn every_layout_converts_with_nothing_lost() {
    let mut score = Score::default();
    for (_, loaded, dump) in layouts() {
        let converted =
            through_our_format(&loaded.tree, &format!("{}/converted/out.json", corpus()));
        assert_same(&loaded.tree, &converted);
        dump.inspect(|dump| score.check(&converted, dump));
    }
    score.finish();
}

/// The engine's dumps have no `nodeTree` file, but one screen was exported in both forms.
#[test]
#[ignore = "needs the corpus: set KELAPA_CORPUS"]
fn a_node_tree_export_matches_the_widget_export() {
    let [nodes, widgets] = ["samples-nodetree", "samples-v1"].map(|folder| {
        let file =
            format!("{}/layouts/{folder}/DemoLogin/Resources/cocosgui/gui_examples/DemoLogin/DemoLogin.json", corpus());
        let mut tree = kelapa_layout_json::load(&file, &mut Disk, &ReadOptions::default()).unwrap().tree;
        tree.solve(&mut Assets::default());
        let anchor =
            |id| tree.world_transform(id).transform_point2(tree.node(id).unwrap().layout.anchor() * tree.size(id));
        tree.descendants(tree.root()).map(anchor).collect::<Vec<_>>()
    });
    assert_eq!((nodes.len(), &nodes), (14, &widgets));
}
