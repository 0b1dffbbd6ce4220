//! Cocos Studio's binary layouts.

mod pairs;
mod writer;

use crate::support::{named, solved};
use kelapa_core::Vec2;
use kelapa_layout_json::{Animator, Dialect, Loaded, ReadOptions, Tree, Unmeasured, is_csb};
use kelapa_source::{Cause, Diagnostic, MemoryFiles};
use proptest::prelude::*;
use writer::{Item, file, floats, int, table, text};

fn load(files: &[(&str, Vec<u8>)], options: &ReadOptions) -> Result<Loaded, Diagnostic> {
    let mut memory = MemoryFiles::from_iter(files.iter().cloned());
    kelapa_layout_json::load(files[0].0, &mut memory, options)
}

fn read(bytes: Vec<u8>) -> Result<Loaded, Diagnostic> {
    load(&[("a.csb", bytes)], &ReadOptions::default())
}

fn widget(name: &str, tag: i32) -> Item {
    table([
        (0, text(name)),
        (1, int(tag)),
        (7, floats(&[10.0, 20.0])),
        (11, floats(&[100.0, 50.0])),
    ])
}

fn node(class: &str, own: Item, children: Item) -> Item {
    table([(0, text(class)), (1, children), (2, table([(0, own)]))])
}

fn leaf(class: &str, own: Item) -> Item {
    node(class, own, Item::List(Vec::new()))
}

fn root(children: Item) -> Item {
    node("Node", widget("root", 0), children)
}

fn versioned(tree: Item) -> Vec<u8> {
    file(&table([(0, text("2.1.0.0")), (3, tree)]))
}

fn resource(path: &str) -> Item {
    table([(0, text(path))])
}

/// A sprite with these timelines, each of one slot of the frames, and with two keys.
fn animated(is_versioned: bool, lines: &[(&str, usize, [Item; 2])]) -> Vec<u8> {
    let sprite = leaf(
        "Sprite",
        table([(0, widget("hero", 7)), (1, resource("a.png"))]),
    );
    let timelines = lines.iter().map(|(property, slot, values)| {
        let frames = [0, 10].into_iter().zip(values.clone());
        let frames =
            frames.map(|(index, value)| table([(*slot, table([(0, int(index)), (2, value)]))]));
        table([
            (0, text(property)),
            (1, int(7)),
            (2, Item::List(frames.collect())),
        ])
    });
    let action = table([
        (0, int(10)),
        (1, floats(&[1.0])),
        (2, Item::List(timelines.collect())),
    ]);
    let tree = root(Item::List(vec![sprite]));
    file(&if is_versioned {
        table([(0, text("2.1.0.0")), (3, tree), (4, action)])
    } else {
        table([(2, tree), (3, action)])
    })
}

fn played(mut tree: Tree, frames: f32) -> Tree {
    let mut animator = Animator::new();
    animator.play(&tree, tree.root(), "").unwrap();
    animator.update(&mut tree, frames / 60.0 + 1e-4, |_| {});
    tree.solve(&mut Unmeasured);
    tree
}

#[test]
fn both_layouts_of_frames_play_as_their_source_does() {
    let source = r#"<GameFile><Content><Content><Animation Duration="10" Speed="1">
        <Timeline ActionTag="7" Property="AnchorPoint"><ScaleFrame X="0" Y="0"/><ScaleFrame FrameIndex="10" X="1" Y="0.5"/></Timeline>
        <Timeline ActionTag="7" Property="Position"><PointFrame X="0" Y="0"/><PointFrame FrameIndex="10" X="1" Y="0.5"/></Timeline>
        <Timeline ActionTag="7" Property="FileData">
          <TextureFrame><TextureFile Path="b.png"/></TextureFrame><TextureFrame FrameIndex="10"><TextureFile Path="c.png"/></TextureFrame>
        </Timeline>
        <Timeline ActionTag="7" Property="FrameEvent"><EventFrame Value=""/><EventFrame FrameIndex="10" Value="step"/></Timeline>
        </Animation><ObjectData Name="root"><Children>
          <AbstractNodeData Name="hero" ActionTag="7" ctype="SpriteObjectData"><Size X="100" Y="50"/></AbstractNodeData>
        </Children></ObjectData></Content></Content></GameFile>"#;
    let expected = solved(&[("a.csd", source)]);
    let points = || [floats(&[0.0, 0.0]), floats(&[1.0, 0.5])];
    let pictures = || [resource("b.png"), resource("c.png")];
    let events = || [text(""), text("step")];
    let new = [
        ("AnchorPoint", 1, points()),
        ("Position", 0, points()),
        ("FileData", 3, pictures()),
        ("FrameEvent", 4, events()),
    ];
    let old = [
        ("AnchorPointFrame", 4, points()),
        ("PositionFrame", 5, points()),
        ("TextureFrame", 8, pictures()),
        ("EventFrame", 3, events()),
    ];
    for bytes in [animated(true, &new), animated(false, &old)] {
        let loaded = read(bytes).unwrap();
        assert_eq!(
            (loaded.dialect, loaded.warnings.kept()),
            (Dialect::Csb, &[][..])
        );
        let channels = |tree: &Tree| {
            let tracks = &named(tree, "root").timelines[0].tracks;
            tracks
                .iter()
                .map(|track| track.channel.clone())
                .collect::<Vec<_>>()
        };
        assert_eq!(channels(&loaded.tree), channels(&expected));
    }
}

