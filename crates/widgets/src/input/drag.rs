//! Drag and drop: the node that is carried, and the target under it.
//!
//! The two halves are apart, since the target may be in another tree than the node.

use crate::{EventKind, Host, TextBlock, Ui};
use alloc::vec::Vec;
use kelapa_core::{Navigation, Vec2};
use kelapa_layout::{Data, NodeId};

/// How far a node that keys carry lies from its own place, or from the middle of its target.
const LIFT: Vec2 = Vec2::new(8.0, -8.0);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Drag {
    pub(crate) node: NodeId,
    /// Whether keys carry it, and not a pointer.
    is_steered: bool,
}

/// The target that something is dragged over.
#[derive(Clone, Copy, Debug)]
pub(super) struct Landing {
    pub(super) target: NodeId,
    pub(super) is_steered: bool,
}

/// The target's half. A `Ui` calls these itself for its own drags, unless
/// [`Settings::shares_drags`](crate::Settings::shares_drags) is set.
impl<T: TextBlock> Ui<T> {
    /// The drop target that something is being dragged over.
    pub fn drop_target(&self) -> Option<NodeId> {
        self.input.landing.map(|landing| landing.target)
    }

    /// Tells the target at a point that this payload is over it. It says whether the tree has a
    /// target or anything touchable there, which keeps the drag from what lies beneath.
    pub fn drag_over(
        &mut self,
        payload: &Data,
        point: Vec2,
        host: &mut dyn Host<Text = T>,
    ) -> bool {
        self.solve(host);
        let target = self.target_at(point, host);
        self.land(
            target.map(|target| Landing {
                target,
                is_steered: false,
            }),
            payload,
        );
        target.is_some() || self.touched(point, host).is_some()
    }

    /// Takes a payload to the next target that way, and says whether there is one.
    pub fn drag_step(&mut self, payload: &Data, step: Navigation) -> bool {
        let is_target = |&id: &NodeId| {
            let takes_drops = self
                .tree
                .node(id)
                .is_some_and(|node| self.takes_drops(id, node));
            takes_drops && self.is_usable(id) && !self.is_carried(id)
        };
        let targets: Vec<NodeId> = self
            .tree
            .descendants(self.tree.root())
            .filter(is_target)
            .collect();
        let own_place = self.dragged().and_then(|node| {
            let slot = self
                .tree
                .ancestors(node)
                .find(|above| targets.contains(above));
            slot.or(Some(node))
        });
        let from = self.drop_target().or(own_place);
        let is_restart =
            self.input.landing.is_none() && matches!(step, Navigation::Next | Navigation::Previous);
        let Some(target) = self.step_among(&targets, from.filter(|_| !is_restart), step) else {
            return false;
        };
        self.land(
            Some(Landing {
                target,
                is_steered: true,
            }),
            payload,
        );
        self.scroll_into_view(target);
        true
    }

    /// Tells the target that what was over it has gone.
    pub fn drag_leave(&mut self) {
        self.land(None, &Data::Null);
    }

    /// Gives a payload to the target, and says whether there is one.
    pub fn drag_drop(&mut self, payload: &Data) -> bool {
        let Some(Landing { target, .. }) = self.input.landing.take() else {
            return false;
        };
        self.note_mood(target);
        self.emit(target, EventKind::Received(payload.clone()));
        true
    }

    fn land(&mut self, landing: Option<Landing>, payload: &Data) {
        let before = self.drop_target();
        self.input.landing = landing;
        if before == self.drop_target() {
            return;
        }
        if let Some(left) = before {
            self.note_mood(left);
            self.emit(left, EventKind::DragLeft);
        }
        if let Some(entered) = self.drop_target() {
            self.note_mood(entered);
            self.emit(entered, EventKind::DragEntered(payload.clone()));
        }
        self.carry_steered();
    }
}

/// The dragged node's half.
impl<T: TextBlock> Ui<T> {
    /// The node that is being dragged. With several fingers it is the last that was taken.
    pub fn dragged(&self) -> Option<NodeId> {
        self.input.drags.last().map(|drag| drag.node)
    }

    /// Whether keys or a gamepad are carrying a node.
    pub fn is_steering(&self) -> bool {
        self.input.drags.iter().any(|drag| drag.is_steered)
    }

