//! What a listener may ask for while it runs.

use super::{Listeners, Subscription};
use alloc::{boxed::Box, collections::BTreeSet, vec::Vec};
use core::fmt;

type Deferred<C> = Box<dyn FnOnce(&mut Listeners<C>, &mut C) + Send + Sync>;

/// Changes to the listeners, asked for by one that is running.
pub struct Requests<C> {
    pub(super) running: Subscription,
    pub(super) ended: BTreeSet<Subscription>,
    pub(super) deferred: Vec<Deferred<C>>,
}

impl<C> Requests<C> {
    pub(super) fn new() -> Self {
        Self {
            running: Subscription { id: 0, handle: 0 },
            ended: BTreeSet::new(),
            deferred: Vec::new(),
        }
    }

    /// Ends a subscription. Its listener does not run again, even for the present change.
    pub fn off(&mut self, subscription: Subscription) {
        self.ended.insert(subscription);
    }

    /// Ends the subscription of the listener that is running.
    pub fn off_self(&mut self) {
        self.off(self.running);
    }

    /// Does anything else to the listeners, such as subscribing, once all have heard the present
    /// change or event.
    pub fn defer(
        &mut self,
        request: impl FnOnce(&mut Listeners<C>, &mut C) + Send + Sync + 'static,
    ) {
        self.deferred.push(Box::new(request));
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.ended.is_empty() && self.deferred.is_empty()
    }

    /// Notes that a listener is about to run, unless it has been ended.
    #[inline]
    pub(super) fn admit(&mut self, subscription: Subscription) -> bool {
        self.running = subscription;
        self.ended.is_empty() || !self.has_ended()
    }

    #[cold]
    #[inline(never)]
    fn has_ended(&self) -> bool {
        self.ended.contains(&self.running)
    }
}

impl<C> fmt::Debug for Requests<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Requests")
            .field("ended", &self.ended)
            .finish_non_exhaustive()
    }
}
