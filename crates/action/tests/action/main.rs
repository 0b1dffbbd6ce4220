//! Easing, keyframes and queues.

mod properties;
#[cfg(feature = "serde")]
mod rollback;
mod tweens;

use kelapa_action::{Action, Actions, Curve, Easing, Keyframe, Keyframes, Pose};

const CURVES: [Curve; 10] = {
    use Curve::*;
    [
        Sine,
        Quad,
        Cubic,
        Quart,
        Quint,
        Expo,
        Circ,
        Curve::ELASTIC,
        Back,
        Bounce,
    ]
};

fn calls<K: Ord + Clone, C: Clone>(actions: &mut Actions<K, C>) -> Vec<C> {
    std::iter::from_fn(|| actions.next_call())
        .map(|(_, value)| value)
        .collect()
}

#[test]
fn curves_have_their_textbook_values() {
    // In, out and in-out at t = 0.3, from Penner's equations.
    let expected = [
        [0.108993, 0.453990, 0.206107],
        [0.09, 0.51, 0.18],
        [0.027, 0.657, 0.108],
        [0.0081, 0.7599, 0.0648],
        [0.00243, 0.83193, 0.03888],
        [0.006812, 0.875, 0.03125],
        [0.046061, 0.714143, 0.1],
        [-0.003906, 0.875, -0.015625],
        [-0.080200, 0.907132, -0.078833],
        [0.069375, 0.680625, 0.045],
    ];
    for (curve, values) in CURVES.into_iter().zip(expected) {
        for (easing, value) in [Easing::In(curve), Easing::Out(curve), Easing::InOut(curve)]
            .into_iter()
            .zip(values)
        {
            assert!(
                (easing.apply(0.3) - value).abs() < 1e-5,
                "{easing:?} gives {}",
                easing.apply(0.3)
            );
            assert_eq!(
                [-1.0, f32::NAN, 0.0, 1.0, 7.0].map(|t| easing.apply(t)),
                [0.0, 0.0, 0.0, 1.0, 1.0]
            );
        }
        let both = Easing::InOut(curve);
        assert!((both.apply(0.7) + both.apply(0.3) - 1.0).abs() < 1e-5);
    }
    assert_eq!(Easing::Bezier([0.0, 1.0, 1.0, 1.0]).apply(0.5), 0.875);
}

#[test]
fn keys_blend_hold_and_jump() {
    let keys: Keyframes<f32> = [
        (4.0, 30.0, Easing::Linear),
        (0.0, 0.0, Easing::Linear),
        (2.0, 10.0, Easing::Hold),
    ]
    .into_iter()
    .chain([(4.0, 50.0, Easing::Linear)])
    .map(|(time, value, easing)| Keyframe {
        time,
        value,
        easing,
    })
    .collect();
    let samples = [-1.0, 1.0, 3.9, 4.0, 9.0, f32::NAN].map(|time| keys.sample(time).unwrap());
    assert_eq!(samples, [0.0, 5.0, 10.0, 50.0, 50.0, 0.0]);
    assert_eq!(keys.held(1.9), Some(&0.0));
    assert_eq!(Keyframes::<f32>::default().sample(0.0), None);
}

#[test]
fn left_over_time_goes_to_the_next_action() {
    let mut pose = Pose::default();
    let mut actions = Actions::<()>::new();
    actions.run(
        (),
        Action::move_to(0.5, [10.0, 0.0]).then(Action::wait(0.25)),
    );
    actions.enqueue(
        (),
        Action::parallel([Action::fade_to(1.0, 0.0), Action::scale_to(0.5, [3.0, 5.0])]),
    );
    actions.run((), Action::tint_to(2.0, [0.0, 1.0, 0.5]));
    actions.run((), Action::rotate_to(4.0, 8.0));
    actions.update(1.0, &mut pose);
    let tint = [0.5, 1.0, 0.75];
    assert_eq!(
        pose,
        Pose {
            position: [10.0, 0.0],
            scale: [2.0, 3.0],
            rotation: 2.0,
            opacity: 0.75,
            tint
        }
    );
}

#[test]
fn a_second_ends_on_its_last_frame_at_any_rate() {
    for rate in [24, 30, 50, 60, 90, 144, 240] {
        let mut pose = Pose::default();
        let mut actions = Actions::<()>::new();
        actions.run((), Action::move_to(1.0, [7.0, 7.0]));
        for _ in 0..rate {
            assert!(actions.is_busy(&()));
            actions.update(1.0 / rate as f32, &mut pose);
        }
        assert!(actions.is_empty(), "at {rate} Hz");
        assert_eq!(pose.position, [7.0, 7.0]);
    }
}

#[test]
fn calls_come_in_order_of_time_and_a_lost_target_is_dropped() {
    let mut poses = [Pose::default(); 2];
    let mut actions = Actions::new();
    actions.run(0, Action::wait(0.3).then(Action::call('a')).repeat(3));
    actions.run(1, Action::wait(0.4).then(Action::call('b')).repeat(2));
    actions.run(2, Action::call('c'));
    actions.run(0, Action::call('d').repeat(0));
    actions.update(5.0, poses.as_mut_slice());
    assert_eq!(String::from_iter(calls(&mut actions)), "ababa");
    assert!(actions.is_empty());
}

