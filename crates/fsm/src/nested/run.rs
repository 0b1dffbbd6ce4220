//! One event, run to completion.

use super::nesting::{history, is_inside, outwards};
use super::{Agenda, Chart, History, Machine, Reaction, Runaway, Transition};
use core::ops::ControlFlow;
use heapless::Deque;

/// A machine at work. The queue lives no longer than this, so it costs nothing where no hook posts.
pub(super) struct Run<'a, S: Chart, const ROOM: usize> {
    machine: &'a mut Machine<S, ROOM>,
    context: &'a mut S::Context,
    queue: Deque<S::Event, ROOM>,
}

impl<'a, S: Chart, const ROOM: usize> Run<'a, S, ROOM> {
    #[inline(always)]
    pub(super) fn new(machine: &'a mut Machine<S, ROOM>, context: &'a mut S::Context) -> Self {
        Self { machine, context, queue: Deque::new() }
    }

    /// Handles an event and all that it causes, which `caused` counts.
    #[inline(always)]
    pub(super) fn complete(mut self, event: &S::Event, caused: &mut u32) -> Result<(), Runaway> {
        let target = self.bubble(event).filter(|target| self.cross_level(*target).is_none());
        if target.is_none() && self.queue.is_empty() {
            return Ok(());
        }
        let active = Some(self.machine.state);
        self.settle(active, target, caused)
    }

    /// Goes from `active` to `target` and on through history and initial states, then handles what is queued.
    #[cold]
    #[inline(never)]
    pub(super) fn settle(
        mut self,
        mut active: Option<S>,
        mut target: Option<S>,
        caused: &mut u32,
    ) -> Result<(), Runaway> {
        loop {
            while let Some(next) = target {
                self.cross(active, next);
                (active, target) = (Some(next), self.remembered(next).or(next.initial()));
            }
            let Some(event) = self.queue.pop_front() else { return Ok(()) };
            count::<S>(caused)?;
            target = self.bubble(&event);
        }
    }

    /// Offers an event to the active states. If one makes a transition, this is its target.
    #[inline(always)]
    fn bubble(&mut self, event: &S::Event) -> Option<S> {
        let transition = self.machine.state.ask_outwards(
            #[inline(always)]
            |from| match self.hook(|context, agenda| from.handle(event, context, agenda)) {
                Reaction::Bubble => ControlFlow::Continue(()),
                Reaction::Handled => ControlFlow::Break(None),
                Reaction::Go(to) => ControlFlow::Break(Some(Transition { from, event, to })),
            },
        );
        let transition = transition.break_value()??;
        S::trace(transition, self.context);
        Some(transition.to)
    }

    /// A transition with no search, for the usual case: to a leaf at the same depth, up to three levels away.
    #[inline(always)]
    fn cross_level(&mut self, target: S) -> Option<()> {
        if target.initial().is_some() || history(target).is_some() {
            return None;
        }
        let are_siblings = |(from, to): (S, S)| from.parent() == to.parent();
        let parents = |(from, to): (S, S)| from.parent().zip(to.parent());
        // Written out, since the branches of a loop here are hard to predict.
        let inner = (self.machine.state, target);
        if are_siblings(inner) {
            self.swap([inner]);
            return Some(());
        }
        let middle = parents(inner)?;
        if are_siblings(middle) {
            self.swap([inner, middle]);
            return Some(());
        }
        let outer = parents(middle)?;
        are_siblings(outer).then(|| self.swap([inner, middle, outer]))
    }

    /// Each level is the state to exit and the one to enter, innermost first.
    #[inline(always)]
    fn swap<const N: usize>(&mut self, levels: [(S, S); N]) {
        levels.iter().for_each(|(from, _)| self.exit(*from));
        levels.iter().rev().for_each(|(_, to)| self.enter(*to));
        self.machine.state = levels[0].1;
    }

    /// Exits from `active` outwards, until it is a state that `target` lies in, and enters from there inwards.
    fn cross(&mut self, mut active: Option<S>, target: S) {
        while let Some(state) = active.filter(|state| !is_inside(target, *state)) {
            self.exit(state);
            active = state.parent();
        }
        while let Some(state) = outwards(target).find(|state| state.parent() == active) {
            self.enter(state);
            active = Some(state);
        }
        self.machine.state = target;
    }

    #[inline(always)]
    fn enter(&mut self, state: S) {
        self.hook(|context, agenda| state.enter(context, agenda));
    }

    #[inline(always)]
    pub(super) fn exit(&mut self, state: S) {
        self.hook(|context, agenda| {
            state.exit(context, agenda);
            agenda.cancel(state);
        });
        if history(state).is_some() {
            let Machine { left_at, state: innermost, .. } = self.machine;
            left_at.retain(|(left, _)| *left != state && history(*left).is_some());
            // There is room: `start` checks that.
            _ = left_at.push((state, *innermost));
        }
    }

    #[inline(always)]
    fn hook<T>(&mut self, hook: impl FnOnce(&mut S::Context, &mut Agenda<'_, S>) -> T) -> T {
        hook(self.context, &mut Agenda { queue: &mut self.queue, timers: &mut self.machine.timers })
    }

    fn remembered(&self, state: S) -> Option<S> {
        let history = history(state)?;
        let &(_, innermost) =
            self.machine.left_at.iter().find(|(left, innermost)| *left == state && is_inside(*innermost, state))?;
        match history {
            History::Deep => Some(innermost),
            History::Shallow => outwards(innermost).find(|child| child.parent() == Some(state)),
        }
    }
}

/// Counts one more event that was caused by another.
pub(super) fn count<S: Chart>(caused: &mut u32) -> Result<(), Runaway> {
    if *caused == S::EVENT_LIMIT {
        return Err(Runaway { limit: S::EVENT_LIMIT });
    }
    *caused += 1;
    Ok(())
}
