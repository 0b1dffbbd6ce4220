use crate::{Event, Hero, tracked};
use kelapa_model::{Listeners, Runaway, Tracked, Watch};

#[test]
fn a_chain_gives_one_notification_with_both_new_values() {
    let (mut world, mut listeners, hero) = tracked();
    listeners.on(hero, Hero::A | Hero::B, |world, _, _| {
        world
            .log
            .push(format!("{} {}", world.hero.a(), world.hero.b()))
    });
    listeners.on(hero, Hero::NAME, |world, _, _| {
        world.log.push("name".into())
    });
    world.hero.set_x(5);
    world.hero.set_x(6);
    assert!(world.log.is_empty());
    (0..2).for_each(|_| listeners.flush(&mut world).unwrap());
    assert_eq!(world.log, ["12 3"]);
}

#[test]
fn events_arrive_in_order_and_a_full_queue_hands_one_back() {
    let (mut world, mut listeners, hero) = tracked();
    listeners.on_event(hero, |world, event, _| {
        if *event == Event::Hit(0) {
            world
                .hero
                .emit(Event::Died {
                    killer: "crab",
                    level: 2,
                })
                .unwrap();
        }
    });
    listeners.on_event(hero, |world, event, _| world.log.push(format!("{event:?}")));
    (0..4).for_each(|power| world.hero.emit(Event::Hit(power)).unwrap());
    assert_eq!(
        world.hero.emit(Event::Hit(9)).unwrap_err().event,
        Event::Hit(9)
    );
    listeners.flush(&mut world).unwrap();
    assert_eq!(
        world.log.join(" "),
        r#"Hit(0) Hit(1) Hit(2) Hit(3) Died { killer: "crab", level: 2 }"#
    );
}

#[test]
fn when_the_first_listener_removes_itself_the_second_runs_once() {
    let (mut world, mut listeners, hero) = tracked();
    let first = listeners.on(hero, Hero::X, |world, _, requests| {
        world.log.push("first".into());
        requests.off_self();
    });
    let second = listeners.on(hero, Hero::X, |world, _, _| world.log.push("second".into()));
    for x in [2, 3] {
        world.hero.set_x(x);
        listeners.flush(&mut world).unwrap();
    }
    assert_eq!(world.log, ["first", "second", "second"]);
    assert!(!listeners.off(first) && listeners.off(second) && listeners.is_empty());
}

#[test]
fn a_listener_ends_and_starts_others() {
    let (mut world, mut listeners, hero) = tracked();
    let doomed = listeners.on_event(hero, |world, _, _| world.log.push("doomed".into()));
    listeners.on(hero, Hero::X, move |_, _, requests| {
        requests.off(doomed);
        requests.defer(move |listeners, _| {
            listeners.on_event(hero, |world, _, _| world.log.push("new".into()));
        });
    });
    world.hero.set_x(2);
    world.hero.emit(Event::Hit(1)).unwrap();
    listeners.flush(&mut world).unwrap();
    assert_eq!(world.log, ["new"]);
}

#[test]
fn an_enemy_follows_the_hero_within_one_flush() {
    let (mut world, mut listeners, hero) = tracked();
    world.enemy = Some(Hero::new());
    let enemy = listeners.track_optional(&mut world, |world| world.enemy.as_mut());
    assert_eq!(listeners.track(&mut world, |world| &mut world.hero), hero);
    listeners.on(hero, Hero::X, |world, _, _| {
        if let Some(enemy) = &mut world.enemy {
            enemy.set_x(world.hero.x());
        }
    });
    listeners.on(enemy, Hero::IS_FAR, |world, _, _| {
        world.hero.emit(Event::Hit(1)).unwrap()
    });
    listeners.on_event(hero, |world, _, _| {
        world
            .log
            .push(format!("{:?}", world.enemy.take().map(|enemy| enemy.x())))
    });
    world.hero.set_x(50);
    listeners.flush(&mut world).unwrap();
    assert_eq!(world.log, ["Some(50)"]);
}

#[test]
fn a_replaced_model_reports_every_field() {
    let (mut world, mut listeners, hero) = tracked();
    listeners.on(hero, Hero::NAME, |world, _, _| {
        world.log.push(world.hero.name().clone())
    });
    listeners.flush(&mut world).unwrap();
    world.hero = Hero::new();
    listeners.flush(&mut world).unwrap();
    assert_eq!(world.log, ["Ayu"]);
}

/// Heroes that are tracked by their places, and a count of what listeners have heard.
fn crowd(count: usize) -> (Crowd, Listeners<Crowd>, Vec<Tracked<Hero>>) {
    let mut crowd = (vec![Hero::new(); count], 0);
    let mut listeners = Listeners::<Crowd>::new();
    let heroes = (0..count)
        .map(|at| listeners.track(&mut crowd, move |crowd| &mut crowd.0[at]))
        .collect();
    (crowd, listeners, heroes)
}

type Crowd = (Vec<Hero>, usize);

