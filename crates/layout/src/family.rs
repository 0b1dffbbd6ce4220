//! What the tree keeps beside each node.

use crate::NodeId;
use alloc::vec::Vec;
use kelapa_core::Vec2;

/// A node's children, and the rest of its state that is not in the [`Node`](crate::Node).
#[derive(Clone, Debug, Default)]
pub(crate) struct Family {
    pub(crate) children: Vec<NodeId>,
    /// The children in the order of z, or empty while all of them are at 0.
    pub(crate) by_z: Vec<NodeId>,
    /// How many of them are below 0.
    pub(crate) behind: usize,
    pub(crate) scroll_offset: Vec2,
    /// The node that it is a duplicate of.
    pub(crate) original: Option<NodeId>,
    /// The content's size with no limit on its width.
    pub(crate) unwrapped: Option<Vec2>,
}

impl Family {
    /// The children in draw order.
    #[inline]
    pub(crate) fn drawn(&self) -> &[NodeId] {
        if self.by_z.is_empty() {
            &self.children
        } else {
            &self.by_z
        }
    }
}
