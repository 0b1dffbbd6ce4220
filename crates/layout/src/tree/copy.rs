//! Copying a subtree, within a tree or from another.

use super::{EditError, Tree};
use crate::{Axis, Node, NodeId};
use alloc::{
    collections::{BTreeMap, BTreeSet},
    vec::Vec,
};

/// A subtree on its way into a tree.
struct Cutting {
    /// Parents come before their children.
    pieces: Vec<Piece>,
    height: usize,
}

/// A copy of a node, with the ids that it and its parent had.
struct Piece {
    id: NodeId,
    parent: Option<NodeId>,
    node: Node,
}

/// What becomes of a copy's reference to a node that was not copied with it.
#[derive(Clone, Copy, PartialEq)]
enum Outsiders {
    Keep,
    Forget,
}

impl Tree {
    /// Copies a node with its descendants and timelines, after `parent`'s other children.
    ///
    /// # Errors
    /// An id is stale, or the tree would pass a limit.
    pub fn duplicate(&mut self, id: NodeId, parent: NodeId) -> Result<NodeId, EditError> {
        let cutting = self.cut(id)?;
        let copy = self.graft(cutting, parent, Outsiders::Keep)?;
        self.families[copy.index()].original = Some(id);
        Ok(copy)
    }

    /// The node that [`Tree::duplicate`] made this one from.
    pub fn original(&self, id: NodeId) -> Option<NodeId> {
        self.families[self.live(id)?].original
    }

    /// As [`Tree::duplicate`], from another tree. That tree's sheets are added to this one's.
    ///
    /// # Errors
    /// An id is stale, or the tree would pass a limit.
    pub fn copy_from(
        &mut self,
        other: &Self,
        id: NodeId,
        parent: NodeId,
    ) -> Result<NodeId, EditError> {
        let cutting = other.cut(id)?;
        let copy = self.graft(cutting, parent, Outsiders::Forget)?;
        let known: BTreeSet<_> = self.sheets.iter().collect();
        let new: Vec<_> = other
            .sheets
            .iter()
            .filter(|sheet| !known.contains(sheet))
            .collect();
        // A host knows the list by its address, so it is replaced only when it has to be.
        if !new.is_empty() {
            self.sheets = self.sheets.iter().chain(new).cloned().collect();
        }
        Ok(copy)
    }

    fn cut(&self, top: NodeId) -> Result<Cutting, EditError> {
        self.live(top).ok_or(EditError::Stale)?;
        let ids: Vec<NodeId> = self.descendants(top).collect();
        let piece = |&id: &NodeId| Piece {
            id,
            parent: self.parent(id),
            node: self.nodes[id.index()].clone(),
        };
        Ok(Cutting {
            pieces: ids.iter().map(piece).collect(),
            height: self.height(&ids),
        })
    }

    /// Plants a cutting, and gives the id of its top.
    fn graft(
        &mut self,
        cutting: Cutting,
        parent: NodeId,
        outsiders: Outsiders,
    ) -> Result<NodeId, EditError> {
        let above_top = self.room_under(parent, cutting.pieces.len(), cutting.height)?;
        let old_top = cutting.pieces[0].id;
        let mut copies: BTreeMap<NodeId, NodeId> = BTreeMap::new();
        for piece in cutting.pieces {
            let copied_parent = piece.parent.and_then(|old| copies.get(&old));
            let parent = copied_parent.map_or(above_top, |copy| copy.index());
            let copy = self.plant(Some(parent), piece.node);
            copies.insert(piece.id, copy);
        }
        for copy in copies.values() {
            redirect(&mut self.nodes[copy.index()], &copies, outsiders);
        }
        Ok(copies[&old_top])
    }
}

/// Makes a copied node refer to the copies of the nodes that its original refers to.
fn redirect(node: &mut Node, copies: &BTreeMap<NodeId, NodeId>, outsiders: Outsiders) {
    let new_sibling = |old: NodeId| match copies.get(&old) {
        Some(&copy) => Some(copy),
        None if outsiders == Outsiders::Keep => Some(old),
        None => None,
    };
    for axis in Axis::BOTH {
        for sibling in node.layout[axis].siblings_mut() {
            *sibling = sibling.and_then(new_sibling);
        }
    }
    // A copy's timeline never moves a node outside the copy.
    #[cfg(feature = "timelines")]
    for timeline in &mut node.timelines {
        timeline
            .tracks
            .retain(|track| copies.contains_key(&track.target));
        for track in &mut timeline.tracks {
            track.target = copies[&track.target];
        }
    }
}
