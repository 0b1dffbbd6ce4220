//! macOS. miniquad gives keys by place only, calls mouse buttons 4 and 5 the middle one, reports a
//! move of the window as a loss of the focus, cannot change the title, and does not say when the
//! user leaves fullscreen.
#![allow(unsafe_code, reason = "it sends messages to AppKit")]
#![allow(unexpected_cfgs, reason = "objc's macros test for an old feature")]

use super::{Signal, System};
use kelapa_core::{Button, Phase, Presence};
use miniquad::native::apple::apple_util::{get_event_char, str_to_nsstring};
use miniquad::native::apple::frameworks::{BOOL, NO, ObjcId, class, msg_send, sel, sel_impl};

const KEY_DOWN: u64 = 10;
const FULLSCREEN_STYLE: u64 = 1 << 14;

#[derive(Default)]
pub(super) struct Mac {
    is_fullscreen: bool,
    is_minimised: bool,
}

pub(super) fn open() -> Option<Mac> {
    Some(Mac::default())
}

fn window() -> ObjcId {
    // SAFETY: this is the main thread, and the view lives as long as the program.
    unsafe { msg_send![miniquad::window::apple_view(), window] }
}

/// The event that miniquad is handling.
fn current_event() -> ObjcId {
    // SAFETY: this is the main thread, and neither message has arguments.
    unsafe {
        let application: ObjcId = msg_send![class!(NSApplication), sharedApplication];
        msg_send![application, currentEvent]
    }
}

fn presence() -> Presence {
    // SAFETY: every window has these properties.
    let is_minimised: BOOL = unsafe { msg_send![window(), isMiniaturized] };
    // SAFETY: as above.
    let has_focus: BOOL = unsafe { msg_send![window(), isKeyWindow] };
    if is_minimised != NO {
        Presence::Hidden
    } else if has_focus != NO {
        Presence::Focused
    } else {
        Presence::Unfocused
    }
}

impl System for Mac {
    fn next_signal(&mut self) -> Option<Signal> {
        // SAFETY: every window has a style.
        let style: u64 = unsafe { msg_send![window(), styleMask] };
        if self.is_fullscreen != (style & FULLSCREEN_STYLE != 0) {
            self.is_fullscreen = !self.is_fullscreen;
            return Some(Signal::Fullscreen(self.is_fullscreen));
        }
        let presence = presence();
        if self.is_minimised != (presence == Presence::Hidden) {
            self.is_minimised = !self.is_minimised;
            return Some(Signal::Presence(presence));
        }
        None
    }

    /// With Command held, the event's character is the letter that shortcuts go by. With Shift or
    /// Option it may be another sign than the key's own, so only a letter is believed.
    fn legend(&mut self, _place: char) -> Option<char> {
        let event = current_event();
        // SAFETY: every event has a type, and a message to no event gives 0.
        let kind: u64 = unsafe { msg_send![event, type] };
        if kind != KEY_DOWN {
            return None;
        }
        get_event_char(event).filter(|sign| sign.is_ascii_alphabetic() || ",.;".contains(*sign))
    }

    fn button(&mut self, _phase: Phase, reported: Button) -> Button {
        // SAFETY: the event is a mouse button's.
        let number: isize = unsafe { msg_send![current_event(), buttonNumber] };
        match number {
            3 => Button::Back,
            4 => Button::Forward,
            _ => reported,
        }
    }

    fn presence(&mut self, _reported: Presence) -> Presence {
        presence()
    }

    fn set_title(&mut self, title: &str) {
        // SAFETY: the window copies the string.
        unsafe { msg_send![window(), setTitle: str_to_nsstring(title)] }
    }
}
