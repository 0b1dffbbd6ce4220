use crate::Hero;
use kelapa_model::{ListChange, ListWatch, Model, Watch};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// The formulas, worked out from nothing.
fn reference(x: i32, y: i32) -> [(&'static str, i32); 6] {
    let (a, b) = (x * 2, x * 2 / 4 + y);
    [("sum", a + b), ("b", b), ("a", a), ("x", x), ("y", y), ("is_far", i32::from(a + b > 20))]
}

fn follow(watch: &mut ListWatch<u16>, rows: &mut Vec<u16>, list: &[u16]) -> usize {
    let mut edits = 0;
    watch.changes(list, |change| {
        edits += 1;
        match change {
            ListChange::Inserted(index, item) => rows.insert(index, *item),
            ListChange::Removed(index) => _ = rows.remove(index),
            ListChange::Replaced(index, item) => rows[index] = *item,
            ListChange::Moved { from, to } => {
                let item = rows.remove(from);
                rows.insert(to, item);
            }
        }
    });
    edits
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_computed_value_always_equals_its_formula(writes in vec((any::<bool>(), -12..12), 0..30)) {
        let (mut hero, mut watch, mut x, mut y) = (Hero::new(), Watch::new(), 1, 0);
        hero.take_changes();
        watch.changes(&hero);
        for (is_x, value) in writes {
            let before = reference(x, y);
            if is_x { x = value; hero.set_x(x) } else { y = value; hero.set_y(y) };
            let after = reference(x, y);
            prop_assert_eq!([hero.sum(), hero.b(), hero.a(), hero.x(), hero.y(), hero.is_far().into()], after.map(|(_, value)| value));
            let differing: Vec<_> = before.iter().zip(after).filter(|(old, new)| *old != new).map(|(old, _)| old.0).collect();
            prop_assert_eq!(&hero.take_changes().names().collect::<Vec<_>>(), &differing);
            prop_assert_eq!(&watch.changes(&hero).names().collect::<Vec<_>>(), &differing);
        }
    }

    #[test]
    fn the_edits_rebuild_the_list(lists in vec(vec(0..6u16, 0..9), 1..8)) {
        let (mut watch, mut rows) = (ListWatch::new(), Vec::new());
        for list in lists {
            let longest = rows.len() + list.len();
            prop_assert!(follow(&mut watch, &mut rows, &list) <= 2 * longest);
            prop_assert_eq!(&rows, &list);
        }
    }
}

#[test]
fn a_long_list_can_be_reversed() {
    let (mut watch, mut rows, mut list) = (ListWatch::new(), Vec::new(), Vec::from_iter(0..2000));
    follow(&mut watch, &mut rows, &list);
    list.reverse();
    follow(&mut watch, &mut rows, &list);
    assert_eq!(rows, list);
}
