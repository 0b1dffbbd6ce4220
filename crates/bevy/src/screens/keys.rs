//! Bevy's keys by Kelapa's names.

use bevy_input::keyboard::{Key as Logical, KeyCode, KeyboardInput};
use kelapa_core::{Key, Modifiers};

/// What a key means, if screens have a use for it.
pub(super) fn meaning(input: &KeyboardInput) -> Option<Key> {
    Some(match &input.logical_key {
        Logical::Character(text) => {
            let character = text.chars().next()?;
            // On a layout of another script, shortcuts have the letters of a US one.
            let in_its_place = shortcut_letter(input.key_code).filter(|_| !character.is_ascii());
            Key::Char(in_its_place.unwrap_or(character).to_ascii_lowercase())
        }
        Logical::ArrowLeft => Key::Left,
        Logical::ArrowRight => Key::Right,
        Logical::ArrowUp => Key::Up,
        Logical::ArrowDown => Key::Down,
        Logical::Space => Key::Space,
        Logical::Enter => Key::Enter,
        Logical::Escape => Key::Escape,
        Logical::Tab => Key::Tab,
        Logical::Backspace => Key::Backspace,
        Logical::Delete => Key::Delete,
        Logical::Insert => Key::Insert,
        Logical::Home => Key::Home,
        Logical::End => Key::End,
        Logical::PageUp => Key::PageUp,
        Logical::PageDown => Key::PageDown,
        Logical::ContextMenu => Key::Menu,
        Logical::F10 => Key::Function(10),
        _ => return None,
    })
}

fn shortcut_letter(place: KeyCode) -> Option<char> {
    match place {
        KeyCode::KeyA => Some('a'),
        KeyCode::KeyC => Some('c'),
        KeyCode::KeyV => Some('v'),
        KeyCode::KeyX => Some('x'),
        KeyCode::KeyY => Some('y'),
        KeyCode::KeyZ => Some('z'),
        _ => None,
    }
}

pub(super) fn follow_modifiers(input: &KeyboardInput, modifiers: &mut Modifiers) {
    let is_apple = cfg!(target_vendor = "apple");
    let is_held = match input.logical_key {
        Logical::Shift => &mut modifiers.shift,
        Logical::Alt => &mut modifiers.alt,
        Logical::Control if !is_apple => &mut modifiers.command,
        Logical::Super if is_apple => &mut modifiers.command,
        _ => return,
    };
    *is_held = input.state.is_pressed();
}
