//! Events that are yet to be handled.

use super::{Chart, Full};
use core::fmt;
use core::time::Duration;
use heapless::VecView;

#[derive(Clone, Debug, PartialEq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Timer<S, E> {
    pub(super) owner: S,
    pub(super) left: Duration,
    pub(super) event: E,
}

/// Where a hook leaves events for later.
pub struct Agenda<'a, S: Chart> {
    pub(super) queue: &'a mut VecView<S::Event>,
    /// The soonest first.
    pub(super) timers: &'a mut VecView<Timer<S, S::Event>>,
}

impl<S: Chart> Agenda<'_, S> {
    /// Has an event handled once the present one has run to completion.
    ///
    /// # Errors
    /// A full queue hands the event back.
    pub fn post(&mut self, event: S::Event) -> Result<(), Full<S::Event>> {
        let room = self.queue.len();
        self.queue
            .push(event)
            .map_err(|refused| Full { refused, room })
    }

    /// Has an event handled after a delay, unless `owner` exits first.
    ///
    /// # Errors
    /// Hands the event back if there is no room for another timer.
    pub fn after(
        &mut self,
        owner: S,
        delay: Duration,
        event: S::Event,
    ) -> Result<(), Full<S::Event>> {
        // Timers that are due together fire in the order in which they were set.
        let place = self.timers.partition_point(|timer| timer.left <= delay);
        let room = self.timers.len();
        let timer = Timer {
            owner,
            left: delay,
            event,
        };
        let added = self.timers.insert(place, timer);
        added.map_err(|timer| Full {
            refused: timer.event,
            room,
        })
    }

    /// Ends the timers of a state.
    #[inline]
    pub fn cancel(&mut self, owner: S) {
        if !self.timers.is_empty() {
            end_timers(self.timers, owner);
        }
    }
}

/// This is kept out of line, so that a transition stays short.
#[cold]
fn end_timers<S: Chart>(timers: &mut VecView<Timer<S, S::Event>>, owner: S) {
    timers.retain(|timer| timer.owner != owner);
}

impl<S: Chart> fmt::Debug for Agenda<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Agenda")
            .field("queued", &self.queue.len())
            .field("timers", &self.timers.len())
            .finish()
    }
}
