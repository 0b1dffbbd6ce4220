//! Bevy's gamepads, offered to the screens.

use super::Screens;
use bevy_ecs::prelude::*;
use bevy_input::gamepad::{
    GamepadAxis, GamepadAxisChangedEvent, GamepadButton, GamepadButtonStateChangedEvent,
    GamepadConnectionEvent,
};
use bevy_time::{Real, Time};
use kelapa_core::{InputEvent, KeyState, PadAxis, PadButton, PadChange, PadId};
use kelapa_input::PadSteps;

/// What has to be remembered from one event to the next.
#[derive(Debug, Default)]
pub(super) struct Pads {
    /// A pad's id is its place here. Bevy keeps the entity of one that is unplugged.
    entities: Vec<Entity>,
    steps: PadSteps,
}

pub(super) fn offer(
    mut screens: ResMut<Screens>,
    mut buttons: MessageReader<GamepadButtonStateChangedEvent>,
    mut axes: MessageReader<GamepadAxisChangedEvent>,
    mut connections: MessageReader<GamepadConnectionEvent>,
    time: Res<Time<Real>>,
    mut pads: Local<Pads>,
) {
    pads.steps.update(time.delta_secs());
    pads.offer_steps(&mut screens);
    for event in buttons.read() {
        let state = if event.state.is_pressed() {
            KeyState::Down
        } else {
            KeyState::Up
        };
        if let Some(button) = button(event.button) {
            pads.offer(event.entity, PadChange::Button(button, state), &mut screens);
        }
    }
    for event in axes.read() {
        let change = match event.axis {
            GamepadAxis::LeftStickX => PadChange::Axis(PadAxis::LeftX, event.value),
            GamepadAxis::LeftStickY => PadChange::Axis(PadAxis::LeftY, -event.value),
            GamepadAxis::RightStickX => PadChange::Axis(PadAxis::RightX, event.value),
            GamepadAxis::RightStickY => PadChange::Axis(PadAxis::RightY, -event.value),
            _ => continue,
        };
        pads.offer(event.entity, change, &mut screens);
    }
    for event in connections.read().filter(|event| event.disconnected()) {
        pads.offer(event.gamepad, PadChange::Disconnected, &mut screens);
    }
}

impl Pads {
    fn offer(&mut self, entity: Entity, change: PadChange, screens: &mut Screens) {
        let event = InputEvent::pad(self.id_of(entity), change);
        self.steps.input(event);
        self.offer_steps(screens);
        screens.offer(event);
    }

    fn offer_steps(&mut self, screens: &mut Screens) {
        while let Some(step) = self.steps.next_event() {
            screens.offer(step);
        }
    }

    fn id_of(&mut self, entity: Entity) -> PadId {
        if let Some(place) = self.entities.iter().position(|known| *known == entity) {
            return PadId(place as u8);
        }
        self.entities.push(entity);
        PadId((self.entities.len() - 1) as u8)
    }
}

fn button(button: GamepadButton) -> Option<PadButton> {
    Some(match button {
        GamepadButton::South => PadButton::South,
        GamepadButton::East => PadButton::East,
        GamepadButton::West => PadButton::West,
        GamepadButton::North => PadButton::North,
        GamepadButton::LeftTrigger => PadButton::LeftBumper,
        GamepadButton::RightTrigger => PadButton::RightBumper,
        GamepadButton::Select => PadButton::Select,
        GamepadButton::Start => PadButton::Start,
        GamepadButton::Mode => PadButton::Home,
        GamepadButton::LeftThumb => PadButton::LeftStick,
        GamepadButton::RightThumb => PadButton::RightStick,
        GamepadButton::DPadUp => PadButton::Up,
        GamepadButton::DPadDown => PadButton::Down,
        GamepadButton::DPadLeft => PadButton::Left,
        GamepadButton::DPadRight => PadButton::Right,
        _ => return None,
    })
}
