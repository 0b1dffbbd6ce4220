//! Following when another tree takes the place of [`Ui::tree`].
//!
//! All that was worked out from the old tree is worked out again. What the game and the player gave
//! a node (options, a widget, the focus) passes to its heir: the node of the same id and name, or
//! else the only one of that name.

use crate::name::NameHash;
use crate::ui::State;
use crate::{TextBlock, Ui};
use alloc::{collections::BTreeMap, vec::Vec};
use kelapa_layout::NodeId;

/// The node of each name, or `None` if several have it.
fn by_name(nodes: impl Iterator<Item = (NodeId, NameHash)>) -> BTreeMap<NameHash, Option<NodeId>> {
    let mut found = BTreeMap::new();
    for (id, name) in nodes.filter(|(_, name)| *name != NameHash::default()) {
        found
            .entry(name)
            .and_modify(|only| *only = None)
            .or_insert(Some(id));
    }
    found
}

impl<T: TextBlock> Ui<T> {
    /// Whatever reads or writes what is kept for a node calls this first.
    #[inline]
    pub(crate) fn follow_tree(&mut self) {
        if self.followed != *self.tree.id() {
            self.take_over_tree();
        }
    }

    #[cold]
    fn take_over_tree(&mut self) {
        #[cfg(feature = "timelines")]
        if !self.followed.shares_origin(self.tree.id()) {
            self.animator.resume_autoplay(&self.tree);
        }
        // The widgets make their parts again.
        let parts: Vec<NodeId> = self
            .tree
            .descendants(self.tree.root())
            .filter(|&id| self.is_part(id))
            .collect();
        for part in parts {
            _ = self.tree.remove(part);
        }
        self.followed = self.tree.start_over();
        let heirs = self.heirs();
        let is_kept = |id: NodeId| heirs.get(&id) == Some(&id);

        let old_states = self.states.clone();
        self.pass_input_on(|id| heirs.get(&id).copied());
        let old_slots = self.widgets.take_all();
        self.states.fill(State::UNKNOWN);
        self.forget_painting();
        self.order.moved.clear();
        self.order.is_stale = true;
        for (old, slot) in old_states.into_iter().zip(old_slots) {
            let Some(id) = old.id else { continue };
            // In the new tree its id is another node's, which its actions must not move.
            if old.has_acted && !is_kept(id) {
                self.actions.cancel_all(&id);
            }
            let Some(&heir) = heirs.get(&id) else {
                continue;
            };
            let state = self.state_mut(heir);
            state.options = old.options;
            if heir == id {
                state.carried = old.carried;
            }
            self.widgets.slots[heir.index()] = slot;
        }
    }

    /// For each node of the old tree, the one that stands for it in the new.
    fn heirs(&self) -> BTreeMap<NodeId, NodeId> {
        let old_nodes = || {
            self.states
                .iter()
                .filter_map(|state| Some((state.id?, state.name)))
        };
        let name = |id: NodeId| NameHash::of(&self.tree, id);
        let old_names = by_name(old_nodes());
        let new_names = by_name(
            self.tree
                .descendants(self.tree.root())
                .map(|id| (id, name(id))),
        );
        let heir = |id: NodeId, old_name: NameHash| {
            if self.tree.node(id).is_some() && name(id) == old_name {
                return Some(id);
            }
            old_names
                .get(&old_name)
                .copied()?
                .and(*new_names.get(&old_name)?)
        };
        old_nodes()
            .filter_map(|(id, old_name)| Some((id, heir(id, old_name)?)))
            .collect()
    }
}
