//! A running chart.

use super::agenda::Timer;
use super::nesting::outwards;
use super::run::{Run, count};
use super::{Chart, Runaway};
use core::fmt;
use core::hash::{Hash, Hasher};
use core::time::Duration;
use heapless::Vec;

/// A [`Chart`] in one of its states, with `ROOM` for queued events, for timers and for states with
/// history.
///
/// ```
/// use kelapa_fsm::{Agenda, Chart, Machine, Reaction};
///
/// kelapa_fsm::states! {
///     #[derive(Clone, Copy, Debug, PartialEq)]
///     enum Door { Shut, Open }
/// }
///
/// impl Chart for Door {
///     type Event = ();
///     type Context = ();
///
///     fn handle(self, _: &(), _: &mut (), _: &mut Agenda<Self>) -> Reaction<Self> {
///         Reaction::Go(Door::Open)
///     }
/// }
///
/// let mut door: Machine<Door> = Machine::start(Door::Shut, &mut ())?;
/// door.send(&(), &mut ())?;
/// assert_eq!(door.state(), Door::Open);
/// # Ok::<(), kelapa_fsm::Runaway>(())
/// ```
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
    /// The soonest first.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "timers_in_order"))]
    pub(super) timers: Vec<Timer<S, S::Event>, ROOM>,
    /// Each state with history that has been left, and the innermost state at that time. They are
    /// in the order in which they were left.
    pub(super) left_at: Vec<(S, S), ROOM>,
}

impl<S: Chart, const ROOM: usize> Machine<S, ROOM> {
    /// Enters a state, with those around it and its initial ones.
    ///
    /// # Errors
    /// Fails if the hooks cause more events than [`Chart::EVENT_LIMIT`].
    #[inline]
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
        Run::new(&mut machine, context).start()?;
        Ok(machine)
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
    ///
    /// # Errors
    /// Fails if it causes more events than [`Chart::EVENT_LIMIT`].
    #[inline]
    pub fn send(&mut self, event: &S::Event, context: &mut S::Context) -> Result<(), Runaway> {
        Run::new(self, context).complete(event, &mut 0)
    }

    /// Lets time pass, and handles the timers that come due.
    ///
    /// # Errors
    /// Fails if one timer causes more events than [`Chart::EVENT_LIMIT`].
    pub fn advance(&mut self, mut time: Duration, context: &mut S::Context) -> Result<(), Runaway> {
        let mut caused = 0;
        loop {
            // Time passes only up to the next timer, so that one which its hooks set counts from
            // there.
            let soonest = self.timers.first().map(|timer| timer.left);
            let due = soonest.filter(|left| *left <= time);
            for timer in &mut self.timers {
                timer.left = timer.left.saturating_sub(due.unwrap_or(time));
            }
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

    /// Where each state with history was left, if it was, in the order of the chart.
    fn history(&self) -> impl Iterator<Item = Option<S>> {
        S::HISTORY.iter().map(|(state, _)| {
            let (_, innermost) = self.left_at.iter().find(|(left, _)| left == state)?;
            Some(*innermost)
        })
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

/// The order in which states were left changes nothing, so equality and hashing ignore it.
impl<S: Chart<Event: PartialEq>, const ROOM: usize> PartialEq for Machine<S, ROOM> {
    fn eq(&self, other: &Self) -> bool {
        self.state == other.state
            && self.timers == other.timers
            && self.history().eq(other.history())
    }
}

impl<S: Chart<Event: Eq> + Eq, const ROOM: usize> Eq for Machine<S, ROOM> {}

impl<S: Chart<Event: Hash> + Hash, const ROOM: usize> Hash for Machine<S, ROOM> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.state.hash(hasher);
        self.timers.hash(hasher);
        for innermost in self.history() {
            innermost.hash(hasher);
        }
    }
}

#[cfg(feature = "serde")]
fn timers_in_order<'de, D, S, E, const ROOM: usize>(
    deserializer: D,
) -> Result<Vec<Timer<S, E>, ROOM>, D::Error>
where
    D: serde::Deserializer<'de>,
    Timer<S, E>: serde::Deserialize<'de>,
{
    let timers: Vec<Timer<S, E>, ROOM> = serde::Deserialize::deserialize(deserializer)?;
    if !timers.is_sorted_by_key(|timer| timer.left) {
        return Err(serde::de::Error::custom(
            "the machine's timers are out of order",
        ));
    }
    Ok(timers)
}
impl<S: Chart + fmt::Debug, const ROOM: usize> fmt::Debug for Machine<S, ROOM> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Machine")
            .field("state", &self.state)
            .finish_non_exhaustive()
    }
}
