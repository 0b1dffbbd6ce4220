//! Gamepads.

use super::{KeyState, Navigation};

/// Something that happened to a gamepad.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct PadEvent {
    /// Which pad.
    pub pad: PadId,
    /// What happened.
    pub change: PadChange,
}

/// Tells gamepads apart. The platform numbers them from 0, and may give a number out again once its
/// pad is unplugged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct PadId(pub u8);

/// What happened to a gamepad.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum PadChange {
    /// It was plugged in, or was there at the start.
    Connected,
    /// It was unplugged: whatever it held is let go.
    Disconnected,
    /// A button went down, repeats or came up.
    Button(PadButton, KeyState),
    /// A stick or a trigger now has this value.
    Axis(PadAxis, f32),
}

/// A button of a gamepad, by where it lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum PadButton {
    /// The lowest of the four on the right: A on an Xbox pad.
    South,
    /// B.
    East,
    /// X.
    West,
    /// Y.
    North,
    /// The one above the left trigger.
    LeftBumper,
    /// The one above the right trigger.
    RightBumper,
    /// The left one of the middle.
    Select,
    /// The right one of the middle.
    Start,
    /// The one with the maker's logo.
    Home,
    /// The left stick, pushed in.
    LeftStick,
    /// The right stick, pushed in.
    RightStick,
    /// Up on the cross.
    Up,
    /// Down on the cross.
    Down,
    /// Left on the cross.
    Left,
    /// Right on the cross.
    Right,
    /// The left stick, tilted up far enough to step through a menu. It comes beside the stick's
    /// [`Axis`](PadChange::Axis) events, as the other tilts do.
    TiltUp,
    /// The same, down.
    TiltDown,
    /// The same, to the left.
    TiltLeft,
    /// The same, to the right.
    TiltRight,
}

impl PadButton {
    /// What it asks of a menu. As with keys, only the steps that move the focus repeat.
    pub const fn navigation(self, state: KeyState) -> Option<Navigation> {
        Some(match (self, state) {
            (_, KeyState::Up) => return None,
            (Self::Up | Self::TiltUp, _) => Navigation::Up,
            (Self::Down | Self::TiltDown, _) => Navigation::Down,
            (Self::Left | Self::TiltLeft, _) => Navigation::Left,
            (Self::Right | Self::TiltRight, _) => Navigation::Right,
            (Self::LeftBumper, _) => Navigation::Previous,
            (Self::RightBumper, _) => Navigation::Next,
            (Self::South, KeyState::Down) => Navigation::Activate,
            (Self::East, KeyState::Down) => Navigation::Back,
            (Self::North, KeyState::Down) => Navigation::Menu,
            _ => return None,
        })
    }
}

/// A part of a gamepad that moves by degrees. Sticks go from -1 to 1, to the right and down.
/// Triggers go from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[allow(missing_docs, reason = "the names say it")]
pub enum PadAxis {
    LeftX,
    LeftY,
    RightX,
    RightY,
    LeftTrigger,
    RightTrigger,
}
