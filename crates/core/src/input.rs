//! What the player did, the same on every platform.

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
    /// A request to move or use the focus, as a host's gamepad code sends it.
    Navigate(Navigation),
    /// The window lost the keyboard or was minimised: whatever was held is let go.
    FocusLost,
    /// A change to the text that an input method is composing. That text is only shown. What the
    /// player settles on arrives as [`Text`](Self::Text).
    Compose(Composition),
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

    /// A key with no modifier.
    pub const fn key(key: Key, state: KeyState) -> Self {
        Self::Key(KeyEvent {
            key,
            state,
            modifiers: Modifiers::NONE,
        })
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

    /// The step that this event asks for: itself, or what Tab, the arrows, Enter, Space, Escape and
    /// Shift with F10 usually mean.
    pub fn navigation(self) -> Option<Navigation> {
        let (key, state, modifiers) = match self {
            Self::Navigate(step) => return Some(step),
            Self::Key(KeyEvent {
                key,
                state,
                modifiers,
            }) if state != KeyState::Up => (key, state, modifiers),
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

/// What became of an input event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Response {
    /// It was used, and nothing beneath should see it.
    Taken,
    /// It goes on to whatever is beneath.
    Passed,
}

/// A step in the life of a press, or a move of the mouse.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct PointerEvent {
    /// Which pointer.
    pub id: PointerId,
    /// Which button went down or up. Fingers and moves say [`Button::Primary`].
    pub button: Button,
    /// What it did.
    pub phase: Phase,
    /// Where.
    pub position: Vec2,
}

/// Tells pointers apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum PointerId {
    /// The mouse, which also moves while nothing is pressed.
    Mouse,
    /// A finger, numbered by the platform.
    Touch(u64),
}

/// A mouse button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Button {
    /// Usually the left one.
    Primary,
    /// Usually the right one.
    Secondary,
    /// The wheel.
    Middle,
}

/// What a pointer did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Phase {
    /// It was pressed.
    Down,
    /// It moved.
    Move,
    /// It was released.
    Up,
    /// The press was taken away, and must have no effect.
    Cancel,
}

/// A key going down, repeating or coming up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct KeyEvent {
    /// Which key.
    pub key: Key,
    /// What it did.
    pub state: KeyState,
    /// What was held with it.
    pub modifiers: Modifiers,
}

/// What a key did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum KeyState {
    /// It was pressed.
    Down,
    /// It is still held, and the platform repeats it.
    Repeat,
    /// It was released.
    Up,
}

/// The modifier keys that are held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Modifiers {
    /// Shift.
    pub shift: bool,
    /// The key of shortcuts such as copy: Control, or Command on a Mac.
    pub command: bool,
    /// Alt or Option.
    pub alt: bool,
}

impl Modifiers {
    /// Nothing held.
    pub const NONE: Self = Self {
        shift: false,
        command: false,
        alt: false,
    };
}

/// A key of the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[allow(missing_docs, reason = "the names are those on the keys")]
#[non_exhaustive]
pub enum Key {
    /// A letter (lower case), digit or sign. For typing, use [`InputEvent::Text`].
    Char(char),
    /// F1 and up.
    Function(u8),
    Left,
    Right,
    Up,
    Down,
    Space,
    Enter,
    Escape,
    Tab,
    Backspace,
    Delete,
    Insert,
    Home,
    End,
    PageUp,
    PageDown,
    Shift,
    Control,
    Alt,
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
