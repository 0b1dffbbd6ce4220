//! Which models are tracked, and which handles lead to the same one.
//!
//! A tracked model has its entry's stamp, which tells without a search that it is tracked. One that has just replaced
//! another lacks that stamp, so it may get a second entry. The next flush finds that, and makes it a twin.

use super::source::{Found, Source};
use super::{Listeners, Model};
use alloc::boxed::Box;
use core::{marker::PhantomData, ptr};

/// A model that [`Listeners`] can find in the context.
#[derive(Clone, Debug, PartialEq)]
pub struct Tracked<M> {
    pub(crate) id: u64,
    model: PhantomData<fn(M)>,
}

impl<M: Clone> Copy for Tracked<M> {}

pub(super) struct Entry<C> {
    /// How often it has been tracked and not untracked, and one for each twin.
    holders: usize,
    pub(super) source: Box<dyn Source<C>>,
}

/// An entry whose listeners have moved to an earlier one.
pub(super) struct Twin {
    holders: usize,
    of: u64,
}

impl<C: 'static> Listeners<C> {
    /// Starts to flush the model that `find` leads to. Changes from before are not reported.
    ///
    /// A model may be tracked more than once, and stays tracked until it is untracked as often. So `find` should
    /// always lead to the same model, or to one that replaces it.
    pub fn track<M: Model>(
        &mut self,
        context: &mut C,
        find: impl Fn(&mut C) -> &mut M + Send + Sync + 'static,
    ) -> Tracked<M> {
        self.track_optional(context, move |context| Some(find(context)))
    }

    /// The same for a model that may be absent, such as an enemy.
    pub fn track_optional<M: Model>(
        &mut self,
        context: &mut C,
        find: impl Fn(&mut C) -> Option<&mut M> + Send + Sync + 'static,
    ) -> Tracked<M> {
        let id = self.next_id();
        let mut found = Found::new(id, find);
        if let Some(id) = self.stamper(&found, context)
            && let Some(entry) = self.sources.get_mut(id)
        {
            entry.holders += 1;
            return Tracked {
                id,
                model: PhantomData,
            };
        }
        found.adopt(context);
        if let Some(model) = (found.find)(context) {
            model.take_changes();
        }
        self.sources.push(
            id,
            Entry {
                holders: 1,
                source: Box::new(found),
            },
        );
        Tracked {
            id,
            model: PhantomData,
        }
    }

    /// Undoes one `track`. With the last, the model's subscriptions end.
    pub fn untrack<M>(&mut self, model: Tracked<M>) {
        self.release(model.id);
    }

    pub(crate) fn release(&mut self, id: u64) {
        if let Some(twin) = self.twins.get_mut(&id) {
            twin.holders -= 1;
            if let Twin { holders: 0, of } = *twin {
                self.source(id)
                    .into_iter()
                    .for_each(|source| source.remove_all_through(id));
                self.twins.remove(&id);
                self.release(of);
            }
        } else if let Some(entry) = self.sources.get_mut(id) {
            entry.holders -= 1;
            if entry.holders == 0 {
                self.sources.remove(id);
            }
        }
    }

    /// What a handle leads to.
    pub(super) fn source(&mut self, mut id: u64) -> Option<&mut dyn Source<C>> {
        while let Some(twin) = self.twins.get(&id) {
            id = twin.of;
        }
        Some(&mut *self.sources.get_mut(id)?.source)
    }

    #[cold]
    pub(super) fn adopt_all(&mut self, context: &mut C) {
        let mut at = 0;
        while let Some(&mut (id, ref entry)) = self.sources.places().get_mut(at) {
            at += 1;
            if entry
                .as_ref()
                .is_some_and(|entry| entry.source.waiting(context).is_none())
            {
                self.adopt(id, context);
                at = self.sources.places_before(id + 1);
            }
        }
    }

    /// Stamps an entry's model. If it is another than before, all of it has changed.
    pub(super) fn adopt(&mut self, id: u64, context: &mut C) {
        let Some(source) = self.sources.get(id).map(|entry| &*entry.source) else {
            return;
        };
        if source.waiting(context).is_some() {
            return;
        }
        let other = self.stamper(source, context).unwrap_or(id);
        let (first, second) = (id.min(other), id.max(other));
        if let Some(entry) = self.sources.get_mut(first) {
            entry.source.adopt(context);
        }
        if first != second
            && let Some(mut merged) = self.sources.remove(second)
            && let Some(kept) = self.sources.get_mut(first)
        {
            kept.holders += 1;
            kept.source.take_listeners(&mut *merged.source);
            self.twins.insert(
                second,
                Twin {
                    holders: merged.holders,
                    of: first,
                },
            );
        }
    }

    /// The entry whose stamp is on this source's model, if that entry still leads there.
    fn stamper(&self, source: &dyn Source<C>, context: &mut C) -> Option<u64> {
        let news = source.news(context)?;
        let (id, address) = (news.stamp.as_ref()?.entry(), ptr::from_mut(news));
        ptr::eq(self.sources.get(id)?.source.news(context)?, address).then_some(id)
    }
}
