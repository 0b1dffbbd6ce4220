//! Finding nodes and walking the tree.

use super::Tree;
use crate::{Node, NodeId, Resource};
use alloc::{collections::BTreeSet, string::String, vec::Vec};
use core::fmt;
use kelapa_source::Nearest;

/// No node has the name that was asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MissingNode {
    /// The name or path.
    pub name: String,
    /// The names that are most like it.
    pub nearest: Nearest,
}

impl MissingNode {
    /// The error for a name or path that is not found among `top` and its descendants.
    pub fn under(tree: &Tree, top: NodeId, name: &str) -> Self {
        let known = tree
            .descendants(top)
            .map(|id| &tree.nodes[id.index()].name)
            .filter(|known| !known.is_empty());
        let last_part = name.rsplit('/').next().unwrap_or(name);
        Self {
            name: name.into(),
            nearest: Nearest::new(last_part, known),
        }
    }
}

impl fmt::Display for MissingNode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "no node is named `{}`{}", self.name, self.nearest)
    }
}

impl core::error::Error for MissingNode {}

impl Tree {
    /// The top node, which is always there.
    #[inline]
    pub fn root(&self) -> NodeId {
        self.marks.id(0)
    }

    /// The node with this id.
    #[inline]
    pub fn node(&self, id: NodeId) -> Option<&Node> {
        self.nodes.get(self.live(id)?)
    }

    /// How many nodes there are.
    pub fn node_count(&self) -> usize {
        self.nodes.len() - self.vacant.len()
    }

    /// The length that a side table needs, to have a place for every [`NodeId::index`].
    pub fn index_end(&self) -> usize {
        self.nodes.len()
    }

    /// The node's parent.
    #[inline]
    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        self.marks
            .parent(self.live(id)?)
            .map(|parent| self.marks.id(parent))
    }

    /// The node, then its parent, and so on up to the root.
    pub fn ancestors(&self, id: NodeId) -> impl Iterator<Item = NodeId> + use<'_> {
        core::iter::successors(self.live(id).map(|_| id), |&id| self.parent(id))
    }

    /// The children in file order.
    #[inline]
    pub fn children(&self, id: NodeId) -> &[NodeId] {
        self.live(id)
            .map_or(&[], |index| &self.families[index].children)
    }

    /// The children in draw order: those drawn before the node's own content, and those drawn after
    /// it.
    #[inline]
    pub fn drawn_children(&self, id: NodeId) -> (&[NodeId], &[NodeId]) {
        self.live(id).map_or((&[], &[]), |index| {
            self.families[index]
                .drawn()
                .split_at(self.families[index].behind)
        })
    }

    /// The node and all below it, depth first in file order.
    pub fn descendants(&self, id: NodeId) -> impl Iterator<Item = NodeId> + use<'_> {
        let mut top = self.live(id).map(|_| id);
        // For each level on the way down, the children that are still to come.
        let mut open: Vec<core::slice::Iter<'_, NodeId>> = Vec::new();
        core::iter::from_fn(move || {
            let next = match top.take() {
                Some(top) => top,
                None => loop {
                    if let Some(&child) = open.last_mut()?.next() {
                        break child;
                    }
                    open.pop();
                },
            };
            open.push(self.children(next).iter());
            Some(next)
        })
    }

    /// The nodes that are shown, from the back to the front.
    pub fn draw_order(&self) -> impl Iterator<Item = NodeId> + use<'_> {
        // A node is on the stack twice: first to be opened, and then between its children to be
        // drawn.
        let mut stack = alloc::vec![(self.root(), false)];
        core::iter::from_fn(move || {
            loop {
                let (id, is_opened) = stack.pop()?;
                if is_opened {
                    return Some(id);
                }
                if self.nodes[id.index()].layout.visible {
                    let (behind, in_front) = self.drawn_children(id);
                    stack.extend(in_front.iter().rev().map(|&child| (child, false)));
                    stack.push((id, true));
                    stack.extend(behind.iter().rev().map(|&child| (child, false)));
                }
            }
        })
    }

    /// The first node with this name, depth first in file order. It walks the tree, so keep the id,
    /// and to find many nodes use [`Names`](crate::Names).
    ///
    /// If there is none, a name such as `row2/buy` is a path: `buy` is looked for below the first
    /// `row2`.
    pub fn find(&self, name: &str) -> Option<NodeId> {
        self.find_under(self.root(), name)
    }

    /// As [`Tree::find`], among `top` and its descendants.
    pub fn find_under(&self, top: NodeId, name: &str) -> Option<NodeId> {
        let has_name =
            |id: NodeId, name: &str| !name.is_empty() && self.nodes[id.index()].name == name;
        let first_named = |name: &str| self.descendants(top).find(|&id| has_name(id, name));
        if let Some(found) = first_named(name) {
            return Some(found);
        }
        let (first, rest) = name.split_once('/')?;
        let mut found = first_named(first)?;
        for part in rest.split('/') {
            found = self
                .descendants(found)
                .skip(1)
                .find(|&id| has_name(id, part))?;
        }
        Some(found)
    }

    /// The node of this name that is nearest to `from`: below its parent, or else below the parent
    /// of that, and so on. So each copy of a component finds its own.
    pub fn find_near(&self, from: NodeId, name: &str) -> Option<NodeId> {
        self.ancestors(from)
            .skip(1)
            .find_map(|above| self.find_under(above, name))
    }

    /// As [`Tree::find`], with an error that suggests the nearest names.
    ///
    /// # Errors
    /// No node has the name or path.
    pub fn require(&self, name: &str) -> Result<NodeId, MissingNode> {
        self.find(name)
            .ok_or_else(|| MissingNode::under(self, self.root(), name))
    }

    /// The first node with this tag, depth first in file order.
    pub fn find_tag(&self, tag: i32) -> Option<NodeId> {
        self.descendants(self.root())
            .find(|id| self.nodes[id.index()].tag == tag)
    }

    /// The names from the root down to the node, such as `shop/list/buy`. A node with no name shows
    /// its kind.
    pub fn path(&self, id: NodeId) -> String {
        let label = |id: NodeId| {
            let node = &self.nodes[id.index()];
            if node.name.is_empty() {
                node.content.kind()
            } else {
                &node.name
            }
        };
        let mut names: Vec<&str> = self.ancestors(id).map(label).collect();
        names.reverse();
        names.join("/")
    }

    /// Whether the node and all its ancestors are visible.
    pub fn is_shown(&self, id: NodeId) -> bool {
        self.live(id).is_some()
            && self
                .ancestors(id)
                .all(|id| self.nodes[id.index()].layout.visible)
    }

    /// The files that the nodes and their timelines use, each once.
    pub fn resources(&self) -> BTreeSet<Resource<'_>> {
        let mut resources: BTreeSet<_> = self
            .sheets
            .iter()
            .map(|sheet| Resource::Sheet(sheet))
            .collect();
        for node in &self.nodes {
            resources.extend(node.content.resources());
            if let Some(states) = &node.extras().states {
                resources.extend(states.pictures().filter_map(crate::PictureRef::resource));
            }
            #[cfg(feature = "timelines")]
            for timeline in &node.timelines {
                resources.extend(timeline.pictures().filter_map(crate::PictureRef::resource));
            }
        }
        resources
    }
}
