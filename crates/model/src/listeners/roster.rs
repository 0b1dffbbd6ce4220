//! A list in order of ids, from which anything can leave cheaply.

use alloc::vec::Vec;

/// An entry that leaves is a gap, until the gaps outnumber the entries.
pub(super) struct Roster<K, T> {
    places: Vec<(K, Option<T>)>,
    len: usize,
}

impl<K: Copy + Ord, T> Roster<K, T> {
    pub(super) fn new() -> Self {
        Self {
            places: Vec::new(),
            len: 0,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// Adds an entry, whose id must be the greatest yet.
    pub(super) fn push(&mut self, id: K, entry: T) {
        self.places.push((id, Some(entry)));
        self.len += 1;
    }

    pub(super) fn append(&mut self, other: &mut Self) {
        self.places.append(&mut other.places);
        self.places.sort_by_key(|(id, _)| *id);
        self.len += core::mem::take(&mut other.len);
    }

    pub(super) fn get(&self, id: K) -> Option<&T> {
        self.places[self.place_of(id)?].1.as_ref()
    }

    pub(super) fn get_mut(&mut self, id: K) -> Option<&mut T> {
        let at = self.place_of(id)?;
        self.places[at].1.as_mut()
    }

    pub(super) fn remove(&mut self, id: K) -> Option<T> {
        let at = self.place_of(id)?;
        let removed = self.places[at].1.take()?;
        self.len -= 1;
        if self.places.len() > 2 * self.len {
            self.places.retain(|(_, entry)| entry.is_some());
        }
        Some(removed)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (K, &T)> {
        self.places
            .iter()
            .filter_map(|(id, entry)| Some((*id, entry.as_ref()?)))
    }

    #[inline]
    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = (K, &mut T)> {
        self.places
            .iter_mut()
            .filter_map(|(id, entry)| Some((*id, entry.as_mut()?)))
    }

    /// The entries and the gaps.
    #[inline]
    pub(super) fn places(&self) -> &[(K, Option<T>)] {
        &self.places
    }

    #[inline]
    pub(super) fn places_mut(&mut self) -> &mut [(K, Option<T>)] {
        &mut self.places
    }

    /// How many places have a lesser id. Removing an entry may change that for all.
    pub(super) fn places_before(&self, id: K) -> usize {
        self.places.partition_point(|(other, _)| *other < id)
    }

    fn place_of(&self, id: K) -> Option<usize> {
        self.places.binary_search_by_key(&id, |(id, _)| *id).ok()
    }
}
