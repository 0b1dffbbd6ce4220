//! Run-time edits, and what they cost.

use crate::support::{Sizes, assert_boxes, named, screen};
use kelapa_core::Vec2;
use kelapa_layout_json::{
    Animator, Change, Content, EditError, Names, Node, Position, Size, Tree, TreeLimits, Unmeasured,
};
use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
};

fn group(name: &str) -> Node {
    Node::new(name, Content::Group)
}

#[test]
fn names_paths_and_tags_find_nodes() {
    let tree = screen(
        r#""children": [{"name": "a", "children": [{"name": "buy", "tag": 1}]}, {"name": "buy", "tag": 2},
            {"name": "b", "children": [{"children": [{"name": "buy", "tag": 3}]}]}, {"name": "a/buy", "tag": 4}]"#,
    );
    assert_eq!(
        ["buy", "b/buy", "a/buy"].map(|name| named(&tree, name).tag),
        [1, 3, 4]
    );
    assert_eq!(tree.path(tree.find_tag(3).unwrap()), "group/b/group/buy");
    assert_eq!(
        tree.require("byu").unwrap_err().to_string(),
        "no node is named `byu`; did you mean `buy`?"
    );
}

#[test]
fn a_removed_node_stays_gone_when_its_slot_is_reused() {
    let mut tree = screen(r#""children": [{"name": "a", "children": [{"name": "b"}]}]"#);
    let [a, b] = ["a", "b"].map(|name| tree.find(name).unwrap());
    assert_eq!(tree.move_to(a, b, 0), Err(EditError::Cycle));
    assert_eq!(tree.remove(tree.root()), Err(EditError::Cycle));
    tree.remove(a).unwrap();
    let new = tree.add(tree.root(), group("new")).unwrap();
    assert_eq!(
        (new.index(), tree.index_end(), tree.node_count()),
        (b.index(), 3, 2)
    );
    assert!(tree.node(b).is_none() && tree.node_mut(a).is_none() && tree.children(a).is_empty());
    assert_eq!(
        (tree.remove(b), tree.add(b, group(""))),
        (Err(EditError::Stale), Err(EditError::Stale))
    );
}

#[test]
fn edits_keep_to_the_limits() {
    let mut tree = screen(r#""children": [{"name": "a", "children": [{}]}, {"name": "b"}]"#);
    let [a, b] = ["a", "b"].map(|name| tree.find(name).unwrap());
    tree.set_limits(TreeLimits { depth: 3, nodes: 5 });
    assert_eq!(tree.move_to(a, b, 0), Err(EditError::TooDeep(3)));
    assert_eq!(tree.duplicate(a, tree.root()), Err(EditError::TooMany(5)));
    assert_eq!(tree.node_count(), 4);
}

#[test]
fn a_copy_has_its_own_siblings_and_timelines() {
    let mut tree = screen(
        r#""flow": "column", "children": [{"name": "row", "height": 50, "children": [
                {"name": "icon", "size": 10}, {"name": "title", "x": {"after": "icon"}, "size": 10}],
            "animations": [{"name": "grow", "tracks": [{"node": "icon", "size": [[0, 30]]}]}]}]"#,
    );
    let (row, source) = (tree.find("row").unwrap(), tree.clone());
    let copy = tree.duplicate(row, tree.root()).unwrap();
    let foreign = tree.copy_from(&source, row, tree.root()).unwrap();
    let mut animator = Animator::new();
    for (id, name) in [(copy, "copy"), (foreign, "foreign")] {
        tree.node_mut(id).unwrap().name = name.into();
        animator.play(&tree, id, "grow").unwrap();
    }
    tree.move_to(foreign, tree.root(), 0).unwrap();
    animator.update(&mut tree, 0.0, |_| {});
    tree.solve(&mut Unmeasured);
    assert_boxes(
        &tree,
        &[
            ("foreign/title", [30, 0, 10, 10]),
            ("row/title", [10, 50, 10, 10]),
        ],
    );
    assert_boxes(&tree, &[("copy/title", [30, 100, 10, 10])]);
}

