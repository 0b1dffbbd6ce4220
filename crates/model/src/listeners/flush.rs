//! The models' turns, and the limit on them.

use super::{Listeners, source::Turn};
use core::{fmt, mem};

impl<C: 'static> Listeners<C> {
    /// Runs listeners until no tracked model has anything to report.
    ///
    /// Models take turns in the order in which they were tracked, round after round. Each reports
    /// its changes before its next event, to listeners in the order in which they subscribed.
    ///
    /// # Errors
    /// Fails if listeners cause more changes and events than the [limit](Self::event_limit). What
    /// is left waits for the next flush.
    #[inline]
    pub fn flush(&mut self, context: &mut C) -> Result<(), Runaway> {
        let waiting = self.count_waiting(context);
        if waiting == 0 {
            return Ok(());
        }
        // All that waits is reported. The limit is on what listeners add to it.
        let limit = self.event_limit.max(waiting);
        let mut budget = waiting.saturating_add(limit);

        let mut at = 0;
        // How many places in a row have nothing more. A listener may write to any model, so the
        // flush is over only when that is all of them.
        let mut quiet = 0;
        while quiet < self.sources.places().len() {
            if at >= self.sources.places().len() {
                at = 0;
            }
            let (id, entry) = &mut self.sources.places_mut()[at];
            let id = *id;
            let turn = match entry {
                Some(entry) => entry
                    .source
                    .deliver(context, &mut self.requests, &mut budget),
                None => Turn::Idle,
            };
            at += 1;
            match turn {
                Turn::Idle => quiet += 1,
                Turn::Drained => quiet = 1,
                Turn::Requested | Turn::Replaced => {
                    at = self.resume(id, turn, context);
                    quiet = 0;
                }
                Turn::OverBudget => return Err(Runaway { limit }),
            }
        }
        Ok(())
    }

    /// Counts the sets of changes and the events that wait in all models.
    #[inline]
    fn count_waiting(&mut self, context: &mut C) -> usize {
        loop {
            let mut waiting = 0;
            let mut is_replaced = false;
            for (_, entry) in self.sources.iter() {
                match entry.source.waiting(context) {
                    Some(count) => waiting += count,
                    None => is_replaced = true,
                }
            }
            if !is_replaced {
                return waiting;
            }
            self.adopt_replacements(context);
        }
    }

    /// Does what the turn of model `id` stopped for. That may move the models, so it returns the
    /// place at which to go on.
    #[cold]
    fn resume(&mut self, id: u64, turn: Turn, context: &mut C) -> usize {
        if turn == Turn::Replaced {
            self.adopt_replacements(context);
        }
        for subscription in mem::take(&mut self.requests.ended) {
            self.off(subscription);
        }
        for request in mem::take(&mut self.requests.deferred) {
            request(self, context);
        }
        self.sources.places_before(id)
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
            "listeners passed the limit of {limit} changes and events in one flush; do they set each other off?"
        )
    }
}

impl core::error::Error for Runaway {}
