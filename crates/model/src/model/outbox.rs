//! What a model has yet to report.

use crate::{Fields, Model};
use core::{fmt, mem};

/// The changes and events that wait for a flush.
#[derive(Debug)]
pub struct Outbox<E, const QUEUE: usize> {
    #[doc(hidden)]
    pub news: News,
    events: heapless::Deque<E, QUEUE>,
}

/// The part of an outbox that is alike in every model.
#[derive(Debug)]
pub struct News {
    changes: u128,
    /// Whether there are any. A wide read of `changes` would stall on the one byte that a setter
    /// has just written.
    has_changes: bool,
    /// The stamp of the listeners that last heard of the model.
    #[cfg(feature = "alloc")]
    pub(crate) stamp: Option<super::Stamp>,
}

impl News {
    #[inline]
    pub(crate) fn mark(&mut self, changes: u128) {
        self.changes |= changes;
        self.has_changes = true;
    }
}

impl<E, const QUEUE: usize> Default for Outbox<E, QUEUE> {
    /// Everything counts as changed, so that listeners hear of a model that replaces the one they
    /// knew.
    fn default() -> Self {
        let news = News {
            changes: u128::MAX,
            has_changes: true,
            #[cfg(feature = "alloc")]
            stamp: None,
        };
        Self {
            news,
            events: heapless::Deque::new(),
        }
    }
}

#[doc(hidden)]
impl<E, const QUEUE: usize> Outbox<E, QUEUE> {
    #[inline]
    pub fn mark(&mut self, changes: u128) {
        self.news.mark(changes);
    }

    #[inline]
    pub fn take_changes<M: Model>(&mut self) -> Fields<M> {
        self.news.has_changes = false;
        Fields::from_bits(mem::take(&mut self.news.changes))
    }

    #[inline]
    pub fn waiting(&self) -> usize {
        usize::from(self.news.has_changes) + self.events.len()
    }

    #[inline]
    pub fn emit(&mut self, event: E) -> Result<(), QueueFull<E>> {
        self.events.push_back(event).map_err(|event| QueueFull {
            event,
            queue: QUEUE,
        })
    }

    #[inline]
    pub fn next_event(&mut self) -> Option<E> {
        self.events.pop_front()
    }
}

/// An event found the model's queue full. The queue is as it was.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct QueueFull<E> {
    /// The event that did not fit.
    pub event: E,
    /// How many events the queue holds.
    pub queue: usize,
}

impl<E> fmt::Debug for QueueFull<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "QueueFull({})", self.queue)
    }
}

impl<E> fmt::Display for QueueFull<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "the model is at its limit of {} waiting events; flush it, or raise its `queue`",
            self.queue
        )
    }
}

impl<E> core::error::Error for QueueFull<E> {}
