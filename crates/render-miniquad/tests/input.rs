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
        Key::Char('3'),
        Key::Char('/'),
        Key::Function(12),
        Key::Enter,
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
