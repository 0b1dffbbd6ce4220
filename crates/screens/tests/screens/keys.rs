//! Who gets keys and a gamepad's buttons.

use crate::rig::*;
use kelapa_core::*;
use kelapa_gui_registry::{Response, Scope, Value};
use kelapa_screens::*;
use kelapa_source::Diagnostic;

fn pad(button: PadButton, state: KeyState) -> InputEvent {
    InputEvent::pad(PadId(0), PadChange::Button(button, state))
}

#[test]
fn steps_are_the_games_while_only_a_hud_is_open_but_not_in_an_old_recording() {
    for (is_old, expected) in [(false, Response::Passed), (true, Response::Taken)] {
        let (mut screens, mut world) = start();
        screens.open("menu", Value::NONE, &mut world).unwrap();
        world.stage.gui.has_first_input_rules = is_old;
        for event in [
            InputEvent::Navigate(Navigation::Down),
            pad(PadButton::Down, KeyState::Down),
            InputEvent::Navigate(Navigation::Activate),
        ] {
            assert_eq!(screens.input(event, &mut world), Ok(expected));
        }
        assert_eq!(screens.is_blocking(), is_old);
    }
}

#[test]
fn a_gamepad_works_a_modal_screen_but_not_with_a_button_from_before() {
    let (mut screens, mut world) = start();
    screens
        .input(pad(PadButton::Down, KeyState::Down), &mut world)
        .unwrap();
    screens.open("ask", Value::NONE, &mut world).unwrap();
    ui(&mut screens, "ask").unwrap().set_focus(None);
    screens
        .input(pad(PadButton::Down, KeyState::Repeat), &mut world)
        .unwrap();
    assert_eq!(ui(&mut screens, "ask").unwrap().focus(), None);
    for button in [PadButton::Down, PadButton::South] {
        screens
            .input(pad(button, KeyState::Down), &mut world)
            .unwrap();
    }
    assert!(!screens.is_blocking());
}

#[test]
fn the_first_press_uses_a_games_first_screen_but_not_one_that_a_pointer_has_opened() {
    let enter = InputEvent::key(Key::Enter, KeyState::Down);
    for (confirm, has_tapped, is_old, stays_open) in [
        (enter, false, false, false),
        (pad(PadButton::South, KeyState::Down), false, false, false),
        (enter, true, false, true),
        (enter, false, true, true),
    ] {
        let (mut screens, mut world) = start();
        if has_tapped {
            let tap = InputEvent::touch(0, Phase::Down, Vec2::ZERO);
            screens.input(tap, &mut world).unwrap();
        }
        screens.open("ask", Value::NONE, &mut world).unwrap();
        assert_eq!(ui(&mut screens, "ask").unwrap().focus(), None);
        world.stage.gui.has_first_input_rules = is_old;
        screens.input(confirm, &mut world).unwrap();
        assert_eq!(screens.is_blocking(), stays_open);
    }
}

#[test]
fn the_first_enter_on_a_form_only_starts_the_editing() {
    let (mut screens, mut world) = start();
    let form = layout_of(r#"{"type": "text_area", "name": "field", "size": [80, 20]}"#);
    world
        .stage
        .files
        .files
        .insert("ask.json", form.into_bytes());
    screens.open("ask", Value::NONE, &mut world).unwrap();
    let enter = InputEvent::key(Key::Enter, KeyState::Down);
    screens.input(enter, &mut world).unwrap();
    let ask = ui(&mut screens, "ask").unwrap();
    assert!(ask.is_editing());
    assert_eq!(ask.text(ask.focus().unwrap()), Some(""));
}

struct PressAKey;

impl Behaviour<World> for PressAKey {
    fn bind(_: &mut Controls<'_>, _: &mut World) -> Result<Self, Diagnostic> {
        Ok(Self)
    }

    fn intercept(
        &mut self,
        event: InputEvent,
        _: &mut Ui,
        scope: &mut Scope<'_, World>,
    ) -> Result<Response, Error> {
        let InputEvent::Key(key) = event else {
            return Ok(Response::Passed);
        };
        scope.context.log.push(format!("{:?}", key.place));
        Ok(Response::Taken)
    }
}

#[test]
fn a_modal_screen_with_a_button_can_see_every_key() {
    let (mut screens, mut world) = start();
    screens.register("ask", layout::<PressAKey, _>).unwrap();
    screens.open("ask", Value::NONE, &mut world).unwrap();
    for key in [Key::Tab, Key::Down, Key::Space, Key::Enter, Key::Escape] {
        screens
            .input(InputEvent::key(key, KeyState::Down), &mut world)
            .unwrap();
    }
    assert_eq!(world.log, ["Tab", "Down", "Space", "Enter", "Escape"]);
    assert!(screens.is_blocking());
    click(&mut screens, &mut world).unwrap();
    assert!(!screens.is_blocking());
}
