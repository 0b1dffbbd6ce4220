//! Where keys lie, and what they mean.

use kelapa_core::Key;
use miniquad::KeyCode;

/// The rows of signs on a US keyboard, each with the scan code of its first key.
const ROWS: [(u32, &str); 5] = [
    (2, "1234567890-="),
    (16, "qwertyuiop[]"),
    (30, "asdfghjkl;'`"),
    (43, "\\zxcvbnm,./"),
    // The key beside the left Shift that European keyboards have.
    (86, "<"),
];

/// The last letter of the Latin script's blocks.
const LAST_LATIN: char = '\u{24f}';

/// What the key in `place` means, if the player's layout has `legend` on it.
pub(super) fn meaning(place: Key, legend: Option<Key>) -> Key {
    match (place, legend) {
        // A French keyboard needs Shift for its digits, but players still know them as digits.
        (Key::Char('0'..='9') | Key::Keypad(_), _) | (_, None) => place.meaning(),
        (_, Some(Key::Char(sign))) if sign > LAST_LATIN || sign <= ' ' => place.meaning(),
        (_, Some(Key::Char(sign))) => Key::Char(sign.to_lowercase().next().unwrap_or(sign)),
        (_, Some(named)) => named.meaning(),
    }
}

/// The scan code of a key that has a sign. Windows and Linux number these alike.
#[cfg(all(feature = "system", target_os = "windows"))]
pub(crate) fn scan_code_of(sign: char) -> Option<u32> {
    ROWS.iter()
        .find_map(|(first, row)| Some(first + row.find(sign)? as u32))
}

/// The place of a key, from its number in Linux's `input-event-codes.h`.
#[allow(dead_code, reason = "only some platforms have these numbers")]
pub(crate) fn place_of_scan_code(code: u32) -> Option<Key> {
    let sign_in = |first: u32, row: &str| row.chars().nth(code.checked_sub(first)? as usize);
    if let Some(sign) = ROWS.iter().find_map(|&(first, row)| sign_in(first, row)) {
        return Some(Key::Char(sign));
    }
    if let Some(sign) = sign_in(71, "789-456+1230.") {
        return Some(Key::Keypad(sign));
    }
    Some(match code {
        1 => Key::Escape,
        14 => Key::Backspace,
        15 => Key::Tab,
        28 => Key::Enter,
        29 => Key::LeftControl,
        42 => Key::LeftShift,
        54 => Key::RightShift,
        55 => Key::Keypad('*'),
        56 => Key::LeftAlt,
        57 => Key::Space,
        58 => Key::CapsLock,
        59..=68 => Key::Function((code - 58) as u8),
        69 => Key::NumLock,
        70 => Key::ScrollLock,
        87 | 88 => Key::Function((code - 76) as u8),
        96 => Key::KeypadEnter,
        97 => Key::RightControl,
        98 => Key::Keypad('/'),
        99 => Key::PrintScreen,
        100 => Key::RightAlt,
        102 => Key::Home,
        103 => Key::Up,
        104 => Key::PageUp,
        105 => Key::Left,
        106 => Key::Right,
        107 => Key::End,
        108 => Key::Down,
        109 => Key::PageDown,
        110 => Key::Insert,
        111 => Key::Delete,
        117 => Key::Keypad('='),
        119 => Key::Pause,
        125 => Key::LeftSuper,
        126 => Key::RightSuper,
        127 => Key::Menu,
        183..=194 => Key::Function((code - 170) as u8),
        _ => return None,
    })
}

/// The key that miniquad names.
pub(super) fn key_of(code: KeyCode) -> Option<Key> {
    Some(match code {
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Space => Key::Space,
        KeyCode::Enter => Key::Enter,
        KeyCode::Escape | KeyCode::Back => Key::Escape,
        KeyCode::Tab => Key::Tab,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        KeyCode::Insert => Key::Insert,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        KeyCode::LeftShift => Key::LeftShift,
        KeyCode::RightShift => Key::RightShift,
        KeyCode::LeftControl => Key::LeftControl,
        KeyCode::RightControl => Key::RightControl,
        KeyCode::LeftAlt => Key::LeftAlt,
        KeyCode::RightAlt => Key::RightAlt,
        KeyCode::LeftSuper => Key::LeftSuper,
        KeyCode::RightSuper => Key::RightSuper,
        KeyCode::CapsLock => Key::CapsLock,
        KeyCode::NumLock => Key::NumLock,
        KeyCode::ScrollLock => Key::ScrollLock,
        KeyCode::PrintScreen => Key::PrintScreen,
        KeyCode::Pause => Key::Pause,
        KeyCode::Menu => Key::Menu,
        KeyCode::World1 | KeyCode::World2 => Key::Char('<'),
        KeyCode::KpEnter => Key::KeypadEnter,
        KeyCode::KpEqual => Key::Keypad('='),
        _ => return numbered_key(code),
    })
}

/// miniquad numbers its keys as X11 does: printable ones by their ASCII code, and the others in
/// runs.
fn numbered_key(code: KeyCode) -> Option<Key> {
    let place_in = |first: KeyCode, last: KeyCode| {
        let run = first as u16..=last as u16;
        run.contains(&(code as u16))
            .then(|| (code as u16 - first as u16) as u8)
    };
    if let Some(place) = place_in(KeyCode::Apostrophe, KeyCode::GraveAccent) {
        return Some(Key::Char(char::from(b'\'' + place).to_ascii_lowercase()));
    }
    if let Some(place) = place_in(KeyCode::KpMultiply, KeyCode::Kp9) {
        return Some(Key::Keypad(char::from(b'*' + place)));
    }
    place_in(KeyCode::F1, KeyCode::F25).map(|place| Key::Function(place + 1))
}
