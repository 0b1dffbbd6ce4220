pub(crate) use crate::stand_ins::{Sizes, by_places};
use kelapa_layout_json::{Axis, Loaded, Node, NodeId, ReadOptions, Tree};
use kelapa_source::{Diagnostic, MemoryFiles};
use std::collections::BTreeMap;

/// Loads the first of these files.
pub(crate) fn load(files: &[(&str, &str)]) -> Result<Loaded, Diagnostic> {
    kelapa_layout_json::load(
        files[0].0,
        &mut MemoryFiles::from_iter(files.iter().copied()),
        &ReadOptions::default(),
    )
}

pub(crate) fn solved(files: &[(&str, &str)]) -> Tree {
    let mut tree = load(files).unwrap_or_else(|error| panic!("{error}")).tree;
    tree.solve(&mut Sizes::default());
    tree
}

/// A 400 x 300 layout whose root has these keys.
pub(crate) fn screen_text(root: &str) -> String {
    format!(r#"{{"kelapa_layout": 1, "design": [400, 300], "root": {{{root}}}}}"#)
}

pub(crate) fn screen(root: &str) -> Tree {
    solved(&[("screen.json", &screen_text(root))])
}

pub(crate) fn named<'a>(tree: &'a Tree, name: &str) -> &'a Node {
    tree.node(tree.require(name).unwrap()).unwrap()
}

pub(crate) fn box_of(tree: &Tree, id: NodeId) -> [f32; 4] {
    let found = tree.world_box(id);
    [found.min.x, found.min.y, found.size().x, found.size().y]
}

#[track_caller]
pub(crate) fn assert_boxes(tree: &Tree, expected: &[(&str, [i32; 4])]) {
    for (name, expected) in expected {
        let found = box_of(tree, tree.require(name).unwrap());
        assert!(
            found
                .iter()
                .zip(expected)
                .all(|(a, b)| (a - *b as f32).abs() < 0.01),
            "{name} is at {found:?}"
        );
    }
}

/// Checks that two trees hold the same, whatever ids their nodes have. References that count for
/// nothing are left out.
#[track_caller]
pub(crate) fn assert_same(one: &Tree, other: &Tree) {
    assert_eq!(
        (one.design_size(), one.sheets()),
        (other.design_size(), other.sheets())
    );
    let (ours, theirs) = (by_places(one), by_places(other));
    assert!(ours.keys().eq(theirs.keys()), "the shapes differ");
    let twins: BTreeMap<NodeId, NodeId> = ours
        .values()
        .copied()
        .zip(theirs.values().copied())
        .collect();
    for (places, &id) in &ours {
        let mut node = one.node(id).unwrap().clone();
        for axis in Axis::BOTH {
            let span = &mut node.layout[axis];
            for position in [&mut span.position]
                .into_iter()
                .chain(&mut span.resized_position)
            {
                let is_sibling =
                    |of: &NodeId| one.parent(*of).is_some() && one.parent(*of) == one.parent(id);
                position.of = position.of.filter(is_sibling).map(|of| twins[&of]);
            }
        }
        for timeline in &mut node.timelines {
            timeline
                .tracks
                .retain(|track| one.ancestors(track.target).any(|above| above == id));
            timeline
                .tracks
                .iter_mut()
                .for_each(|track| track.target = twins[&track.target]);
        }
        assert_eq!(Some(&node), other.node(twins[&id]), "at {places}");
    }
}

/// Writes a tree as `file` and reads it back.
pub(crate) fn through_our_format(tree: &Tree, file: &str) -> Tree {
    let text = kelapa_layout_json::write(tree, file).unwrap();
    load(&[(file, &text)])
        .unwrap_or_else(|error| panic!("{error}\n{text}"))
        .tree
}
