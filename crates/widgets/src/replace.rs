//! Following when another tree takes the place of [`Ui::tree`].
//!
//! All that was worked out from the old tree is worked out again. What the game and the player gave
//! a node (options, a widget, the focus) passes to its heir: the node of the same id and name, or
//! else the only one of that name.

use crate::ui::State;
use crate::{TextBlock, Ui};
use alloc::collections::BTreeMap;
use core::mem;
use kelapa_layout::{NodeId, Tree};

/// Stands for a node's name, which is gone with the old tree by the time it is needed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct NameHash(u64);

impl NameHash {
    /// That of no name is the default.
    pub(crate) fn of(tree: &Tree, id: NodeId) -> Self {
        const FNV_PRIME: u64 = 0x100_0000_01b3;
        let name = tree.node(id).map_or("", |node| &node.name);
        Self(name.bytes().fold(0, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(FNV_PRIME)
        }))
    }
}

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
        self.followed = self.tree.start_over();
        let heirs = self.heirs();
        let is_kept = |id: NodeId| heirs.get(&id) == Some(&id);

        self.cancel_presses(|_, id| !is_kept(id));
        self.glides.clear();
        if !self.hovered.is_some_and(is_kept) {
            self.set_hovered(None);
        }
        match self.focus.and_then(|id| heirs.get(&id)) {
            Some(&heir) => self.focus = Some(heir),
            None => self.set_focus(None),
        }
        let widgets = mem::take(&mut self.widgets).into_iter();
        self.widgets = widgets
            .filter_map(|(id, widget)| Some((*heirs.get(&id)?, widget)))
            .collect();

        let old_states = self.states.clone();
        self.states.fill(State::default());
        for old in old_states {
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
        }
        self.moved.clear();
        self.unpainted.clear();
        self.is_order_stale = true;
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
