use crate::probe::*;
use kelapa_core::{InputEvent, Key, KeyState, PadAxis, PadButton, PadChange, PadId, Phase, Vec2};
use kelapa_gui_registry::Response::{Passed, Taken};
use kelapa_gui_registry::*;

fn mouse(
    screens: &mut Registry<World>,
    world: &mut World,
    steps: &[(Phase, f32)],
) -> Vec<Response> {
    steps
        .iter()
        .map(|&(phase, x)| {
            screens
                .input(InputEvent::mouse(phase, Vec2::X * x), world)
                .unwrap()
        })
        .collect()
}

#[test]
fn a_press_stays_with_whoever_got_its_start() {
    let (mut screens, mut world) = opened(&["hud", "bag"]);
    assert_eq!(
        mouse(
            &mut screens,
            &mut world,
            &[(Phase::Down, 5.0), (Phase::Move, 500.0), (Phase::Up, 500.0)]
        ),
        [Taken; 3]
    );
    assert_eq!(
        mouse(
            &mut screens,
            &mut world,
            &[(Phase::Down, 500.0), (Phase::Move, 5.0), (Phase::Up, 5.0)]
        ),
        [Passed; 3]
    );
    assert_eq!(world.story(), "bag Down, bag Up");
}

#[test]
fn a_modal_cancels_the_press_beneath_it_and_blocks_the_rest() {
    let (mut screens, mut world) = opened(&["hud"]);
    mouse(&mut screens, &mut world, &[(Phase::Down, 5.0)]);
    screens.open("ask", Value::NONE, &mut world).unwrap();
    assert_eq!(
        mouse(
            &mut screens,
            &mut world,
            &[(Phase::Up, 5.0), (Phase::Down, 500.0), (Phase::Up, 500.0)]
        ),
        [Taken; 3]
    );
    assert_eq!(
        world.story(),
        "hud Down, ask load, ask bind, hud Cancel, hud cover, ask enter"
    );
    let mut key = |state| {
        screens
            .input(InputEvent::key(Key::Left, state), &mut world)
            .unwrap()
    };
    assert_eq!([key(KeyState::Down), key(KeyState::Up)], [Taken, Passed]);
}

#[test]
fn a_handler_may_close_and_reopen_its_own_screen() {
    let (mut screens, mut world) = opened(&["bag"]);
    world.on("bag Down", |scope| {
        scope.finish(Value::NONE);
        scope.open("bag", Value::NONE);
    });
    mouse(
        &mut screens,
        &mut world,
        &[
            (Phase::Down, 5.0),
            (Phase::Up, 5.0),
            (Phase::Down, 5.0),
            (Phase::Up, 5.0),
        ],
    );
    let expected = "Down, Cancel, blur, exit, unbind, unload, load, bind, enter, Down, Up";
    assert_eq!(world.log.join(", ").replace("bag ", ""), expected);
}

#[test]
fn a_screen_learns_when_the_mouse_goes_to_one_above() {
    let (mut screens, mut world) = opened(&["hud"]);
    mouse(&mut screens, &mut world, &[(Phase::Move, 5.0)]);
    screens.open("bag", Value::NONE, &mut world).unwrap();
    mouse(&mut screens, &mut world, &[(Phase::Move, 6.0)]);
    assert!(world.story().ends_with("bag Move, hud Cancel"));
}

#[test]
fn escape_walks_down_the_back_stack_and_then_is_the_games() {
    let (mut screens, mut world) = opened(&["map", "hud", "ask", "lock"]);
    let escape = InputEvent::key(Key::Escape, KeyState::Down);
    assert_eq!(
        (screens.input(escape, &mut world), names(&screens).len()),
        (Ok(Taken), 4)
    );
    screens.close("lock", &mut world).unwrap();
    assert_eq!(
        [(); 3].map(|()| screens.input(escape, &mut world).unwrap()),
        [Taken, Taken, Passed]
    );
    assert_eq!(names(&screens), ["hud"]);
}

#[test]
fn a_double_click_does_not_reach_what_a_closing_screen_uncovers() {
    for (closes_on, seconds, x, gets_through) in [
        ("ask Up", 0.1, 6.0, false),
        ("ask Down", 0.1, 6.0, false),
        ("ask Up", 0.5, 6.0, true),
        ("ask Up", 0.1, 60.0, true),
    ] {
        // Beneath is first a screen, and then the game.
        for open in [&["bag", "ask"][..], &["ask"]] {
            let (mut screens, mut world) = opened(open);
            world.on(closes_on, |scope| scope.finish(Value::NONE));
            mouse(
                &mut screens,
                &mut world,
                &[(Phase::Down, 5.0), (Phase::Up, 5.0)],
            );
            screens.update(seconds, &mut world).unwrap();
            world.story();
            let responses = mouse(
                &mut screens,
                &mut world,
                &[(Phase::Down, x), (Phase::Up, x)],
            );
            let has_reached = world.story() == "bag Down, bag Up" || responses == [Passed; 2];
            assert_eq!(
                has_reached, gets_through,
                "{closes_on} {seconds} {x} {open:?}"
            );
        }
    }
}

#[test]
fn a_key_that_was_down_before_a_screen_opened_or_was_revealed_does_nothing_in_it() {
    let (mut screens, mut world) = opened(&["shop"]);
    let heard = |screens: &mut Registry<World>, world: &mut World, states: &[KeyState]| {
        world.story();
        for &state in states {
            screens
                .input(InputEvent::key(Key::Down, state), world)
                .unwrap();
            if state != KeyState::Up {
                screens.input(InputEvent::Text('x'), world).unwrap();
            }
        }
        world.story()
    };
    assert_eq!(heard(&mut screens, &mut world, &[KeyState::Repeat]), "");
    world.on("shop key Down", |scope| _ = scope.open("ask", Value::NONE));
    assert!(heard(&mut screens, &mut world, &[KeyState::Down]).ends_with("ask enter"));
    assert_eq!(
        heard(&mut screens, &mut world, &[KeyState::Repeat, KeyState::Up]),
        ""
    );
    assert_eq!(
        heard(
            &mut screens,
            &mut world,
            &[KeyState::Down, KeyState::Repeat]
        ),
        "ask key Down, ask types x, ask key Repeat, ask types x"
    );
    screens.close("ask", &mut world).unwrap();
    assert_eq!(heard(&mut screens, &mut world, &[KeyState::Repeat]), "");
    screens
        .request(&mut world, |requests| requests.set_guarded(false))
        .unwrap();
    assert_eq!(
        heard(&mut screens, &mut world, &[KeyState::Up]),
        "shop key Up"
    );
}

#[test]
fn under_a_modal_the_game_learns_only_what_a_gamepad_lets_go_of() {
    let (mut screens, mut world) = opened(&[]);
    let tilt = |value| PadChange::Axis(PadAxis::LeftX, value);
    let start = |state| PadChange::Button(PadButton::Start, state);
    screens
        .input(InputEvent::pad(PadId(0), tilt(0.8)), &mut world)
        .unwrap();
    screens.open("ask", Value::NONE, &mut world).unwrap();
    for (change, expected) in [
        (tilt(1.0), Taken),
        (tilt(0.0), Passed),
        (tilt(0.5), Taken),
        (start(KeyState::Down), Taken),
        (start(KeyState::Up), Passed),
        (PadChange::Disconnected, Passed),
        (PadChange::Button(PadButton::East, KeyState::Down), Taken),
    ] {
        let response = screens.input(InputEvent::pad(PadId(0), change), &mut world);
        assert_eq!(response, Ok(expected), "{change:?}");
    }
    assert!(!screens.is_blocking());
}
