//! An index of names.

use super::{NodeId, Tree, TreeId};
use alloc::{collections::BTreeMap, string::String, vec::Vec};

/// The names of a subtree as they were when this was made. Finding one takes a search, and not a walk of the tree.
#[derive(Clone, Debug)]
pub struct Names {
    tree: TreeId,
    revision: u64,
    /// Depth first, each with the end of its descendants in this list.
    nodes: Vec<(NodeId, usize)>,
    /// The places in `nodes` that have each name, in order.
    places: BTreeMap<String, Vec<usize>>,
}

impl Names {
    /// Indexes `top` and its descendants.
    pub fn under(tree: &Tree, top: NodeId) -> Self {
        let mut names = Self {
            tree: tree.id().clone(),
            revision: tree.revision.number(&tree.nodes),
            nodes: Vec::new(),
            places: BTreeMap::new(),
        };
        names.add(tree, top);
        names
    }

    /// Whether this is the tree that it was made from, and no node has been added, moved, removed or renamed since.
    pub fn is_current(&self, tree: &Tree) -> bool {
        self.tree == *tree.id() && self.revision == tree.revision.number(&tree.nodes)
    }

    fn add(&mut self, tree: &Tree, id: NodeId) {
        let (place, Some(node)) = (self.nodes.len(), tree.node(id)) else {
            return;
        };
        self.nodes.push((id, 0));
        if !node.name.is_empty() {
            self.places
                .entry(node.name.clone())
                .or_default()
                .push(place);
        }
        tree.children(id)
            .iter()
            .for_each(|&child| self.add(tree, child));
        self.nodes[place].1 = self.nodes.len();
    }

    /// What [`Tree::find_under`] would have given.
    pub fn find(&self, name: &str) -> Option<NodeId> {
        let first = |name: &str, from: usize, end: usize| {
            let places = self.places.get(name)?;
            places
                .get(places.partition_point(|&place| place < from))
                .copied()
                .filter(|&place| place < end)
        };
        let below = |above: usize, name: &str| first(name, above + 1, self.nodes[above].1);
        let place = first(name, 0, usize::MAX).or_else(|| {
            let (top, rest) = name.split_once('/')?;
            rest.split('/').try_fold(first(top, 0, usize::MAX)?, below)
        });
        place.map(|place| self.nodes[place].0)
    }
}
