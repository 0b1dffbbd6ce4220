//! miniquad's events as Kelapa's.

pub(crate) mod keys;

use crate::system::{self, Signal, Stroke};
use kelapa_core::{
    Button, InputEvent, Key, KeyEvent, KeyState, Modifiers, Phase, PointerEvent, PointerId,
    Presence, Vec2,
};
use miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, TouchPhase};
use std::ops::RangeInclusive;

/// Notches for one unit of miniquad's wheel event, which it passes on from each platform as it is.
const WHEEL_UNIT: Vec2 = cfg_select! {
    target_arch = "wasm32" => Vec2::splat(-1.0 / 100.0),
    target_os = "windows" => Vec2::new(1.0 / 120.0, -1.0 / 120.0),
    target_os = "macos" => Vec2::splat(-1.0 / 10.0),
    _ => Vec2::NEG_ONE,
};

/// macOS reports the arrows and the function keys as these characters too. The next one is a real
/// character there, the Apple logo.
const MAC_FUNCTION_KEYS: RangeInclusive<char> = '\u{f700}'..='\u{f8fe}';

/// A program that takes Kelapa's events.
pub trait Handler {
    /// The player did something. Positions are physical pixels.
    fn event(&mut self, event: InputEvent);

    /// It is time to draw.
    fn frame(&mut self) {}

    /// The window has lost the focus, been hidden, or come back.
    fn presence(&mut self, _presence: Presence) {}

    /// The window has begun or ceased to fill the screen, perhaps by the user's hand.
    fn fullscreen(&mut self, _is_fullscreen: bool) {}

    /// The user is closing the window. miniquad's `window::cancel_quit` keeps it open.
    fn closing(&mut self) {}
}

/// Gathers events, for a program that has an `EventHandler` of its own and forwards its calls to an
/// [`Input`].
impl Handler for Vec<InputEvent> {
    fn event(&mut self, event: InputEvent) {
        self.push(event);
    }
}

/// miniquad's `EventHandler` over a [`Handler`]. After [`system::attach`], it also gives what
/// miniquad hides.
#[derive(Clone, Debug, Default)]
pub struct Input<H> {
    /// Who gets the events.
    pub handler: H,
    mouse: Vec2,
    /// The presses of the keys that are down.
    held: Vec<KeyEvent>,
    presence: Presence,
}

impl<H: Handler> Input<H> {
    /// Sends events to `handler`.
    pub fn new(handler: H) -> Self {
        Self {
            handler,
            mouse: Vec2::ZERO,
            held: Vec::new(),
            presence: Presence::Focused,
        }
    }

    fn take_signals(&mut self) {
        while let Some(signal) = system::with(|system| system.next_signal()) {
            match signal {
                Signal::Key(stroke) => self.key(stroke),
                Signal::Text(letter, held) => self.char_event(letter, held, false),
                Signal::Mouse(phase, button, position) => {
                    self.mouse(phase, button, position.unwrap_or(self.mouse))
                }
                Signal::Event(event) => self.send(event),
                Signal::Presence(presence) => self.set_presence(presence),
                Signal::Fullscreen(is_fullscreen) => self.handler.fullscreen(is_fullscreen),
                Signal::Closing => self.handler.closing(),
            }
        }
    }

    fn send(&mut self, event: InputEvent) {
        if event == InputEvent::FocusLost {
            self.held.clear();
        }
        self.handler.event(event);
    }

    fn set_presence(&mut self, presence: Presence) {
        let before = std::mem::replace(&mut self.presence, presence);
        if before == presence {
            return;
        }
        if before == Presence::Focused {
            self.send(InputEvent::FocusLost);
        }
        self.handler.presence(presence);
    }

    fn mouse(&mut self, phase: Phase, button: Button, position: Vec2) {
        self.mouse = position;
        self.handler.event(InputEvent::Pointer(PointerEvent {
            id: PointerId::Mouse,
            button,
            phase,
            position,
        }));
    }

    fn miniquad_button(&mut self, phase: Phase, button: MouseButton, position: Vec2) {
        let button = match button {
            MouseButton::Left => Button::Primary,
            MouseButton::Right => Button::Secondary,
            MouseButton::Middle => Button::Middle,
            MouseButton::Unknown => return,
        };
        let button = system::with(|system| system.button(phase, button));
        self.mouse(phase, button, position);
    }

