//! Makes a gamepad step through menus as a keyboard does.

use crate::Direction;
use alloc::{collections::VecDeque, vec::Vec};
use kelapa_core::{InputEvent, KeyState, PadAxis, PadButton, PadChange, PadEvent, PadId, Vec2};

/// How far the left stick tilts to make a step.
const TILTS_AT: f32 = 0.5;
/// How far it has to come back before it can make another.
const RETURNS_AT: f32 = 0.35;

#[derive(Clone, Copy, Debug, Default)]
struct Pad {
    id: PadId,
    stick: Vec2,
    tilt: Option<Direction>,
    /// The button that repeats, and the seconds until it next does.
    repeating: Option<(PadButton, f32)>,
}

/// Adds to a platform's events what menus need and a gamepad lacks: the left stick as the buttons
/// [`TiltUp`](PadButton::TiltUp) and its kin, and repeats while a direction is held. The loop of
/// the `kelapa` crate has one, so it is for loops of your own.
///
/// ```
/// use kelapa_input::kelapa_core::{InputEvent, Navigation, PadAxis, PadChange, PadId};
///
/// let mut steps = kelapa_input::PadSteps::default();
/// steps.input(InputEvent::pad(PadId(0), PadChange::Axis(PadAxis::LeftY, 1.0)));
/// assert_eq!(steps.next_event().unwrap().navigation(), Some(Navigation::Down));
/// steps.update(0.5);
/// assert_eq!(steps.next_event().unwrap().navigation(), Some(Navigation::Down));
/// ```
#[derive(Clone, Debug)]
pub struct PadSteps {
    /// The seconds before the first repeat: 0.4.
    pub delay: f32,
    /// The seconds between the later ones: 0.1.
    pub interval: f32,
    pads: Vec<Pad>,
    made: VecDeque<InputEvent>,
}

impl Default for PadSteps {
    fn default() -> Self {
        Self {
            delay: 0.4,
            interval: 0.1,
            pads: Vec::new(),
            made: VecDeque::new(),
        }
    }
}

impl PadSteps {
    /// Takes note of an event. Hand on what [`next_event`](Self::next_event) then gives, and after
    /// that the event itself.
    pub fn input(&mut self, event: InputEvent) {
        match event {
            InputEvent::Pad(event) => self.change(event),
            InputEvent::FocusLost => self.pads.clear(),
            _ => {}
        }
    }

    /// Lets `dt` seconds pass. Each pad repeats once at most.
    pub fn update(&mut self, dt: f32) {
        for pad in &mut self.pads {
            let Some((button, wait)) = &mut pad.repeating else {
                continue;
            };
            *wait -= dt.max(0.0);
            if *wait <= 0.0 {
                *wait = (*wait + self.interval).max(0.0);
                let repeat = PadChange::Button(*button, KeyState::Repeat);
                self.made.push_back(InputEvent::pad(pad.id, repeat));
            }
        }
    }

    /// Takes the oldest event that it has made.
    pub fn next_event(&mut self) -> Option<InputEvent> {
        self.made.pop_front()
    }

    fn change(&mut self, event: PadEvent) {
        let known = self.pads.iter().position(|pad| pad.id == event.pad);
        let mut pad = known.map_or(Pad::default(), |at| self.pads.remove(at));
        pad.id = event.pad;
        match event.change {
            PadChange::Connected | PadChange::Disconnected => return,
            PadChange::Button(button, state) => pad.press(button, state, self.delay),
            PadChange::Axis(PadAxis::LeftX, value) => pad.stick.x = value,
            PadChange::Axis(PadAxis::LeftY, value) => pad.stick.y = value,
            PadChange::Axis(..) => {}
        }
        self.follow_stick(&mut pad);
        self.pads.push(pad);
    }

    /// A stick tilts one way at a time, so that a tilt which is a little aslant is one step.
    fn follow_stick(&mut self, pad: &mut Pad) {
        let stick = pad.stick;
        if let Some(way) = pad.tilt.take_if(|way| way.part_of(stick) < RETURNS_AT) {
            self.tilt(pad, way, KeyState::Up);
        }
        if pad.tilt.is_none()
            && let Some(way) = Direction::of(stick)
            && way.part_of(stick) >= TILTS_AT
        {
            pad.tilt = Some(way);
            self.tilt(pad, way, KeyState::Down);
        }
    }

    fn tilt(&mut self, pad: &mut Pad, way: Direction, state: KeyState) {
        let button = match way {
            Direction::Left => PadButton::TiltLeft,
            Direction::Right => PadButton::TiltRight,
            Direction::Up => PadButton::TiltUp,
            Direction::Down => PadButton::TiltDown,
        };
        pad.press(button, state, self.delay);
        let change = PadChange::Button(button, state);
        self.made.push_back(InputEvent::pad(pad.id, change));
    }
}

impl Pad {
    fn press(&mut self, button: PadButton, state: KeyState, delay: f32) {
        let repeats = button.navigation(KeyState::Repeat).is_some();
        match state {
            KeyState::Down if repeats => self.repeating = Some((button, delay)),
            KeyState::Up => self.repeating = self.repeating.filter(|(held, _)| *held != button),
            _ => {}
        }
    }
}
