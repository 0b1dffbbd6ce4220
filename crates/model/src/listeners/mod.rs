//! Subscriptions, and the flush that runs them.

mod requests;
mod source;

pub use requests::Requests;

use crate::{Fields, Model};
use alloc::{boxed::Box, vec::Vec};
use core::{fmt, marker::PhantomData, mem, ptr};
use source::{Audience, Found, Source, Turn};

/// Everyone who listens to the models in a context `C`. Keep one for the game, beside the context: a flush takes a
/// model's changes and events, so a second set of listeners would miss them.
pub struct Listeners<C> {
    /// How many changes and events one flush may cause, beyond those that can be waiting for it: 10,000.
    pub event_limit: usize,
    /// In the order of their ids, which are never reused.
    sources: Vec<Entry<C>>,
    last_id: u64,
    /// How many sets of changes and events the tracked models can hold together.
    capacity: usize,
    requests: Requests<C>,
}

struct Entry<C> {
    id: u64,
    /// How often it has been tracked and not untracked.
    holders: usize,
    capacity: usize,
    source: Box<dyn Source<C>>,
}

/// A model that [`Listeners`] can find in the context.
#[derive(Clone, Debug, PartialEq)]
pub struct Tracked<M> {
    pub(crate) id: u64,
    model: PhantomData<fn(M)>,
}

impl<M: Clone> Copy for Tracked<M> {}

/// Names a listener. Once that has ended, it names nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Subscription {
    source: u64,
    id: u64,
}

impl<C: 'static> Listeners<C> {
    /// No models and no listeners.
    pub fn new() -> Self {
        Self { event_limit: 10_000, sources: Vec::new(), last_id: 0, capacity: 0, requests: Requests::new() }
    }

    /// Starts to flush the model that `find` leads to. Changes from before are not reported.
    ///
    /// A model that is already tracked gives the same handle, and stays tracked until it is untracked as often. So
    /// `find` should always lead to the same model, or to one that replaces it. To tell, it looks at each tracked
    /// model, as a flush does.
    pub fn track<M: Model>(&mut self, context: &mut C, find: impl Fn(&mut C) -> &mut M + 'static) -> Tracked<M> {
        self.track_optional(context, move |context| Some(find(context)))
    }

    /// The same for a model that may be absent, such as an enemy.
    pub fn track_optional<M: Model>(
        &mut self,
        context: &mut C,
        find: impl Fn(&mut C) -> Option<&mut M> + 'static,
    ) -> Tracked<M> {
        if let Some(address) = find(context).map(ptr::from_mut) {
            for entry in &mut self.sources {
                if entry.source.model(context).and_then(|model| model.downcast_mut()).map(ptr::from_mut)
                    == Some(address)
                {
                    entry.holders += 1;
                    return Tracked { id: entry.id, model: PhantomData };
                }
            }
        }
        find(context).map(M::take_changes);
        let source = Box::new(Found { find, audience: Audience { of_changes: Vec::new(), of_events: Vec::new() } });
        let (id, capacity) = (self.next_id(), M::QUEUE + 1);
        self.capacity += capacity;
        self.sources.push(Entry { id, holders: 1, capacity, source });
        Tracked { id, model: PhantomData }
    }

    /// Undoes one `track`. With the last, the model's subscriptions end.
    pub fn untrack<M>(&mut self, model: Tracked<M>) {
        self.release(model.id);
    }

    /// Calls `listener` once in a flush in which any of `fields` has changed, with all that changed in the model.
    pub fn on<M: Model>(
        &mut self,
        model: Tracked<M>,
        fields: impl Into<Fields<M>>,
        listener: impl FnMut(&mut C, Fields<M>, &mut Requests<C>) + 'static,
    ) -> Subscription {
        self.subscribe(model, |audience, id| audience.of_changes.push((id, fields.into(), Box::new(listener))))
    }

    /// Calls `listener` with each event of the model, in the order in which they were emitted.
    pub fn on_event<M: Model>(
        &mut self,
        model: Tracked<M>,
        listener: impl FnMut(&mut C, &M::Event, &mut Requests<C>) + 'static,
    ) -> Subscription {
        self.subscribe(model, |audience, id| audience.of_events.push((id, Box::new(listener))))
    }

    /// Ends a subscription, and returns whether it was still on.
    pub fn off(&mut self, subscription: Subscription) -> bool {
        self.index(subscription.source).is_some_and(|index| self.sources[index].source.remove(subscription))
    }

    /// How many subscriptions are on.
    pub fn len(&self) -> usize {
        self.sources.iter().map(|entry| entry.source.listener_count()).sum()
    }

    /// Whether no subscription is on.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Runs listeners until no tracked model has anything to report.
    ///
    /// Models take turns in the order in which they were tracked. Each reports its changes before its next event, to
    /// listeners in the order in which they subscribed. After an error, what is left waits for the next flush.
    #[inline]
    pub fn flush(&mut self, context: &mut C) -> Result<(), Runaway> {
        let mut budget = self.event_limit.saturating_add(self.capacity + 1);
        let (mut index, mut quiet) = (0, 0);
        while quiet < self.sources.len() {
            index = if index < self.sources.len() { index } else { 0 };
            (index, quiet) = match self.sources[index].source.deliver(context, &mut self.requests, &mut budget) {
                Turn::Idle => (index + 1, quiet + 1),
                Turn::Drained => (index + 1, 1),
                Turn::Interrupted => {
                    self.grant_requests(context);
                    if budget == 0 {
                        return Err(Runaway { limit: self.event_limit });
                    }
                    (index, 0)
                }
            };
        }
        Ok(())
    }

    pub(crate) fn update(&self, id: u64, dt: f32, context: &mut C) {
        if let Some(index) = self.index(id) {
            self.sources[index].source.update(dt, context);
        }
    }

    pub(crate) fn release(&mut self, id: u64) {
        let Some(index) = self.index(id) else { return };
        self.sources[index].holders -= 1;
        if self.sources[index].holders == 0 {
            self.capacity -= self.sources.remove(index).capacity;
        }
    }

    #[cold]
    fn grant_requests(&mut self, context: &mut C) {
        // From the back, so that ending many moves few.
        mem::take(&mut self.requests.ended).into_iter().rev().for_each(|subscription| _ = self.off(subscription));
        mem::take(&mut self.requests.deferred).into_iter().for_each(|request| request(self, context));
    }

    fn subscribe<M: Model>(
        &mut self,
        model: Tracked<M>,
        add: impl FnOnce(&mut Audience<C, M>, Subscription),
    ) -> Subscription {
        let subscription = Subscription { source: model.id, id: self.next_id() };
        if let Some(audience) =
            self.index(model.id).and_then(|index| self.sources[index].source.audience().downcast_mut())
        {
            add(audience, subscription);
        }
        subscription
    }

    fn index(&self, id: u64) -> Option<usize> {
        self.sources.binary_search_by_key(&id, |entry| entry.id).ok()
    }

    fn next_id(&mut self) -> u64 {
        self.last_id += 1;
        self.last_id
    }
}

impl<C: 'static> Default for Listeners<C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<C: 'static> fmt::Debug for Listeners<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Listeners").field("models", &self.sources.len()).field("len", &self.len()).finish()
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
        write!(
            f,
            "listeners passed the limit of {} changes and events a flush; do they set each other off?",
            self.limit
        )
    }
}

impl core::error::Error for Runaway {}
