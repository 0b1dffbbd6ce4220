//! An index of names.

use super::{Tree, TreeId};
use crate::NodeId;
use alloc::{collections::BTreeMap, string::String, vec::Vec};
use core::ops::Range;

/// The names of a subtree as they were when this was made. Finding one takes a search, and not a
/// walk of the tree.
///
/// ```
/// use kelapa_layout::{Content, Names, Node, Tree, kelapa_core::Vec2};
///
/// let mut tree = Tree::new(Node::new("shop", Content::Group), Vec2::ZERO);
/// let buy = tree.add(tree.root(), Node::new("buy", Content::Group))?;
/// let names = Names::under(&tree, tree.root());
/// assert_eq!(names.find("shop/buy"), Some(buy));
/// # Ok::<(), kelapa_layout::EditError>(())
/// ```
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

    /// Whether this is the tree that it was made from, and no node has been added, moved, removed
    /// or renamed since.
    pub fn is_current(&self, tree: &Tree) -> bool {
        self.tree == *tree.id() && self.revision == tree.revision.number(&tree.nodes)
    }

    fn add(&mut self, tree: &Tree, id: NodeId) {
        let Some(node) = tree.node(id) else { return };
        let place = self.nodes.len();
        self.nodes.push((id, 0));
        if !node.name.is_empty() {
            self.places
                .entry(node.name.clone())
                .or_default()
                .push(place);
        }
        for &child in tree.children(id) {
            self.add(tree, child);
        }
        self.nodes[place].1 = self.nodes.len();
    }

    /// What [`Tree::find_under`] would have given.
    pub fn find(&self, name: &str) -> Option<NodeId> {
        let everywhere = 0..self.nodes.len();
        if let Some(place) = self.first_in(everywhere.clone(), name) {
            return Some(self.nodes[place].0);
        }
        let (top, rest) = name.split_once('/')?;
        let mut place = self.first_in(everywhere, top)?;
        for part in rest.split('/') {
            let descendants = place + 1..self.nodes[place].1;
            place = self.first_in(descendants, part)?;
        }
        Some(self.nodes[place].0)
    }

    /// The first place in `range` that has this name.
    fn first_in(&self, range: Range<usize>, name: &str) -> Option<usize> {
        let places = self.places.get(name)?;
        let skipped = places.partition_point(|&place| place < range.start);
        places
            .get(skipped)
            .copied()
            .filter(|&place| place < range.end)
    }
}
