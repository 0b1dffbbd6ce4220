//! What is held on the keyboard, the mouse and the gamepads.

use crate::axis::past_dead_zone;
use crate::source::is_key;
use crate::{Direction, Side, Source};
use alloc::vec::Vec;
use kelapa_core::{
    Button, InputEvent, Key, KeyEvent, KeyState, PadAxis, PadButton, PadChange, PadEvent, PadId,
    Phase, PointerId, Vec2,
};

/// The gamepads that a player uses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pads {
    /// Whichever they pick up.
    #[default]
    All,
    /// This one.
    Only(PadId),
    /// None.
    None,
}

impl Pads {
    pub(crate) fn include(self, pad: PadId) -> bool {
        self == Self::All || self == Self::Only(pad)
    }
}

#[derive(Clone, Debug, Default)]
struct Pad {
    id: PadId,
    buttons: Vec<PadButton>,
    /// By [`Side`].
    sticks: [Vec2; 2],
    triggers: [f32; 2],
}

impl Pad {
    fn set_axis(&mut self, axis: PadAxis, value: f32) {
        let [left_stick, right_stick] = &mut self.sticks;
        let [left_trigger, right_trigger] = &mut self.triggers;
        let kept = match axis {
            PadAxis::LeftX => &mut left_stick.x,
            PadAxis::LeftY => &mut left_stick.y,
            PadAxis::RightX => &mut right_stick.x,
            PadAxis::RightY => &mut right_stick.y,
            PadAxis::LeftTrigger => left_trigger,
            PadAxis::RightTrigger => right_trigger,
        };
        *kept = value;
    }

    fn amount(&self, source: Source, dead_zone: f32) -> f32 {
        match source {
            Source::Pad(button) => self.buttons.contains(&button).into(),
            Source::Stick(side, direction) => {
                direction.part_of(past_dead_zone(self.stick(side), dead_zone))
            }
            Source::Trigger(side) => {
                past_dead_zone(Vec2::X * self.triggers[side as usize], dead_zone).x
            }
            _ => 0.0,
        }
    }

    fn stick(&self, side: Side) -> Vec2 {
        self.sticks[side as usize]
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Devices {
    keys: Vec<KeyEvent>,
    buttons: Vec<Button>,
    pads: Vec<Pad>,
    /// How far the wheel has turned short of a notch, as a touchpad turns it.
    wheel: Vec2,
    /// The notch that the last event made.
    pub(crate) notch: Option<Direction>,
}

impl Devices {
    pub(crate) fn input(&mut self, event: InputEvent) {
        match event {
            InputEvent::Key(key) => {
                self.keys.retain(|held| held.place != key.place);
                if key.state != KeyState::Up {
                    self.keys.push(key);
                }
            }
            InputEvent::Pointer(pointer)
                if pointer.id == PointerId::Mouse && pointer.phase != Phase::Move =>
            {
                let is_held = pointer.phase == Phase::Down;
                set_held(&mut self.buttons, pointer.button, is_held);
            }
            InputEvent::Wheel { notches, .. } if notches.is_finite() => self.turn_wheel(notches),
            InputEvent::Pad(event) => self.change_pad(event),
            InputEvent::FocusLost => {
                self.keys.clear();
                self.buttons.clear();
                self.pads.clear();
                self.wheel = Vec2::ZERO;
            }
            _ => {}
        }
    }

    fn turn_wheel(&mut self, notches: Vec2) {
        let has_reversed = self.wheel.dot(notches) < 0.0;
        if has_reversed {
            self.wheel = Vec2::ZERO;
        }
        self.wheel += notches;
        if self.wheel.abs().max_element() >= 1.0 {
            self.notch = Direction::of(self.wheel);
            self.wheel = Vec2::ZERO;
        }
    }

    fn change_pad(&mut self, event: PadEvent) {
        match event.change {
            PadChange::Connected | PadChange::Disconnected => {
                self.pads.retain(|pad| pad.id != event.pad)
            }
            PadChange::Button(button, state) => {
                let buttons = &mut self.pad_mut(event.pad).buttons;
                set_held(buttons, button, state != KeyState::Up);
            }
            PadChange::Axis(axis, value) => self.pad_mut(event.pad).set_axis(axis, value),
        }
    }

    fn pad_mut(&mut self, id: PadId) -> &mut Pad {
        let known = self.pads.iter().position(|pad| pad.id == id);
        let at = known.unwrap_or(self.pads.len());
        if known.is_none() {
            self.pads.push(Pad {
                id,
                ..Pad::default()
            });
        }
        &mut self.pads[at]
    }

    /// How far a source is pressed, from 0 to 1.
    pub(crate) fn amount(&self, source: Source, pads: Pads, dead_zone: f32) -> f32 {
        let mut keys = self.keys.iter();
        match source {
            Source::Key(key) => keys.any(|held| is_key(key, held.place)).into(),
            Source::Letter(letter) => keys.any(|held| held.key == Key::Char(letter)).into(),
            Source::Mouse(button) => self.buttons.contains(&button).into(),
            Source::Wheel(direction) => (self.notch == Some(direction)).into(),
            Source::Pad(_) | Source::Stick(..) | Source::Trigger(_) => {
                let own = self.pads.iter().filter(|pad| pads.include(pad.id));
                own.map(|pad| pad.amount(source, dead_zone))
                    .fold(0.0, f32::max)
            }
        }
    }
}

fn set_held<T: PartialEq>(held: &mut Vec<T>, button: T, is_held: bool) {
    held.retain(|other| *other != button);
    if is_held {
        held.push(button);
    }
}
