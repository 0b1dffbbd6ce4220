//! Where each node lies on the screen, and the order of drawing.

use crate::ui::State;
use crate::{TextBlock, Ui};
use alloc::vec::Vec;
use core::mem;
use kelapa_core::{Rect, Vec2};
use kelapa_layout::NodeId;

#[derive(Default)]
pub(crate) struct Order<T> {
    /// What is shown, from the back to the front.
    pub(crate) steps: Vec<Step>,
    /// How many of the steps come before those of what is dragged.
    pub(crate) resting_steps: usize,
    /// The nodes among those that take touches or drops, with their boxes.
    pub(crate) targets: Vec<(NodeId, Rect)>,
    pub(crate) is_stale: bool,
    pub(crate) moved: Vec<NodeId>,
    /// The nodes that wait to be listed after the rest.
    overlays: Vec<NodeId>,
    /// Where texts are laid out to be measured.
    pub(crate) measured: T,
    pub(crate) nodes_solved: u64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Step {
    Paint(NodeId),
    PushClip(NodeId),
    PopClip,
}

/// What decides a node's place in the steps and the targets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Role {
    pub(crate) is_visible: bool,
    pub(crate) clips: bool,
    pub(crate) is_target: bool,
    pub(crate) is_overlay: bool,
}

impl Role {
    pub(crate) const NONE: Self = Self {
        is_visible: false,
        clips: false,
        is_target: false,
        is_overlay: false,
    };
}

impl<T: TextBlock> Ui<T> {
    /// Places the nodes that have moved, and lists the steps again if need be.
    pub(crate) fn follow_moves(&mut self) {
        while let Some(id) = self.order.moved.pop() {
            let has_moved = |id: NodeId| self.state(id).has_moved;
            // A node whose ancestor has moved too is placed with it.
            if has_moved(id)
                && self.tree.node(id).is_some()
                && !self.tree.ancestors(id).skip(1).any(has_moved)
            {
                self.place(id);
            }
        }
        if mem::take(&mut self.order.is_stale) {
            self.list_all();
            self.input.is_hover_stale = true;
        }
    }

    /// Works out a subtree's transforms and colours from its parent's.
    fn place(&mut self, id: NodeId) {
        const ABOVE_ROOT: State = State {
            is_shown: true,
            ..State::UNKNOWN
        };
        let before = *self.state_mut(id);
        let above = self
            .tree
            .parent(id)
            .map_or(&ABOVE_ROOT, |parent| self.state(parent));
        let Some(node) = self.tree.node(id) else {
            return;
        };
        let role = Role {
            is_visible: node.layout.visible,
            clips: node.look.clip,
            is_target: self.takes_touches(id, node) || self.takes_drops(id, node),
            is_overlay: node.extras().overlay,
        };
        let is_styled = node.extras().is_styled();
        let placed = State {
            role,
            world: above.world * self.tree.local_transform(id),
            color: above.passed_on * node.look.color(),
            passed_on: node.look.passed_on(above.passed_on),
            is_shown: above.is_shown && role.is_visible,
            is_disabled: above.is_disabled || node.disabled,
            has_moved: false,
            ..before
        };
        self.states[id.index()] = placed;
        if is_styled {
            self.pose_by_style(id);
        }
        if role.is_overlay {
            self.keep_on_screen(id);
        }
        self.states[id.index()].world.translation += before.carried;

        if let Some(target) = before.target {
            let reach = self.reach(id);
            let has_new_reach =
                mem::replace(&mut self.order.targets[target as usize].1, reach) != reach;
            self.input.is_hover_stale |= has_new_reach || placed.is_disabled != before.is_disabled;
        }
        self.order.is_stale |= before.role != role;
        if placed.is_shown != before.is_shown || placed.is_disabled != before.is_disabled {
            self.repaint(id);
        } else {
            self.painting.note_move(id);
        }
        for at in 0..self.tree.children(id).len() {
            self.place(self.tree.children(id)[at]);
        }
    }

    /// The node's box on the screen, as it was last placed.
    pub(crate) fn area(&self, id: NodeId) -> Rect {
        Rect::from_size(self.tree.size(id)).bounds(self.state(id).world)
    }

    /// A box outside which the node takes no touch.
    fn reach(&self, id: NodeId) -> Rect {
        if self.traits(id).overhangs {
            return Rect {
                min: Vec2::MIN,
                max: Vec2::MAX,
            };
        }
        self.area(id)
    }

    fn list_all(&mut self) {
        self.order.steps.clear();
        self.order.targets.clear();
        for state in &mut self.states {
            state.target = None;
        }
        self.list_child(self.tree.root());
        self.list_overlays();
        self.order.resting_steps = self.order.steps.len();
        // What is dragged goes over everything, and outside every clip.
        for at in 0..self.input.drags.len() {
            self.list_shown(self.input.drags[at].node);
        }
        self.list_overlays();
    }

    /// An overlay may hold further ones, which then join the end of the list.
    fn list_overlays(&mut self) {
        let mut next = 0;
        while let Some(&overlay) = self.order.overlays.get(next) {
            self.list_shown(overlay);
            next += 1;
        }
        self.order.overlays.clear();
    }

    fn list_child(&mut self, id: NodeId) {
        if self.is_dragged(id) {
            return;
        }
        if self.state(id).role.is_overlay {
            self.order.overlays.push(id);
        } else {
            self.list_shown(id);
        }
    }

    fn list_shown(&mut self, id: NodeId) {
        let State { is_shown, role, .. } = *self.state(id);
        if !is_shown || self.tree.node(id).is_none() {
            return;
        }
        self.list_children(id, role, 0);
        self.order.steps.push(Step::Paint(id));
        if role.is_target {
            self.states[id.index()].target = Some(self.order.targets.len() as u32);
            self.order.targets.push((id, self.reach(id)));
        }
        self.list_children(id, role, 1);
    }

    /// Side 0 is behind the node's own content, and side 1 is in front.
    fn list_children(&mut self, id: NodeId, role: Role, side: usize) {
        let count = <[_; 2]>::from(self.tree.drawn_children(id))[side].len();
        let clips = role.clips && count > 0;
        if clips {
            self.order.steps.push(Step::PushClip(id));
        }
        for at in 0..count {
            self.list_child(<[_; 2]>::from(self.tree.drawn_children(id))[side][at]);
        }
        if clips {
            self.order.steps.push(Step::PopClip);
        }
    }

    /// The node and those above it, as far as they clip and scroll it: up to the first overlay.
    pub(crate) fn layer_ancestors(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let mut has_left_layer = false;
        self.tree.ancestors(id).take_while(move |&above| {
            !mem::replace(&mut has_left_layer, self.state(above).role.is_overlay)
        })
    }
}