    fn miniquad_key(&mut self, code: KeyCode, state: KeyState, held: KeyMods) {
        let Some(place) = keys::key_of(code) else {
            return;
        };
        let legend = match place {
            Key::Char(sign) => system::with(|system| system.legend(sign)),
            _ => None,
        };
        self.key(Stroke {
            place,
            legend: legend.map(Key::Char),
            state,
            held,
        });
    }

    fn key(&mut self, stroke: Stroke) {
        let known = self.held.iter().position(|held| held.place == stroke.place);
        let press = known.map(|at| self.held.remove(at));
        let mut event = KeyEvent {
            key: keys::meaning(stroke.place, stroke.legend),
            place: stroke.place,
            state: stroke.state,
            modifiers: modifiers(stroke.held),
        };
        match (stroke.state, press) {
            // The release of the last press went to another window, and miniquad has missed it.
            (KeyState::Repeat, None) => event.state = KeyState::Down,
            // A key keeps its meaning until it is let go, whatever Shift or the layout do.
            (KeyState::Repeat | KeyState::Up, Some(press)) => event.key = press.key,
            _ => {}
        }
        if event.state != KeyState::Up {
            self.held.push(event);
        } else if event.key == Key::Super {
            self.release_shortcuts();
        }
        self.handler.event(InputEvent::Key(event));
    }

    /// macOS reports no release of a key while Command is down, so those are let go with Command.
    fn release_shortcuts(&mut self) {
        let is_lost = |press: &mut KeyEvent| {
            let is_modifier = press.place != press.place.either_side();
            press.modifiers.command && !is_modifier
        };
        for press in self.held.extract_if(.., is_lost) {
            self.handler.event(InputEvent::Key(KeyEvent {
                state: KeyState::Up,
                ..press
            }));
        }
    }

    fn miniquad_presence(&mut self, has_focus: bool) {
        let reported = if has_focus {
            Presence::Focused
        } else {
            Presence::Unfocused
        };
        let presence = system::with(|system| system.presence(reported));
        self.set_presence(presence);
    }
}

impl<H: Handler> EventHandler for Input<H> {
    fn update(&mut self) {}

    fn draw(&mut self) {
        self.take_signals();
        self.handler.frame();
    }

    /// A page calls this to have its signals taken at once, since a hidden tab gets no frames and
    /// the clipboard is open only during an event.
    fn raw_mouse_motion(&mut self, _x: f32, _y: f32) {
        if cfg!(target_arch = "wasm32") {
            self.take_signals();
        }
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.mouse(Phase::Move, Button::Primary, Vec2::new(x, y));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.miniquad_button(Phase::Down, button, Vec2::new(x, y));
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.miniquad_button(Phase::Up, button, Vec2::new(x, y));
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        self.handler.event(InputEvent::Wheel {
            position: self.mouse,
            notches: Vec2::new(x, y) * WHEEL_UNIT,
        });
    }

    fn touch_event(&mut self, phase: TouchPhase, finger: u64, x: f32, y: f32) {
        let phase = match phase {
            TouchPhase::Started => Phase::Down,
            TouchPhase::Moved => Phase::Move,
            TouchPhase::Ended => Phase::Up,
            TouchPhase::Cancelled => Phase::Cancel,
        };
        self.handler
            .event(InputEvent::touch(finger, phase, Vec2::new(x, y)));
    }

    fn key_down_event(&mut self, code: KeyCode, held: KeyMods, is_repeat: bool) {
        let state = if is_repeat {
            KeyState::Repeat
        } else {
            KeyState::Down
        };
        self.miniquad_key(code, state, held);
    }

    fn key_up_event(&mut self, code: KeyCode, held: KeyMods) {
        self.miniquad_key(code, KeyState::Up, held);
    }

    fn char_event(&mut self, character: char, held: KeyMods, _is_repeat: bool) {
        let is_key = character.is_control() || MAC_FUNCTION_KEYS.contains(&character);
        let is_shortcut = held.logo || modifiers(held).is_shortcut();
        if !is_key && !is_shortcut {
            self.handler.event(InputEvent::Text(character));
        }
    }

    fn quit_requested_event(&mut self) {
        self.handler.closing();
    }

    /// miniquad calls this for the loss of the focus too.
    fn window_minimized_event(&mut self) {
        self.miniquad_presence(false);
    }

    fn window_restored_event(&mut self) {
        self.miniquad_presence(true);
    }
}

fn modifiers(held: KeyMods) -> Modifiers {
    Modifiers {
        shift: held.shift,
        command: held.ctrl || held.logo,
        alt: held.alt,
    }
}
