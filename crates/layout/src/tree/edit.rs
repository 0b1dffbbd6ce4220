//! Changing a tree at run time.

use super::Tree;
use crate::{Change, Layout, Look, Node, NodeId, family::Family, marks::Work, solve::Cell};
use alloc::{collections::TryReserveError, vec::Vec};
use core::fmt;
use kelapa_core::Vec2;

/// Why a tree was left as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EditError {
    /// A node has been removed.
    Stale,
    /// The root cannot be removed or moved, and no node can move into itself.
    Cycle,
    /// There would be more levels than this limit.
    TooDeep(u16),
    /// There would be more nodes than this limit.
    TooMany(u32),
}

impl fmt::Display for EditError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stale => f.write_str("the node has been removed"),
            Self::Cycle => f.write_str("the root must stay, and a node cannot move into itself"),
            Self::TooDeep(limit) => {
                write!(f, "widgets are nested past the limit of {limit} levels")
            }
            Self::TooMany(limit) => write!(f, "the layout is past the limit of {limit} widgets"),
        }
    }
}

impl core::error::Error for EditError {}

impl Tree {
    /// The node, to change anything in it. It will be measured again, and its children placed
    /// again.
    pub fn node_mut(&mut self, id: NodeId) -> Option<&mut Node> {
        let index = self.live(id)?;
        self.marks.ask(index, Work::NODE);
        self.marks
            .note(index, Change::LOOK | Change::LAYOUT | Change::CONTENT);
        self.revision.lend(&self.nodes, index);
        Some(&mut self.nodes[index])
    }

    /// The node's position, size, z and visibility. Its children are placed again only if its size
    /// changes.
    pub fn layout_mut(&mut self, id: NodeId) -> Option<&mut Layout> {
        let index = self.live(id)?;
        self.marks.ask(index, Work::OWN);
        self.marks.note(index, Change::LAYOUT);
        Some(&mut self.nodes[index].layout)
    }

    /// The node's transform and colours. Nothing will be solved again.
    pub fn look_mut(&mut self, id: NodeId) -> Option<&mut Look> {
        let index = self.live(id)?;
        self.marks.note(index, Change::LOOK);
        Some(&mut self.nodes[index].look)
    }

    /// Moves a node's children left and up by `offset`, with no solving. It is not clamped to
    /// [`Tree::scroll_range`], so that content can bounce. An offset that is not finite is ignored.
    pub fn set_scroll_offset(&mut self, id: NodeId, offset: Vec2) {
        let Some(index) = self.live(id) else { return };
        if offset.is_finite() && offset != self.families[index].scroll_offset {
            self.families[index].scroll_offset = offset;
            self.marks.note(index, Change::SCROLLED);
        }
    }

    /// Has every node measured and placed again, as is needed when pictures, fonts or the language
    /// have changed.
    pub fn invalidate(&mut self) {
        for index in 0..self.nodes.len() {
            // Besides the root, only a vacant slot has no parent.
            if index == 0 || self.marks.parent(index).is_some() {
                self.marks.ask(index, Work::NODE);
            }
        }
    }

    /// Adds a node after `parent`'s other children.
    ///
    /// # Errors
    /// `parent` is stale, or the tree would pass a limit.
    pub fn add(&mut self, parent: NodeId, node: Node) -> Result<NodeId, EditError> {
        let parent = self.room_under(parent, 1, 1)?;
        Ok(self.plant(Some(parent), node))
    }

    /// Adds a node at this place among `parent`'s children, or last if there are fewer.
    ///
    /// # Errors
    /// `parent` is stale, or the tree would pass a limit.
    pub fn insert(
        &mut self,
        parent: NodeId,
        place: usize,
        node: Node,
    ) -> Result<NodeId, EditError> {
        let id = self.add(parent, node)?;
        self.move_to(id, parent, place)?;
        Ok(id)
    }

    /// Removes a node and its descendants. The siblings after it move up, so to remove many use
    /// [`Tree::retain_children`].
    ///
    /// # Errors
    /// The id is stale, or is that of the root.
    pub fn remove(&mut self, id: NodeId) -> Result<(), EditError> {
        self.live(id).ok_or(EditError::Stale)?;
        self.detach(id)?;
        self.vacate(alloc::vec![id]);
        Ok(())
    }

    /// Removes all of a node's descendants.
    ///
    /// # Errors
    /// The id is stale.
    pub fn remove_children(&mut self, id: NodeId) -> Result<(), EditError> {
        self.retain_children(id, |_| false)
    }

    /// Removes the children that `keep` turns down, with their descendants, in one pass.
    ///
    /// # Errors
    /// The id is stale.
    pub fn retain_children(
        &mut self,
        id: NodeId,
        mut keep: impl FnMut(NodeId) -> bool,
    ) -> Result<(), EditError> {
        let index = self.live(id).ok_or(EditError::Stale)?;
        let children = self.children_mut(index);
        let (kept, doomed): (Vec<_>, _) = children.iter().partition(|&&child| keep(child));
        *children = kept;
        self.vacate(doomed);
        Ok(())
    }

