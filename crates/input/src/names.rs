//! What sources are called on a screen.

use crate::Source;
use alloc::format;
use core::fmt::{self, Debug, Write};
use kelapa_core::{Button, Key, PadButton};

/// Its English name, such as "Left Shift" or "Pad A". Keys are named as on a US keyboard;
/// [`Bindings::name`](crate::Bindings::name) follows the player's layout.
impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            // The capital of ß is two letters, and is not what the key shows.
            Self::Key(Key::Char(sign)) | Self::Letter(sign) if sign.to_uppercase().len() > 1 => {
                f.write_char(sign)
            }
            Self::Key(Key::Char(sign)) | Self::Letter(sign) => write!(f, "{}", sign.to_uppercase()),
            Self::Key(Key::Function(number)) => write!(f, "F{number}"),
            Self::Key(Key::Keypad(sign)) => write!(f, "Keypad {sign}"),
            Self::Key(key) => write_words(f, &key),
            Self::Mouse(Button::Primary) => f.write_str("Left Click"),
            Self::Mouse(Button::Secondary) => f.write_str("Right Click"),
            Self::Mouse(Button::Middle) => f.write_str("Middle Click"),
            Self::Mouse(Button::Back) => f.write_str("Mouse 4"),
            Self::Mouse(Button::Forward) => f.write_str("Mouse 5"),
            Self::Wheel(direction) => write!(f, "Wheel {direction:?}"),
            Self::Pad(PadButton::South) => f.write_str("Pad A"),
            Self::Pad(PadButton::East) => f.write_str("Pad B"),
            Self::Pad(PadButton::West) => f.write_str("Pad X"),
            Self::Pad(PadButton::North) => f.write_str("Pad Y"),
            Self::Pad(button) => {
                f.write_str("Pad ")?;
                write_words(f, &button)
            }
            Self::Stick(side, direction) => write!(f, "{side:?} Stick {direction:?}"),
            Self::Trigger(side) => write!(f, "{side:?} Trigger"),
        }
    }
}

/// Writes a variant's name as words, so that `PageUp` is "Page Up".
fn write_words(f: &mut fmt::Formatter<'_>, variant: &dyn Debug) -> fmt::Result {
    for (at, letter) in format!("{variant:?}").char_indices() {
        if at > 0 && letter.is_ascii_uppercase() {
            f.write_char(' ')?;
        }
        f.write_char(letter)?;
    }
    Ok(())
}
