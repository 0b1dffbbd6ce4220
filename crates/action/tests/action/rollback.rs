//! Snapshots by clone and by serde.

use crate::calls;
use kelapa_action::{Action, Actions, Curve, Easing, Pose};
use serde_json::{Value, json};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

type World = (Actions<usize, u8>, [Pose; 2]);

fn hash(value: &impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

fn world() -> World {
    let mut actions = Actions::new();
    let spring = Easing::Out(Curve::Elastic { period: 0.4 });
    let hop = Action::move_by(0.3, [7.0, 1.0]).eased(spring);
    actions.run(0, hop.then(Action::call(1)).repeat(4));
    let glide = Action::move_to(1.1, [50.0, 9.0]).eased(Easing::Bezier([0.0, 0.7, 0.2, 1.0]));
    actions.run(0, Action::parallel([glide, Action::fade_to(0.4, 0.0)]));
    actions.enqueue(0, Action::call(2).then(Action::rotate_to(0.5, 3.0)));
    actions.run(
        1,
        Action::rotate_by(0.25, 1.0).then(Action::call(3)).forever(),
    );
    actions.run(
        1,
        Action::tint_to(1.0, [0.0; 3])
            .repeat(0)
            .then(Action::wait(f32::INFINITY)),
    );
    (actions, [Pose::default(); 2])
}

/// Calls are taken only now and then, so that some wait in a snapshot.
fn play((actions, poses): &mut World, frames: std::ops::Range<u32>) -> Vec<String> {
    let mut reports = Vec::new();
    for frame in frames {
        actions.update(0.07, &mut poses[..]);
        reports.push(format!("{poses:?}"));
        if frame % 9 == 8 {
            let id = actions.enqueue(0, Action::scale_to(0.2, [frame as f32; 2]));
            reports.push(format!("{id:?} {:?}", calls(actions)));
        }
    }
    reports
}

#[test]
fn restored_actions_go_on_as_the_first_did() {
    for frame in 0..30 {
        let mut first = world();
        play(&mut first, 0..frame);
        let snapshots: [World; 3] = [
            first.clone(),
            serde_json::from_str(&serde_json::to_string(&first).unwrap()).unwrap(),
            postcard::from_bytes(&postcard::to_allocvec(&first).unwrap()).unwrap(),
        ];
        let before = hash(&first.0);
        let reports = play(&mut first, frame..40);
        assert_ne!(hash(&first.0), before);
        for mut restored in snapshots {
            assert_eq!(hash(&restored.0), before);
            assert_eq!(play(&mut restored, frame..40), reports);
            assert!(restored == first && hash(&restored) == hash(&first));
        }
    }
}

#[test]
fn an_action_too_deep_to_read_back_is_not_written() {
    let stored = |levels| {
        let mut actions = Actions::<u8>::new();
        actions.run(
            0,
            (1..levels).fold(Action::wait(1.0), |inner, _| inner.repeat(1)),
        );
        serde_json::to_string(&actions)
    };
    assert!(stored(257).unwrap_err().to_string().contains("256 levels"));
    let deepest = stored(256).unwrap();
    assert!(serde_json::from_str::<Actions<u8>>(&deepest).is_ok());
    let deeper = deepest.replace(r#"{"Timed""#, r#"{"Parallel":{"len":1}},{"Timed""#);
    let error = serde_json::from_str::<Actions<u8>>(&deeper).unwrap_err();
    assert!(error.to_string().contains("256 levels"));
}

fn numbers_in(value: &Value, place: &str) -> Vec<String> {
    let within = |key: &dyn std::fmt::Display, inner| numbers_in(inner, &format!("{place}/{key}"));
    match value {
        Value::Number(_) => vec![place.into()],
        Value::Array(items) => (0..)
            .zip(items)
            .flat_map(|(at, item)| within(&at, item))
            .collect(),
        Value::Object(fields) => fields
            .iter()
            .flat_map(|(key, field)| within(key, field))
            .collect(),
        _ => Vec::new(),
    }
}

#[test]
fn no_stored_number_leads_to_a_panic() {
    let mut world = world();
    world.0.lap_limit = 20;
    play(&mut world, 0..6);
    let mut opened = 0;
    let mut refused = 0;
    for place in numbers_in(&json!(world.0), "")
        .iter()
        .filter(|place| *place != "/lap_limit")
    {
        for number in [0, 1, 3, u32::MAX.into(), (-1e300_f64).to_bits(), u64::MAX] {
            let mut stored = json!(world.0);
            *stored.pointer_mut(place).unwrap() = json!(number);
            let Ok(actions) = serde_json::from_value(stored) else {
                refused += 1;
                continue;
            };
            let mut changed = (actions, world.1);
            play(&mut changed, 6..12);
            changed.0.skip_all(&0, &mut changed.1[..]);
            opened += 1;
        }
    }
    assert!(opened > 100 && refused > 100);
}
