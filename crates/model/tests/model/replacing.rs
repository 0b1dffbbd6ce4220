//! Another model in the place of the present one.

use crate::{Hero, tracked};
use kelapa_model::{Listeners, Watch};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

/// The first two heroes are tracked, and the others are set aside.
#[derive(Default)]
struct Table {
    heroes: [Hero; 4],
    heard: [i32; 2],
}

fn listen(table: &mut Table) -> Listeners<Table> {
    let mut listeners = Listeners::<Table>::new();
    for at in 0..2 {
        let hero = listeners.track(table, move |table| &mut table.heroes[at]);
        listeners.on(hero, Hero::SUM, move |table, _, _| {
            table.heard[at] = table.heroes[at].sum()
        });
        table.heard[at] = table.heroes[at].sum();
    }
    listeners
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn listeners_and_watches_follow_edits_clones_and_swaps(steps in vec((0..9u8, 0..4usize, 0..4usize, -9..9), 0..60)) {
        let mut table = Table::default();
        let mut listeners = listen(&mut table);
        let mut watch = Watch::new();
        let mut watched = 0;
        for (step, at, other, value) in steps {
            match step {
                0 | 1 => _ = table.heroes[at].set_x(value),
                2 => table.heroes[at] = table.heroes[other].clone(),
                3 | 4 => table.heroes.swap(at, other),
                5 => listeners = listen(&mut table),
                _ => {
                    listeners.flush(&mut table).unwrap();
                    if watch.changes(&table.heroes[0]).contains(Hero::SUM) {
                        watched = table.heroes[0].sum();
                    }
                    let fresh = [0, 1].map(|at| Hero::new().with_x(table.heroes[at].x()).sum());
                    prop_assert_eq!((table.heard, watched), (fresh, fresh[0]));
                }
            }
        }
    }
}

#[test]
fn a_model_that_other_listeners_knew_is_news() {
    let (mut world, mut listeners, hero) = tracked();
    listeners.on(hero, Hero::X, |world, _, _| {
        world.log.push(world.hero.x().to_string())
    });
    let (mut other_world, mut others, _) = tracked();
    other_world.hero.set_x(5);
    others.flush(&mut other_world).unwrap();

    world.hero = other_world.hero;
    listeners.flush(&mut world).unwrap();
    assert_eq!(world.log, ["5"]);
}

#[test]
fn rolling_back_allocates_nothing() {
    kelapa_model::model! { struct Ball { x: i32 } }
    fn is_shareable(_: &(impl Send + Sync)) {}
    let mut ball = Ball::new();
    let mut listeners = Listeners::<Ball>::new();
    listeners.track(&mut ball, |ball| ball);
    is_shareable(&ball);
    let rollback = || {
        ball = Ball::new();
        listeners.flush(&mut ball).unwrap();
    };
    assert_eq!(allocation_counter::measure(rollback).count_total, 0);
}
