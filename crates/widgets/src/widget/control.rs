//! What a widget can reach while it is called.

use crate::{EventKind, Host, TextBlock, Ui};
use core::fmt;
use kelapa_core::Vec2;
use kelapa_layout::{Content, Node, NodeId};

/// A widget's node, in its [`Ui`].
#[non_exhaustive]
pub struct Control<'a, T: TextBlock> {
    /// The whole live tree.
    pub ui: &'a mut Ui<T>,
    /// The host, for pictures, text and the clipboard.
    pub host: &'a mut dyn Host<Text = T>,
    /// The widget's node.
    pub id: NodeId,
    pub(super) is_awake: bool,
}

impl<T: TextBlock> Control<'_, T> {
    /// The node, unless it has been removed.
    pub fn node(&self) -> Option<&Node> {
        self.ui.tree.node(self.id)
    }

    /// What the node shows, unless it has been removed.
    pub fn content(&self) -> Option<&Content> {
        Some(&self.node()?.content)
    }

    /// The node's size.
    pub fn size(&self) -> Vec2 {
        self.ui.tree.size(self.id)
    }

    /// Tells the game that something has happened to the node.
    pub fn emit(&mut self, kind: EventKind) {
        self.ui.emit(self.id, kind);
    }

    /// Has the widget painted again.
    pub fn repaint(&mut self) {
        self.ui.repaint(self.id);
    }

    /// Adds a node that belongs to the widget, below its own node or one of its parts. It gives
    /// `None` if the tree is at a limit.
    pub fn add_part(&mut self, parent: NodeId, node: Node) -> Option<NodeId> {
        self.ui.add_part(parent, node)
    }

    /// Stops the calls of [`Widget::update`](crate::Widget::update), until one of the widget's
    /// methods calls [`wake`](Self::wake).
    pub fn sleep(&mut self) {
        self.is_awake = false;
    }

    /// Has [`Widget::update`](crate::Widget::update) called on each frame, as it is at first.
    pub fn wake(&mut self) {
        self.is_awake = true;
    }
}

impl<T: TextBlock> fmt::Debug for Control<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Control")
            .field("id", &self.id)
            .finish_non_exhaustive()
    }
}
