//! Remembers enough of past input to tell whom an event was meant for.

use alloc::vec::Vec;
use kelapa_core::{
    InputEvent, Key, KeyState, PadAxis, PadButton, PadChange, PadEvent, PadId, PointerEvent,
};

/// The longest time from the release of a double click's first half to the press of its second.
const DOUBLE_CLICK_SECONDS: f32 = 0.3;
/// How far apart they may be, in design units.
const DOUBLE_CLICK_DISTANCE: f32 = 16.0;

/// What can be held down.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Switch {
    Key(Key),
    Pad(PadId, PadButton),
}

#[derive(Clone, Copy, Debug)]
struct Click {
    pointer: PointerEvent,
    screen: usize,
    age: f32,
}

#[derive(Debug, Default)]
pub(super) struct Guard {
    /// How many keys and gamepad buttons have gone down. This numbers the presses, from 1.
    presses: u64,
    held: Vec<(Switch, u64)>,
    /// The press that the event being routed belongs to.
    present: Option<u64>,
    /// The press of the last event, if that was a key's: a character that follows is its.
    typing: Option<u64>,
    click: Option<Click>,
    /// How far from its middle the game has last seen each stick and trigger.
    tilts: Vec<((PadId, PadAxis), f32)>,
}

impl Guard {
    pub(super) fn presses(&self) -> u64 {
        self.presses
    }

    pub(super) fn update(&mut self, dt: f32) {
        if let Some(click) = &mut self.click {
            click.age += dt;
        }
    }

    /// Finds the press that an event belongs to, until [`end_event`](Self::end_event).
    pub(super) fn follow_keys(&mut self, event: InputEvent) {
        let typing = self.typing.take();
        match event {
            InputEvent::Key(key) => {
                self.present = self.follow(Switch::Key(key.place), key.state);
                self.typing = self.present.filter(|_| key.state != KeyState::Up);
            }
            InputEvent::Pad(PadEvent {
                pad,
                change: PadChange::Button(button, state),
            }) => self.present = self.follow(Switch::Pad(pad, button), state),
            InputEvent::Text(_) => self.present = typing,
            _ => {}
        }
    }

    fn follow(&mut self, switch: Switch, state: KeyState) -> Option<u64> {
        let known = self.held.iter().position(|(held, _)| *held == switch);
        let mut press = known.map(|at| self.held.swap_remove(at).1);
        match state {
            KeyState::Down => {
                self.presses += 1;
                press = Some(self.presses);
            }
            // The game has kept the press to itself, so no screen has seen it.
            KeyState::Repeat => press = press.or(Some(0)),
            KeyState::Up => {}
        }
        if state != KeyState::Up {
            self.held.extend(press.map(|press| (switch, press)));
        }
        press
    }

    pub(super) fn end_event(&mut self) {
        self.present = None;
    }

    /// Whether the event being routed belongs to this press, or to an earlier one.
    pub(super) fn began_by(&self, press: u64) -> bool {
        self.present.is_some_and(|present| present <= press)
    }

    /// Notes the start or the end of a pointer's press, and the screen that got it.
    pub(super) fn note_click(&mut self, pointer: PointerEvent, screen: Option<usize>) {
        self.click = screen.map(|screen| Click {
            pointer,
            screen,
            age: 0.0,
        });
    }

    /// The screen that got the first half, if this press is the second half of a double click.
    pub(super) fn double_clicked(&self, press: PointerEvent) -> Option<usize> {
        let first = self.click?;
        let is_second = first.age <= DOUBLE_CLICK_SECONDS
            && first.pointer.button == press.button
            && first.pointer.position.distance(press.position) <= DOUBLE_CLICK_DISTANCE;
        is_second.then_some(first.screen)
    }

    /// Whether the game needs this event to know what is no longer held, whoever else takes it.
    pub(super) fn is_owed_to_game(&self, event: InputEvent) -> bool {
        match event {
            InputEvent::Key(key) => key.state == KeyState::Up,
            InputEvent::Pad(PadEvent { pad, change }) => match change {
                PadChange::Connected | PadChange::Disconnected => true,
                PadChange::Button(_, state) => state == KeyState::Up,
                PadChange::Axis(axis, value) => {
                    let mut tilts = self.tilts.iter();
                    tilts.any(|&(known, tilt)| known == (pad, axis) && value.abs() < tilt)
                }
            },
            _ => false,
        }
    }

    /// Notes an event that has gone on to the game.
    pub(super) fn note_passed(&mut self, event: InputEvent) {
        if let InputEvent::Pad(PadEvent {
            pad,
            change: PadChange::Axis(axis, value),
        }) = event
        {
            self.tilts.retain(|(known, _)| *known != (pad, axis));
            self.tilts.push(((pad, axis), value.abs()));
        }
    }
}
