//! One player's actions, followed from event to event.

use crate::devices::Devices;
use crate::{Axis, Bindings, Device, Pads, Source, Touch};
use alloc::vec::Vec;
use kelapa_core::{InputEvent, KeyState, PadChange, PadEvent, Phase, PointerId, Vec2};

/// A held action is let go at this part of the press point, so that a stick which trembles there
/// presses only once.
const RELEASE_PART: f32 = 0.8;

#[derive(Clone, Copy, Debug, Default)]
struct State {
    /// What [`Controls::push`] has set.
    pushed: f32,
    amount: f32,
    is_down: bool,
    was_pressed: bool,
    was_released: bool,
    /// The seconds since a press that has not been taken.
    press_age: Option<f32>,
}

/// Follows one player's actions. Give it each event that is the game's, ask it during the update,
/// and then call [`end_step`](Self::end_step).
///
/// ```
/// use kelapa_input::kelapa_core::{InputEvent, Key, KeyState};
/// use kelapa_input::{Bindings, Controls, Source};
///
/// let mut controls = Controls::new(Bindings::new().with("jump", [Source::Key(Key::Space)]));
/// controls.input(InputEvent::key(Key::Space, KeyState::Down));
/// controls.end_step(0.05);
/// // The hero lands a moment after the press, and jumps once.
/// assert!(controls.take_press("jump"));
/// assert!(!controls.take_press("jump"));
/// ```
#[derive(Clone, Debug)]
pub struct Controls<A> {
    /// The sources of each action.
    pub bindings: Bindings<A>,
    /// The controls on a touch screen. At first there are none.
    pub touch: Touch<A>,
    /// The gamepads that it follows: all.
    pub pads: Pads,
    /// The part of a stick's or a trigger's travel that counts as none: 0.2.
    pub dead_zone: f32,
    /// The [`value`](Self::value) from which an action is held: 0.5.
    pub press_point: f32,
    /// The seconds that a press waits for [`take_press`](Self::take_press): 0.12.
    pub buffer: f32,
    devices: Devices,
    states: Vec<(A, State)>,
    device: Device,
}

impl<A: Copy + PartialEq> Controls<A> {
    /// Follows these bindings.
    pub fn new(bindings: Bindings<A>) -> Self {
        Self {
            bindings,
            touch: Touch::default(),
            pads: Pads::All,
            dead_zone: 0.2,
            press_point: 0.5,
            buffer: 0.12,
            devices: Devices::default(),
            states: Vec::new(),
            device: Device::Keyboard,
        }
    }

    /// Takes note of an event, whose position is in the units of [`Touch::area`].
    pub fn input(&mut self, event: InputEvent) {
        if let InputEvent::Pointer(pointer) = event
            && pointer.id == PointerId::Mouse
            && pointer.phase == Phase::Move
        {
            return;
        }
        self.note_device(event);
        self.bindings.learn_legend(event);
        self.devices.input(event);
        self.touch.input(event);
        if event == InputEvent::FocusLost {
            for (_, state) in &mut self.states {
                state.pushed = 0.0;
                state.press_age = None;
            }
        }
        self.refresh(!is_repeat(event));
        if self.devices.notch.take().is_some() {
            self.refresh(false);
        }
    }

    /// Presses an action by `amount`, from 0 to 1, until the next such call. It serves a source of
    /// the game's own, such as a button of a layout.
    pub fn push(&mut self, action: A, amount: f32) {
        let amount = if amount > 0.0 { amount.min(1.0) } else { 0.0 };
        state_of(&mut self.states, action).pushed = amount;
        self.refresh(true);
    }

    /// Call it at the end of each update, with that update's seconds.
    pub fn end_step(&mut self, dt: f32) {
        for (_, state) in &mut self.states {
            state.was_pressed = false;
            state.was_released = false;
            let age = state.press_age.map(|age| age + dt.max(0.0));
            state.press_age = age.filter(|age| *age <= self.buffer);
        }
        // The bindings or the settings may have been changed.
        self.refresh(false);
    }

    /// Whether an action is down. A tap between two updates counts for one.
    pub fn is_held(&self, action: A) -> bool {
        let state = self.state(action);
        state.is_down || state.was_pressed
    }

    /// Whether an action has gone down since the last update.
    pub fn was_pressed(&self, action: A) -> bool {
        self.state(action).was_pressed
    }

