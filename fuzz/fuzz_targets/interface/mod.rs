//! What the targets for widgets and screens share: a layout with every control, and a player.
#![allow(dead_code, reason = "each target uses a part")]

use arbitrary::Arbitrary;
use kelapa_core::{
    Button, Composition, InputEvent, Key, KeyState, Modifiers, Navigation, PadButton, PadChange,
    PadId, Phase, PointerEvent, PointerId, Vec2,
};

pub const CONTROLS: &str = include_str!("controls.json");

/// Letters of both directions, and those that join with their neighbours.
const LETTERS: [char; 12] = [
    'a', 'W', ' ', '\n', 'é', '\u{301}', '\u{200d}', '🇵', 'א', 'ل', '[', '{',
];

pub fn pick<T: Copy>(choices: &[T], byte: u8) -> T {
    choices[usize::from(byte) % choices.len()]
}

pub fn text_of(letters: &[u8]) -> String {
    letters.iter().map(|&byte| pick(&LETTERS, byte)).collect()
}

/// What a player does on a screen of 256 x 256.
#[derive(Arbitrary, Clone, Copy, Debug)]
pub enum Gesture {
    Click([u8; 2]),
    Pointer { which: u8, phase: u8, at: [u8; 2] },
    Stray { which: u8, phase: u8, at: [f32; 2] },
    Wheel { at: [u8; 2], notches: [f32; 2] },
    Key { key: u8, modifiers: [bool; 3] },
    Pad(u8),
    Letter(u8),
    Character(char),
    Compose(Option<u8>),
    Menu,
    LoseFocus,
}

impl Gesture {
    pub fn events(self) -> Vec<InputEvent> {
        let point = |at: [u8; 2]| Vec2::from(at.map(f32::from));
        let stroke = [KeyState::Down, KeyState::Up];
        match self {
            Self::Click(at) => [Phase::Down, Phase::Up]
                .map(|phase| InputEvent::mouse(phase, point(at)))
                .into(),
            Self::Pointer { which, phase, at } => vec![pointer(which, phase, point(at))],
            Self::Stray { which, phase, at } => vec![pointer(which, phase, at.into())],
            Self::Wheel { at, notches } => vec![InputEvent::Wheel {
                position: point(at),
                notches: notches.into(),
            }],
            Self::Key { key, modifiers } => {
                let [shift, command, alt] = modifiers;
                let modifiers = Modifiers {
                    shift,
                    command,
                    alt,
                };
                let event = |state| InputEvent::key_with(key_of(key), state, modifiers);
                stroke.map(event).into()
            }
            Self::Pad(button) => {
                use PadButton::{Down, East, Left, Right, South, Up};
                let button = pick(&[South, East, Up, Down, Left, Right], button);
                let event = |state| InputEvent::pad(PadId(0), PadChange::Button(button, state));
                stroke.map(event).into()
            }
            Self::Letter(letter) => vec![InputEvent::Text(pick(&LETTERS, letter))],
            Self::Character(character) => vec![InputEvent::Text(character)],
            Self::Compose(Some(letter)) => {
                let addition = Composition::Add(pick(&LETTERS, letter));
                vec![InputEvent::Compose(addition)]
            }
            Self::Compose(None) => vec![InputEvent::Compose(Composition::Clear)],
            Self::Menu => vec![InputEvent::Navigate(Navigation::Menu)],
            Self::LoseFocus => vec![InputEvent::FocusLost],
        }
    }
}

fn pointer(which: u8, phase: u8, position: Vec2) -> InputEvent {
    let pointers = [
        (PointerId::Mouse, Button::Primary),
        (PointerId::Mouse, Button::Secondary),
        (PointerId::Touch(0), Button::Primary),
        (PointerId::Touch(1), Button::Primary),
    ];
    let (id, button) = pick(&pointers, which);
    InputEvent::Pointer(PointerEvent {
        id,
        button,
        phase: pick(&[Phase::Down, Phase::Move, Phase::Up, Phase::Cancel], phase),
        position,
    })
}

fn key_of(byte: u8) -> Key {
    use Key::*;
    let moves = [Tab, Left, Right, Up, Down, Home, End, PageUp, PageDown];
    let others = [Enter, Escape, Space, Backspace, Delete];
    let shortcuts = ['a', 'c', 'v', 'x', 'y', 'z'].map(Char);
    pick(&[&moves[..], &others, &shortcuts].concat(), byte)
}
