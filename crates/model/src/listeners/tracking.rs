//! Which models are tracked.
//!
//! A tracked model has its entry's stamp, which tells without a search that it is tracked. One that
//! is absent, or has just replaced another, lacks the stamp, so tracking it again makes a second
//! entry. The next flush finds that both lead to one model, and merges them.

use super::Listeners;
use super::source::{Found, Source};
use crate::Model;
use alloc::boxed::Box;
use core::{marker::PhantomData, ptr};

/// A model that [`Listeners`] can find in the context.
#[derive(Clone, Debug, PartialEq)]
pub struct Tracked<M> {
    pub(crate) id: u64,
    model: PhantomData<fn(M)>,
}

impl<M: Clone> Copy for Tracked<M> {}

impl<M> Tracked<M> {
    fn new(id: u64) -> Self {
        Self {
            id,
            model: PhantomData,
        }
    }
}

pub(super) struct Entry<C> {
    /// How often it has been tracked and not untracked.
    holders: usize,
    pub(super) source: Box<dyn Source<C>>,
}

impl<C: 'static> Listeners<C> {
    /// Starts to flush the model that `find` leads to. Changes from before are not reported.
    ///
    /// A model may be tracked more than once, and stays tracked until it is untracked as often. So
    /// `find` should always lead to the same model, or to one that replaces it.
    pub fn track<M: Model>(
        &mut self,
        context: &mut C,
        find: impl Fn(&mut C) -> &mut M + Send + Sync + 'static,
    ) -> Tracked<M> {
        self.track_optional(context, move |context| Some(find(context)))
    }

    /// Does the same for a model that may be absent, such as an enemy.
    pub fn track_optional<M: Model>(
        &mut self,
        context: &mut C,
        find: impl Fn(&mut C) -> Option<&mut M> + Send + Sync + 'static,
    ) -> Tracked<M> {
        let id = self.next_id();
        let mut found = Found::new(id, find);
        if let Some(owner) = self.owner_of(&found, context)
            && let Some(entry) = self.sources.get_mut(owner)
        {
            entry.holders += 1;
            return Tracked::new(owner);
        }
        found.adopt(context);
        if let Some(model) = (found.find)(context) {
            model.take_changes();
        }
        let source = Box::new(found);
        self.sources.push(id, Entry { holders: 1, source });
        Tracked::new(id)
    }

    /// Undoes one `track`. With the last, the model's subscriptions end.
    pub fn untrack<M>(&mut self, model: Tracked<M>) {
        self.release(model.id);
    }

    pub(crate) fn release(&mut self, handle: u64) {
        let id = self.entry_id(handle);
        let Some(entry) = self.sources.get_mut(id) else {
            return;
        };
        entry.holders -= 1;
        if entry.holders == 0 {
            self.sources.remove(id);
            self.merged.retain(|_, kept| *kept != id);
        }
    }

    /// What a handle leads to.
    pub(super) fn source(&mut self, handle: u64) -> Option<&mut dyn Source<C>> {
        let entry = self.sources.get_mut(self.entry_id(handle))?;
        Some(&mut *entry.source)
    }

    /// The entry that a handle leads to: its own, unless that has been merged into another.
    fn entry_id(&self, handle: u64) -> u64 {
        self.merged.get(&handle).copied().unwrap_or(handle)
    }

    /// Stamps each model that has replaced another, and counts all of it as changed.
    #[cold]
    pub(super) fn adopt_replacements(&mut self, context: &mut C) {
        let mut at = 0;
        while let Some((id, entry)) = self.sources.places().get(at) {
            at += 1;
            let Some(entry) = entry else { continue };
            if entry.source.waiting(context).is_some() {
                continue;
            }
            let id = *id;
            let owner = self.owner_of(&*entry.source, context).unwrap_or(id);
            let first = id.min(owner);
            if owner != id {
                self.merge(id.max(owner), first);
                at = self.sources.places_before(id + 1);
            }
            if let Some(entry) = self.sources.get_mut(first) {
                entry.source.adopt(context);
            }
        }
    }

    /// Gives the listeners and handles of one entry to another that leads to the same model.
    fn merge(&mut self, from: u64, into: u64) {
        if let Some(mut gone) = self.sources.remove(from)
            && let Some(kept) = self.sources.get_mut(into)
        {
            kept.holders += gone.holders;
            kept.source.take_listeners(&mut *gone.source);
            for target in self.merged.values_mut().filter(|target| **target == from) {
                *target = into;
            }
            self.merged.insert(from, into);
        }
    }

    /// The entry whose stamp is on this source's model, if that entry still leads there.
    fn owner_of(&self, source: &dyn Source<C>, context: &mut C) -> Option<u64> {
        let news = source.news(context)?;
        let id = news.stamp.as_ref()?.entry();
        let address = ptr::from_mut(news);
        let owners_news = self.sources.get(id)?.source.news(context)?;
        ptr::eq(owners_news, address).then_some(id)
    }
}
