//! miniquad's events as Kelapa's.

use kelapa_core::{
    Button, InputEvent, Key, KeyState, Modifiers, Phase, PointerEvent, PointerId, Vec2,
};
use miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, TouchPhase};

/// Notches for one unit of miniquad's wheel event, which it passes on from each platform as it is.
const WHEEL_UNIT: Vec2 = cfg_select! {
    target_arch = "wasm32" => Vec2::splat(-1.0 / 100.0),
    target_os = "windows" => Vec2::new(1.0 / 120.0, -1.0 / 120.0),
    target_os = "macos" => Vec2::splat(-1.0 / 10.0),
    _ => Vec2::NEG_ONE,
};

/// A program that takes Kelapa's events.
pub trait Handler {
    /// The player did something. Positions are physical pixels.
    fn event(&mut self, event: InputEvent);

    /// It is time to draw.
    fn frame(&mut self) {}

    /// The user is closing the window.
    fn closing(&mut self) {}
}

/// Gathers events, for a program that has an `EventHandler` of its own and forwards its calls to an
/// [`Input`].
impl Handler for Vec<InputEvent> {
    fn event(&mut self, event: InputEvent) {
        self.push(event);
    }
}

/// miniquad's `EventHandler` over a [`Handler`].
#[derive(Clone, Debug, Default)]
pub struct Input<H> {
    /// Who gets the events.
    pub handler: H,
    mouse: Vec2,
}

impl<H: Handler> Input<H> {
    /// Sends events to `handler`.
    pub fn new(handler: H) -> Self {
        Self {
            handler,
            mouse: Vec2::ZERO,
        }
    }

    fn mouse(&mut self, phase: Phase, button: MouseButton, position: Vec2) {
        let button = match button {
            MouseButton::Left => Button::Primary,
            MouseButton::Right => Button::Secondary,
            MouseButton::Middle => Button::Middle,
            MouseButton::Unknown => return,
        };
        self.mouse = position;
        self.handler.event(InputEvent::Pointer(PointerEvent {
            id: PointerId::Mouse,
            button,
            phase,
            position,
        }));
    }

    fn key(&mut self, code: KeyCode, state: KeyState, held: KeyMods) {
        if let Some(key) = key(code) {
            self.handler
                .event(InputEvent::key_with(key, state, modifiers(held)));
        }
    }
}

impl<H: Handler> EventHandler for Input<H> {
    fn update(&mut self) {}

    fn draw(&mut self) {
        self.handler.frame();
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.mouse(Phase::Move, MouseButton::Left, Vec2::new(x, y));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.mouse(Phase::Down, button, Vec2::new(x, y));
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.mouse(Phase::Up, button, Vec2::new(x, y));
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
        self.key(code, state, held);
    }

    fn key_up_event(&mut self, code: KeyCode, held: KeyMods) {
        self.key(code, KeyState::Up, held);
    }

    fn char_event(&mut self, character: char, held: KeyMods, _is_repeat: bool) {
        // Windows reports AltGr, which types characters, as Control with Alt.
        let is_shortcut = modifiers(held).command && !held.alt;
        if !character.is_control() && !is_shortcut {
            self.handler.event(InputEvent::Text(character));
        }
    }

    fn quit_requested_event(&mut self) {
        self.handler.closing();
    }

    fn window_minimized_event(&mut self) {
        self.handler.event(InputEvent::FocusLost);
    }
}

fn modifiers(held: KeyMods) -> Modifiers {
    Modifiers {
        shift: held.shift,
        command: held.ctrl || held.logo,
        alt: held.alt,
    }
}

fn key(code: KeyCode) -> Option<Key> {
    Some(match code {
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Space => Key::Space,
        KeyCode::Enter | KeyCode::KpEnter => Key::Enter,
        KeyCode::Escape | KeyCode::Back => Key::Escape,
        KeyCode::Tab => Key::Tab,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        KeyCode::Insert => Key::Insert,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        KeyCode::LeftShift | KeyCode::RightShift => Key::Shift,
        KeyCode::LeftControl | KeyCode::RightControl => Key::Control,
        KeyCode::LeftAlt | KeyCode::RightAlt => Key::Alt,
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
    if let Some(digit) = place_in(KeyCode::Kp0, KeyCode::Kp9) {
        return Some(Key::Char(char::from(b'0' + digit)));
    }
    place_in(KeyCode::F1, KeyCode::F25).map(|place| Key::Function(place + 1))
}
