//! The solver and timelines.

use crate::inputs::{joined, scatter, tree};
use crate::{Row, time};
use kelapa::Vec2;
use kelapa::layout_json::{Animator, Node, Tree, Unmeasured};

/// Rows of nine cells, with a track for each row.
fn rows(nodes: usize) -> Tree {
    let cell = |at| format!(r#"{{"size": [{}, 9], "grow": 1}}"#, scatter(at, 40));
    let rows = joined(nodes / 10, ",", |at| {
        format!(
            r#"{{"type": "row", "width": "100%", "children": [{}]}}"#,
            joined(9, ",", |cell_at| cell(at + cell_at))
        )
    });
    let tracks = joined(nodes / 10, ",", |at| {
        format!(r#"{{"node": [{at}], "opacity": [[0, 0], [1, 1]]}}"#)
    });
    let root = format!(
        r#"{{"type": "column", "children": [{rows}], "animations": [{{"tracks": [{tracks}]}}]}}"#
    );
    tree(&format!(
        r#"{{"kelapa_layout": 1, "design": [960, 640], "root": {root}}}"#
    ))
}

fn solved(nodes: usize) -> Tree {
    let mut tree = rows(nodes);
    tree.solve(&mut Unmeasured);
    tree
}

pub(crate) const ROWS: &[Row] = &[
    ("first solve, nodes", 10_000, |count| {
        let mut tree = rows(count);
        time(|| tree.solve(&mut Unmeasured))
    }),
    ("solve for another screen, nodes", 10_000, |count| {
        let mut tree = solved(count);
        time(|| {
            (
                tree.set_screen(Vec2::splat(700.0)),
                tree.solve(&mut Unmeasured),
            )
        })
    }),
    ("remove siblings one by one, in no order", 1000, |count| {
        let mut tree = Tree::new(Node::default(), Vec2::ZERO);
        let mut siblings: Vec<_> = (0..count)
            .map(|_| tree.add(tree.root(), Node::default()).unwrap())
            .collect();
        siblings.sort_by_key(|sibling| scatter(sibling.index(), count));
        time(|| {
            siblings
                .iter()
                .for_each(|&sibling| tree.remove(sibling).unwrap())
        })
    }),
    ("start and step a timeline, nodes", 10_000, |count| {
        let (mut tree, mut animator) = (solved(count), Animator::new());
        time(|| {
            animator.play(&tree, tree.root(), "").unwrap();
            animator.update(&mut tree, 0.5, |_| {});
        })
    }),
];
