//! Single changes: a `Tween`, and an action that runs alone.

use kelapa_action::{Action, Actions, Curve, Easing, Pose, Tween};
use proptest::prelude::*;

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
    for bad in [0.0, -1.0, f32::NAN] {
        assert_eq!(Tween::new(1.0, 2.0, bad).value(), 2.0);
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
