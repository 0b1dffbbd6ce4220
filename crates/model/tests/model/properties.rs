use crate::{Event, Hero};
use kelapa_model::{ListChange, ListWatch, Listeners, Model, Watch};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// The formulas, worked out from nothing.
fn reference(x: i32, y: i32) -> [(&'static str, i32); 6] {
    let a = x * 2;
    let b = x * 2 / 4 + y;
    [
        ("sum", a + b),
        ("b", b),
        ("a", a),
        ("x", x),
        ("y", y),
        ("is_far", i32::from(a + b > 20)),
    ]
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
        let mut hero = Hero::new();
        let mut watch = Watch::new();
        let mut x = 1;
        let mut y = 0;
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

    /// Each hero's listeners, in the order of subscription, hear each of its events, whatever else
    /// has happened.
    #[test]
    fn every_listener_hears_its_events(steps in vec((0..9u8, 0..4usize, any::<prop::sample::Index>()), 0..80)) {
        let mut world = (vec![Hero::new(); 4], Vec::new());
        let mut listeners = Listeners::<(Vec<Hero>, Vec<usize>)>::new();
        // A hold is a hero's place and a handle; a subscription names its hold.
        let mut holds = Vec::new();
        let mut subscriptions = Vec::new();
        for (serial, (step, at, choice)) in steps.into_iter().enumerate() {
            match step {
                0 | 1 => holds.push((serial, at, listeners.track(&mut world, move |world| &mut world.0[at]))),
                2 => world.0[at] = Hero::new(),
                3 => world.0.swap(at, choice.index(4)),
                4 | 5 if !holds.is_empty() => {
                    let (hold, at, handle) = *choice.get(&holds);
                    subscriptions.push((serial, hold, at, listeners.on_event(handle, move |world, _, _| world.1.push(serial))));
                }
                6 if !subscriptions.is_empty() => prop_assert!(listeners.off(subscriptions.remove(choice.index(subscriptions.len())).3)),
                7 if !holds.is_empty() => {
                    let (hold, _, handle) = holds.remove(choice.index(holds.len()));
                    for ended in subscriptions.extract_if(.., |subscription| subscription.1 == hold) {
                        prop_assert!(listeners.off(ended.3));
                    }
                    listeners.untrack(handle);
                }
                _ => {
                    world.0[at].emit(Event::Hit(1)).unwrap();
                    listeners.flush(&mut world).unwrap();
                    let expected = subscriptions.iter().filter(|subscription| subscription.2 == at).map(|subscription| subscription.0);
                    prop_assert_eq!(std::mem::take(&mut world.1), Vec::from_iter(expected));
                    prop_assert_eq!(world.0[at].next_event().is_none(), holds.iter().any(|hold| hold.1 == at));
                }
            }
            prop_assert_eq!(listeners.len(), subscriptions.len());
        }
    }

    #[test]
    fn a_chain_in_any_order_settles_in_one_flush(
        chain in Just(Vec::from_iter(0..12usize)).prop_shuffle(),
        untracks in any::<[bool; 12]>(),
    ) {
        let mut heroes = vec![Hero::new(); 12];
        let mut listeners = Listeners::<Vec<Hero>>::new();
        let handles = Vec::from_iter((0..12).map(|at| listeners.track(&mut heroes, move |heroes| &mut heroes[at])));
        listeners.event_limit = 11;
        for pair in chain.windows(2) {
            let handle = handles[pair[0]];
            let from = pair[0];
            let to = pair[1];
            listeners.on(handle, Hero::X, move |heroes, _, requests| {
                heroes[to].set_x(7);
                if untracks[from] {
                    requests.defer(move |listeners, _| listeners.untrack(handle));
                }
            });
        }
        heroes[chain[0]].set_x(7);
        prop_assert_eq!(listeners.flush(&mut heroes), Ok(()));
        prop_assert!(heroes.iter_mut().all(|hero| hero.x() == 7 && hero.take_changes().is_empty()));
    }

    #[test]
    fn the_edits_rebuild_the_list(lists in vec(vec(0..6u16, 0..9), 1..8)) {
        let mut watch = ListWatch::new();
        let mut rows = Vec::new();
        for list in lists {
            let longest = rows.len() + list.len();
            prop_assert!(follow(&mut watch, &mut rows, &list) <= 2 * longest);
            prop_assert_eq!(&rows, &list);
        }
    }
}

#[test]
fn a_long_list_can_be_reversed() {
    let mut watch = ListWatch::new();
    let mut rows = Vec::new();
    let mut list = Vec::from_iter(0..2000);
    follow(&mut watch, &mut rows, &list);
    list.reverse();
    follow(&mut watch, &mut rows, &list);
    assert_eq!(rows, list);
}
