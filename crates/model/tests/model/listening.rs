use crate::{Event, Hero, tracked};
use kelapa_model::{Runaway, Watch};

#[test]
fn a_chain_gives_one_notification_with_both_new_values() {
    let (mut world, mut listeners, hero) = tracked();
    listeners
        .on(hero, Hero::A | Hero::B, |world, _, _| world.log.push(format!("{} {}", world.hero.a(), world.hero.b())));
    listeners.on(hero, Hero::NAME, |world, _, _| world.log.push("name".into()));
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
            world.hero.emit(Event::Died { killer: "crab", level: 2 }).unwrap();
        }
    });
    listeners.on_event(hero, |world, event, _| world.log.push(format!("{event:?}")));
    (0..4).for_each(|power| world.hero.emit(Event::Hit(power)).unwrap());
    assert_eq!(world.hero.emit(Event::Hit(9)).unwrap_err().event, Event::Hit(9));
    listeners.flush(&mut world).unwrap();
    assert_eq!(world.log.join(" "), r#"Hit(0) Hit(1) Hit(2) Hit(3) Died { killer: "crab", level: 2 }"#);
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
        requests.defer(move |listeners, _| _ = listeners.on_event(hero, |world, _, _| world.log.push("new".into())));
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
    listeners.on(hero, Hero::X, |world, _, _| _ = world.enemy.as_mut().map(|enemy| enemy.set_x(world.hero.x())));
    listeners.on(enemy, Hero::IS_FAR, |world, _, _| world.hero.emit(Event::Hit(1)).unwrap());
    listeners.on_event(hero, |world, _, _| world.log.push(format!("{:?}", world.enemy.take().map(|enemy| enemy.x()))));
    world.hero.set_x(50);
    listeners.flush(&mut world).unwrap();
    assert_eq!(world.log, ["Some(50)"]);
}

#[test]
fn a_replaced_model_reports_every_field() {
    let (mut world, mut listeners, hero) = tracked();
    listeners.on(hero, Hero::NAME, |world, _, _| world.log.push(world.hero.name().clone()));
    listeners.flush(&mut world).unwrap();
    world.hero = Hero::new();
    listeners.flush(&mut world).unwrap();
    assert_eq!(world.log, ["Ayu"]);
}

#[test]
fn listeners_that_set_each_other_off_run_up_to_the_limit_and_no_further() {
    // A queue of four and one set of changes can be waiting, so a flush allows five more than it causes.
    for (caused, outcome) in
        [(10_000, Ok(())), (10_005, Err(Runaway { limit: 10_000 })), (usize::MAX, Err(Runaway { limit: 10_000 }))]
    {
        let (mut world, mut listeners, hero) = tracked();
        listeners.on_event(hero, move |world, event, _| {
            world.log.push(String::new());
            if world.log.len() <= caused {
                world.hero.emit(event.clone()).unwrap();
            }
        });
        world.hero.emit(Event::Hit(1)).unwrap();
        assert_eq!(listeners.flush(&mut world), outcome);
        assert!((10_001..=10_006).contains(&world.log.len()));
    }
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
fn writes_events_and_looks_allocate_nothing() {
    let (mut world, mut listeners, hero) = tracked();
    listeners.on(hero, Hero::X, |world, _, _| world.hero.emit(Event::Hit(1)).unwrap());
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
