//! The control that keys and a gamepad act on.

use crate::{EventKind, TextBlock, Ui};
use kelapa_core::Rect;
use kelapa_layout::NodeId;

impl<T: TextBlock> Ui<T> {
    /// The node that has the focus.
    pub fn focus(&self) -> Option<NodeId> {
        self.input.focus
    }

    /// Moves the focus, or takes it away. A node that is hidden or disabled loses it again.
    pub fn set_focus(&mut self, id: Option<NodeId>) {
        self.follow_tree();
        let id = id.filter(|id| self.tree.node(*id).is_some());
        let before = core::mem::replace(&mut self.input.focus, id);
        if before == id {
            return;
        }
        for (id, is_focused) in [(before, false), (id, true)] {
            if let Some(id) = id {
                self.note_mood(id);
                self.emit(id, EventKind::Focused(is_focused));
            }
        }
    }

    /// Gives the focus to the first control of a solved tree, unless a node has it. It says whether
    /// one has it now.
    pub fn focus_first(&mut self) -> bool {
        if self.focus().is_none() {
            let chosen = self
                .controls()
                .find(|&id| self.state(id).options.is_first_focus);
            let first = chosen.or_else(|| self.controls().next());
            self.set_focus(first);
        }
        self.focus().is_some()
    }

    /// Whether a text field has the focus, so that a phone should show its keyboard.
    pub fn is_editing(&self) -> bool {
        self.focus()
            .is_some_and(|id| self.tree.node(id).is_some() && self.traits(id).is_editor)
    }

    /// Where the caret of the field that is being edited is, for an input method's window.
    pub fn caret(&self) -> Option<Rect> {
        let id = self.focus().filter(|_| self.is_editing())?;
        let caret = self.widgets.of(id).find_map(|widget| widget.caret())?;
        Some(caret.bounds(self.state(id).world))
    }

    /// Whether the node has the ring. A field has its caret instead.
    pub(crate) fn shows_focus(&self, id: NodeId) -> bool {
        let is_steered_to = self
            .input
            .landing
            .is_some_and(|landing| landing.is_steered && landing.target == id);
        is_steered_to || (self.focus() == Some(id) && !self.is_editing())
    }

    /// What can have the focus, in file order. While a popup is open, that is only what is in it.
    pub(super) fn controls(&self) -> impl Iterator<Item = NodeId> {
        let top = self.popup().unwrap_or(self.tree.root());
        self.tree.descendants(top).filter(move |&id| {
            let Some(node) = self.tree.node(id).filter(|_| self.is_usable(id)) else {
                return false;
            };
            let extras = node.extras();
            // A widget has the focus as a whole, so its parts have it only in its popup.
            let is_control = node.touchable
                && self.traits(id).is_focusable
                && (!extras.is_part || self.popup().is_some());
            is_control
                || self.state(id).options.focusable
                || !extras.menu.is_empty()
                || self.payload(id).is_some()
        })
    }
}
