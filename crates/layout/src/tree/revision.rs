//! Noticing that a search for a name may have another answer.

use crate::Node;
use alloc::string::String;

/// Counts the edits that add, move, remove or rename a node.
///
/// [`Tree::node_mut`](super::Tree::node_mut) lends a whole node, so a rename cannot be seen as it
/// happens. Only one node is on loan at a time, though, so it is enough to keep the name of the
/// last one and compare it later.
#[derive(Clone, Debug, Default)]
pub(super) struct Revision {
    settled: u64,
    lent: Option<usize>,
    lent_name: String,
}

impl Revision {
    pub(super) fn number(&self, nodes: &[Node]) -> u64 {
        let is_renamed = self
            .lent
            .is_some_and(|index| nodes[index].name != self.lent_name);
        self.settled + u64::from(is_renamed)
    }

    /// Call this before a node is handed out to be changed.
    pub(super) fn lend(&mut self, nodes: &[Node], index: usize) {
        self.settled = self.number(nodes);
        self.lent = Some(index);
        self.lent_name.clone_from(&nodes[index].name);
    }

    /// Call this when a list of children changes.
    pub(super) fn advance(&mut self) {
        // This passes the number that a rename may have made.
        self.settled += 2;
        self.lent = None;
    }
}
