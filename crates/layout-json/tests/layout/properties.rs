//! Properties over random trees.

use crate::{
    strategies::{dice, random_tree},
    support::{assert_same, through_our_format},
};
use kelapa_layout_json::Node;
use proptest::{prelude::*, test_runner::RngSeed};

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Default::default() })]

    #[test]
    fn writing_and_reading_loses_nothing(mut dice in dice()) {
        let (mut tree, _) = random_tree(&mut dice);
        *tree.node_mut(tree.root()).unwrap() = Node {
            timelines: tree.node(tree.root()).unwrap().timelines.clone(),
            ..dice.node(&[tree.root()])
        };
        tree.set_sheets(dice.pick(&[None, Some("ui/a.plist".to_owned())]));
        assert_same(&tree, &through_our_format(&tree, dice.pick(&["a.json", "ui/out/a.json"])));
    }
}
