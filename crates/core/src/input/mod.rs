//! What the player did, the same on every platform.

mod key;
mod pad;
mod pointer;

pub use key::{Key, KeyEvent, KeyState, Modifiers};
pub use pad::{PadAxis, PadButton, PadChange, PadEvent, PadId};
pub use pointer::{Button, Phase, PointerEvent, PointerId};

use glam::{Affine2, Vec2};

/// One thing that the player did.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum InputEvent {
    /// The mouse or a finger.
    Pointer(PointerEvent),
    /// The mouse wheel.
    Wheel {
        /// Where the mouse is.
        position: Vec2,
        /// How far it turned. Positive values ask for what lies to the right and below.
        notches: Vec2,
    },
    /// A key.
    Key(KeyEvent),
    /// A typed character. Control characters arrive only as keys.
    Text(char),
    /// A request to move or use the focus, from a device that has no event of its own.
    Navigate(Navigation),
    /// The window lost the keyboard or was minimised: whatever was held is let go.
    FocusLost,
    /// A change to the text that an input method is composing. That text is only shown. What the
    /// player settles on arrives as [`Text`](Self::Text).
    Compose(Composition),
    /// A gamepad.
    Pad(PadEvent),
}

/// One step of a change to the composed text. [`InputEvent::composing`] makes the steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Composition {
    /// It is now empty.
    Clear,
    /// It has this character more.
    Add(char),
}

impl InputEvent {
    /// The primary mouse button, or the bare mouse, at a position.
    pub const fn mouse(phase: Phase, position: Vec2) -> Self {
        Self::Pointer(PointerEvent {
            id: PointerId::Mouse,
            button: Button::Primary,
            phase,
            position,
        })
    }

    /// A finger at a position.
    pub const fn touch(finger: u64, phase: Phase, position: Vec2) -> Self {
        Self::Pointer(PointerEvent {
            id: PointerId::Touch(finger),
            button: Button::Primary,
            phase,
            position,
        })
    }

    /// A key of a US keyboard, with no modifier.
    pub const fn key(key: Key, state: KeyState) -> Self {
        Self::key_with(key, state, Modifiers::NONE)
    }

    /// A key of a US keyboard.
    pub const fn key_with(key: Key, state: KeyState, modifiers: Modifiers) -> Self {
        Self::Key(KeyEvent {
            key: key.meaning(),
            place: key,
            state,
            modifiers,
        })
    }

    /// A change to a gamepad.
    pub const fn pad(pad: PadId, change: PadChange) -> Self {
        Self::Pad(PadEvent { pad, change })
    }

    /// Whether the key that means this went down with no modifier, wherever it lies.
    pub fn is_press_of(self, key: Key) -> bool {
        let Self::Key(event) = self else {
            return false;
        };
        event.key == key && event.state == KeyState::Down && event.modifiers == Modifiers::NONE
    }

    /// The events which say that an input method now shows `text`. Give it no text when the
    /// composing ends.
    pub fn composing(text: &str) -> impl Iterator<Item = Self> {
        let letters = text.chars().map(Composition::Add);
        [Composition::Clear]
            .into_iter()
            .chain(letters)
            .map(Self::Compose)
    }

    /// The step that this event asks for: itself, or what Tab, the arrows, Enter, Space, Escape,
    /// Menu, Shift with F10 and a gamepad's buttons usually mean.
    pub fn navigation(self) -> Option<Navigation> {
        let (key, state, modifiers) = match self {
            Self::Navigate(step) => return Some(step),
            Self::Key(KeyEvent {
                key,
                state,
                modifiers,
                ..
            }) if state != KeyState::Up => (key, state, modifiers),
            Self::Pad(PadEvent {
                change: PadChange::Button(button, state),
                ..
            }) => return button.navigation(state),
            _ => return None,
        };
        Some(match (key, state) {
            (Key::Tab, _) if modifiers.shift => Navigation::Previous,
            (Key::Tab, _) => Navigation::Next,
            (Key::Left, _) => Navigation::Left,
            (Key::Right, _) => Navigation::Right,
            (Key::Up, _) => Navigation::Up,
            (Key::Down, _) => Navigation::Down,
            (Key::Enter | Key::Space, KeyState::Down) => Navigation::Activate,
            (Key::Escape, KeyState::Down) => Navigation::Back,
            (Key::Function(10), KeyState::Down) if modifiers.shift => Navigation::Menu,
            (Key::Menu, KeyState::Down) => Navigation::Menu,
            _ => return None,
        })
    }

    /// The same event with its position, if it has one, in another space.
    pub fn transformed(mut self, transform: Affine2) -> Self {
        if let Self::Pointer(PointerEvent { position, .. }) | Self::Wheel { position, .. } =
            &mut self
        {
            *position = transform.transform_point2(*position);
        }
        self
    }
}

/// Whether the player is with the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Presence {
    /// Its window has the keyboard.
    #[default]
    Focused,
    /// Another window has, though this one may still be seen.
    Unfocused,
    /// Its window is minimised, or its browser tab is behind another.
    Hidden,
}

/// What became of an input event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Response {
    /// It was used, and nothing beneath should see it.
    Taken,
    /// It goes on to whatever is beneath.
    Passed,
}

/// A step through the controls of a screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Navigation {
    /// To the next control in reading order.
    Next,
    /// To the one before.
    Previous,
    /// To the nearest control on the left.
    Left,
    /// To the nearest on the right.
    Right,
    /// To the nearest above.
    Up,
    /// To the nearest below.
    Down,
    /// Use the focused control.
    Activate,
    /// Leave the screen.
    Back,
    /// Open the context menu of the focused control.
    Menu,
}
