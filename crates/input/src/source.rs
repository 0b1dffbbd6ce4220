//! What an action can be bound to.

use kelapa_core::{
    Button, InputEvent, Key, KeyState, PadAxis, PadButton, PadChange, Phase, PointerId, Vec2,
};

/// How far a stick or a trigger moves to be chosen in rebinding. It is further than a step through
/// a menu needs, so that the same move is not also a step on the screen beneath.
const CHOSEN_AT: f32 = 0.75;

/// Something that the player can press.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Source {
    /// The key that lies where this one does on a US keyboard, whatever the player's layout.
    Key(Key),
    /// The key that has this lower-case letter or sign on it, wherever that lies: M for the map.
    Letter(char),
    /// A mouse button.
    Mouse(Button),
    /// One notch of the wheel, which is a press and a release at once.
    Wheel(Direction),
    /// A gamepad's button.
    Pad(PadButton),
    /// A gamepad's stick, tilted one way.
    Stick(Side, Direction),
    /// A gamepad's trigger.
    Trigger(Side),
}

/// What a player has in their hands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    /// The keyboard and the mouse.
    #[default]
    Keyboard,
    /// A gamepad.
    Pad,
    /// A touch screen.
    Touch,
}

/// One of a gamepad's two sticks or triggers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[allow(missing_docs, reason = "the names say it")]
pub enum Side {
    Left,
    Right,
}

/// Which way a stick is tilted, or the wheel turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[allow(missing_docs, reason = "the names say it")]
pub enum Direction {
    Left,
    Right,
    Up,
    Down,
}

impl Direction {
    /// How far `vector` goes this way, or 0 if it goes the other.
    pub(crate) fn part_of(self, vector: Vec2) -> f32 {
        let along = match self {
            Self::Left => -vector.x,
            Self::Right => vector.x,
            Self::Up => -vector.y,
            Self::Down => vector.y,
        };
        if along > 0.0 { along } else { 0.0 }
    }

    /// The way that `vector` mostly goes, if it goes anywhere.
    pub(crate) fn of(vector: Vec2) -> Option<Self> {
        let ways = if vector.x.abs() > vector.y.abs() {
            [Self::Left, Self::Right]
        } else {
            [Self::Up, Self::Down]
        };
        ways.into_iter().find(|way| way.part_of(vector) > 0.0)
    }
}

impl Source {
    /// What it is a part of.
    pub const fn device(self) -> Device {
        match self {
            Self::Key(_) | Self::Letter(_) | Self::Mouse(_) | Self::Wheel(_) => Device::Keyboard,
            Self::Pad(_) | Self::Stick(..) | Self::Trigger(_) => Device::Pad,
        }
    }

    /// What the player has just pressed on purpose, if anything.
    pub(crate) fn pressed_in(event: InputEvent) -> Option<Self> {
        match event {
            InputEvent::Key(key) if key.state == KeyState::Down => Some(Self::Key(key.place)),
            InputEvent::Pointer(pointer)
                if pointer.id == PointerId::Mouse && pointer.phase == Phase::Down =>
            {
                Some(Self::Mouse(pointer.button))
            }
            InputEvent::Wheel { notches, .. } => Direction::of(notches).map(Self::Wheel),
            InputEvent::Pad(event) => Self::pressed_on_pad(event.change),
            _ => None,
        }
    }

    fn pressed_on_pad(change: PadChange) -> Option<Self> {
        use PadButton::{TiltDown, TiltLeft, TiltRight, TiltUp};
        match change {
            PadChange::Button(TiltUp | TiltDown | TiltLeft | TiltRight, _) => None,
            PadChange::Button(button, KeyState::Down) => Some(Self::Pad(button)),
            PadChange::Axis(axis, value) if value.abs() >= CHOSEN_AT => {
                let stick =
                    |side, unit: Vec2| Some(Self::Stick(side, Direction::of(unit * value)?));
                match axis {
                    PadAxis::LeftX => stick(Side::Left, Vec2::X),
                    PadAxis::LeftY => stick(Side::Left, Vec2::Y),
                    PadAxis::RightX => stick(Side::Right, Vec2::X),
                    PadAxis::RightY => stick(Side::Right, Vec2::Y),
                    PadAxis::LeftTrigger => Some(Self::Trigger(Side::Left)),
                    PadAxis::RightTrigger => Some(Self::Trigger(Side::Right)),
                }
            }
            _ => None,
        }
    }
}

/// Whether a key in `place` is the `bound` one. `Shift` stands for both of its sides.
pub(crate) fn is_key(bound: Key, place: Key) -> bool {
    bound == place || bound == place.either_side()
}
