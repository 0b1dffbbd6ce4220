//! A running chart.

use super::agenda::Timer;
use super::nesting::outwards;
use super::run::{Run, count};
use super::{Chart, Runaway};
use core::fmt;
use core::time::Duration;
use heapless::Vec;

/// A [`Chart`] in one of its states, with `ROOM` for queued events, for timers and for states with history.
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "serde",
    serde(bound(
        serialize = "S: serde::Serialize, S::Event: serde::Serialize",
        deserialize = "S: serde::Deserialize<'de>, S::Event: serde::Deserialize<'de>"
    ))
)]
pub struct Machine<S: Chart, const ROOM: usize = 8> {
    pub(super) state: S,
    pub(super) timers: Vec<Timer<S, S::Event>, ROOM>,
    /// Each state with history that has been left, and the innermost state at that time.
    pub(super) left_at: Vec<(S, S), ROOM>,
}

impl<S: Chart, const ROOM: usize> Machine<S, ROOM> {
    /// Enters a state, with those around it and its initial ones.
    pub fn start(target: S, context: &mut S::Context) -> Result<Self, Runaway> {
        const {
            assert!(
                S::HISTORY.len() <= ROOM,
                "the chart has more states with history than the machine has ROOM"
            )
        };
        let mut machine = Self {
            state: target,
            timers: Vec::new(),
            left_at: Vec::new(),
        };
        Run::new(&mut machine, context).start().map(|()| machine)
    }

    /// The innermost active state.
    pub fn state(&self) -> S {
        self.state
    }

    /// Whether a state is active, at any depth.
    pub fn is_in(&self, state: S) -> bool {
        outwards(self.state).any(|active| active == state)
    }

    /// Handles an event, and then all that it causes.
    #[inline]
    pub fn send(&mut self, event: &S::Event, context: &mut S::Context) -> Result<(), Runaway> {
        Run::new(self, context).complete(event, &mut 0)
    }

    /// Lets time pass, and handles the timers that come due.
    pub fn advance(&mut self, mut time: Duration, context: &mut S::Context) -> Result<(), Runaway> {
        let mut caused = 0;
        loop {
            let due = self
                .timers
                .first()
                .map(|timer| timer.left)
                .filter(|left| *left <= time);
            self.timers
                .iter_mut()
                .for_each(|timer| timer.left = timer.left.saturating_sub(due.unwrap_or(time)));
            let Some(waited) = due else { return Ok(()) };
            time -= waited;
            // Timers of no length can cause each other for ever, as posted events can.
            if waited.is_zero() {
                count::<S>(&mut caused)?;
            } else {
                caused = 0;
            }
            let timer = self.timers.remove(0);
            Run::new(self, context).complete(&timer.event, &mut caused)?;
        }
    }

    /// Exits every active state, from the inside out. What those hooks post is not handled.
    pub fn stop(mut self, context: &mut S::Context) {
        Run::new(&mut self, context).stop();
    }
}

impl<S: Chart<Event: Clone>, const ROOM: usize> Clone for Machine<S, ROOM> {
    fn clone(&self) -> Self {
        Self {
            state: self.state,
            timers: self.timers.clone(),
            left_at: self.left_at.clone(),
        }
    }
}

impl<S: Chart + fmt::Debug, const ROOM: usize> fmt::Debug for Machine<S, ROOM> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Machine")
            .field("state", &self.state)
            .finish_non_exhaustive()
    }
}
