//! One tracked model, and who listens to it.

use super::{Requests, Subscription};
use crate::{Fields, Model};
use alloc::{boxed::Box, vec::Vec};
use core::any::Any;

type OnChange<C, M> = Box<dyn FnMut(&mut C, Fields<M>, &mut Requests<C>)>;
type OnEvent<C, E> = Box<dyn FnMut(&mut C, &E, &mut Requests<C>)>;

/// A model's listeners, in the order of their subscriptions.
pub(super) struct Audience<C, M: Model> {
    pub(super) of_changes: Vec<(Subscription, Fields<M>, OnChange<C, M>)>,
    pub(super) of_events: Vec<(Subscription, OnEvent<C, M::Event>)>,
}

/// What a turn at delivering came to.
pub(super) enum Turn {
    /// The model had nothing to report.
    Idle,
    /// It has nothing more.
    Drained,
    /// It stopped for a request, or because the budget is spent.
    Interrupted,
}

/// A tracked model of any type.
pub(super) trait Source<C> {
    fn model<'a>(&self, context: &'a mut C) -> Option<&'a mut dyn Any>;
    /// Its [`Audience`].
    fn audience(&mut self) -> &mut dyn Any;
    fn listener_count(&self) -> usize;
    fn remove(&mut self, subscription: Subscription) -> bool;
    fn update(&self, dt: f32, context: &mut C);
    /// Runs listeners, and takes one from `budget` for each set of changes and each event.
    fn deliver(&mut self, context: &mut C, requests: &mut Requests<C>, budget: &mut usize) -> Turn;
}

pub(super) struct Found<C, M: Model, F> {
    pub(super) find: F,
    pub(super) audience: Audience<C, M>,
}

impl<C: 'static, M: Model, F: Fn(&mut C) -> Option<&mut M>> Source<C> for Found<C, M, F> {
    fn model<'a>(&self, context: &'a mut C) -> Option<&'a mut dyn Any> {
        Some((self.find)(context)?)
    }

    fn audience(&mut self) -> &mut dyn Any {
        &mut self.audience
    }

    fn listener_count(&self) -> usize {
        self.audience.of_changes.len() + self.audience.of_events.len()
    }

    fn remove(&mut self, subscription: Subscription) -> bool {
        let Audience { of_changes, of_events } = &mut self.audience;
        let change = of_changes.binary_search_by_key(&subscription, |listener| listener.0);
        let event = of_events.binary_search_by_key(&subscription, |listener| listener.0);
        change.map(|index| drop(of_changes.remove(index))).or(event.map(|index| drop(of_events.remove(index)))).is_ok()
    }

    fn update(&self, dt: f32, context: &mut C) {
        if let Some(model) = (self.find)(context) {
            model.update(dt);
        }
    }

    fn deliver(&mut self, context: &mut C, requests: &mut Requests<C>, budget: &mut usize) -> Turn {
        let mut turn = Turn::Idle;
        while let Some(model) = (self.find)(context) {
            let changes = model.take_changes();
            if !changes.is_empty() {
                for (subscription, fields, listener) in &mut self.audience.of_changes {
                    if changes.contains(*fields) && requests.admit(*subscription) {
                        listener(context, changes, requests);
                    }
                }
            } else if let Some(event) = model.next_event() {
                for (subscription, listener) in &mut self.audience.of_events {
                    if requests.admit(*subscription) {
                        listener(context, &event, requests);
                    }
                }
            } else {
                break;
            }
            *budget -= 1;
            if *budget == 0 || !requests.is_empty() {
                return Turn::Interrupted;
            }
            turn = Turn::Drained;
        }
        turn
    }
}
