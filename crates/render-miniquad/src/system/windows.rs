//! Windows. miniquad gives keys by place only, drops mouse buttons 4 and 5, loses a release outside
//! the window, cannot change the title, and stays as large as the screen after fullscreen.
#![allow(unsafe_code, reason = "it calls user32")]

use super::{Signal, System};
use crate::input::keys::scan_code_of;
use kelapa_core::{Button, Phase, Presence};
use miniquad::window;
use std::ffi::c_void;

type Window = *mut c_void;

const SCAN_CODE_TO_VIRTUAL_KEY: u32 = 1;
const VIRTUAL_KEY_TO_CHARACTER: u32 = 2;
/// Set in a character that is a dead key's.
const DEAD_KEY: u32 = 1 << 31;
const SIDE_BUTTONS: [(i32, Button); 2] = [(5, Button::Back), (6, Button::Forward)];

#[link(name = "user32")]
unsafe extern "system" {
    safe fn GetActiveWindow() -> Window;
    safe fn GetCapture() -> Window;
    safe fn GetKeyState(key: i32) -> i16;
    safe fn IsIconic(window: Window) -> i32;
    safe fn MapVirtualKeyW(code: u32, kind: u32) -> u32;
    safe fn ReleaseCapture() -> i32;
    safe fn SetCapture(window: Window) -> Window;
    fn SetWindowTextW(window: Window, text: *const u16) -> i32;
}

pub(super) struct Windows {
    /// It is null until the window has once been active.
    window: Window,
    /// The mouse buttons that are down.
    buttons: Vec<Button>,
    windowed_size: (f32, f32),
}

pub(super) fn open() -> Option<Windows> {
    Some(Windows {
        window: GetActiveWindow(),
        buttons: Vec::new(),
        windowed_size: window::screen_size(),
    })
}

impl System for Windows {
    fn next_signal(&mut self) -> Option<Signal> {
        let has_lost_mouse = GetCapture().is_null();
        if has_lost_mouse && let Some(button) = self.buttons.pop() {
            return Some(Signal::Mouse(Phase::Cancel, button, None));
        }
        let is_active = !GetActiveWindow().is_null();
        for (key, button) in SIDE_BUTTONS {
            let is_down = is_active && GetKeyState(key) < 0;
            if is_down != self.buttons.contains(&button) {
                let phase = if is_down { Phase::Down } else { Phase::Up };
                self.button(phase, button);
                // A press that could not take the mouse would be cancelled and found again for ever.
                if is_down && GetCapture().is_null() {
                    self.buttons.pop();
                    continue;
                }
                return Some(Signal::Mouse(phase, button, None));
            }
        }
        None
    }

    fn legend(&mut self, place: char) -> Option<char> {
        let key = MapVirtualKeyW(scan_code_of(place)?, SCAN_CODE_TO_VIRTUAL_KEY);
        char::from_u32(MapVirtualKeyW(key, VIRTUAL_KEY_TO_CHARACTER) & !DEAD_KEY)
    }

    /// While the window has captured the mouse, it gets the moves and releases outside it too.
    fn button(&mut self, phase: Phase, reported: Button) -> Button {
        self.buttons.retain(|held| *held != reported);
        if phase == Phase::Down {
            self.buttons.push(reported);
            SetCapture(GetActiveWindow());
        } else if self.buttons.is_empty() {
            ReleaseCapture();
        }
        reported
    }

    fn presence(&mut self, reported: Presence) -> Presence {
        if self.window.is_null() {
            self.window = GetActiveWindow();
        }
        if IsIconic(self.window) != 0 {
            return Presence::Hidden;
        }
        reported
    }

    fn set_title(&mut self, title: &str) {
        let text: Vec<u16> = title.encode_utf16().chain([0]).collect();
        // SAFETY: the text ends in a zero, and outlives the call.
        unsafe { SetWindowTextW(self.window, text.as_ptr()) };
    }

    fn set_fullscreen(&mut self, is_fullscreen: bool) {
        window::set_fullscreen(is_fullscreen);
        if is_fullscreen {
            self.windowed_size = window::screen_size();
        } else {
            let (width, height) = self.windowed_size;
            window::set_window_size(width as u32, height as u32);
        }
    }
}