    /// Whether an action has come up since the last update.
    pub fn was_released(&self, action: A) -> bool {
        self.state(action).was_released
    }

    /// Uses up a press of the last [`buffer`](Self::buffer) seconds, and says whether there was
    /// one. Ask only when the action can be done, as a jump can on the ground.
    pub fn take_press(&mut self, action: A) -> bool {
        let state = state_of(&mut self.states, action);
        state.press_age.take().is_some()
    }

    /// How far an action is pressed, from 0 to 1. Keys, buttons and taps give 1.
    pub fn value(&self, action: A) -> f32 {
        let state = self.state(action);
        let was_tapped = state.was_pressed && !state.is_down;
        if was_tapped { 1.0 } else { state.amount }
    }

    /// Where an axis is, from -1 to 1.
    pub fn axis(&self, axis: Axis<A>) -> f32 {
        self.value(axis.positive) - self.value(axis.negative)
    }

    /// Where two axes point. It is never longer than 1, so that walking aslant is no faster.
    pub fn vector(&self, x: Axis<A>, y: Axis<A>) -> Vec2 {
        Vec2::new(self.axis(x), self.axis(y)).clamp_length_max(1.0)
    }

    /// What the player last pressed something on, for a hint that names the right button.
    pub fn device(&self) -> Device {
        self.device
    }

    fn state(&self, action: A) -> State {
        let entry = self.states.iter().find(|(known, _)| *known == action);
        entry.map_or(State::default(), |(_, state)| *state)
    }

    /// Follows the [`device`](Self::device) in an event that is not the game's, such as a tap on a
    /// menu. The touch controls are then there when play starts.
    pub fn note_device(&mut self, event: InputEvent) {
        let device = match event {
            InputEvent::Pad(event) if !self.pads.include(event.pad) => None,
            InputEvent::Pointer(pointer) if pointer.id != PointerId::Mouse => Some(Device::Touch),
            _ => Source::pressed_in(event).map(Source::device),
        };
        if let Some(device) = device {
            self.device = device;
            self.touch.is_shown = device == Device::Touch;
        }
    }

    /// Works out each action from what is held. One that goes down is a press only if `is_fresh`.
    fn refresh(&mut self, is_fresh: bool) {
        self.line_up_states();
        for action in self.touch.actions() {
            state_of(&mut self.states, action);
        }
        let mut source_lists = self.bindings.source_lists();
        for (action, state) in &mut self.states {
            state.amount = state.pushed.max(self.touch.amount(*action, self.dead_zone));
            for &source in source_lists.next().unwrap_or_default() {
                let amount = self.devices.amount(source, self.pads, self.dead_zone);
                state.amount = state.amount.max(amount);
            }
            let was_down = state.is_down;
            let least = self.press_point * if was_down { RELEASE_PART } else { 1.0 };
            state.is_down = state.amount > 0.0 && state.amount >= least;
            state.was_released |= was_down && !state.is_down;
            if is_fresh && state.is_down && !was_down {
                state.was_pressed = true;
                state.press_age = Some(0.0);
            }
        }
    }

    /// Starts the states with one for each bound action, in the bindings' order, so that the two can
    /// be walked side by side. Unless the bindings have changed, each is found at the first try.
    fn line_up_states(&mut self) {
        for (place, action) in self.bindings.actions().enumerate() {
            let rest = &mut self.states[place..];
            match rest.iter().position(|(known, _)| *known == action) {
                Some(distance) => rest.swap(0, distance),
                None => self.states.insert(place, (action, State::default())),
            }
        }
    }
}

fn state_of<A: PartialEq>(states: &mut Vec<(A, State)>, action: A) -> &mut State {
    let known = states.iter().position(|(known, _)| *known == action);
    let at = known.unwrap_or(states.len());
    if known.is_none() {
        states.push((action, State::default()));
    }
    &mut states[at].1
}

/// A key that went down on a menu, and repeats after that has closed, is held but was not pressed.
fn is_repeat(event: InputEvent) -> bool {
    match event {
        InputEvent::Key(key) => key.state == KeyState::Repeat,
        InputEvent::Pad(PadEvent {
            change: PadChange::Button(_, state),
            ..
        }) => state == KeyState::Repeat,
        _ => false,
    }
}
