use crate::probe::*;
use kelapa_core::{InputEvent, Key, KeyState, Phase, Vec2};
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
