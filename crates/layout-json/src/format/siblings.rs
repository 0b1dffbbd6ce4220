//! An index of siblings, so that a file's many references each cost a search and not a walk.

use crate::{NodeId, Tree};
use alloc::{collections::BTreeMap, string::String};
use core::cell::RefCell;

struct Children {
    first_named: BTreeMap<String, NodeId>,
    places: BTreeMap<NodeId, usize>,
}

/// The children of each parent that has been asked about.
#[derive(Default)]
pub(super) struct Siblings(RefCell<BTreeMap<NodeId, Children>>);

impl Siblings {
    fn with<T>(
        &self,
        tree: &Tree,
        parent: NodeId,
        query: impl FnOnce(&Children) -> Option<T>,
    ) -> Option<T> {
        query(self.0.borrow_mut().entry(parent).or_insert_with(|| {
            let children = tree.children(parent).iter().copied();
            let named = children
                .clone()
                .rev()
                .map(|id| (crate::nodes::node(tree, id).name.clone(), id));
            let first_named = named.filter(|(name, _)| !name.is_empty()).collect();
            Children {
                first_named,
                places: children.zip(0..).collect(),
            }
        }))
    }

    /// Drops what is known of a parent that has been given more children.
    pub(super) fn forget(&self, parent: NodeId) {
        self.0.borrow_mut().remove(&parent);
    }

    /// The first child of `parent` with this name.
    pub(super) fn named(&self, tree: &Tree, parent: NodeId, name: &str) -> Option<NodeId> {
        self.with(tree, parent, |children| {
            children.first_named.get(name).copied()
        })
    }

    /// The place of `child` among the children of `parent`, if it is one.
    pub(super) fn place(&self, tree: &Tree, parent: NodeId, child: NodeId) -> Option<usize> {
        self.with(tree, parent, |children| {
            children.places.get(&child).copied()
        })
    }
}
