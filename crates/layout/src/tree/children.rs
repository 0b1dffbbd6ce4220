//! A node's children, in order.

use super::NodeId;
use alloc::vec::Vec;
use core::ops::Deref;

/// A list that gives up an item at the cost of its distance from the nearer end.
#[derive(Clone, Debug, Default)]
pub(crate) struct Children {
    ids: Vec<NodeId>,
    /// So many at the start of `ids` are no longer part of the list.
    spent: usize,
}

impl Children {
    /// A place past the end is the end.
    pub(super) fn insert(&mut self, place: usize, id: NodeId) {
        self.ids.insert(self.spent + place.min(self.len()), id);
    }

    pub(super) fn remove(&mut self, id: NodeId) {
        let Some(place) = self.place(id) else { return };
        if place < self.len() / 2 {
            self.ids
                .copy_within(self.spent..self.spent + place, self.spent + 1);
            self.spent += 1;
        } else {
            self.ids.remove(self.spent + place);
        }
        if self.spent > self.len() {
            self.ids.drain(..core::mem::take(&mut self.spent));
        }
    }

    /// Children that were made one after another have rising ids. Any other is looked for from both ends.
    fn place(&self, id: NodeId) -> Option<usize> {
        let mut from_both_ends =
            (0..self.len()).flat_map(|distance| [distance, self.len() - 1 - distance]);
        self.binary_search(&id)
            .ok()
            .or_else(|| from_both_ends.find(|&place| self[place] == id))
    }
}

impl Deref for Children {
    type Target = [NodeId];

    #[inline]
    fn deref(&self) -> &[NodeId] {
        &self.ids[self.spent..]
    }
}

impl From<Vec<NodeId>> for Children {
    fn from(ids: Vec<NodeId>) -> Self {
        Self { ids, spent: 0 }
    }
}
