//! Telling a tree from another that has taken its place.

use super::Tree;
use crate::{Change, NodeId};
use alloc::{boxed::Box, vec::Vec};
use kelapa_core::sync::Arc;

/// Names one tree. It stays the same through edits, and a clone has another.
///
/// Whatever keeps something for a tree keeps this beside it, and starts afresh when [`Tree::id`]
/// differs.
#[derive(Clone, Debug, Default)]
pub struct TreeId {
    // Each is an address, which nothing else can have while an id holds it.
    origin: Arc<()>,
    instance: Arc<()>,
}

impl TreeId {
    /// Whether the two trees are clones of one, and so had the same [`NodeId`]s until they were
    /// edited.
    pub fn shares_origin(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.origin, &other.origin)
    }

    fn renewed(&self) -> Self {
        Self {
            origin: self.origin.clone(),
            instance: Arc::default(),
        }
    }
}

impl PartialEq for TreeId {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.instance, &other.instance)
    }
}

impl Eq for TreeId {}

/// The id that a tree holds of itself. Cloning it, as cloning the tree does, makes a new one.
#[derive(Debug, Default)]
pub(super) struct OwnId(TreeId);

impl Clone for OwnId {
    fn clone(&self) -> Self {
        Self(self.0.renewed())
    }
}

impl Tree {
    /// Tells this tree from any other.
    #[inline]
    pub fn id(&self) -> &TreeId {
        &self.id.0
    }

    /// Readies the tree for a painter that knows nothing of it: every node is solved again, and has
    /// every change.
    ///
    /// It gets a new id, so that a painter that had it before does not trust [`Tree::take_changes`]
    /// to tell it all.
    pub fn start_over(&mut self) -> TreeId {
        self.invalidate();
        self.note_all(Change::ALL);
        self.id = OwnId(self.id().renewed());
        self.id().clone()
    }

    /// Marks a node, to find it again in a tree that takes the place of this one.
    pub fn bookmark(&self, id: NodeId) -> Option<Bookmark> {
        self.node(id)?;
        let names = self.names_above(id).map(Box::from).collect();
        Some(Bookmark {
            tree: self.id().clone(),
            id,
            names,
            is_duplicate: self.original(id).is_some(),
        })
    }

    /// The names from a node up to the root, whose own is left out.
    fn names_above(&self, id: NodeId) -> impl Iterator<Item = &str> {
        self.ancestors(id)
            .filter(|&id| id != self.root())
            .map(|id| self.nodes[id.index()].name.as_str())
    }
}

/// The way to a node, from [`Tree::bookmark`].
#[derive(Clone, Debug)]
pub struct Bookmark {
    tree: TreeId,
    id: NodeId,
    /// From the node up.
    names: Vec<Box<str>>,
    /// A duplicate has the same path as its original.
    is_duplicate: bool,
}

impl Bookmark {
    /// The node in the same tree or a clone. In any other it is one at the same path, or else the
    /// first of its name.
    pub fn find(&self, tree: &Tree) -> Option<NodeId> {
        let has_same_path = |id: NodeId| {
            let names = self.names.iter().map(|name| &**name);
            tree.names_above(id).eq(names) && tree.original(id).is_some() == self.is_duplicate
        };
        let is_clone = self.tree.shares_origin(tree.id());
        if tree.node(self.id).is_some() && (is_clone || has_same_path(self.id)) {
            return Some(self.id);
        }
        tree.descendants(tree.root())
            .find(|&id| has_same_path(id))
            .or_else(|| tree.find(self.names.first()?))
    }
}
