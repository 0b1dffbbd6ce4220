//! A browser. miniquad's gl.js gives keys by place only and swallows the browser's own, knows
//! neither Command nor gamepads, pastes one press late, loses a release outside the canvas, and
//! does not tell a hidden tab from an unfocused one.
//!
//! So the `web/page*.js` scripts of the `kelapa` crate listen in its place and call the functions
//! here. On a page without them, gl.js goes on as it is.
#![allow(unsafe_code, reason = "it calls JavaScript, and is called by it")]

use super::{Signal, Stroke, System};
use crate::input::keys::place_of_scan_code;
use kelapa_core::{
    Button, Composition, InputEvent, Key, KeyState, PadAxis, PadButton, PadChange, PadId, Phase,
    Presence, Vec2,
};
use miniquad::KeyMods;
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

#[link(wasm_import_module = "env")]
unsafe extern "C" {
    fn kelapa_set_title(text: *const u8, length: usize);
}

thread_local! {
    static SIGNALS: RefCell<VecDeque<Signal>> = const { RefCell::new(VecDeque::new()) };
    static PRESENCE: Cell<Option<Presence>> = const { Cell::new(None) };
}

pub(super) struct Page;

pub(super) fn open() -> Option<Page> {
    Some(Page)
}

impl System for Page {
    fn next_signal(&mut self) -> Option<Signal> {
        SIGNALS.with_borrow_mut(VecDeque::pop_front)
    }

    fn presence(&mut self, reported: Presence) -> Presence {
        PRESENCE.get().unwrap_or(reported)
    }

    fn set_title(&mut self, title: &str) {
        // SAFETY: the page reads only these bytes, during the call.
        unsafe { kelapa_set_title(title.as_ptr(), title.len()) }
    }
}

fn send(signal: Signal) {
    SIGNALS.with_borrow_mut(|signals| signals.push_back(signal));
}

fn send_pad(pad: u8, change: PadChange) {
    send(Signal::Event(InputEvent::pad(PadId(pad), change)));
}

/// `code` is a scan code of Linux's. `legend` is a character, or the negative scan code of the key
/// that this one acts as, or 0. `state` is 0 for down, 1 for a repeat and 2 for up. The bits of
/// `held` are Shift, Control, Alt and Command, from the lowest.
#[unsafe(no_mangle)]
extern "C" fn kelapa_key(code: u32, legend: i32, state: u32, held: u32) {
    let legend = match u32::try_from(legend) {
        Ok(0) => None,
        Ok(sign) => char::from_u32(sign).map(Key::Char),
        Err(_) => place_of_scan_code(legend.unsigned_abs()),
    };
    let Some(place) = place_of_scan_code(code).or(legend) else {
        return;
    };
    let state = match state {
        0 => KeyState::Down,
        1 => KeyState::Repeat,
        _ => KeyState::Up,
    };
    let held = KeyMods {
        shift: held & 1 != 0,
        ctrl: held & 2 != 0,
        alt: held & 4 != 0,
        logo: held & 8 != 0,
    };
    send(Signal::Key(Stroke {
        place,
        legend,
        state,
        held,
    }));
}

/// Types a character.
#[unsafe(no_mangle)]
extern "C" fn kelapa_commit(code: u32) {
    if let Some(letter) = char::from_u32(code) {
        send(Signal::Text(letter, KeyMods::default()));
    }
}

/// Adds a character to an input method's composed text, or with 0 clears that.
#[unsafe(no_mangle)]
extern "C" fn kelapa_compose(code: u32) {
    let step = match char::from_u32(code) {
        None | Some('\0') => Composition::Clear,
        Some(letter) => Composition::Add(letter),
    };
    send(Signal::Event(InputEvent::Compose(step)));
}

/// `button` is as a `MouseEvent` numbers it. `phase` is 0 for down, 1 for up and 2 for cancelled.
#[unsafe(no_mangle)]
extern "C" fn kelapa_button(button: usize, phase: u32, x: f32, y: f32) {
    use Button::{Back, Forward, Middle, Primary, Secondary};
    let phase = match phase {
        0 => Phase::Down,
        1 => Phase::Up,
        _ => Phase::Cancel,
    };
    if let Some(&button) = [Primary, Middle, Secondary, Back, Forward].get(button) {
        send(Signal::Mouse(phase, button, Some(Vec2::new(x, y))));
    }
}

#[unsafe(no_mangle)]
extern "C" fn kelapa_pad_plug(pad: u8, is_connected: bool) {
    if is_connected {
        send_pad(pad, PadChange::Connected);
    } else {
        send_pad(pad, PadChange::Disconnected);
    }
}

/// `index` is that of the standard gamepad of the W3C.
#[unsafe(no_mangle)]
extern "C" fn kelapa_pad_button(pad: u8, index: u32, value: f32) {
    let button = match index {
        0 => PadButton::South,
        1 => PadButton::East,
        2 => PadButton::West,
        3 => PadButton::North,
        4 => PadButton::LeftBumper,
        5 => PadButton::RightBumper,
        6 => return send_pad(pad, PadChange::Axis(PadAxis::LeftTrigger, value)),
        7 => return send_pad(pad, PadChange::Axis(PadAxis::RightTrigger, value)),
        8 => PadButton::Select,
        9 => PadButton::Start,
        10 => PadButton::LeftStick,
        11 => PadButton::RightStick,
        12 => PadButton::Up,
        13 => PadButton::Down,
        14 => PadButton::Left,
        15 => PadButton::Right,
        16 => PadButton::Home,
        _ => return,
    };
    let state = if value > 0.0 {
        KeyState::Down
    } else {
        KeyState::Up
    };
    send_pad(pad, PadChange::Button(button, state));
}

#[unsafe(no_mangle)]
extern "C" fn kelapa_pad_axis(pad: u8, index: usize, value: f32) {
    use PadAxis::{LeftX, LeftY, RightX, RightY};
    if let Some(&axis) = [LeftX, LeftY, RightX, RightY].get(index) {
        send_pad(pad, PadChange::Axis(axis, value));
    }
}

#[unsafe(no_mangle)]
extern "C" fn kelapa_presence(is_hidden: bool, has_focus: bool) {
    let presence = if is_hidden {
        Presence::Hidden
    } else if has_focus {
        Presence::Focused
    } else {
        Presence::Unfocused
    };
    PRESENCE.set(Some(presence));
    send(Signal::Presence(presence));
}

#[unsafe(no_mangle)]
extern "C" fn kelapa_fullscreen(is_fullscreen: bool) {
    send(Signal::Fullscreen(is_fullscreen));
}

#[unsafe(no_mangle)]
extern "C" fn kelapa_closing() {
    send(Signal::Closing);
}