    /// Frees the slots of these nodes and their descendants.
    fn vacate(&mut self, mut doomed: Vec<NodeId>) {
        while let Some(id) = doomed.pop() {
            let family = core::mem::take(&mut self.families[id.index()]);
            doomed.extend(family.children);
            self.nodes[id.index()] = Node::default();
            for cells in &mut self.cells {
                cells[id.index()] = Cell::default();
            }
            self.marks.vacate(id.index());
            self.vacant.push(id.index);
        }
    }

    /// Moves a node to this place among `parent`'s children, or last if there are fewer.
    ///
    /// # Errors
    /// An id is stale, the node would move into itself, or the tree would be too deep.
    pub fn move_to(&mut self, id: NodeId, parent: NodeId, place: usize) -> Result<(), EditError> {
        let index = self.live(id).ok_or(EditError::Stale)?;
        if self.ancestors(parent).any(|ancestor| ancestor == id) {
            return Err(EditError::Cycle);
        }
        let moved: Vec<NodeId> = self.descendants(id).collect();
        let parent = self.room_under(parent, 0, self.height(&moved))?;
        self.detach(id)?;
        let siblings = self.children_mut(parent);
        siblings.insert(place.min(siblings.len()), id);
        self.marks.set_parent(index, Some(parent));
        // The descendants keep their parents, but learn their new depths.
        for descendant in &moved[1..] {
            let its_parent = self.marks.parent(descendant.index());
            self.marks.set_parent(descendant.index(), its_parent);
        }
        self.marks.note(index, Change::MOVED);
        Ok(())
    }

    /// The levels of a subtree whose top comes first.
    pub(super) fn height(&self, subtree: &[NodeId]) -> usize {
        let depth = |id: &NodeId| self.marks.depth(id.index());
        let top = subtree.first().map_or(0, depth);
        let deepest = subtree.iter().map(depth).max().unwrap_or(0);
        deepest - top + 1
    }

    /// The index of `parent`, if the limits leave room under it for so many nodes in so many
    /// levels.
    pub(super) fn room_under(
        &self,
        parent: NodeId,
        nodes: usize,
        height: usize,
    ) -> Result<usize, EditError> {
        let parent = self.live(parent).ok_or(EditError::Stale)?;
        if self.marks.depth(parent) + 1 + height > self.limits.depth.into() {
            return Err(EditError::TooDeep(self.limits.depth));
        }
        if self.node_count() + nodes > self.limits.nodes as usize {
            return Err(EditError::TooMany(self.limits.nodes));
        }
        Ok(parent)
    }

    /// Makes room for so many more nodes.
    ///
    /// # Errors
    /// There is no memory for them.
    pub fn try_reserve(&mut self, nodes: usize) -> Result<(), TryReserveError> {
        self.nodes.try_reserve(nodes)?;
        self.families.try_reserve(nodes)?;
        for cells in &mut self.cells {
            cells.try_reserve(nodes)?;
        }
        Ok(())
    }

    /// Stores a node as the last child of `parent`, in a vacant slot if there is one.
    pub(super) fn plant(&mut self, parent: Option<usize>, node: Node) -> NodeId {
        let index = self
            .vacant
            .pop()
            .map_or(self.nodes.len(), |index| index as usize);
        if index == self.nodes.len() {
            self.nodes.push(node);
            self.families.push(Family::default());
            for cells in &mut self.cells {
                cells.push(Cell::default());
            }
        } else {
            self.nodes[index] = node;
        }
        let id = self.marks.occupy(index, parent);
        if let Some(parent) = parent {
            self.children_mut(parent).push(id);
        }
        id
    }

    fn detach(&mut self, id: NodeId) -> Result<(), EditError> {
        let parent = self.marks.parent(id.index()).ok_or(EditError::Cycle)?;
        let siblings = self.children_mut(parent);
        // Children that were added one after another have rising ids, so bisecting usually finds
        // one.
        let bisected = siblings.binary_search(&id).ok();
        if let Some(place) =
            bisected.or_else(|| siblings.iter().rposition(|&sibling| sibling == id))
        {
            siblings.remove(place);
        }
        Ok(())
    }

    /// A node's children, with all that depends on them marked as out of date.
    fn children_mut(&mut self, index: usize) -> &mut Vec<NodeId> {
        self.revision.advance();
        self.marks.ask(index, Work::CHILDREN);
        self.marks.note(index, Change::CHILDREN);
        for cells in &mut self.cells {
            cells[index].has_children = true;
        }
        let family = &mut self.families[index];
        family.by_z.clear();
        family.behind = 0;
        &mut family.children
    }
}