    pub(crate) fn is_dragged(&self, id: NodeId) -> bool {
        self.input.drags.iter().any(|drag| drag.node == id)
    }

    /// Whether the node is dragged, or lies in one that is.
    pub(super) fn is_carried(&self, id: NodeId) -> bool {
        self.input
            .drags
            .iter()
            .any(|drag| self.is_within(id, drag.node))
    }

    /// The payload of a drag whose target this tree has to find itself.
    fn own_payload(&self, id: NodeId) -> Option<Data> {
        match self.payload(id) {
            Some(_) if self.settings.shares_drags => None,
            payload => Some(payload.cloned().unwrap_or_default()),
        }
    }

    pub(super) fn start_drag(&mut self, node: NodeId, is_steered: bool) {
        self.await_tooltip(None);
        self.input.drags.push(Drag { node, is_steered });
        self.order.is_stale = true;
        self.emit(node, EventKind::DragStarted);
    }

    /// Takes a node up by keys.
    pub(super) fn lift(&mut self, id: NodeId) {
        self.start_drag(id, true);
        self.carry_steered();
    }

    /// A pointer at `point` has taken the node so far from its place.
    pub(super) fn drag_to(
        &mut self,
        id: NodeId,
        distance: Vec2,
        point: Vec2,
        host: &mut dyn Host<Text = T>,
    ) {
        self.carry(id, distance);
        if let Some(payload) = self.own_payload(id) {
            let target = self.target_at(point, host);
            self.land(
                target.map(|target| Landing {
                    target,
                    is_steered: false,
                }),
                &payload,
            );
        }
    }

    /// Handles a step while keys carry a node, and says whether they do.
    pub(super) fn steer_drag(&mut self, step: Navigation) -> bool {
        let Some(&Drag { node, .. }) = self.input.drags.iter().find(|drag| drag.is_steered) else {
            return false;
        };
        match (step, self.own_payload(node)) {
            (Navigation::Activate, _) => self.drop_dragged(node),
            (Navigation::Back, _) => self.cancel_drag(node),
            (Navigation::Menu, _) | (_, None) => {}
            (_, Some(payload)) => {
                let wraps = matches!(step, Navigation::Next | Navigation::Previous);
                if !self.drag_step(&payload, step) && wraps {
                    self.drag_leave();
                    self.drag_step(&payload, step);
                }
            }
        }
        true
    }

    pub(super) fn drop_dragged(&mut self, id: NodeId) {
        self.emit(
            id,
            EventKind::Dropped {
                target: self.drop_target(),
            },
        );
        if let Some(payload) = self.own_payload(id)
            && self.drag_drop(&payload)
        {
            self.emit(id, EventKind::Delivered);
        }
        self.put_back(id);
    }

    pub(super) fn cancel_drag(&mut self, id: NodeId) {
        self.put_back(id);
        self.drag_leave();
        self.emit(id, EventKind::Cancelled);
    }

    /// Cancels the drags by keys whose nodes are lost. One by a pointer ends with its press.
    pub(super) fn cancel_drags(&mut self, is_lost: impl Fn(&Self, NodeId) -> bool) {
        while let Some(&Drag { node, .. }) = self
            .input
            .drags
            .iter()
            .find(|drag| drag.is_steered && is_lost(self, drag.node))
        {
            self.cancel_drag(node);
        }
    }

    fn put_back(&mut self, id: NodeId) {
        self.input.drags.retain(|drag| drag.node != id);
        self.order.is_stale = true;
        self.carry(id, Vec2::ZERO);
    }

    /// Holds what keys carry over its target, if that is in this tree.
    pub(super) fn carry_steered(&mut self) {
        let Some(&Drag { node, .. }) = self.input.drags.iter().find(|drag| drag.is_steered) else {
            return;
        };
        let own_place = self.tree.world_box(node).center();
        let goal = self
            .drop_target()
            .map_or(own_place, |target| self.tree.world_box(target).center());
        self.carry(node, goal - own_place + LIFT);
    }

    fn carry(&mut self, id: NodeId, distance: Vec2) {
        if self.tree.look_mut(id).is_some() {
            self.state_mut(id).carried = distance;
        }
    }
}
