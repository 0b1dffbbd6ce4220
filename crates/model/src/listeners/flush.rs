//! The models' turns, and the limit on them.

use super::{Listeners, source::Turn};
use core::{fmt, mem};

impl<C: 'static> Listeners<C> {
    /// Runs listeners until no tracked model has anything to report.
    ///
    /// Models take turns in the order in which they were tracked. Each reports its changes before its next event, to
    /// listeners in the order in which they subscribed. If listeners still cause more after two rounds, the rounds go
    /// back and forth, so that a long chain is as quick in either direction. After an error, what is left waits for
    /// the next flush.
    #[inline]
    pub fn flush(&mut self, context: &mut C) -> Result<(), Runaway> {
        let allowance = self.event_limit.saturating_add(1);
        let mut budget = match self.waiting(context) {
            0 => return Ok(()),
            waiting => waiting.saturating_mul(allowance),
        };
        // How many places in a row have had nothing more to report.
        let mut quiet = 0;
        // What a round finds was caused by the one before, so more rounds than this prove a longer chain.
        for round in 0..allowance {
            let is_backward = round >= 2 && round % 2 == 0;
            let mut at = if is_backward { self.sources.places().len().wrapping_sub(1) } else { 0 };
            quiet = if round >= 2 { 0 } else { quiet };
            while let Some((id, entry)) = self.sources.places().get_mut(at).filter(|_| budget > 0) {
                let (id, requests) = (*id, &mut self.requests);
                match entry
                    .as_mut()
                    .map_or(Turn::Idle, |entry| entry.source.deliver(id, context, requests, &mut budget))
                {
                    Turn::Idle => quiet += 1,
                    Turn::Drained => quiet = 1,
                    Turn::Interrupted => {
                        (at, quiet) = (self.resume(id, is_backward, context), 0);
                        continue;
                    }
                }
                if quiet >= self.sources.places().len() {
                    return Ok(());
                }
                at = if is_backward { at.wrapping_sub(1) } else { at + 1 };
            }
            if budget == 0 || self.sources.len() == 0 {
                break;
            }
        }
        if self.waiting(context) == 0 { Ok(()) } else { Err(Runaway { limit: self.event_limit }) }
    }

    /// Counts the sets of changes and the events that wait, and adopts the models that are new in their places.
    #[inline]
    fn waiting(&mut self, context: &mut C) -> usize {
        loop {
            match self.sources.iter().map(|(id, entry)| entry.source.waiting(id, context)).sum() {
                Some(waiting) => return waiting,
                None => self.adopt_all(context),
            }
        }
    }

    /// Grants the requests, and finds the place at which the round goes on.
    #[cold]
    fn resume(&mut self, id: u64, is_backward: bool, context: &mut C) -> usize {
        mem::take(&mut self.requests.ended).into_iter().for_each(|subscription| _ = self.off(subscription));
        mem::take(&mut self.requests.deferred).into_iter().for_each(|request| request(self, context));
        self.adopt(id, context);
        let places = self.sources.places();
        if is_backward {
            places.partition_point(|(other, _)| *other <= id).wrapping_sub(1)
        } else {
            places.partition_point(|(other, _)| *other < id)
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
        write!(f, "listeners passed the limit of {limit} changes and events caused by one; do they set each other off?")
    }
}

impl core::error::Error for Runaway {}
