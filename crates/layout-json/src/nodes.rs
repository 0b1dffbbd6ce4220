//! The nodes of a tree that is being read or written. None is removed meanwhile, so no id is stale.

use kelapa_layout::{Node, NodeId, Tree};

const LIVE: &str = "no node is removed while its tree is read or written";

pub(crate) fn node(tree: &Tree, id: NodeId) -> &Node {
    tree.node(id).expect(LIVE)
}

pub(crate) fn node_mut(tree: &mut Tree, id: NodeId) -> &mut Node {
    tree.node_mut(id).expect(LIVE)
}
