//! Rows and columns of ten children each, solved by Kelapa, taffy and clay.
//!
//! Every container is as large as its children, so a resized leaf can move nodes all the way up.
//! Each timed step makes its edits and then solves. taffy, with rounding off, also works out
//! baselines, wrapping and shrinking.

use crate::clay::Clayed;
use criterion::{BenchmarkId, Criterion};
use kelapa_benches::{Rng, is_selected};
use kelapa_core::{Insets, Vec2};
use kelapa_layout_json::{Flow, FlowKind, Node, NodeId, Tree, Unmeasured};
use taffy::prelude::{AlignItems, FlexDirection, Size, Style, TaffyMaxContent, TaffyTree, length};

const GAP: f32 = 2.0;
const PADDING: f32 = 3.0;

struct Ours {
    tree: Tree,
    ids: Vec<NodeId>,
}

struct Theirs {
    tree: TaffyTree,
    ids: Vec<taffy::NodeId>,
}

trait Solver {
    const NAME: &str;

    fn resize(&mut self, leaf: usize, size: Vec2);
    fn dirty_all(&mut self);
    fn solve(&mut self);
}

impl Solver for Ours {
    const NAME: &str = "kelapa";

    fn resize(&mut self, leaf: usize, size: Vec2) {
        self.tree.layout_mut(self.ids[leaf]).unwrap().set_size(size);
    }

    fn dirty_all(&mut self) {
        self.tree.invalidate();
    }

    fn solve(&mut self) {
        std::hint::black_box(self.tree.solve(&mut Unmeasured));
    }
}

impl Solver for Theirs {
    const NAME: &str = "taffy";

    fn resize(&mut self, leaf: usize, size: Vec2) {
        self.tree
            .set_style(self.ids[leaf], leaf_style(size))
            .unwrap();
    }

    fn dirty_all(&mut self) {
        self.ids
            .iter()
            .for_each(|&id| self.tree.mark_dirty(id).unwrap());
    }

    fn solve(&mut self) {
        self.tree
            .compute_layout(self.ids[0], Size::MAX_CONTENT)
            .unwrap();
    }
}

fn leaf_style(size: Vec2) -> Style {
    Style {
        size: Size {
            width: length(size.x),
            height: length(size.y),
        },
        flex_shrink: 0.0,
        ..Style::default()
    }
}

fn random_size(rng: &mut Rng) -> Vec2 {
    Vec2::new(10.0 + rng.below(50) as f32, 10.0 + rng.below(50) as f32)
}

/// The parent of node `n` is `(n - 1) / 10`, so the nodes from this one on are leaves.
fn first_leaf(count: usize) -> usize {
    (count - 2) / 10 + 1
}

fn build(count: usize) -> (Ours, Theirs) {
    let mut rng = Rng::seeded(count as u64);
    let mut ours = Ours {
        tree: Tree::new(Node::default(), Vec2::ZERO),
        ids: Vec::new(),
    };
    let mut theirs = Theirs {
        tree: TaffyTree::new(),
        ids: Vec::new(),
    };
    theirs.tree.disable_rounding();
    for index in 0..count {
        let mut node = Node::default();
        let style = if index < first_leaf(count) {
            let ways = [
                (FlowKind::Row, FlexDirection::Row),
                (FlowKind::Column, FlexDirection::Column),
            ];
            let (kind, flex_direction) = ways[rng.below(2) as usize];
            node.flow = Flow {
                gap: Vec2::splat(GAP),
                padding: Insets::all(PADDING),
                ..kind.into()
            };
            let (gap, padding, align_items) = (length(GAP), length(PADDING), AlignItems::START);
            Style {
                flex_direction,
                gap,
                padding,
                align_items,
                flex_shrink: 0.0,
                ..Style::default()
            }
        } else {
            let size = random_size(&mut rng);
            node.layout.set_size(size);
            leaf_style(size)
        };
        theirs.ids.push(theirs.tree.new_leaf(style).unwrap());
        if index == 0 {
            ours.ids.push(ours.tree.root());
            *ours.tree.node_mut(ours.ids[0]).unwrap() = node;
        } else {
            let parent = (index - 1) / 10;
            ours.ids
                .push(ours.tree.add(ours.ids[parent], node).unwrap());
            theirs
                .tree
                .add_child(theirs.ids[parent], theirs.ids[index])
                .unwrap();
        }
    }
    (ours, theirs)
}

fn assert_same_boxes(ours: &mut Ours, theirs: &mut Theirs) {
    ours.solve();
    theirs.solve();
    for (&our_id, &their_id) in ours.ids.iter().zip(&theirs.ids) {
        let taffy::Layout { location, size, .. } = theirs.tree.layout(their_id).unwrap();
        let expected = [
            Vec2::new(location.x, location.y),
            Vec2::new(size.width, size.height),
        ];
        assert_eq!([ours.tree.origin(our_id), ours.tree.size(our_id)], expected);
    }
}

fn time<S: Solver>(criterion: &mut Criterion, group: &str, count: usize, solver: &mut S) {
    let (mut rng, leaves) = (Rng::seeded(0), first_leaf(count)..count);
    criterion
        .benchmark_group(group)
        .bench_function(BenchmarkId::new(S::NAME, count), |bencher| {
            bencher.iter(|| {
                if group == "layout-full" {
                    solver.dirty_all();
                } else {
                    solver.resize(
                        leaves.start + rng.below(leaves.len() as u32) as usize,
                        random_size(&mut rng),
                    );
                }
                solver.solve();
            });
        });
}

fn time_clay(criterion: &mut Criterion, ours: &Ours) {
    let mut clay = Clayed::new(&ours.tree, &ours.ids);
    assert_eq!(clay.solve(), ours.tree.size(ours.ids[0]));
    let id = BenchmarkId::new("clay-layout", ours.ids.len());
    criterion
        .benchmark_group("layout-full")
        .bench_function(id, |bencher| bencher.iter(|| clay.solve()));
}

pub fn run(criterion: &mut Criterion) {
    for group in ["layout-full", "layout-one-leaf"]
        .into_iter()
        .filter(|group| is_selected(group))
    {
        for count in [1000, 10_000] {
            let (mut ours, mut theirs) = build(count);
            assert_same_boxes(&mut ours, &mut theirs);
            ours.resize(count - 1, Vec2::splat(500.0));
            theirs.resize(count - 1, Vec2::splat(500.0));
            assert_same_boxes(&mut ours, &mut theirs);
            if group == "layout-full" {
                time_clay(criterion, &ours);
            }
            time(criterion, group, count, &mut ours);
            time(criterion, group, count, &mut theirs);
        }
    }
}
