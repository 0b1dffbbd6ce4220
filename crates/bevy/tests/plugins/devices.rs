//! Touches, the wheel, gamepads and input methods on a screen.

use crate::screens::{click, screens, shown_with, window};
use crate::*;
use bevy::input::gamepad::{
    GamepadConnection, GamepadConnectionEvent, RawGamepadAxisChangedEvent,
    RawGamepadButtonChangedEvent, RawGamepadEvent,
};
use bevy::input::mouse::{MouseScrollUnit, MouseWheel};
use bevy::input::touch::TouchPhase;
use bevy::window::WindowEvent;

/// A list of buttons named `0` to `9`, 20 units apart, beside a text field.
fn form() -> (App, TempDir) {
    let button = |name| format!(r#"{{"type": "button", "name": "{name}", "size": [60, 20]}}"#);
    let buttons = Vec::from_iter((0..10).map(button)).join(",");
    let (mut app, folder) = shown_with(&format!(
        r#"{{"kelapa_layout": 2, "design": [160, 90], "root": {{"children": [
            {{"type": "list", "x": 0, "y": 0, "size": [60, 90], "children": [{buttons}]}},
            {{"type": "text_field", "name": "name", "font_size": 10, "x": 80, "y": 60, "size": [80, 20]}}
        ]}}}}"#
    ));
    screens(&mut app).open("form").unwrap();
    app.update();
    (app, folder)
}

fn send(app: &mut App, event: impl Into<WindowEvent>) {
    app.world_mut().write_message(event.into());
}

/// The names of the controls that the next step clicks.
fn clicks(app: &mut App) -> Vec<String> {
    let events = messages::<ScreenEvent>(app, 1).into_iter();
    let clicks = events.filter(|event| event.clicked("form", &event.control));
    clicks.map(|event| event.control).collect()
}

#[test]
fn a_finger_clicks_unless_its_touch_is_cancelled() {
    let (mut app, _folder) = form();
    let window = window(app.world_mut());
    for (end, expected) in [
        (TouchPhase::Canceled, vec![]),
        (TouchPhase::Ended, vec!["1"]),
    ] {
        for phase in [TouchPhase::Started, TouchPhase::Moved, end] {
            let position = Vec2::new(60.0, 60.0);
            send(
                &mut app,
                TouchInput {
                    phase,
                    position,
                    window,
                    force: None,
                    id: 7,
                },
            );
        }
        assert_eq!(clicks(&mut app), expected);
        assert!(screens(&mut app).took_click());
    }
}

#[test]
fn the_wheel_scrolls_by_lines_and_by_pixels() {
    let in_pixels = MouseScrollUnit::SCROLL_UNIT_CONVERSION_FACTOR;
    for (unit, notch) in [
        (MouseScrollUnit::Line, 1.0),
        (MouseScrollUnit::Pixel, in_pixels),
    ] {
        let (mut app, _folder) = form();
        let window = window(app.world_mut());
        let top_row = Vec2::new(60.0, 10.0);
        click(app.world_mut(), top_row);
        assert_eq!(clicks(&mut app), ["0"]);
        // A notch is 48 units.
        let phase = TouchPhase::Moved;
        send(
            &mut app,
            MouseWheel {
                unit,
                x: 0.0,
                y: -notch,
                window,
                phase,
            },
        );
        steps(&mut app, 64);
        click(app.world_mut(), top_row);
        assert_eq!(clicks(&mut app), ["2"]);
    }
}

#[test]
fn an_input_method_shows_its_letters_and_types_only_what_it_commits() {
    let (mut app, _folder) = form();
    let window = window(app.world_mut());
    click(app.world_mut(), Vec2::new(240.0, 140.0));
    steps(&mut app, 2);
    let caret = |app: &App| app.world().get::<Window>(window).unwrap().ime_position;
    let text = |app: &mut App| {
        let mut screens = screens(app);
        let ui = screens.ui("form").unwrap();
        ui.text(ui.tree.find("name").unwrap()).unwrap().to_owned()
    };
    let start = caret(&app);
    assert!(
        Rect::new(160.0, 120.0, 320.0, 160.0).contains(start),
        "{start}"
    );

    let compose = |value: &str| Ime::Preedit {
        window,
        value: value.into(),
        cursor: None,
    };
    send(&mut app, compose("ye"));
    steps(&mut app, 2);
    assert!(caret(&app).x > start.x);
    assert_eq!(text(&mut app), "");

    send(&mut app, compose(""));
    let value = "椰子".into();
    send(&mut app, Ime::Commit { window, value });
    app.update();
    assert_eq!(text(&mut app), "椰子");
}

fn plug_in(app: &mut App) -> Entity {
    let pad = app.world_mut().spawn(Gamepad::default()).id();
    app.update();
    pad
}

fn hold(app: &mut App, pad: Entity, button: GamepadButton, value: f32) {
    let change = RawGamepadButtonChangedEvent::new(pad, button, value);
    app.world_mut().write_message(RawGamepadEvent::from(change));
}

fn tap(app: &mut App, pad: Entity, button: GamepadButton) {
    hold(app, pad, button, 1.0);
    hold(app, pad, button, 0.0);
}

fn focus(app: &mut App) -> String {
    let mut screens = screens(app);
    let ui = screens.ui("form").unwrap();
    ui.tree.node(ui.focus().unwrap()).unwrap().name.clone()
}

#[test]
fn a_gamepads_buttons_and_stick_move_the_focus_use_it_and_go_back() {
    let (mut app, _folder) = form();
    let pad = plug_in(&mut app);
    tap(&mut app, pad, GamepadButton::DPadDown);
    // In Bevy, a stick's y points up.
    for y in [-1.0, 0.0, -1.0, 0.0, 1.0, 0.0] {
        let tilt = RawGamepadAxisChangedEvent::new(pad, GamepadAxis::LeftStickY, y);
        app.world_mut().write_message(RawGamepadEvent::from(tilt));
        app.update();
    }
    tap(&mut app, pad, GamepadButton::South);
    assert_eq!(clicks(&mut app), ["1"]);
    tap(&mut app, pad, GamepadButton::East);
    app.update();
    assert!(!screens(&mut app).is_blocking());
}

#[test]
fn a_held_direction_repeats_until_its_own_pad_is_unplugged() {
    let (mut app, _folder) = form();
    let [held, other] = [(); 2].map(|()| plug_in(&mut app));
    hold(&mut app, held, GamepadButton::DPadDown, 1.0);
    let unplug = |app: &mut App, pad| {
        let event = GamepadConnectionEvent::new(pad, GamepadConnection::Disconnected);
        app.world_mut().write_message(event);
    };
    unplug(&mut app, other);
    // It repeats after 0.4 seconds, and again after 0.5.
    steps(&mut app, 36);
    assert_eq!(focus(&mut app), "2");
    unplug(&mut app, held);
    steps(&mut app, 64);
    assert_eq!(focus(&mut app), "2");
}
