use crate::probe::*;
use kelapa_gui_registry::*;

#[test]
fn hooks_run_in_the_documented_order() {
    let (mut screens, mut world) = opened(&["hud"]);
    world.on("hud update", |scope| {
        _ = scope.open("ask", Value::new("sure?"))
    });
    world.on("ask update", |scope| scope.finish(Value::new("yes")));
    screens.update(0.1, &mut world).unwrap();
    assert_eq!(
        world.story(),
        "hud update, ask load, ask bind, hud cover, ask enter(sure?)"
    );
    screens.update(0.1, &mut world).unwrap();
    assert_eq!(
        world.story(),
        "hud update, ask update, ask exit, hud reveal, hud result of ask(yes), ask unbind, ask unload"
    );
}

#[test]
fn get_creates_once_find_never_does_and_delete_unloads_what_is_kept() {
    let (mut screens, mut world) = opened(&[]);
    assert!(screens.find("hud").is_none());
    for _ in 0..2 {
        assert_eq!(
            screens
                .get("hud", &mut world)
                .unwrap()
                .downcast::<Probe>()
                .unwrap()
                .0,
            "hud"
        );
        screens.open("hud", Value::NONE, &mut world).unwrap();
        screens.close("hud", &mut world).unwrap();
    }
    screens.delete("hud", &mut world).unwrap();
    assert_eq!(
        world.story(),
        "hud load, hud bind, hud enter, hud exit, hud enter, hud exit, hud unbind, hud unload"
    );
}

#[test]
fn layers_order_the_screens_and_one_that_opens_under_a_modal_is_covered() {
    let (mut screens, mut world) = opened(&["ask", "hud"]);
    screens.open("bag", Value::NONE, &mut world).unwrap();
    screens.open("hud", Value::NONE, &mut world).unwrap();
    assert_eq!(
        world.story(),
        "bag load, bag bind, bag enter, bag cover, hud raise"
    );
    assert_eq!(names(&screens), ["bag", "hud", "ask"]);
}

#[test]
fn a_second_close_does_nothing_when_the_slot_is_reused() {
    let (mut screens, mut world) = opened(&[]);
    let old = screens.open("bag", Value::NONE, &mut world).unwrap();
    screens
        .request(&mut world, |requests| requests.close(old, Value::new(7)))
        .unwrap();
    let new = screens.open("bag", Value::NONE, &mut world).unwrap();
    screens
        .request(&mut world, |requests| requests.close(old, Value::new(8)))
        .unwrap();
    assert!(screens.is_open(new) && !screens.is_open(old));
    assert!(screens.take_result(new).is_none());
    assert_eq!(screens.take_result(old).take(), Some(7));
}

#[test]
fn every_live_screen_updates_once_before_a_delete_or_a_raise() {
    let (mut screens, mut world) = opened(&["hud", "bag", "map"]);
    world.on("hud update", |scope| {
        scope.delete("bag");
        scope.open("hud", Value::NONE);
    });
    screens.update(0.1, &mut world).unwrap();
    assert_eq!(
        world.story(),
        "hud update, bag update, map update, bag exit, bag unbind, bag unload, hud raise"
    );
    assert_eq!(names(&screens), ["map", "hud"]);
}

#[test]
fn a_pending_load_opens_when_its_files_arrive() {
    let (mut screens, mut world) = opened(&[]);
    world.pending = vec!["hud", "bag", "map"];
    screens.preload(&mut world).unwrap();
    let bag = screens.open("bag", Value::new("gold"), &mut world).unwrap();
    screens.open("map", Value::NONE, &mut world).unwrap();
    screens.close("map", &mut world).unwrap();
    screens.update(0.1, &mut world).unwrap();
    assert!(screens.is_open(bag) && world.log.is_empty());
    world.pending.clear();
    screens.update(0.1, &mut world).unwrap();
    assert_eq!(
        world.story(),
        "hud load, hud bind, bag load, bag bind, bag enter(gold), bag update"
    );
}

#[test]
fn a_failed_load_leaves_the_registry_as_it_was() {
    let (mut screens, mut world) = opened(&["hud"]);
    let mut error = |name| {
        screens
            .open(name, Value::NONE, &mut world)
            .unwrap_err()
            .to_string()
    };
    assert_eq!(error("missing"), "missing.json: no such file");
    assert_eq!(error("unbindable"), "file: no such control");
    assert_eq!(
        error("shopp"),
        "screens.csv: no screen is named `shopp`; did you mean `shop`?"
    );
    assert_eq!(
        (world.story().as_str(), names(&screens)),
        ("unbindable load, unbindable unload", vec!["hud"])
    );
}

