//! The handle of a node.

use core::num::NonZeroU32;

/// A node of a [`Tree`](crate::Tree). Once the node is removed, its id finds nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId {
    pub(crate) index: u32,
    pub(crate) generation: NonZeroU32,
}

impl NodeId {
    /// A number below [`Tree::index_end`](crate::Tree::index_end) that no other live node has, for
    /// side tables. A later node may reuse it.
    #[inline]
    pub fn index(self) -> usize {
        self.index as usize
    }
}
