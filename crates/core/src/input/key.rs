//! The keyboard.

/// A key going down, repeating or coming up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "serde",
    serde(from = "StoredKeyEvent", into = "StoredKeyEvent")
)]
pub struct KeyEvent {
    /// What the key means in the player's layout, for shortcuts and menus. Both Shift keys are
    /// [`Key::Shift`]. A layout of another script, such as Russian, has the letters of a US one.
    pub key: Key,
    /// Where the key lies, by its name on a US keyboard, for steering. The key above S is `w` here,
    /// also where it types a Z.
    pub place: Key,
    /// What it did.
    pub state: KeyState,
    /// What was held with it.
    pub modifiers: Modifiers,
}

/// What was stored before keys had places has none.
#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
struct StoredKeyEvent {
    key: Key,
    place: Option<Key>,
    state: KeyState,
    modifiers: Modifiers,
}

#[cfg(feature = "serde")]
impl From<StoredKeyEvent> for KeyEvent {
    fn from(stored: StoredKeyEvent) -> Self {
        Self {
            key: stored.key,
            place: stored.place.unwrap_or(stored.key),
            state: stored.state,
            modifiers: stored.modifiers,
        }
    }
}

#[cfg(feature = "serde")]
impl From<KeyEvent> for StoredKeyEvent {
    fn from(event: KeyEvent) -> Self {
        Self {
            key: event.key,
            place: Some(event.place),
            state: event.state,
            modifiers: event.modifiers,
        }
    }
}

/// What a key, or a gamepad's button, did.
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

    /// Whether a letter is a shortcut with these, and types nothing. Control with Alt is not one,
    /// because that is how Windows reports AltGr.
    pub const fn is_shortcut(self) -> bool {
        self.command && !self.alt
    }
}

/// A key of the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[allow(missing_docs, reason = "the names are those on the keys")]
#[non_exhaustive]
pub enum Key {
    /// A letter (lower case), digit or sign. For typing, use
    /// [`InputEvent::Text`](super::InputEvent::Text).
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
    /// Either of the two. So are `Control`, `Alt` and `Super`.
    Shift,
    Control,
    Alt,
    /// The Windows key, or Command.
    Super,
    LeftShift,
    RightShift,
    LeftControl,
    RightControl,
    LeftAlt,
    RightAlt,
    LeftSuper,
    RightSuper,
    /// A digit or sign of the keypad.
    Keypad(char),
    KeypadEnter,
    CapsLock,
    NumLock,
    ScrollLock,
    PrintScreen,
    Pause,
    Menu,
}

impl Key {
    /// The same key with no side: `Shift` for `LeftShift`.
    pub const fn either_side(self) -> Self {
        match self {
            Self::LeftShift | Self::RightShift => Self::Shift,
            Self::LeftControl | Self::RightControl => Self::Control,
            Self::LeftAlt | Self::RightAlt => Self::Alt,
            Self::LeftSuper | Self::RightSuper => Self::Super,
            other => other,
        }
    }

    /// What the key in this place means on a US keyboard. It has no side, and the keypad's keys are
    /// like their twins.
    pub const fn meaning(self) -> Self {
        match self {
            Self::Keypad(sign) => Self::Char(sign),
            Self::KeypadEnter => Self::Enter,
            other => other.either_side(),
        }
    }
}
