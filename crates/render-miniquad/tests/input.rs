//! miniquad's events, as they reach a game.

use kelapa_core::*;
use kelapa_render_miniquad::Input;
use miniquad::{EventHandler, KeyCode, KeyMods, TouchPhase};

#[test]
fn only_typed_characters_are_text() {
    let mut input = Input::new(Vec::new());
    let (plain, control) = (
        KeyMods::default(),
        KeyMods {
            ctrl: true,
            ..KeyMods::default()
        },
    );
    for (character, held) in [
        ('a', plain),
        ('\r', plain),
        ('\x08', plain),
        ('c', control),
        // The left arrow of a Mac.
        ('\u{f702}', plain),
        (
            '@',
            KeyMods {
                alt: true,
                ..control
            },
        ),
    ] {
        input.char_event(character, held, false);
    }
    assert_eq!(input.handler, ['a', '@'].map(InputEvent::Text));
}

#[test]
fn keys_get_their_names() {
    let mut input = Input::new(Vec::new());
    for code in [
        KeyCode::W,
        KeyCode::Key7,
        KeyCode::Kp3,
        KeyCode::Slash,
        KeyCode::F12,
        KeyCode::Unknown,
        KeyCode::KpEnter,
    ] {
        input.key_up_event(code, KeyMods::default());
    }
    let keys = [
        Key::Char('w'),
        Key::Char('7'),
        Key::Keypad('3'),
        Key::Char('/'),
        Key::Function(12),
        Key::KeypadEnter,
    ];
    assert_eq!(
        input.handler,
        keys.map(|key| InputEvent::key(key, KeyState::Up))
    );
}

#[test]
fn a_finger_is_not_also_a_mouse_and_the_wheel_turns_where_the_mouse_is() {
    let mut input = Input::new(Vec::new());
    input.mouse_motion_event(3.0, 4.0);
    input.touch_event(TouchPhase::Started, 7, 1.0, 2.0);
    input.mouse_wheel_event(0.0, -1.0);
    let [_, touch, InputEvent::Wheel { position, notches }] = input.handler[..] else {
        panic!("{:?}", input.handler)
    };
    assert_eq!(
        touch,
        InputEvent::touch(7, Phase::Down, Vec2::new(1.0, 2.0))
    );
    assert!(position == Vec2::new(3.0, 4.0) && notches.y > 0.0);
}

fn keys_of(events: &[InputEvent]) -> Vec<(Key, KeyState)> {
    let key_of = |event: &InputEvent| match event {
        InputEvent::Key(key) => Some((key.place, key.state)),
        _ => None,
    };
    events.iter().filter_map(key_of).collect()
}

#[test]
fn a_press_counts_after_the_last_release_went_to_another_window() {
    let mut input = Input::new(Vec::new());
    input.key_down_event(KeyCode::Space, KeyMods::default(), false);
    input.window_minimized_event();
    input.window_restored_event();
    // On X11, miniquad still takes the key to be down.
    input.key_down_event(KeyCode::Space, KeyMods::default(), true);
    input.key_down_event(KeyCode::Space, KeyMods::default(), true);
    assert_eq!(input.handler[1], InputEvent::FocusLost);
    let states = [KeyState::Down, KeyState::Down, KeyState::Repeat];
    assert_eq!(
        keys_of(&input.handler),
        states.map(|state| (Key::Space, state))
    );
}

#[test]
fn a_shortcut_of_a_mac_is_let_go_with_command() {
    let mut input = Input::new(Vec::new());
    let command = KeyMods {
        logo: true,
        ..KeyMods::default()
    };
    input.key_down_event(KeyCode::LeftSuper, command, false);
    input.key_down_event(KeyCode::S, command, false);
    input.key_up_event(KeyCode::LeftSuper, KeyMods::default());
    let released = [Key::Char('s'), Key::LeftSuper].map(|key| (key, KeyState::Up));
    assert_eq!(keys_of(&input.handler)[2..], released);
}
