//! One event, run to completion.

use super::nesting::{history, outwards};
use super::{Agenda, Chart, History, Machine, Reaction, Runaway, Transition};
use heapless::Vec;

/// A machine at work. The queue lives no longer than this, so it costs nothing where no hook posts.
pub(super) struct Run<'a, S: Chart, const ROOM: usize> {
    machine: &'a mut Machine<S, ROOM>,
    context: &'a mut S::Context,
    /// The earliest first. It is not a `Deque`, which cannot have a `ROOM` of 0.
    queue: Vec<S::Event, ROOM>,
}

impl<'a, S: Chart, const ROOM: usize> Run<'a, S, ROOM> {
    #[inline(always)]
    pub(super) fn new(machine: &'a mut Machine<S, ROOM>, context: &'a mut S::Context) -> Self {
        Self {
            machine,
            context,
            queue: Vec::new(),
        }
    }

    /// Enters the machine's state, with those around it and its initial ones.
    #[inline(always)]
    pub(super) fn start(mut self) -> Result<(), Runaway> {
        self.enter_towards(0, self.machine.state);
        self.finish(&mut 0)
    }

    /// Handles an event and all that it causes, which `caused` counts.
    #[inline(always)]
    pub(super) fn complete(mut self, event: &S::Event, caused: &mut u32) -> Result<(), Runaway> {
        self.dispatch(event);
        self.finish(caused)
    }

    /// Exits every active state.
    pub(super) fn stop(mut self) {
        for state in outwards(self.machine.state) {
            self.exit(state);
        }
    }

    /// Handles what the hooks have posted. In a chart that never posts, nothing is left of this.
    #[inline(always)]
    fn finish(self, caused: &mut u32) -> Result<(), Runaway> {
        if self.queue.is_empty() {
            Ok(())
        } else {
            self.settle(caused)
        }
    }

    #[inline(never)]
    fn settle(mut self, caused: &mut u32) -> Result<(), Runaway> {
        while !self.queue.is_empty() {
            let event = self.queue.remove(0);
            count::<S>(caused)?;
            self.dispatch(&event);
        }
        Ok(())
    }

    #[inline(always)]
    fn dispatch(&mut self, event: &S::Event) {
        if let Some(transition) = self.bubble(event) {
            S::trace(transition, self.context);
            let kept = self.exit_towards(transition.to);
            self.enter_towards(kept, transition.to);
        }
    }

    /// Offers an event to the active states, from the inside out, until one takes it.
    #[inline(always)]
    fn bubble<'e>(&mut self, event: &'e S::Event) -> Option<Transition<S, &'e S::Event>> {
        // The outer `Some` says that a state took the event, and the inner one has its transition.
        self.machine.state.ask_outwards(
            #[inline(always)]
            |_, from| match self.hook(|context, agenda| from.handle(event, context, agenda)) {
                Reaction::Bubble => None,
                Reaction::Handled => Some(None),
                Reaction::Go(to) => Some(Some(Transition { from, event, to })),
            },
        )?
    }

    /// Exits states from the inside out, up to one that `target` lies in. It returns how many
    /// levels stay active.
    #[inline(always)]
    fn exit_towards(&mut self, target: S) -> usize {
        let kept = self.machine.state.ask_outwards(
            #[inline(always)]
            |level, state| {
                // The target must lie inside it: a state that is itself the target exits.
                if target.at(level + 1).is_some() && target.at(level) == Some(state) {
                    return Some(level + 1);
                }
                self.exit(state);
                None
            },
        );
        kept.unwrap_or(0)
    }

    /// Enters the states inside the `kept` levels: down to `target`, and on through history and
    /// initial states.
    #[inline(always)]
    fn enter_towards(&mut self, kept: usize, mut target: S) {
        while let Some(inner) = self.remembered(target).or(target.initial()) {
            target = inner;
        }
        // From 0, so that the loop has a constant length and unrolls.
        for level in 0..target.levels() {
            if level >= kept
                && let Some(state) = target.at(level)
            {
                self.hook(|context, agenda| state.enter(context, agenda));
            }
        }
        self.machine.state = target;
    }

    #[inline(always)]
    fn exit(&mut self, state: S) {
        self.hook(|context, agenda| {
            state.exit(context, agenda);
            // With no room there are no timers, and a transition is nothing but its hooks.
            if ROOM > 0 {
                agenda.cancel(state);
            }
        });
        if history(state).is_some() {
            let Machine {
                left_at,
                state: innermost,
                ..
            } = self.machine;
            left_at.retain(|(left, _)| *left != state && history(*left).is_some());
            // There is room: `start` checks that.
            _ = left_at.push((state, *innermost));
        }
    }

    #[inline(always)]
    fn hook<T>(&mut self, hook: impl FnOnce(&mut S::Context, &mut Agenda<'_, S>) -> T) -> T {
        let mut agenda = Agenda {
            queue: &mut self.queue,
            timers: &mut self.machine.timers,
        };
        hook(self.context, &mut agenda)
    }

    /// The state that a target with history leads on to, if it has been left before.
    #[inline]
    fn remembered(&self, state: S) -> Option<S> {
        let history = history(state)?;
        let &(_, innermost) = self
            .machine
            .left_at
            .iter()
            .find(|(left, _)| *left == state)?;
        // A save may be older than the chart, whose states have moved since.
        let child = outwards(innermost).find(|child| child.parent() == Some(state))?;
        Some(match history {
            History::Deep => innermost,
            History::Shallow => child,
        })
    }
}

/// Counts one more event that was caused by another.
pub(super) fn count<S: Chart>(caused: &mut u32) -> Result<(), Runaway> {
    if *caused == S::EVENT_LIMIT {
        return Err(Runaway {
            limit: S::EVENT_LIMIT,
        });
    }
    *caused += 1;
    Ok(())
}