#[test]
fn an_old_colour_key_holds_the_opacity() {
    let colors = [
        Item::Inline(vec![255, 255, 0, 0]),
        Item::Inline(vec![51, 255, 0, 0]),
    ];
    let tree = played(
        read(animated(false, &[("ColorFrame", 7, colors)]))
            .unwrap()
            .tree,
        5.0,
    );
    let look = named(&tree, "hero").look;
    assert!(
        (look.opacity - 0.6).abs() < 1e-3 && look.tint.g == 0,
        "{look:?}"
    );
}

#[test]
fn nested_files_count_from_the_resource_root_and_may_not_include_themselves() {
    let project = |path: &str| {
        leaf(
            "ProjectNode",
            table([(0, widget("shop", 1)), (1, text(path))]),
        )
    };
    let outer = |path: &str| versioned(root(Item::List(vec![project(path)])));
    let inner = versioned(root(Item::List(vec![leaf(
        "SingleNode",
        table([(0, widget("buy", 1))]),
    )])));
    let files = [
        ("res/ui/a.csb", outer("parts/b.csb")),
        ("res/parts/b.csb", inner),
    ];
    let mut tree = load(&files, &ReadOptions::default()).unwrap().tree;
    tree.solve(&mut Unmeasured);
    assert_eq!(
        tree.size(tree.require("shop/buy").unwrap()),
        Vec2::new(100.0, 50.0)
    );
    let error = read(outer("a.csb")).unwrap_err();
    assert!(error.message().contains("include each other"), "{error}");
}

#[test]
fn a_class_with_a_table_of_its_own_stays_a_plain_node() {
    let loaded = read(versioned(root(Item::List(vec![leaf(
        "Sprite3D",
        table([(0, int(-1))]),
    )]))))
    .unwrap();
    assert_eq!(loaded.tree.node_count(), 2);
    assert!(loaded.warnings.kept()[0].message().contains("`Sprite3D`"));
}

#[test]
fn the_other_kinds_are_refused_by_name() {
    for (bytes, kind) in [
        (b"Cocostudio-UI\0\0\0".to_vec(), "CocoLoader"),
        (b"\x4a\x85\x01\x0a\x04Node\xff".to_vec(), "Protocol Buffers"),
        (
            file(&table([(0, Item::List(Vec::new()))])),
            "language table",
        ),
        (vec![0xff; 9], "damaged"),
    ] {
        assert!(is_csb("a.CSB", &bytes));
        let error = read(bytes).unwrap_err();
        assert!(error.message().contains(kind), "{error}");
    }
    assert!(is_csb("a.bin", &versioned(root(Item::List(Vec::new())))));
    assert!(!is_csb("a.csb", b"{}") && !is_csb("a.png", b"\x89PNG\0"));
}

#[test]
fn limits_hold_from_both_sides() {
    let single = |children: Item| node("SingleNode", table([(0, widget("n", 1))]), children);
    let chain = |levels: usize| {
        let deepest = Item::List(Vec::new());
        versioned(root(
            (1..levels).fold(deepest, |below, _| Item::List(vec![single(below)])),
        ))
    };
    assert!(read(chain(60)).is_ok());
    for levels in [62, 300] {
        assert_eq!(read(chain(levels)).unwrap_err().cause(), Cause::Limit);
    }

    let row = versioned(root(Item::List(vec![single(Item::List(Vec::new())); 9])));
    for (nodes, is_read) in [(10, true), (9, false)] {
        let mut options = ReadOptions::default();
        options.tree.nodes = nodes;
        assert_eq!(load(&[("a.csb", row.clone())], &options).is_ok(), is_read);
    }
    let mut options = ReadOptions::default();
    options.files.values = 20;
    assert!(
        load(&[("a.csb", row)], &options)
            .unwrap_err()
            .message()
            .contains("20 values")
    );
}

#[test]
fn shared_references_cannot_make_a_small_file_large() {
    let single =
        |name: &str, children: Item| node("SingleNode", table([(0, widget(name, 1))]), children);
    let twice = Item::Shared(2, Box::new(single("n", Item::List(Vec::new()))));
    assert_eq!(
        read(versioned(root(twice.clone())))
            .unwrap()
            .tree
            .node_count(),
        3
    );

    let billions = (0..40).fold(twice, |below, _| {
        Item::Shared(2, Box::new(single("n", below)))
    });
    let long_names = Item::Shared(
        500,
        Box::new(single(&"n".repeat(100_000), Item::List(Vec::new()))),
    );
    for children in [billions, long_names] {
        let error = read(versioned(root(children))).unwrap_err();
        assert!(
            error.cause() == Cause::Limit && error.message().contains("shared"),
            "{error}"
        );
    }
}

proptest! {
    #[test]
    fn no_damage_panics(changes in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 0..4), cut in 0..200usize) {
        let mut bytes = animated(true, &[("Position", 0, [floats(&[0.0, 0.0]), floats(&[1.0, 0.5])])]);
        for (place, byte) in changes {
            *place.get_mut(&mut bytes) = byte;
        }
        bytes.truncate(bytes.len() - cut.saturating_sub(100));
        match read(bytes) {
            Ok(mut loaded) => _ = loaded.tree.solve(&mut Unmeasured),
            Err(error) => prop_assert_eq!(error.file(), "a.csb"),
        }
    }
}
