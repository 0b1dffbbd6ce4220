//! The mouse and fingers.

use glam::Vec2;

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
    /// Button 4, on the side, which goes back in a browser.
    Back,
    /// Button 5, which goes forward.
    Forward,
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
