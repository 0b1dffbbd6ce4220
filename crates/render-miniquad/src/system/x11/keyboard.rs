//! X11's key events as strokes and text.

use super::connection::Connection;
use crate::input::keys::place_of_scan_code;
use crate::system::{Signal, Stroke};
use kelapa_core::{Key, KeyState};
use libloading::Library;
use miniquad::KeyMods;
use x11_dl::keysym;
use x11_dl::xlib::{self, XKeyEvent};

/// X11's number of a key is Linux's plus this.
const FIRST_KEY: u32 = 8;
/// The bits of an event's state that say which of the player's layouts is on.
const LAYOUT_BITS: u32 = 0x6000;

pub(super) struct Keyboard {
    to_character: extern "C" fn(u32) -> u32,
    _library: Library,
}

impl Keyboard {
    pub(super) fn load() -> Option<Self> {
        // SAFETY: miniquad has loaded this library already.
        let library = unsafe { Library::new("libxkbcommon.so.0") }.ok()?;
        // SAFETY: that is the function's type, and the library is kept beside it.
        let to_character = *unsafe { library.get("xkb_keysym_to_utf32") }.ok()?;
        Some(Self {
            to_character,
            _library: library,
        })
    }

    /// The key, and then what it types.
    pub(super) fn translate(&self, connection: &Connection, event: XKeyEvent) -> [Option<Signal>; 2] {
        let is_press = event.type_ == xlib::KeyPress;
        let held = KeyMods {
            shift: event.state & xlib::ShiftMask != 0,
            ctrl: event.state & xlib::ControlMask != 0,
            alt: event.state & xlib::Mod1Mask != 0,
            logo: event.state & xlib::Mod4Mask != 0,
        };
        let legend = self.legend(connection.symbol(XKeyEvent {
            state: event.state & LAYOUT_BITS,
            ..event
        }));
        let place = place_of_scan_code(event.keycode.wrapping_sub(FIRST_KEY));
        let stroke = place.or(legend).map(|place| Stroke {
            place,
            legend,
            // X11 does not tell a press from a repeat.
            state: if is_press { KeyState::Repeat } else { KeyState::Up },
            held,
        });
        let typed = self.character(connection.symbol(event)).filter(|_| is_press);
        [stroke.map(Signal::Key), typed.map(|letter| Signal::Text(letter, held))]
    }

    fn character(&self, symbol: u32) -> Option<char> {
        char::from_u32((self.to_character)(symbol)).filter(|letter| !letter.is_control())
    }

    /// The named keys here are those that players move, as when they make Caps Lock an Escape.
    fn legend(&self, symbol: u32) -> Option<Key> {
        Some(match symbol {
            keysym::XK_Escape => Key::Escape,
            keysym::XK_BackSpace => Key::Backspace,
            keysym::XK_Caps_Lock => Key::CapsLock,
            keysym::XK_Control_L | keysym::XK_Control_R => Key::Control,
            keysym::XK_Alt_L | keysym::XK_Alt_R => Key::Alt,
            keysym::XK_Super_L | keysym::XK_Super_R => Key::Super,
            _ => Key::Char(self.character(symbol)?),
        })
    }
}