#[test]
fn cancel_stops_in_place_and_skip_finishes() {
    let mut pose = Pose::default();
    let mut actions = Actions::new();
    let walk = actions.run(
        (),
        Action::move_by(1.0, [8.0, 0.0]).then(Action::call("arrived")),
    );
    actions.enqueue((), Action::fade_to(1.0, 0.0));
    let spin = actions.enqueue(
        (),
        Action::rotate_by(1.0, 2.0)
            .then(Action::call("lap"))
            .forever(),
    );
    let last = actions.enqueue((), Action::move_by(1.0, [0.0, 8.0]));
    actions.update(0.25, &mut pose);
    assert!(actions.cancel(&(), walk) && !actions.cancel(&(), walk));
    assert!(
        actions.skip(&(), spin, &mut pose)
            && !actions.is_active(&(), spin)
            && actions.is_active(&(), last)
    );
    assert_eq!(
        (pose.position, pose.opacity, pose.rotation),
        ([2.0, 0.0], 0.0, 2.0)
    );
    assert_eq!(calls(&mut actions), ["lap"]);
    actions.cancel_all(&());
    assert!(actions.is_empty());
}

#[test]
fn no_number_makes_an_update_hang() {
    let mut pose = Pose::default();
    let mut actions = Actions::new();
    actions.lap_limit = 100;
    actions.run((), Action::call(1).forever());
    actions.update(f32::NAN, &mut pose);
    assert_eq!((calls(&mut actions), actions.is_empty()), (vec![1], true));

    actions.run((), Action::wait(1e-30).then(Action::call(2)).forever());
    actions.run((), Action::wait(f32::NAN).repeat(u32::MAX).repeat(u32::MAX));
    actions.run((), Action::wait(f32::INFINITY));
    actions.update(f32::MAX, &mut pose);
    actions.skip_all(&(), &mut pose);
    assert!(calls(&mut actions).len() <= 202 && actions.is_empty());
}

#[test]
fn a_by_action_adds_to_a_to_action_at_any_rate() {
    for frames in [1, 4, 64] {
        let mut pose = Pose::default();
        let mut actions = Actions::<()>::new();
        actions.run((), Action::move_by(1.0, [0.0, 4.0]));
        actions.run((), Action::move_to(2.0, [8.0, 0.0]));
        (0..frames).for_each(|_| actions.update(2.0 / frames as f32, &mut pose));
        assert_eq!(pose.position, [8.0, 4.0]);
    }
}

#[test]
fn calls_stay_in_order_of_time_after_a_huge_update_and_an_endless_skip() {
    let mut poses = [Pose::default(); 2];
    let mut actions = Actions::new();
    actions.run(
        0,
        Action::wait(f32::INFINITY)
            .then(Action::move_to(1.0, [3.0, 4.0]))
            .then(Action::call('x')),
    );
    actions.update(f32::MAX, poses.as_mut_slice());
    actions.skip_all(&0, poses.as_mut_slice());
    assert_eq!(
        (calls(&mut actions), poses[0].position),
        (vec!['x'], [3.0, 4.0])
    );
    actions.run(0, Action::wait(0.5).then(Action::call('b')));
    actions.run(1, Action::wait(0.25).then(Action::call('a')));
    actions.update(1.0, poses.as_mut_slice());
    assert_eq!(calls(&mut actions), ['a', 'b']);
}

#[test]
fn a_repeat_at_the_lap_limit_goes_on_with_the_next_update() {
    let mut pose = Pose::default();
    let mut actions = Actions::<()>::new();
    actions.lap_limit = 3;
    actions.run((), Action::rotate_by(1.0, 1.0).forever());
    for (dt, rotation) in [(3.5, 3.5), (100.0, 7.0), (0.5, 7.5)] {
        actions.update(dt, &mut pose);
        assert_eq!(pose.rotation, rotation);
    }
}

#[test]
fn a_steady_update_allocates_nothing() {
    let mut pose = Pose::default();
    let mut actions = Actions::new();
    let lap = Action::parallel([
        Action::move_to(0.3, [9.0, 9.0]),
        Action::move_by(0.2, [1.0, 1.0]),
    ]);
    actions.run((), lap.then(Action::call(())).forever());
    for _ in 0..30 {
        actions.enqueue((), Action::wait(1.0));
    }
    actions.run((), Action::wait(0.1));
    for _ in 0..30 {
        actions.enqueue((), Action::fade_to(0.1, 0.5));
    }
    let mut second = || {
        for _ in 0..60 {
            actions.update(1.0 / 60.0, &mut pose);
            while actions.next_call().is_some() {}
        }
    };
    second();
    assert_eq!(
        allocation_counter::measure(|| (0..9).for_each(|_| second())).count_total,
        0
    );
}

const _: () = {
    const fn is_shareable<T: Send + Sync>() {}
    is_shareable::<(Actions<usize, String>, Action<String>, Keyframes<f32>)>();
};
