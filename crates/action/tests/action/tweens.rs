//! Single changes: a `Tween`, a list of them, and an action that runs alone.

use crate::CURVES;
use kelapa_action::{Action, Actions, Curve, Easing, Pose, Tween, Tweens};
use proptest::{prelude::*, test_runner::RngSeed};

#[test]
fn a_tween_ends_exactly_and_stays() {
    let mut tween = Tween::new([0.1, 7.0], [0.7, -1.0], 1.0);
    assert_eq!(tween.advance(0.25)[1], 5.0);
    assert!(!tween.is_over());
    assert_eq!(tween.advance(0.75), [0.7, -1.0]);
    assert_eq!(tween.advance(f32::INFINITY), [0.7, -1.0]);
}

#[test]
fn bad_times_count_as_zero() {
    for bad in [0.0, -0.0, -1.0, f32::NAN] {
        assert_eq!(Tween::new(1.0, 2.0, bad).value(), 2.0);
        assert_eq!(Tween::new(1.0, 2.0, bad).advance(0.5), 2.0);
        assert_eq!(Tween::new(1.0, 2.0, 1.0).advance(bad), 1.0);
    }
}

#[test]
fn a_closure_is_an_easing() {
    let mut stairs = Tween::new(0.0, 8.0, 1.0).eased(|t: f32| (t * 4.0).floor() / 4.0);
    assert_eq!(
        [0.2, 0.2, 0.2].map(|dt| stairs.advance(dt)),
        [0.0, 2.0, 4.0]
    );
}

#[cfg(feature = "glam")]
#[test]
fn a_vector_goes_as_its_two_numbers_do() {
    let [from, to] = [[0.1, 7.0], [0.7, -1.0]];
    let mut numbers = Tween::new(from, to, 1.0);
    let mut vector = Tween::<glam::Vec2>::new(from.into(), to.into(), 1.0);
    for dt in [0.0, 0.3, 0.7] {
        assert_eq!(vector.advance(dt).to_array(), numbers.advance(dt));
    }
}

/// The sine of `apply` has to stay libm's, or recordings would no longer replay.
#[test]
fn a_tweens_sine_is_close_to_the_exact_one_and_never_overshoots() {
    let easing = Easing::In(Curve::Sine);
    let evenly = (1..100_000).map(|step| step as f32 / 100_000.0);
    let near_the_end = (1..1000).map(|step| f32::from_bits(1.0_f32.to_bits() - step));
    for t in evenly.chain(near_the_end) {
        let exact = 1.0 - libm::cosf(t * std::f32::consts::FRAC_PI_2);
        assert_eq!(easing.apply(t), exact);
        let quick = Tween::new(0.0, 1.0, 1.0).eased(easing).advance(t);
        assert!((quick - exact).abs() < 3e-7, "{quick} at {t}");
        assert!((0.0..=1.0).contains(&quick), "{quick} at {t}");
    }
}

fn easings() -> Vec<Easing> {
    let eased = CURVES.map(|curve| [Easing::In(curve), Easing::Out(curve), Easing::InOut(curve)]);
    let others = [
        Easing::Linear,
        Easing::Hold,
        Easing::Bezier([0.1, 1.2, -0.3, 0.8]),
    ];
    [eased.as_flattened(), &others].concat()
}

fn times() -> impl Strategy<Value = f32> {
    let odd = vec![0.0, 0.25, -1.0, f32::NAN, f32::INFINITY];
    prop_oneof![20 => 0.0..2.0f32, 1 => prop::sample::select(odd)]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_list_gives_what_single_tweens_do(
        easing in prop::sample::select(easings()),
        moves in prop::collection::vec((prop::array::uniform2(-99.0..99.0f32), times()), 0..50),
        steps in prop::collection::vec((times(), 0..60usize), 1..12),
    ) {
        let mut list = Tweens::new(easing);
        let mut singles = Vec::new();
        for ([from, to], seconds) in moves {
            list.push([from, 1.0], [to, 2.0], seconds);
            singles.push(Tween::new([from, 1.0], [to, 2.0], seconds).eased(easing));
        }
        prop_assert_eq!(list.values(), singles.iter().map(Tween::value).collect::<Vec<_>>());
        for (time, index) in steps {
            let dt = time / 4.0;
            let expected: Vec<_> = singles.iter_mut().map(|tween| tween.advance(dt)).collect();
            prop_assert_eq!(list.advance(dt), expected);
            prop_assert_eq!(list.is_over(index), singles.get(index).is_some_and(Tween::is_over));
            let removed = (index < singles.len()).then(|| singles.swap_remove(index).value());
            prop_assert_eq!(list.swap_remove(index), removed);
        }
    }
}

proptest! {
    #[test]
    fn an_action_gives_the_same_alone_as_beside_a_wait(
        seconds in prop::array::uniform3(0.0..0.6f32),
        steps in prop::collection::vec(0.0..0.2f32, 1..40),
    ) {
        let action: Action = Action::sequence([
            Action::move_to(seconds[0], [30.0, -7.0]),
            Action::wait(seconds[1]),
            Action::move_by(seconds[2], [1.5, 90.0]).repeat(2),
            Action::tint_to(seconds[1], [0.2, 0.4, 0.6]),
        ]);
        let mut alone = Actions::new();
        alone.run((), action.eased(Easing::InOut(Curve::Back)).repeat(2));
        let mut beside = alone.clone();
        beside.run((), Action::wait(100.0));
        let mut poses = [Pose::default(); 2];
        for dt in steps {
            alone.update(dt, &mut poses[0]);
            beside.update(dt, &mut poses[1]);
            prop_assert_eq!(poses[0], poses[1]);
        }
    }
}
