//! Indexes of names, so that a file's many references each cost a search and not a walk.

use crate::{NodeId, Tree};
use alloc::{collections::BTreeMap, string::String, vec::Vec};
use core::cell::RefCell;

/// The nodes of one subtree.
pub(super) struct Names {
    /// Depth first, each with the end of its descendants in this list.
    nodes: Vec<(NodeId, usize)>,
    /// The places in `nodes` that have each name, in order.
    places: BTreeMap<String, Vec<usize>>,
}

impl Names {
    pub(super) fn under(tree: &Tree, top: NodeId) -> Self {
        let mut names = Self { nodes: Vec::new(), places: BTreeMap::new() };
        names.add(tree, top);
        names
    }

    fn add(&mut self, tree: &Tree, id: NodeId) {
        let (place, name) = (self.nodes.len(), &tree.nodes[id.index()].name);
        self.nodes.push((id, 0));
        if !name.is_empty() {
            self.places.entry(name.clone()).or_default().push(place);
        }
        tree.children(id).iter().for_each(|&child| self.add(tree, child));
        self.nodes[place].1 = self.nodes.len();
    }

    /// What [`Tree::find_under`] gives.
    pub(super) fn find(&self, name: &str) -> Option<NodeId> {
        let first = |name: &str, from: usize, end: usize| {
            let places = self.places.get(name)?;
            places.get(places.partition_point(|&place| place < from)).copied().filter(|&place| place < end)
        };
        let below = |above: usize, name: &str| first(name, above + 1, self.nodes[above].1);
        let place = first(name, 0, usize::MAX).or_else(|| {
            let (top, rest) = name.split_once('/')?;
            rest.split('/').try_fold(first(top, 0, usize::MAX)?, below)
        });
        place.map(|place| self.nodes[place].0)
    }
}

struct Children {
    first_named: BTreeMap<String, NodeId>,
    places: BTreeMap<NodeId, usize>,
}

/// The children of each parent that has been asked about.
#[derive(Default)]
pub(super) struct Siblings(RefCell<BTreeMap<NodeId, Children>>);

impl Siblings {
    fn with<T>(&self, tree: &Tree, parent: NodeId, query: impl FnOnce(&Children) -> Option<T>) -> Option<T> {
        query(self.0.borrow_mut().entry(parent).or_insert_with(|| {
            let children = tree.children(parent).iter().copied();
            let named = children.clone().rev().map(|id| (tree.nodes[id.index()].name.clone(), id));
            let first_named = named.filter(|(name, _)| !name.is_empty()).collect();
            Children { first_named, places: children.zip(0..).collect() }
        }))
    }

    /// Drops what is known of a parent that has been given more children.
    pub(super) fn forget(&self, parent: NodeId) {
        self.0.borrow_mut().remove(&parent);
    }

    /// The first child of `parent` with this name.
    pub(super) fn named(&self, tree: &Tree, parent: NodeId, name: &str) -> Option<NodeId> {
        self.with(tree, parent, |children| children.first_named.get(name).copied())
    }

    /// The place of `child` among the children of `parent`, if it is one.
    pub(super) fn place(&self, tree: &Tree, parent: NodeId, child: NodeId) -> Option<usize> {
        self.with(tree, parent, |children| children.places.get(&child).copied())
    }
}
