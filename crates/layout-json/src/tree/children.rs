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
        let is_at_either_end = |(early, late): (&NodeId, &NodeId)| *early == id || *late == id;
        let Some(distance) = self.iter().zip(self.iter().rev()).position(is_at_either_end) else { return };
        if self[distance] == id {
            self.ids.copy_within(self.spent..self.spent + distance, self.spent + 1);
            self.spent += 1;
        } else {
            self.ids.remove(self.ids.len() - 1 - distance);
        }
        if self.spent > self.len() {
            self.ids.drain(..core::mem::take(&mut self.spent));
        }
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
