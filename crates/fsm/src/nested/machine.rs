//! A running chart.

use super::agenda::Timer;
use super::chart::{is_inside, outwards, parent};
use super::{Agenda, Chart, History, Reaction, Runaway, Transition};
use core::fmt;
use core::time::Duration;
use heapless::{Deque, Vec};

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
    state: S,
    /// Empty between calls.
    #[cfg_attr(feature = "serde", serde(skip))]
    queue: Deque<S::Event, ROOM>,
    timers: Vec<Timer<S, S::Event>, ROOM>,
    /// Each state with history that has been left, and the innermost state at that time.
    left_at: Vec<(S, S), ROOM>,
}

impl<S: Chart, const ROOM: usize> Machine<S, ROOM> {
    /// Enters a state, with those around it and its initial ones.
    pub fn start(target: S, context: &mut S::Context) -> Result<Self, Runaway> {
        const { assert!(S::HISTORY.len() <= ROOM, "the chart has more states with history than the machine has ROOM") };
        let mut machine = Self { state: target, queue: Deque::new(), timers: Vec::new(), left_at: Vec::new() };
        machine.go(None, target, context);
        machine.settle(&mut 0, context).map(|()| machine)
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
        self.dispatch(event, context);
        if self.queue.is_empty() { Ok(()) } else { self.settle(&mut 0, context) }
    }

    /// Lets time pass, and handles the timers that come due.
    pub fn advance(&mut self, mut time: Duration, context: &mut S::Context) -> Result<(), Runaway> {
        let mut caused = 0;
        loop {
            let due = self.timers.first().map(|timer| timer.left).filter(|left| *left <= time);
            self.timers.iter_mut().for_each(|timer| timer.left = timer.left.saturating_sub(due.unwrap_or(time)));
            let Some(waited) = due else { return Ok(()) };
            time -= waited;
            // Timers of no length can cause each other for ever, as posted events can.
            if waited.is_zero() {
                self.count(&mut caused)?;
            } else {
                caused = 0;
            }
            let timer = self.timers.remove(0);
            self.dispatch(&timer.event, context);
            self.settle(&mut caused, context)?;
        }
    }

    /// Exits every active state, from the inside out. What those hooks post is not handled.
    pub fn stop(mut self, context: &mut S::Context) {
        outwards(self.state).for_each(|state| self.exit(state, context));
    }

    #[inline]
    fn agenda(&mut self) -> Agenda<'_, S> {
        Agenda { queue: &mut self.queue, timers: &mut self.timers }
    }

    #[inline(never)]
    fn settle(&mut self, caused: &mut u32, context: &mut S::Context) -> Result<(), Runaway> {
        while let Some(event) = self.queue.pop_front() {
            self.count(caused)?;
            self.dispatch(&event, context);
        }
        Ok(())
    }

    fn count(&mut self, caused: &mut u32) -> Result<(), Runaway> {
        if *caused == S::EVENT_LIMIT {
            self.queue.clear();
            return Err(Runaway { limit: S::EVENT_LIMIT });
        }
        *caused += 1;
        Ok(())
    }

    #[inline(always)]
    fn dispatch(&mut self, event: &S::Event, context: &mut S::Context) {
        let mut asked = Some(self.state);
        while let Some(from) = asked {
            match from.handle(event, context, &mut self.agenda()) {
                Reaction::Bubble => asked = parent(from),
                Reaction::Handled => return,
                Reaction::Go(to) => {
                    S::trace(Transition { from, event, to }, context);
                    return self.go(Some(self.state), to, context);
                }
            }
        }
    }

    #[inline(always)]
    fn go(&mut self, active: Option<S>, target: S, context: &mut S::Context) {
        if !active.is_some_and(|active| self.cross_level(active, target, context)) {
            self.cross(active, target, context);
        }
        self.state = target;
        while let Some(inner) = self.remembered(self.state).or(self.state.initial()) {
            self.cross(Some(self.state), inner, context);
            self.state = inner;
        }
    }

    /// Exits from `active` outwards, until it is a state that `target` lies in, and enters from there inwards.
    fn cross(&mut self, mut active: Option<S>, target: S, context: &mut S::Context) {
        while let Some(state) = active.filter(|state| !is_inside(target, *state)) {
            self.exit(state, context);
            active = parent(state);
        }
        while let Some(state) = outwards(target).find(|state| parent(*state) == active) {
            state.enter(context, &mut self.agenda());
            active = Some(state);
        }
    }

    /// The same with no search, for the usual case: two states at one depth, whose ways meet within three levels.
    #[inline(always)]
    fn cross_level(&mut self, from: S, to: S, context: &mut S::Context) -> bool {
        // Written out, since the branches of a loop here are hard to predict.
        let outer = |(from, to)| (parent(from), parent(to));
        let inner = (from, to);
        match outer(inner) {
            (from, to) if from == to => self.swap([inner], context),
            (Some(from), Some(to)) => match ((from, to), outer((from, to))) {
                (middle, (from, to)) if from == to => self.swap([inner, middle], context),
                (middle, (Some(from), Some(to))) if parent(from) == parent(to) => {
                    self.swap([inner, middle, (from, to)], context)
                }
                _ => return false,
            },
            _ => return false,
        }
        true
    }

    /// Each level is the state to exit and the one to enter, innermost first.
    #[inline(always)]
    fn swap<const N: usize>(&mut self, levels: [(S, S); N], context: &mut S::Context) {
        levels.iter().for_each(|(from, _)| self.exit(*from, context));
        levels.iter().rev().for_each(|(_, to)| to.enter(context, &mut self.agenda()));
    }

    #[inline(always)]
    fn exit(&mut self, state: S, context: &mut S::Context) {
        state.exit(context, &mut self.agenda());
        self.agenda().cancel(state);
        if history(state).is_some() {
            self.left_at.retain(|(left, _)| *left != state && history(*left).is_some());
            // There is room: `start` checks that.
            _ = self.left_at.push((state, self.state));
        }
    }

    #[inline]
    fn remembered(&self, state: S) -> Option<S> {
        let history = history(state)?;
        let &(_, innermost) =
            self.left_at.iter().find(|(left, innermost)| *left == state && is_inside(*innermost, state))?;
        match history {
            History::Deep => Some(innermost),
            History::Shallow => outwards(innermost).find(|child| child.parent() == Some(state)),
        }
    }
}

#[inline]
fn history<S: Chart>(state: S) -> Option<History> {
    S::HISTORY.iter().find(|(listed, _)| *listed == state).map(|(_, history)| *history)
}

impl<S: Chart<Event: Clone>, const ROOM: usize> Clone for Machine<S, ROOM> {
    fn clone(&self) -> Self {
        Self {
            state: self.state,
            queue: self.queue.clone(),
            timers: self.timers.clone(),
            left_at: self.left_at.clone(),
        }
    }
}

impl<S: Chart + fmt::Debug, const ROOM: usize> fmt::Debug for Machine<S, ROOM> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Machine").field("state", &self.state).finish_non_exhaustive()
    }
}
