//! A few words beside the node that the player rests on.

use crate::{TextBlock, Ui};
use kelapa_core::Insets;
use kelapa_layout::{Label, Node, NodeId};

const PADDING: Insets = Insets {
    left: 8.0,
    top: 4.0,
    right: 8.0,
    bottom: 4.0,
};
/// A tooltip wraps at so many times its font's size.
const WIDEST: f32 = 18.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Tooltip {
    pub(super) owner: NodeId,
    /// There is one once it shows.
    pub(super) node: Option<NodeId>,
    since: f64,
}

impl<T: TextBlock> Ui<T> {
    /// The tooltip that is showing.
    pub fn tooltip(&self) -> Option<NodeId> {
        self.input.tooltip?.node
    }

    /// Starts to wait for the tooltip of a node or of one above it, and hides any other.
    pub(super) fn await_tooltip(&mut self, id: Option<NodeId>) {
        let found = id.and_then(|id| self.nearest_with(id, |node| node.extras().tooltip.is_some()));
        let owner = found.map(|(owner, _)| owner);
        if owner == self.input.tooltip.map(|tooltip| tooltip.owner) {
            return;
        }
        if let Some(shown) = self.tooltip() {
            _ = self.tree.remove(shown);
        }
        self.input.tooltip = owner.map(|owner| Tooltip {
            owner,
            node: None,
            since: self.clock,
        });
    }

    pub(crate) fn age_tooltip(&mut self) {
        let delay = f64::from(self.settings.tooltip_delay);
        let is_due = self
            .input
            .tooltip
            .is_some_and(|tooltip| self.clock - tooltip.since >= delay);
        let is_busy = !self.input.presses.is_empty()
            || !self.input.drags.is_empty()
            || self.popup().is_some();
        if is_due && !is_busy {
            self.show_tooltip();
        }
    }

    /// Shows the tooltip that is waited for, and says whether there is one.
    pub(super) fn show_tooltip(&mut self) -> bool {
        let Some(
            tooltip @ Tooltip {
                owner, node: None, ..
            },
        ) = self.input.tooltip
        else {
            return self.tooltip().is_some();
        };
        let Some(phrase) = self
            .tree
            .node(owner)
            .and_then(|node| node.extras().tooltip.as_ref())
        else {
            return false;
        };
        let text = phrase.set_like(&self.overlay_text(owner));
        let screen_width = self.tree.screen().size.x;
        let widest = text.size * WIDEST;
        let mut node = Node::new(
            "tooltip",
            Label {
                text,
                ..Label::default()
            },
        )
        .themed("tooltip");
        node.flow.padding = PADDING;
        node.layout.x.max = if screen_width > 0.0 {
            widest.min(screen_width)
        } else {
            widest
        };
        let node = self.add_overlay(owner, node);
        self.input.tooltip = node.map(|node| Tooltip {
            node: Some(node),
            ..tooltip
        });
        node.is_some()
    }
}
