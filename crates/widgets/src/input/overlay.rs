//! The layer over all other nodes, and the popup on it.

use crate::{EventKind, Menu, TextBlock, Ui};
use kelapa_core::{Rect, Vec2};
use kelapa_layout::{Node, NodeId, Text};

/// Between a popup and what it belongs to.
const GAP: f32 = 4.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Popup {
    pub(super) node: NodeId,
    pub(super) owner: NodeId,
    /// In the owner's space.
    beside: Rect,
    pub(super) focus_before: Option<NodeId>,
}

impl<T: TextBlock> Ui<T> {
    /// Opens `node` on the overlay as a part of `owner`, in place of any other popup. It lies below
    /// a rectangle of the owner's space, or above if only that has room.
    ///
    /// The focus stays inside it. A step back or a press outside closes it, and does nothing else.
    /// This gives `None` if the owner is gone or the tree is at a limit.
    pub fn open_popup(&mut self, owner: NodeId, node: Node, beside: Rect) -> Option<NodeId> {
        self.follow_tree();
        self.close_popup();
        self.await_tooltip(None);
        let node = self.add_overlay(owner, node)?;
        self.input.popup = Some(Popup {
            node,
            owner,
            beside,
            focus_before: self.focus(),
        });
        Some(node)
    }

    /// The popup that is open.
    pub fn popup(&self) -> Option<NodeId> {
        self.input.popup.map(|popup| popup.node)
    }

    /// Removes the popup and gives the focus back. It says whether one was open.
    pub fn close_popup(&mut self) -> bool {
        self.follow_tree();
        let Some(popup) = self.input.popup.take() else {
            return false;
        };
        if self.focus().is_none_or(|id| self.is_within(id, popup.node)) {
            self.set_focus(popup.focus_before);
        }
        _ = self.tree.remove(popup.node);
        true
    }

    /// Opens the menu of the nearest node that has one, from this one up. It lies at a point, or
    /// else below that node.
    pub(super) fn open_context_menu(&mut self, id: NodeId, point: Option<Vec2>) -> bool {
        let Some((owner, node)) = self.nearest_with(id, |node| !node.extras().menu.is_empty())
        else {
            return false;
        };
        let style = self.overlay_text(owner);
        let items = node
            .extras()
            .menu
            .iter()
            .map(|item| item.set_like(&style))
            .collect();
        let beside = match point {
            Some(point) => Rect::at(self.local(owner, point), Vec2::ZERO),
            None => Rect::from_size(self.tree.size(owner)),
        };
        Menu {
            items,
            checked: None,
            event: EventKind::Chose,
        }
        .open(owner, beside, self);
        true
    }

    /// The nearest node of this one's layer, from it up, that passes a test.
    pub(super) fn nearest_with(
        &self,
        id: NodeId,
        test: impl Fn(&Node) -> bool,
    ) -> Option<(NodeId, &Node)> {
        let mut nodes = self
            .layer_ancestors(id)
            .filter_map(|above| Some((above, self.tree.node(above)?)));
        nodes.find(|(_, node)| test(node))
    }

    /// Menus and tooltips are in the font of the first text in or round their owner.
    pub(super) fn overlay_text(&self, owner: NodeId) -> Text {
        let first_text = |top: NodeId| {
            self.tree
                .descendants(top)
                .find_map(|id| self.tree.node(id)?.content.text())
        };
        match self.tree.ancestors(owner).find_map(first_text) {
            Some(text) => Text {
                font: text.font.clone(),
                size: text.size,
                ..Text::default()
            },
            None => Text::default(),
        }
    }

    pub(super) fn add_overlay(&mut self, owner: NodeId, mut node: Node) -> Option<NodeId> {
        node.layout.floating = true;
        node.extras_mut().overlay = true;
        self.add_part(owner, node)
    }

    /// Puts a popup or tooltip beside its owner, and moves any overlay onto the screen.
    pub(crate) fn keep_on_screen(&mut self, id: NodeId) {
        let screen = self.tree.screen();
        // A component that has been given no screen has no edges.
        let room = match screen.size.min_element() > 0.0 {
            true => Rect::from_size(screen.size).inset(screen.safe_area),
            false => Rect {
                min: Vec2::MIN,
                max: Vec2::MAX,
            },
        };
        let area = self.area(id);
        let mut corner = area.min;
        if let Some((owner, beside)) = self.anchor_of(id) {
            let beside = beside.bounds(self.state(owner).world);
            let below = beside.max.y + GAP;
            let above = beside.min.y - GAP - area.size().y;
            let goes_above = below + area.size().y > room.max.y && above >= room.min.y;
            corner.x = if self.tree.is_mirrored(owner) {
                beside.max.x - area.size().x
            } else {
                beside.min.x
            };
            corner.y = if goes_above { above } else { below };
        }
        let corner = corner.min(room.max - area.size()).max(room.min);
        self.states[id.index()].world.translation += corner - area.min;
    }

    /// The owner of a popup or tooltip, and the rectangle of its space that this lies beside.
    fn anchor_of(&self, id: NodeId) -> Option<(NodeId, Rect)> {
        if let Some(popup) = self.input.popup.filter(|popup| popup.node == id) {
            return Some((popup.owner, popup.beside));
        }
        let tooltip = self
            .input
            .tooltip
            .filter(|tooltip| tooltip.node == Some(id))?;
        Some((
            tooltip.owner,
            Rect::from_size(self.tree.size(tooltip.owner)),
        ))
    }
}
