//! X11. miniquad names a key by the first layout's symbol, so it has no places, and no letters at
//! all on a Russian keyboard. It drops mouse buttons 4 and 5. Its paste throws away the events that
//! wait, and then blocks for them. It can neither change the title nor leave fullscreen.
//!
//! So the keys, the mouse and the focus are taken from miniquad's connection to the server, and
//! read on a second one, in their order and with all that they hold.
#![allow(unsafe_code, reason = "it calls Xlib")]

mod clipboard;
mod connection;
mod keyboard;

use super::{Signal, System};
use clipboard::Clipboard;
use connection::Connection;
use kelapa_core::{Button, InputEvent, Phase, Presence, Vec2};
use keyboard::Keyboard;
use std::collections::VecDeque;
use x11_dl::xlib::{self, Atom, XButtonEvent, XEvent, XFocusChangeEvent};

pub(super) struct X11 {
    connection: Connection,
    keyboard: Keyboard,
    clipboard: Clipboard,
    signals: VecDeque<Signal>,
    window_state: Atom,
    is_fullscreen: bool,
    is_hidden: bool,
}

/// There is none if miniquad has fallen back on EGL, which does not say what its window is.
pub(super) fn open() -> Option<X11> {
    let keyboard = Keyboard::load()?;
    let connection = Connection::take_over()?;
    Some(X11 {
        keyboard,
        clipboard: Clipboard::new(&connection),
        signals: VecDeque::new(),
        window_state: connection.atom(c"_NET_WM_STATE"),
        is_fullscreen: false,
        is_hidden: false,
        connection,
    })
}

impl X11 {
    fn translate(&mut self, event: XEvent) -> Option<Signal> {
        match event.get_type() {
            xlib::KeyPress | xlib::KeyRelease => {
                let signals = self.keyboard.translate(&self.connection, event.into());
                self.signals.extend(signals.into_iter().flatten());
                None
            }
            xlib::MappingNotify => {
                self.connection.refresh_keyboard(event.into());
                None
            }
            xlib::MotionNotify => {
                let motion = xlib::XMotionEvent::from(event);
                let position = Vec2::new(motion.x as f32, motion.y as f32);
                Some(Signal::Mouse(Phase::Move, Button::Primary, Some(position)))
            }
            xlib::ButtonPress => button(Phase::Down, event.into()),
            xlib::ButtonRelease => button(Phase::Up, event.into()),
            // These are about a window that only has the mouse over it.
            xlib::FocusIn | xlib::FocusOut if XFocusChangeEvent::from(event).detail == xlib::NotifyPointer => None,
            xlib::FocusIn => Some(Signal::Presence(Presence::Focused)),
            xlib::FocusOut if !self.is_hidden => Some(focus_out(event.into())),
            xlib::UnmapNotify => {
                self.is_hidden = true;
                Some(Signal::Presence(Presence::Hidden))
            }
            xlib::MapNotify if self.is_hidden => {
                self.is_hidden = false;
                Some(Signal::Presence(Presence::Unfocused))
            }
            xlib::PropertyNotify if xlib::XPropertyEvent::from(event).atom == self.window_state => {
                self.follow_fullscreen()
            }
            xlib::SelectionRequest => {
                self.clipboard.answer(&self.connection, event.into());
                None
            }
            _ => None,
        }
    }

    fn follow_fullscreen(&mut self) -> Option<Signal> {
        let states = self.connection.atoms_of_window(self.window_state);
        let is_fullscreen = states.contains(&self.connection.atom(c"_NET_WM_STATE_FULLSCREEN"));
        let was_fullscreen = std::mem::replace(&mut self.is_fullscreen, is_fullscreen);
        (was_fullscreen != is_fullscreen).then_some(Signal::Fullscreen(is_fullscreen))
    }
}

/// X11 counts the four ways of the wheel among the buttons.
fn button(phase: Phase, event: XButtonEvent) -> Option<Signal> {
    let position = Vec2::new(event.x as f32, event.y as f32);
    let button = match event.button {
        1 => Button::Primary,
        2 => Button::Middle,
        3 => Button::Secondary,
        4..=7 if phase == Phase::Down => {
            let notches = [Vec2::NEG_Y, Vec2::Y, Vec2::NEG_X, Vec2::X][event.button as usize - 4];
            return Some(Signal::Event(InputEvent::Wheel { position, notches }));
        }
        8 => Button::Back,
        9 => Button::Forward,
        _ => return None,
    };
    Some(Signal::Mouse(phase, button, Some(position)))
}

fn focus_out(event: XFocusChangeEvent) -> Signal {
    // The desktop borrows the keyboard, as for a volume key. Releases may go to it, but the player
    // has not left.
    if event.mode == xlib::NotifyGrab {
        Signal::Event(InputEvent::FocusLost)
    } else {
        Signal::Presence(Presence::Unfocused)
    }
}

impl System for X11 {
    fn next_signal(&mut self) -> Option<Signal> {
        while self.signals.is_empty() {
            let event = self.connection.next_event()?;
            let signal = self.translate(event);
            self.signals.extend(signal);
        }
        self.signals.pop_front()
    }

    fn set_title(&mut self, title: &str) {
        let connection = &self.connection;
        let text = connection.atom(c"UTF8_STRING");
        for name in [c"WM_NAME", c"_NET_WM_NAME", c"_NET_WM_ICON_NAME"] {
            connection.set_bytes(connection.window, connection.atom(name), text, title.as_bytes());
        }
    }

    fn set_fullscreen(&mut self, is_fullscreen: bool) {
        let state = self.connection.atom(c"_NET_WM_STATE_FULLSCREEN");
        let words = [is_fullscreen.into(), state as _];
        self.connection.ask_window_manager(self.window_state, words);
    }

    fn paste(&mut self) -> Option<String> {
        self.clipboard.paste(&self.connection)
    }

    fn copy(&mut self, text: &str) {
        self.clipboard.copy(&self.connection, text);
    }
}
