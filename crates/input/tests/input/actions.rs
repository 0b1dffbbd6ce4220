use crate::rig::*;
use proptest::prelude::*;

#[test]
fn a_french_keyboard_steers_by_place_and_opens_the_map_by_letter() {
    let controls = after(&[foreign('w', 'z'), foreign(';', 'm')]);
    assert_eq!(controls.vector(RUN, CLIMB), Vec2::NEG_Y);
    assert!(controls.was_pressed("map"));
    assert!(!after(&[foreign('m', ',')]).is_held("map"));
}

#[test]
fn shift_is_held_until_both_of_its_sides_are_up() {
    let mut controls =
        after(&[Key::LeftShift, Key::RightShift].map(|key| InputEvent::key(key, Down)));
    controls.end_step(STEP);
    controls.input(InputEvent::key(Key::LeftShift, Up));
    assert!(controls.is_held("dash") && !controls.was_released("dash"));
    controls.input(InputEvent::key(Key::RightShift, Up));
    assert!(!controls.is_held("dash") && controls.was_released("dash"));
}

#[test]
fn a_press_waits_for_the_buffer_and_no_longer() {
    for (steps, is_kept) in [(0, true), (7, true), (8, false)] {
        let mut controls = after(&[Down, Up].map(|state| InputEvent::key(Key::Space, state)));
        (0..steps).for_each(|_| controls.end_step(STEP));
        assert_eq!(controls.take_press("jump"), is_kept, "{steps}");
        assert!(!controls.take_press("jump"));
    }
}

#[test]
fn a_key_that_repeats_out_of_a_menu_is_held_but_not_pressed() {
    let mut controls = after(&[InputEvent::key(Key::Space, Repeat)]);
    assert!(controls.is_held("jump") && !controls.was_pressed("jump"));
    assert!(!controls.take_press("jump"));
}

#[test]
fn losing_the_focus_lets_go_of_everything() {
    let mut controls = after(&[button(0, PadButton::South, Down), axis(PadAxis::LeftX, 1.0)]);
    controls.push("dash", 1.0);
    controls.end_step(STEP);
    controls.input(InputEvent::FocusLost);
    assert!(
        ["jump", "right", "dash"]
            .iter()
            .all(|action| controls.was_released(action))
    );
    assert!(!controls.take_press("jump"));
}

#[test]
fn a_whole_notch_of_the_wheel_is_a_tap() {
    let mut controls = after(&[wheel(0.9), wheel(-0.6)]);
    assert!(!controls.is_held("zoom"));
    controls.input(wheel(-0.6));
    assert!(controls.was_pressed("zoom") && controls.was_released("zoom"));
    controls.end_step(STEP);
    assert!(!controls.is_held("zoom"));
}

#[test]
fn walking_aslant_is_no_faster() {
    let controls = after(&[foreign('w', 'w'), foreign('d', 'd')]);
    assert!(
        controls
            .vector(RUN, CLIMB)
            .abs_diff_eq(Vec2::new(1.0, -1.0).normalize(), 1e-6)
    );
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let mut controls = after(&[]);
    let mut frame = || {
        for state in [Down, Up] {
            controls.input(InputEvent::key(Key::Space, state));
            controls.input(button(0, PadButton::South, state));
        }
        controls.input(axis(PadAxis::LeftX, 0.7));
        assert!(controls.take_press("jump"));
        controls.end_step(STEP);
    };
    frame();
    assert_eq!(allocation_counter::measure(frame).count_total, 0);
}

proptest! {
    /// An action of two keys and a mouse button is down while any of them is.
    #[test]
    fn an_action_follows_its_sources(steps in prop::collection::vec(prop::collection::vec((0..3usize, any::<bool>()), 0..4), 1..20)) {
        let sources = [letter('a'), Source::Key(Key::Left), Source::Mouse(Button::Primary)];
        let mut controls = Controls::new(Bindings::new().with((), sources));
        let mut held = [false; 3];
        for changes in steps {
            let mut history = vec![held.contains(&true)];
            for (which, is_down) in changes {
                held[which] = is_down;
                history.push(held.contains(&true));
                controls.input(match sources[which] {
                    Source::Key(key) => InputEvent::key(key, if is_down { Down } else { Up }),
                    _ => InputEvent::mouse(if is_down { Phase::Down } else { Phase::Up }, Vec2::ZERO),
                });
            }
            let went = |change: [bool; 2]| history.windows(2).any(|pair| pair == change);
            prop_assert_eq!(controls.was_pressed(()), went([false, true]));
            prop_assert_eq!(controls.was_released(()), went([true, false]));
            prop_assert_eq!(controls.is_held(()), held.contains(&true) || went([false, true]));
            controls.end_step(STEP);
        }
    }

    #[test]
    fn any_numbers_give_a_tilt_within_the_circle(x: f32, y: f32, dead_zone: f32, odd in prop::sample::select(&[f32::NAN, f32::INFINITY, 0.5])) {
        let mut controls = after(&[]);
        controls.dead_zone = dead_zone;
        for (x, y) in [(x, y), (odd, y)] {
            controls.input(axis(PadAxis::LeftX, x));
            controls.input(axis(PadAxis::LeftY, y));
            prop_assert!(controls.vector(RUN, CLIMB).length() <= 1.001);
        }
    }
}
