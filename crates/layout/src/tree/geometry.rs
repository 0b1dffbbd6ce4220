//! Where solved nodes are, and what colour they have.

use super::Tree;
use crate::NodeId;
use kelapa_core::{Affine2, Color, Rect, Vec2};

impl Tree {
    /// The node's solved size. Its own space runs from (0, 0) at its top left to this.
    #[inline]
    pub fn size(&self, id: NodeId) -> Vec2 {
        self.live(id).map_or(Vec2::ZERO, |index| {
            Vec2::new(self.cells[0][index].size, self.cells[1][index].size)
        })
    }

    /// The node's solved top left corner in its parent, before its look and the parent's scrolling.
    #[inline]
    pub fn origin(&self, id: NodeId) -> Vec2 {
        self.live(id).map_or(Vec2::ZERO, |index| {
            Vec2::new(self.cells[0][index].start, self.cells[1][index].start)
        })
    }

    /// From the node's own space to its parent's, with its look and the parent's scroll offset.
    #[inline]
    pub fn local_transform(&self, id: NodeId) -> Affine2 {
        let Some(node) = self.node(id) else {
            return Affine2::IDENTITY;
        };
        let scrolled = self
            .marks
            .parent(id.index())
            .map_or(Vec2::ZERO, |parent| self.families[parent].scroll_offset);
        let corner = self.origin(id) + node.look.offset - scrolled;
        let matrix = node.look.matrix();
        // The matrix turns and scales about the corner, so the node is shifted until its anchor is
        // back in place.
        let pivot = node.layout.anchor() * self.size(id);
        Affine2::from_mat2_translation(matrix, corner + (pivot - matrix * pivot))
    }

    /// From the node's own space to the screen's. It takes a step for each ancestor.
    pub fn world_transform(&self, id: NodeId) -> Affine2 {
        self.ancestors(id).fold(Affine2::IDENTITY, |below, id| {
            self.local_transform(id) * below
        })
    }

    /// The box on the screen round the node's own rectangle, whatever clips or hides it.
    pub fn world_box(&self, id: NodeId) -> Rect {
        Rect::from_size(self.size(id)).bounds(self.world_transform(id))
    }

    /// The node's tint and opacity, with what it inherits. It takes a step for each ancestor.
    pub fn color(&self, id: NodeId) -> Color {
        let Some(node) = self.node(id) else {
            return Color::WHITE;
        };
        self.inherited_color(id) * node.look.color()
    }

    /// Multiplies from the root down, so that it rounds as a painter's walk does.
    fn inherited_color(&self, id: NodeId) -> Color {
        self.parent(id).map_or(Color::WHITE, |parent| {
            self.nodes[parent.index()]
                .look
                .passed_on(self.inherited_color(parent))
        })
    }

    /// How far the node's children are scrolled.
    #[inline]
    pub fn scroll_offset(&self, id: NodeId) -> Vec2 {
        self.live(id)
            .map_or(Vec2::ZERO, |index| self.families[index].scroll_offset)
    }

    /// The greatest scroll offset that leaves no gap: the size of the content less that of the
    /// node. It is 0 for a node that does not scroll.
    pub fn scroll_range(&self, id: NodeId) -> Vec2 {
        let Some(scroll) = self.node(id).and_then(|node| node.scroll) else {
            return Vec2::ZERO;
        };
        // With no children there is no content, whatever the padding is.
        let reach = if self.children(id).is_empty() {
            Vec2::ZERO
        } else {
            Vec2::new(
                self.cells[0][id.index()].reach,
                self.cells[1][id.index()].reach,
            )
        };
        (scroll.content.unwrap_or(reach) - self.size(id)).max(Vec2::ZERO)
    }
}