#[test]
fn a_closed_screen_is_drawn_until_its_transition_ends_at_any_frame_rate() {
    for frames in [1, 3, 24] {
        let (mut screens, mut world) = opened(&["shop"]);
        let half_way = |screens: &mut Registry<World>, world: &mut World| {
            (0..frames).for_each(|_| screens.update(0.1 / frames as f32, world).unwrap());
            screens.draw(world);
            world.log.pop().unwrap()
        };
        assert!(half_way(&mut screens, &mut world).starts_with("shop draw 0.8"));
        assert_eq!(half_way(&mut screens, &mut world), "shop draw 1.00 0.60");
        screens.close("shop", &mut world).unwrap();
        assert!(half_way(&mut screens, &mut world).starts_with("shop draw 0.1"));
        assert_eq!(half_way(&mut screens, &mut world), "shop unload");
    }
}

#[test]
fn a_screens_actions_call_it_back() {
    let (mut screens, mut world) = opened(&[]);
    world.on("bag enter", |scope| {
        _ = scope
            .actions
            .run((), Action::wait(1.0).then(Action::call("ring")))
    });
    screens.open("bag", Value::NONE, &mut world).unwrap();
    (0..2).for_each(|_| screens.update(0.6, &mut world).unwrap());
    assert!(world.story().ends_with("bag update, bag update, bag ring"));
}

#[test]
fn toasts_show_one_at_a_time_and_do_not_wait_for_popups() {
    let (mut screens, mut world) = opened(&[]);
    let enqueue = |requests: &mut Requests| {
        [("ask", "a"), ("ask", "b"), ("toast", "c"), ("toast", "d")]
            .map(|(name, text)| requests.enqueue(name, Value::new(text)))
    };
    screens.request(&mut world, enqueue).unwrap();
    let entered = |world: &mut World| {
        world
            .log
            .drain(..)
            .filter(|line| line.contains("enter"))
            .collect::<Vec<_>>()
    };
    assert_eq!(entered(&mut world), ["ask enter(a)", "toast enter(c)"]);
    (0..3).for_each(|_| screens.update(1.0, &mut world).unwrap());
    assert_eq!(entered(&mut world), ["toast enter(d)"]);
    screens.close("ask", &mut world).unwrap();
    assert_eq!(entered(&mut world), ["ask enter(b)"]);
}

#[test]
fn a_repeated_toast_is_renewed_and_a_repeated_popup_is_not() {
    let (mut screens, mut world) = opened(&[]);
    for name in ["toast", "ask"] {
        for _ in 0..4 {
            let again =
                |requests: &mut Requests| requests.enqueue(name, Value::new(String::from("Saved")));
            screens.request(&mut world, again).unwrap();
            screens.update(1.0, &mut world).unwrap();
            assert!(screens.open_names().any(|open| open == name));
        }
    }
    screens.close("ask", &mut world).unwrap();
    let entries = |name: &str| {
        world
            .log
            .iter()
            .filter(|line| line.starts_with(&format!("{name} enter")))
            .count()
    };
    assert_eq!([entries("toast"), entries("ask")], [1, 2]);
    assert_eq!(screens.open_names().collect::<Vec<_>>(), ["ask"]);
}

#[test]
fn requests_that_cause_each_other_run_up_to_the_limit_and_no_further() {
    struct Restless;
    impl Screen<World> for Restless {
        fn raise(&mut self, more: Value, scope: &mut Scope<'_, World>) {
            scope.context.log.push("raise".into());
            if let Some(more @ 1..) = more.take::<u32>() {
                scope.open("bag", Value::new(more - 1));
            }
        }
    }
    let (mut screens, mut world) = opened(&[]);
    screens
        .register("bag", |_, _| Ok(Box::new(Restless)))
        .unwrap();
    screens.open("bag", Value::NONE, &mut world).unwrap();
    for (more, is_refused) in [(9_999u32, false), (10_000, true), (u32::MAX, true)] {
        let error = screens.open("bag", Value::new(more), &mut world).err();
        assert_eq!(
            error.is_some_and(|error| error.message().contains("limit of 10000 requests")),
            is_refused
        );
        assert_eq!(screens.update(0.1, &mut world), Ok(()));
        assert_eq!(world.log.drain(..).count(), 10_000);
    }
}
