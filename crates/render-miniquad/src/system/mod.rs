//! What miniquad hides or gets wrong, taken from the platform itself. Each platform's file says
//! what and why.
//!
//! Call [`attach`] once the window is open. Without that call, or without the `system` feature,
//! everything here does only what miniquad can.

use kelapa_core::{Button, InputEvent, Key, KeyState, Phase, Presence, Vec2};
use miniquad::{KeyMods, window};
use std::cell::RefCell;

cfg_select! {
    all(feature = "system", target_os = "linux") => {
        mod x11;
        use x11::open;
    }
    all(feature = "system", target_os = "windows") => {
        mod windows;
        use windows::open;
    }
    all(feature = "system", target_os = "macos") => {
        mod macos;
        use macos::open;
    }
    all(feature = "system", target_arch = "wasm32") => {
        mod web;
        use web::open;
    }
    _ => {
        fn open() -> Option<Miniquad> {
            None
        }
    }
}

/// A key as the platform reports it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stroke {
    pub(crate) place: Key,
    /// What the player's layout has there, if that is known.
    pub(crate) legend: Option<Key>,
    /// A repeat of a key that is not down counts as a press.
    pub(crate) state: KeyState,
    pub(crate) held: KeyMods,
}

/// Something that did not come through miniquad.
#[derive(Clone, Copy, Debug)]
#[allow(dead_code, reason = "each platform needs only some")]
pub(crate) enum Signal {
    Key(Stroke),
    Text(char, KeyMods),
    /// With no position, it is where the mouse last was.
    Mouse(Phase, Button, Option<Vec2>),
    Event(InputEvent),
    Presence(Presence),
    Fullscreen(bool),
    Closing,
}

/// A platform. What it leaves out is as miniquad has it.
pub(crate) trait System {
    fn next_signal(&mut self) -> Option<Signal> {
        None
    }

    /// What the player's layout has on the key that miniquad is reporting, which has `place` on a
    /// US keyboard.
    fn legend(&mut self, _place: char) -> Option<char> {
        None
    }

    /// The button that miniquad is reporting.
    fn button(&mut self, _phase: Phase, reported: Button) -> Button {
        reported
    }

    /// The presence that miniquad is reporting.
    fn presence(&mut self, reported: Presence) -> Presence {
        reported
    }

    fn set_title(&mut self, _title: &str) {}

    fn set_fullscreen(&mut self, is_fullscreen: bool) {
        window::set_fullscreen(is_fullscreen);
    }

    fn paste(&mut self) -> Option<String> {
        window::clipboard_get()
    }

    fn copy(&mut self, text: &str) {
        window::clipboard_set(text);
    }
}

struct Miniquad;

impl System for Miniquad {}

thread_local! {
    /// miniquad has one window for a process, and reaches it through globals too.
    static SYSTEM: RefCell<Box<dyn System>> = RefCell::new(Box::new(Miniquad));
}

pub(crate) fn with<T>(work: impl FnOnce(&mut dyn System) -> T) -> T {
    SYSTEM.with_borrow_mut(|system| work(&mut **system))
}

/// Connects to the window that miniquad has just opened. The keys and the mouse may from then on
/// reach only an [`Input`](crate::Input), so forward `draw` and `raw_mouse_motion` to that too.
pub fn attach() {
    if let Some(system) = open() {
        SYSTEM.set(Box::new(system));
    }
}

/// Changes the window's title.
pub fn set_title(title: &str) {
    with(|system| system.set_title(&without_zeros(title)));
}

/// Has the window fill the screen, or stop doing so. A browser may wait for the next click or key.
pub fn set_fullscreen(is_fullscreen: bool) {
    with(|system| system.set_fullscreen(is_fullscreen));
}

/// The clipboard's text.
pub fn paste() -> Option<String> {
    with(|system| system.paste())
}

/// Puts text on the clipboard.
pub fn copy(text: &str) {
    with(|system| system.copy(&without_zeros(text)));
}

/// The platforms' strings end at a zero, and miniquad panics on one.
fn without_zeros(text: &str) -> String {
    text.replace('\0', "")
}
