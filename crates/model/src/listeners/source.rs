//! One tracked model, and who listens to it.

use super::{Requests, Subscription, roster::Roster};
use crate::model::{Fields, Model, News, Stamp};
use alloc::boxed::Box;
use core::any::Any;

type OnChange<C, M> = (
    Fields<M>,
    Box<dyn FnMut(&mut C, Fields<M>, &mut Requests<C>) + Send + Sync>,
);
type OnEvent<C, E> = Box<dyn FnMut(&mut C, &E, &mut Requests<C>) + Send + Sync>;

/// A model's listeners, in the order of their subscriptions.
pub(super) struct Audience<C, M: Model> {
    pub(super) of_changes: Roster<Subscription, OnChange<C, M>>,
    pub(super) of_events: Roster<Subscription, OnEvent<C, M::Event>>,
}

/// What a turn at delivering came to.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Turn {
    /// The model had nothing to report.
    Idle,
    /// It reported, and has nothing more.
    Drained,
    /// It stopped, because a listener has asked for something.
    Requested,
    /// It stopped, because another model stands in its place.
    Replaced,
    /// It has more to report, but the budget is spent.
    OverBudget,
}

/// A tracked model of any type.
pub(super) trait Source<C>: Send + Sync {
    fn news<'a>(&self, context: &'a mut C) -> Option<&'a mut News>;
    /// How many sets of changes and events wait, unless the model lacks its stamp.
    fn waiting(&self, context: &mut C) -> Option<usize>;
    /// Stamps the model, and counts all of it as changed.
    fn adopt(&mut self, context: &mut C);
    /// Its [`Audience`].
    fn audience(&mut self) -> &mut dyn Any;
    fn listener_count(&self) -> usize;
    fn take_listeners(&mut self, from: &mut dyn Source<C>);
    fn remove(&mut self, subscription: Subscription) -> bool;

    fn update(&self, dt: f32, context: &mut C);
    /// Runs listeners, and takes one from `budget` for each set of changes and each event.
    fn deliver(&mut self, context: &mut C, requests: &mut Requests<C>, budget: &mut usize) -> Turn;
}

pub(super) struct Found<C, M: Model, F> {
    pub(super) find: F,
    stamp: Stamp,
    audience: Audience<C, M>,
}

impl<C, M: Model, F: Fn(&mut C) -> Option<&mut M>> Found<C, M, F> {
    pub(super) fn new(id: u64, find: F) -> Self {
        Self {
            find,
            stamp: Stamp::new(id),
            audience: Audience {
                of_changes: Roster::new(),
                of_events: Roster::new(),
            },
        }
    }

    #[inline]
    fn knows(&self, model: &mut M) -> bool {
        self.stamp.is(model.__news().stamp.as_ref())
    }
}

impl<C: 'static, M: Model, F: Fn(&mut C) -> Option<&mut M> + Send + Sync> Source<C>
    for Found<C, M, F>
{
    fn news<'a>(&self, context: &'a mut C) -> Option<&'a mut News> {
        (self.find)(context).map(M::__news)
    }

    fn waiting(&self, context: &mut C) -> Option<usize> {
        let Some(model) = (self.find)(context) else {
            return Some(0);
        };
        self.knows(model).then(|| model.__waiting())
    }

    fn adopt(&mut self, context: &mut C) {
        if let Some(news) = self.news(context) {
            news.stamp = Some(self.stamp.hand_over());
            news.mark(u128::MAX);
        }
    }

    fn audience(&mut self) -> &mut dyn Any {
        &mut self.audience
    }

    fn listener_count(&self) -> usize {
        self.audience.of_changes.len() + self.audience.of_events.len()
    }

    fn take_listeners(&mut self, from: &mut dyn Source<C>) {
        if let Some(other) = from.audience().downcast_mut::<Audience<C, M>>() {
            self.audience.of_changes.append(&mut other.of_changes);
            self.audience.of_events.append(&mut other.of_events);
        }
    }

    fn remove(&mut self, subscription: Subscription) -> bool {
        self.audience.of_changes.remove(subscription).is_some()
            || self.audience.of_events.remove(subscription).is_some()
    }

    fn update(&self, dt: f32, context: &mut C) {
        if let Some(model) = (self.find)(context) {
            model.update(dt);
        }
    }

    fn deliver(&mut self, context: &mut C, requests: &mut Requests<C>, budget: &mut usize) -> Turn {
        let mut turn = Turn::Idle;
        // Listeners get the whole context, so the model is found anew after they have run.
        while let Some(model) = (self.find)(context) {
            if !self.knows(model) {
                return Turn::Replaced;
            }
            if model.__waiting() == 0 {
                break;
            }
            if *budget == 0 {
                return Turn::OverBudget;
            }
            *budget -= 1;

            let changes = model.take_changes();
            if !changes.is_empty() {
                for (subscription, (fields, listener)) in self.audience.of_changes.iter_mut() {
                    if changes.contains(*fields) && requests.admit(subscription) {
                        listener(context, changes, requests);
                    }
                }
            } else if let Some(event) = model.next_event() {
                for (subscription, listener) in self.audience.of_events.iter_mut() {
                    if requests.admit(subscription) {
                        listener(context, &event, requests);
                    }
                }
            }
            if !requests.is_empty() {
                return Turn::Requested;
            }
            turn = Turn::Drained;
        }
        turn
    }
}
