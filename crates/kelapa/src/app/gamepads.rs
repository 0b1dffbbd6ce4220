//! A desktop's gamepads, through gilrs.

use crate::console;
use gilrs::{Axis, Button, EventType, GamepadId, Gilrs};
use kelapa_core::{InputEvent, KeyState, PadAxis, PadButton, PadChange, PadId};

pub(super) struct Gamepads {
    gilrs: Gilrs,
    /// The pads that were there at the start, of which the game has not heard yet.
    unannounced: Vec<GamepadId>,
}

impl Gamepads {
    /// Where pads cannot be read, the game goes on without them.
    pub(super) fn open() -> Option<Self> {
        let warn = |error: &gilrs::Error| {
            console::warning(&format_args!("gamepads cannot be read: {error}"))
        };
        let gilrs = Gilrs::new().inspect_err(warn).ok()?;
        let mut unannounced: Vec<GamepadId> = gilrs.gamepads().map(|(id, _)| id).collect();
        unannounced.reverse();
        Some(Self { gilrs, unannounced })
    }

    pub(super) fn next_event(&mut self) -> Option<InputEvent> {
        loop {
            let (id, kind) = match self.unannounced.pop() {
                Some(id) => (id, EventType::Connected),
                None => self
                    .gilrs
                    .next_event()
                    .map(|event| (event.id, event.event))?,
            };
            if let Ok(pad) = u8::try_from(usize::from(id))
                && let Some(change) = change_of(kind)
            {
                return Some(InputEvent::pad(PadId(pad), change));
            }
        }
    }
}

fn change_of(kind: EventType) -> Option<PadChange> {
    Some(match kind {
        EventType::Connected => PadChange::Connected,
        EventType::Disconnected => PadChange::Disconnected,
        EventType::ButtonPressed(button, _) => {
            PadChange::Button(button_of(button)?, KeyState::Down)
        }
        EventType::ButtonReleased(button, _) => PadChange::Button(button_of(button)?, KeyState::Up),
        EventType::ButtonChanged(Button::LeftTrigger2, value, _) => {
            PadChange::Axis(PadAxis::LeftTrigger, value)
        }
        EventType::ButtonChanged(Button::RightTrigger2, value, _) => {
            PadChange::Axis(PadAxis::RightTrigger, value)
        }
        // In gilrs, y points up.
        EventType::AxisChanged(axis, value, _) => match axis {
            Axis::LeftStickX => PadChange::Axis(PadAxis::LeftX, value),
            Axis::LeftStickY => PadChange::Axis(PadAxis::LeftY, -value),
            Axis::RightStickX => PadChange::Axis(PadAxis::RightX, value),
            Axis::RightStickY => PadChange::Axis(PadAxis::RightY, -value),
            _ => return None,
        },
        _ => return None,
    })
}

fn button_of(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::LeftTrigger => PadButton::LeftBumper,
        Button::RightTrigger => PadButton::RightBumper,
        Button::Select => PadButton::Select,
        Button::Start => PadButton::Start,
        Button::Mode => PadButton::Home,
        Button::LeftThumb => PadButton::LeftStick,
        Button::RightThumb => PadButton::RightStick,
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn y_points_down_and_a_trigger_is_only_an_axis() {
        let code = Button::South.to_nec().unwrap();
        for (kind, expected) in [
            (
                EventType::AxisChanged(Axis::LeftStickY, 1.0, code),
                Some(PadChange::Axis(PadAxis::LeftY, -1.0)),
            ),
            (
                EventType::ButtonChanged(Button::RightTrigger2, 0.5, code),
                Some(PadChange::Axis(PadAxis::RightTrigger, 0.5)),
            ),
            (EventType::ButtonPressed(Button::RightTrigger2, code), None),
            (
                EventType::ButtonReleased(Button::RightTrigger, code),
                Some(PadChange::Button(PadButton::RightBumper, KeyState::Up)),
            ),
            (EventType::ButtonChanged(Button::South, 1.0, code), None),
        ] {
            assert_eq!(change_of(kind), expected);
        }
    }
}
