//! Properties over random trees and edits.

use crate::{
    stand_ins::{Sizes, by_places},
    strategies::{dice, edit, random_tree},
};
use kelapa_core::Vec2;
use kelapa_layout::{Animator, Change, Names, Node, NodeId, Tree};
use proptest::{prelude::*, test_runner::RngSeed};
use std::collections::BTreeMap;

/// All that solving gives for a node.
fn results(tree: &Tree, id: NodeId) -> ([Vec2; 3], usize, Vec<usize>) {
    let (behind, in_front) = tree.drawn_children(id);
    let place = |child| {
        tree.children(id)
            .iter()
            .position(|other| other == child)
            .unwrap()
    };
    (
        [tree.origin(id), tree.size(id), tree.scroll_range(id)],
        behind.len(),
        behind.iter().chain(in_front).map(place).collect(),
    )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Default::default() })]

    #[test]
    fn solving_after_edits_equals_solving_from_scratch(mut dice in dice()) {
        let (mut tree, mut ever) = random_tree(&mut dice);
        // It gets the same edits, and only copies of it are ever solved.
        let (mut unsolved, mut painted) = (tree.clone(), BTreeMap::new());
        for _ in 0..25 {
            for _ in 0..=dice.below(3) {
                edit(&mut unsolved, &mut ever.clone(), &mut dice.clone());
                edit(&mut tree, &mut ever, &mut dice);
            }
            let mut fresh = unsolved.clone();
            fresh.solve(&mut Sizes::default());
            tree.solve(&mut Sizes::default());
            prop_assert_eq!(tree.solve(&mut Sizes::default()), 0);
            let changes: BTreeMap<NodeId, Change> = tree.take_changes().collect();
            for (places, id) in by_places(&tree) {
                let now = results(&tree, id);
                prop_assert_eq!(&now, &results(&fresh, id), "at {}", places);
                let is_same = painted.insert(id, now.clone()) == Some(now);
                prop_assert!(is_same || changes.contains_key(&id), "{} changed unreported", places);
            }
        }
    }

    #[test]
    fn children_keep_the_order_of_a_plain_list(steps in prop::collection::vec((0..5, 0..12usize), 0..80)) {
        let (mut tree, mut plain) = (Tree::new(Node::default(), Vec2::ZERO), Vec::new());
        for (kind, place) in steps {
            match kind {
                0 | 1 if !plain.is_empty() => tree.remove(plain.remove(place % plain.len())).unwrap(),
                2 if place == 0 => {
                    plain.retain(|id: &NodeId| id.index().is_multiple_of(2));
                    tree.retain_children(tree.root(), |id| id.index().is_multiple_of(2)).unwrap();
                }
                _ => plain.insert(place.min(plain.len()), tree.insert(tree.root(), place, Node::default()).unwrap()),
            }
            prop_assert_eq!((tree.children(tree.root()), tree.node_count()), (&plain[..], plain.len() + 1));
        }
    }

    #[test]
    fn the_index_of_names_finds_what_a_walk_does(mut dice in dice()) {
        let (mut tree, ever) = random_tree(&mut dice);
        let words = ["", "a", "b", "c", "a/b", "a/a", "b/c/a", "a/", "/a"];
        for &id in &ever {
            if let Some(node) = tree.node_mut(id) {
                node.name = dice.pick(&words[..5]).into();
            }
        }
        for top in ever {
            let names = Names::under(&tree, top);
            prop_assert_eq!(words.map(|word| names.find(word)), words.map(|word| tree.find_under(top, word)));
        }
    }

    #[test]
    fn no_number_panics_or_gives_a_box_that_is_not_finite(mut dice in dice()) {
        dice.is_wild = true;
        let (mut tree, _) = random_tree(&mut dice);
        let mut animator = Animator::new();
        animator.autoplay(&tree);
        for _ in 0..3 {
            animator.update(&mut tree, dice.number(), |_| {});
            tree.solve(&mut Sizes::default());
            for id in tree.descendants(tree.root()) {
                let (origin, size) = (tree.origin(id), tree.size(id));
                prop_assert!(origin.is_finite() && size.is_finite() && size.min_element() >= 0.0);
            }
        }
    }
}
