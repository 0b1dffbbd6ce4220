//! A running chart.

use super::agenda::Timer;
use super::lineage::{Lineage, is_inside, outwards, parent};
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
    #[cfg_attr(feature = "serde", serde(rename = "state"))]
    active: Lineage<S>,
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
        let mut machine =
            Self { active: Lineage::of(target), queue: Deque::new(), timers: Vec::new(), left_at: Vec::new() };
        machine.cross(None, target, context);
        machine.descend(context);
        machine.settle(&mut 0, context).map(|()| machine)
    }

    /// The innermost active state.
    pub fn state(&self) -> S {
        self.active.state
    }

    /// Whether a state is active, at any depth.
    pub fn is_in(&self, state: S) -> bool {
        outwards(self.active.state).any(|active| active == state)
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
        outwards(self.active.state).for_each(|state| self.exit(state, context));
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
        let (mut from, mut outer) = (self.active.state, self.active.outer);
        loop {
            match from.handle(event, context, &mut self.agenda()) {
                Reaction::Bubble => {
                    let Some(next) = outer[0] else { return };
                    (from, outer) = (next, [outer[1], outer[2], outer[2].and_then(parent)]);
                }
                Reaction::Handled => return,
                Reaction::Go(to) => {
                    S::trace(Transition { from, event, to }, context);
                    return self.go(to, context);
                }
            }
        }
    }

    #[inline(always)]
    fn go(&mut self, target: S, context: &mut S::Context) {
        if self.cross_level(target, context).is_none() {
            self.cross(Some(self.active.state), target, context);
            self.active = Lineage::of(target);
        }
        self.descend(context);
    }

    /// A transition with no search, for the usual case: two states at one depth, whose ways meet within three levels.
    #[inline(always)]
    fn cross_level(&mut self, target: S, context: &mut S::Context) -> Option<()> {
        let Lineage { state, outer: [first, second, third] } = self.active;
        let new_first = parent(target);
        // Written out, since the branches of a loop here are hard to predict.
        let outer = if new_first == first {
            self.swap([(state, target)], context);
            [first, second, third]
        } else {
            let new_second = parent(new_first?);
            if new_second == second {
                self.swap([(state, target), (first?, new_first?)], context);
            } else if parent(new_second?) == third {
                self.swap([(state, target), (first?, new_first?), (second?, new_second?)], context);
            } else {
                return None;
            }
            [new_first, new_second, third]
        };
        self.active = Lineage { state: target, outer };
        Some(())
    }

    /// Goes on from the active state, through its history or its initial states.
    #[inline(always)]
    fn descend(&mut self, context: &mut S::Context) {
        while let Some(inner) = self.remembered(self.active.state).or(self.active.state.initial()) {
            self.cross(Some(self.active.state), inner, context);
            self.active = Lineage::of(inner);
        }
    }

    /// Exits from `active` outwards, until it is a state that `target` lies in, and enters from there inwards.
    #[inline(never)]
    fn cross(&mut self, mut active: Option<S>, target: S, context: &mut S::Context) {
        while let Some(state) = active.filter(|state| !is_inside(target, *state)) {
            self.exit(state, context);
            active = state.parent();
        }
        while let Some(state) = outwards(target).find(|state| state.parent() == active) {
            state.enter(context, &mut self.agenda());
            active = Some(state);
        }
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
            _ = self.left_at.push((state, self.active.state));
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
            active: self.active,
            queue: self.queue.clone(),
            timers: self.timers.clone(),
            left_at: self.left_at.clone(),
        }
    }
}

impl<S: Chart + fmt::Debug, const ROOM: usize> fmt::Debug for Machine<S, ROOM> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Machine").field("state", &self.active.state).finish_non_exhaustive()
    }
}
