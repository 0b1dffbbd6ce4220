use crate::rig::*;

#[test]
fn the_dead_zone_is_round_and_the_rest_is_stretched() {
    for (stick, expected) in [
        ([0.1, -0.15], [0.0, 0.0]),
        ([0.6, 0.0], [0.5, 0.0]),
        ([-0.36, 0.48], [-0.3, 0.4]),
        ([0.0, -1.0], [0.0, -1.0]),
    ] {
        let controls = after(&[
            axis(PadAxis::LeftX, stick[0]),
            axis(PadAxis::LeftY, stick[1]),
        ]);
        let found = controls.vector(RUN, CLIMB);
        assert!(found.abs_diff_eq(expected.into(), 1e-5), "{found}");
    }
}

#[test]
fn a_trigger_that_trembles_presses_once() {
    let mut controls = after(&[]);
    let mut presses = 0;
    for value in [0.61, 0.59, 0.61, 0.58, 0.62] {
        controls.input(axis(PadAxis::RightTrigger, value));
        presses += u32::from(controls.was_pressed("dash"));
        controls.end_step(STEP);
    }
    assert_eq!(presses, 1);
    assert!(controls.is_held("dash"));
}

#[test]
fn each_player_gets_a_pad_and_an_unplugged_one_lets_go() {
    let mut players = Players::new([after(&[]), after(&[])]);
    for pad in [5, 2, 5, 7] {
        players.input(button(pad, PadButton::South, Down));
    }
    assert_eq!(
        [players[0].pads, players[1].pads],
        [5, 2].map(|pad| Pads::Only(PadId(pad)))
    );
    players.end_step(STEP);
    players.input(InputEvent::pad(PadId(5), PadChange::Disconnected));
    assert!(players[0].was_released("jump") && players[1].is_held("jump"));
    players.input(button(7, PadButton::Start, Down));
    assert_eq!(players[0].pads, Pads::Only(PadId(7)));
    assert_eq!(players[0].device(), Device::Pad);
}

/// The steps that menus get from these events, and from the seconds after them.
fn steps(maker: &mut PadSteps, events: &[InputEvent], seconds: f32) -> Vec<Navigation> {
    events.iter().for_each(|&event| maker.input(event));
    (0..(seconds / STEP) as u32).for_each(|_| maker.update(STEP));
    let made = std::iter::from_fn(|| maker.next_event());
    made.filter_map(InputEvent::navigation).collect()
}

#[test]
fn a_stick_steps_once_and_then_repeats() {
    let maker = &mut PadSteps::default();
    let wobble = [0.3, 0.55, 0.45, 0.9].map(|value| axis(PadAxis::LeftY, value));
    assert_eq!(steps(maker, &wobble, 0.3), [Navigation::Down]);
    assert_eq!(
        steps(maker, &[axis(PadAxis::LeftX, 0.6)], 0.35),
        [Navigation::Down; 3]
    );
    assert_eq!(
        steps(maker, &[axis(PadAxis::LeftY, 0.0)], 0.1),
        [Navigation::Right]
    );
    assert_eq!(
        steps(
            maker,
            &[InputEvent::pad(PadId(0), PadChange::Disconnected)],
            1.0
        ),
        []
    );
}

#[test]
fn the_cross_repeats_until_it_is_let_go_and_the_other_buttons_never() {
    let maker = &mut PadSteps::default();
    assert_eq!(steps(maker, &[button(0, PadButton::South, Down)], 1.0), []);
    assert_eq!(
        steps(maker, &[button(0, PadButton::Left, Down)], 0.55),
        [Navigation::Left; 2]
    );
    assert_eq!(steps(maker, &[button(0, PadButton::Left, Up)], 1.0), []);
    assert_eq!(
        steps(
            maker,
            &[button(0, PadButton::Up, Down), InputEvent::FocusLost],
            1.0
        ),
        []
    );
}
