//! Subscriptions, and the flush that runs them.

mod flush;
mod requests;
mod roster;
mod source;

mod tracking;

pub use flush::Runaway;
pub use requests::Requests;

pub use tracking::Tracked;

use crate::{Fields, Model};
use alloc::{boxed::Box, collections::BTreeMap};
use core::fmt;
use roster::Roster;
use source::Audience;
use tracking::Entry;

/// Everyone who listens to the models in a context `C`. Keep one for the game, beside the context:
/// a flush takes a model's changes and events, so two sets of listeners cannot share a model.
///
/// ```
/// kelapa_model::model! { struct Hero { hp: i32 = 10 } }
///
/// let mut game = (Hero::new(), 0);
/// let mut listeners = kelapa_model::Listeners::<(Hero, i32)>::new();
/// let hero = listeners.track(&mut game, |(hero, _)| hero);
/// listeners.on(hero, Hero::HP, |(hero, shown), _, _| *shown = hero.hp());
///
/// game.0.set_hp(7);
/// listeners.flush(&mut game)?;
/// assert_eq!(game.1, 7);
/// # Ok::<(), kelapa_model::Runaway>(())
/// ```
pub struct Listeners<C> {
    /// How many sets of changes and events listeners may cause in one flush: 10,000. If more than
    /// that were waiting for the flush, listeners may cause as many again.
    pub event_limit: usize,
    sources: Roster<u64, Entry<C>>,
    /// For each entry that was merged into another, the id of that one.
    merged: BTreeMap<u64, u64>,
    /// Ids are never reused.
    last_id: u64,
    requests: Requests<C>,
}

/// Names a listener. Once that has ended, it names nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Subscription {
    id: u64,
    /// The id of the [`Tracked`] that it was made through.
    handle: u64,
}

impl<C: 'static> Listeners<C> {
    /// No models and no listeners.
    pub fn new() -> Self {
        Self {
            event_limit: 10_000,
            sources: Roster::new(),
            merged: BTreeMap::new(),
            last_id: 0,
            requests: Requests::new(),
        }
    }

    /// Calls `listener` once in a flush in which any of `fields` has changed, with all that changed
    /// in the model.
    pub fn on<M: Model>(
        &mut self,
        model: Tracked<M>,
        fields: impl Into<Fields<M>>,
        listener: impl FnMut(&mut C, Fields<M>, &mut Requests<C>) + Send + Sync + 'static,
    ) -> Subscription {
        let fields = fields.into();
        let listener = Box::new(listener);
        self.subscribe(model, |audience, id| {
            audience.of_changes.push(id, (fields, listener))
        })
    }

    /// Calls `listener` with each event of the model, in the order in which they were emitted.
    pub fn on_event<M: Model>(
        &mut self,
        model: Tracked<M>,
        listener: impl FnMut(&mut C, &M::Event, &mut Requests<C>) + Send + Sync + 'static,
    ) -> Subscription {
        self.subscribe(model, |audience, id| {
            audience.of_events.push(id, Box::new(listener))
        })
    }

    /// Ends a subscription, and returns whether it was still on.
    pub fn off(&mut self, subscription: Subscription) -> bool {
        self.source(subscription.handle)
            .is_some_and(|source| source.remove(subscription))
    }

    /// How many subscriptions are on.
    pub fn len(&self) -> usize {
        self.sources
            .iter()
            .map(|(_, entry)| entry.source.listener_count())
            .sum()
    }

    /// Whether no subscription is on.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub(crate) fn update(&mut self, id: u64, dt: f32, context: &mut C) {
        if let Some(source) = self.source(id) {
            source.update(dt, context);
        }
    }

    fn subscribe<M: Model>(
        &mut self,
        model: Tracked<M>,
        add: impl FnOnce(&mut Audience<C, M>, Subscription),
    ) -> Subscription {
        let subscription = Subscription {
            id: self.next_id(),
            handle: model.id,
        };
        // A model that is no longer tracked gets a subscription that has ended already.
        if let Some(source) = self.source(model.id)
            && let Some(audience) = source.audience().downcast_mut()
        {
            add(audience, subscription);
        }
        subscription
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
        f.debug_struct("Listeners")
            .field("models", &self.sources.len())
            .field("len", &self.len())
            .finish()
    }
}