#[test]
fn one_event_may_cause_as_many_as_the_limit_and_no_more() {
    const RUNAWAY: Result<(), Runaway> = Err(Runaway { limit: 10_000 });
    // Each hero passes the event to the one so many places on.
    for (count, first, step) in [
        (1, 0, 0),
        (2, 1, 1),
        (5, 0, 1),
        (5, 3, 1),
        (5, 4, 4),
        (5, 2, 2),
    ] {
        for (caused, outcome) in [(10_000, Ok(())), (10_001, RUNAWAY), (usize::MAX, RUNAWAY)] {
            let (mut crowd, mut listeners, heroes) = crowd(count);
            for (at, hero) in heroes.into_iter().enumerate() {
                listeners.on_event(hero, move |(heroes, heard), event, _| {
                    *heard += 1;
                    if *heard <= caused {
                        heroes[(at + step) % count].emit(event.clone()).unwrap();
                    }
                });
            }
            crowd.0[first].emit(Event::Hit(1)).unwrap();
            assert_eq!((listeners.flush(&mut crowd), crowd.1), (outcome, 10_001));
        }
    }
}

#[test]
fn each_waiting_change_has_an_allowance() {
    let (mut crowd, mut listeners, heroes) = crowd(50);
    listeners.event_limit = 1;
    for (at, hero) in heroes.into_iter().enumerate() {
        listeners.on(hero, Hero::X, move |(heroes, _), _, _| {
            heroes[at].emit(Event::Hit(1)).unwrap()
        });
        listeners.on_event(hero, |(_, heard), _, _| *heard += 1);
        crowd.0[at].set_x(2);
    }
    assert_eq!((listeners.flush(&mut crowd), crowd.1), (Ok(()), 50));
}

#[test]
fn waiting_changes_do_not_give_a_runaway_listener_more_turns() {
    let (mut crowd, mut listeners, heroes) = crowd(50);
    listeners.on(heroes[0], Hero::X, |(heroes, heard), _, _| {
        *heard += 1;
        heroes[0].edit_x(|x| *x += 1);
    });
    for hero in &mut crowd.0 {
        hero.set_x(2);
    }
    assert_eq!(listeners.flush(&mut crowd), Err(Runaway { limit: 10_000 }));
    assert_eq!(crowd.1, 10_050);
}

#[test]
fn a_long_chain_against_the_order_of_tracking_settles() {
    let (mut crowd, mut listeners, heroes) = crowd(300);
    for (before, &hero) in heroes[1..].iter().enumerate() {
        listeners.on(hero, Hero::X, move |(heroes, _), _, _| {
            heroes[before].set_x(7);
        });
    }
    crowd.0[299].set_x(7);
    assert_eq!(listeners.flush(&mut crowd), Ok(()));
    assert_eq!(crowd.0[0].x(), 7);
}
#[test]
fn a_model_tracked_again_while_absent_or_just_replaced_reports_to_all() {
    for enemy in [None, Some(Hero::new())] {
        let (mut world, mut listeners, _) = tracked();
        let handles = ["first", "second"].map(|name| {
            world.enemy.clone_from(&enemy);
            let handle = listeners.track_optional(&mut world, |world| world.enemy.as_mut());
            listeners.on(handle, Hero::X, move |world, _, _| {
                world.log.push(name.into())
            });
            handle
        });
        listeners.on_event(handles[1], |world, _, _| world.log.push("event".into()));
        world
            .enemy
            .get_or_insert_default()
            .emit(Event::Hit(1))
            .unwrap();
        listeners.flush(&mut world).unwrap();
        assert_eq!(world.log, ["first", "second", "event"]);
        handles
            .into_iter()
            .for_each(|handle| listeners.untrack(handle));
        assert!(listeners.is_empty());
    }
}

#[test]
fn models_that_change_places_report_every_field() {
    let (mut crowd, mut listeners, heroes) = crowd(3);
    for hero in heroes {
        listeners.on(hero, Hero::NAME, |(_, heard), _, _| *heard += 1);
    }
    crowd.0.swap(0, 2);
    (0..2).for_each(|_| listeners.flush(&mut crowd).unwrap());
    assert_eq!(crowd.1, 2);
}

#[test]
fn a_model_stays_tracked_until_it_is_untracked_as_often() {
    let (mut world, mut listeners, hero) = tracked();
    listeners.track(&mut world, |world| &mut world.hero);
    listeners.on(hero, Hero::X, |_, _, _| {});
    for subscriptions in [1, 0, 0] {
        listeners.untrack(hero);
        assert_eq!(listeners.len(), subscriptions);
    }
}

#[test]
fn a_flush_after_a_model_is_replaced_allocates_nothing() {
    let (mut crowd, mut listeners, heroes) = crowd(3);
    listeners.on(heroes[1], Hero::X, |(_, heard), _, _| *heard += 1);
    crowd.0[1] = Hero::new();
    let allocations = allocation_counter::measure(|| listeners.flush(&mut crowd).unwrap());
    assert_eq!((allocations.count_total, crowd.1), (0, 1));
}

#[test]
fn writes_events_and_looks_allocate_nothing() {
    let (mut world, mut listeners, hero) = tracked();
    listeners.on(hero, Hero::X, |world, _, _| {
        world.hero.emit(Event::Hit(1)).unwrap()
    });
    listeners.on_event(hero, |world, _, _| world.hero.edit_y(|y| *y += 1));
    let mut watch = Watch::new();
    watch.changes(&world.hero);
    let allocations = allocation_counter::measure(|| {
        for x in 2..102 {
            world.hero.set_x(x);
            listeners.flush(&mut world).unwrap();
            assert!(watch.changes(&world.hero).contains(Hero::Y));
        }
    });
    assert_eq!((allocations.count_total, world.hero.y()), (0, 100));
}
