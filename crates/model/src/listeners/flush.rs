//! The models' turns, and the limit on them.

use super::{Listeners, source::Turn};
use core::{fmt, mem};

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    Forward,
    Backward,
}

struct Progress {
    /// How many more sets of changes and events may be reported.
    budget: usize,
    /// How many places in a row have had nothing more to report.
    quiet: usize,
}

impl<C: 'static> Listeners<C> {
    /// Runs listeners until no tracked model has anything to report.
    ///
    /// Models take turns in the order in which they were tracked. Each reports its changes before its next event, to
    /// listeners in the order in which they subscribed. If listeners still cause more after two rounds, the rounds go
    /// back and forth, so that a long chain is as quick in either direction. After an error, what is left waits for
    /// the next flush.
    #[inline]
    pub fn flush(&mut self, context: &mut C) -> Result<(), Runaway> {
        // The first model counts its own news in its turn, before which no listener can have added to them.
        let others = if self.sources.places().len() > 1 {
            self.waiting(1, context)
        } else {
            0
        };
        let credit = self.event_limit.saturating_add(1);
        let quiet = if others == 0 {
            self.sources.places().len().saturating_sub(1)
        } else {
            0
        };
        let mut progress = Progress {
            budget: others.saturating_mul(credit),
            quiet,
        };
        if self.round(Direction::Forward, credit, &mut progress, context) {
            return Ok(());
        }
        self.further_rounds(progress, context)
    }

    #[inline(never)]
    fn further_rounds(&mut self, mut progress: Progress, context: &mut C) -> Result<(), Runaway> {
        // What a round finds was caused by the one before, so any more rounds would prove a longer chain.
        for (round, direction) in
            (0..self.event_limit).zip([Direction::Forward, Direction::Backward].iter().cycle())
        {
            if round > 0 {
                progress.quiet = 0;
            }
            if progress.budget == 0 || self.round(*direction, 0, &mut progress, context) {
                break;
            }
        }
        if self.waiting(0, context) == 0 {
            Ok(())
        } else {
            Err(Runaway {
                limit: self.event_limit,
            })
        }
    }

    /// Gives each model a turn, the first with `credit`, and says whether all are known to have nothing more.
    #[inline(always)]
    fn round(
        &mut self,
        direction: Direction,
        mut credit: usize,
        Progress { budget, quiet }: &mut Progress,
        context: &mut C,
    ) -> bool {
        let is_backward = direction == Direction::Backward;
        let mut at = if is_backward {
            self.sources.places().len().wrapping_sub(1)
        } else {
            0
        };
        while *quiet < self.sources.places().len() {
            let Some((id, entry)) = self.sources.places().get_mut(at) else {
                return false;
            };
            let (id, requests, credit) = (*id, &mut self.requests, mem::take(&mut credit));
            let next = if is_backward {
                at.wrapping_sub(1)
            } else {
                at + 1
            };
            let turn = entry.as_mut().map_or(Turn::Idle, |entry| {
                entry.source.deliver(context, requests, budget, credit)
            });
            (at, *quiet) = match turn {
                Turn::Idle => (next, *quiet + 1),
                Turn::Drained => (next, 1),
                Turn::Interrupted => {
                    let resumed = self.resume(id, direction, context);
                    if *budget == 0 {
                        return false;
                    }
                    (resumed, 0)
                }
            };
        }
        true
    }

    /// Counts the sets of changes and the events that wait from a place on, once every model there is stamped.
    fn waiting(&mut self, from: usize, context: &mut C) -> usize {
        loop {
            let places = self.sources.places().iter().skip(from);
            match places
                .filter_map(|(_, entry)| Some(entry.as_ref()?.source.waiting(context)))
                .sum()
            {
                Some(waiting) => return waiting,
                None => self.adopt_all(context),
            }
        }
    }

    /// Grants the requests, and finds the place at which the round goes on.
    #[cold]
    fn resume(&mut self, id: u64, direction: Direction, context: &mut C) -> usize {
        mem::take(&mut self.requests.ended)
            .into_iter()
            .for_each(|subscription| _ = self.off(subscription));
        mem::take(&mut self.requests.deferred)
            .into_iter()
            .for_each(|request| request(self, context));
        self.adopt(id, context);
        match direction {
            Direction::Forward => self.sources.places_before(id),
            Direction::Backward => self.sources.places_before(id + 1).wrapping_sub(1),
        }
    }
}

/// Listeners kept causing changes and events, and the flush gave up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Runaway {
    /// The [limit](Listeners::event_limit) that they passed.
    pub limit: usize,
}

impl fmt::Display for Runaway {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let limit = self.limit;
        write!(
            f,
            "listeners passed the limit of {limit} changes and events caused by one; do they set each other off?"
        )
    }
}

impl core::error::Error for Runaway {}