#[test]
fn only_what_changed_is_solved_and_reported() {
    let rows = vec![
        r#"{"type": "row", "size": [400, 20], "children": [{"text": "a"}, {"text": "b"}]}"#;
        500
    ];
    let mut tree = screen(&format!(r#""children": [{}]"#, rows.join(",")));
    assert_eq!(
        tree.take_changes()
            .filter(|(_, change)| *change == Change::ALL)
            .count(),
        1501
    );
    let (row, mut sizes) = (tree.children(tree.root())[7], Sizes::default());
    let [first, second] = tree.children(row).try_into().unwrap();

    tree.node_mut(first)
        .unwrap()
        .content
        .text_mut()
        .unwrap()
        .string = "longer".into();
    assert_eq!((tree.solve(&mut sizes), sizes.calls), (2, 1));
    let changes: std::collections::BTreeMap<_, _> = tree.take_changes().collect();
    assert_eq!((changes.len(), changes[&second]), (2, Change::MOVED));
    assert!(
        changes[&first].intersects(Change::RESIZED) && changes[&first].intersects(Change::CONTENT)
    );

    tree.layout_mut(row)
        .unwrap()
        .y
        .set_position(Position::units(90.0));
    assert_eq!((tree.solve(&mut sizes), sizes.calls), (1, 1));
    tree.look_mut(second).unwrap().opacity = 0.5;
    assert_eq!(tree.solve(&mut sizes), 0);
    assert_eq!(
        tree.take_changes().collect::<Vec<_>>(),
        [
            (second, Change::LOOK),
            (row, Change::LAYOUT | Change::MOVED)
        ]
    );
    assert!(!tree.has_changes());
}

struct Counting;

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

#[allow(unsafe_code, reason = "counting allocations takes an allocator")]
// SAFETY: every call goes on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises are the ones that `System` needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn steady_frames_allocate_nothing() {
    let mut tree = screen(
        r#""flow": "row", "children": [{"name": "a", "text": "a"}, {"name": "b", "size": 5}],
        "animations": [{"loop": true, "autoplay": true, "tracks": [
            {"node": "a", "size": [[0, 10], [1, 50]], "rotation": [[0, 0], [1, 90]], "event": [[0.5, "half"]]}]}]"#,
    );
    let (mut animator, b) = (Animator::new(), tree.find("b").unwrap());
    animator.autoplay(&tree);
    let mut frames = |tree: &mut Tree| {
        for frame in 0..20 {
            animator.update(tree, 0.1, |_| {});
            tree.set_screen(Vec2::splat(500.0));
            tree.layout_mut(b).unwrap().x.size = Size::units(frame as f32);
            assert!(tree.solve(&mut Unmeasured) > 0 && tree.take_changes().count() > 0);
            assert!(tree.solve(&mut Unmeasured) == 0 && tree.take_changes().count() == 0);
        }
        ALLOCATIONS.get()
    };
    assert_eq!(frames(&mut tree), frames(&mut tree));
}

#[test]
fn all_children_go_at_once() {
    let mut tree = Tree::new(Node::default(), Vec2::ZERO);
    let child = tree.add(tree.root(), Node::default()).unwrap();
    let grandchild = tree.add(child, Node::default()).unwrap();
    tree.layout_mut(grandchild).unwrap().set_size(Vec2::ONE);
    tree.solve(&mut Unmeasured);
    assert_eq!(tree.size(tree.root()), Vec2::ONE);
    tree.remove_children(tree.root()).unwrap();
    tree.solve(&mut Unmeasured);
    assert_eq!((tree.node_count(), tree.size(tree.root())), (1, Vec2::ZERO));
    assert_eq!(tree.remove_children(grandchild), Err(EditError::Stale));
}

#[test]
fn an_index_of_names_notices_a_rename_and_no_other_edit_of_a_node() {
    let mut tree = screen(r#""children": [{"name": "a"}, {"name": "b"}]"#);
    let [a, b] = ["a", "b"].map(|name| tree.find(name).unwrap());
    let before = Names::under(&tree, tree.root());
    tree.node_mut(a).unwrap().tag = 1;
    tree.node_mut(b).unwrap().tag = 2;
    assert!(before.is_current(&tree));

    tree.node_mut(a).unwrap().name = "b".into();
    assert!(!before.is_current(&tree));
    let after = Names::under(&tree, tree.root());
    assert_eq!(after.find("b"), Some(a));
    tree.node_mut(b).unwrap().tag = 3;
    assert!(after.is_current(&tree) && !before.is_current(&tree));

    tree.node_mut(b).unwrap().name = "c".into();
    let last = Names::under(&tree, tree.root());
    tree.remove(b).unwrap();
    assert!(!last.is_current(&tree));
}
