//! An index of siblings, so that a file's many references each cost a search and not a walk.

use crate::nodes;
use alloc::{collections::BTreeMap, string::String};
use core::cell::RefCell;
use kelapa_layout::{NodeId, Tree};

#[derive(Default)]
struct Children {
    first_named: BTreeMap<String, NodeId>,
    places: BTreeMap<NodeId, usize>,
}

impl Children {
    fn of(tree: &Tree, parent: NodeId) -> Self {
        let mut children = Self::default();
        for (place, &id) in tree.children(parent).iter().enumerate() {
            children.places.insert(id, place);
            let name = &nodes::node(tree, id).name;
            if !name.is_empty() {
                children.first_named.entry(name.clone()).or_insert(id);
            }
        }
        children
    }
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
        let mut known = self.0.borrow_mut();
        let children = known
            .entry(parent)
            .or_insert_with(|| Children::of(tree, parent));
        query(children)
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
