//! Where a node paints, and the plain shapes that it can paint.

use super::{Fit, Mood, Shade};
use crate::{Host, Options, TextBlock};
use core::fmt;
use kelapa_core::{Affine2, Color, Insets, Paint, Quad, Rect, Shapes, Triangle, Vec2};
use kelapa_layout::{Fill, Node, Ring, Sheets, Theme};

/// Where a node paints. Its methods work in the node's own space, and multiply each colour by
/// `paint`.
#[non_exhaustive]
pub struct Canvas<'a, T: TextBlock> {
    /// The node's size. Its own space runs from (0, 0) to this.
    pub size: Vec2,
    /// From that space to pixels.
    pub transform: Affine2,
    /// Its colour, with what it inherits.
    pub paint: Paint,
    /// What its fill and border cover: all of it, unless
    /// [`Widget::prepare`](crate::Widget::prepare) says otherwise.
    pub backdrop: Rect,
    /// The node.
    pub node: &'a Node,
    /// The states that it is in.
    pub mood: Mood,
    /// What its styles come to.
    pub shade: Shade,
    /// The theme.
    pub theme: &'a Theme,
    /// Its options.
    pub options: Options,
    /// Whether it runs from the right.
    pub is_mirrored: bool,
    /// Where the host looks for frames.
    pub sheets: &'a Sheets,
    /// The host, for pictures and text.
    pub host: &'a mut dyn Host<Text = T>,
    /// Takes the shapes, which are kept until the node changes.
    pub list: &'a mut Shapes,
}

impl<T: TextBlock> Canvas<'_, T> {
    /// The node's box without its padding.
    pub fn inner_area(&self) -> Rect {
        Rect::from_size(self.size).inset(self.node.flow.padding)
    }

    /// Whether the node has a style and no picture, so that a control draws itself in the colours
    /// of its `shade`.
    pub fn is_drawn(&self) -> bool {
        self.node.extras().is_styled() && self.node.content.picture().is_none()
    }

    /// Enlarges all that follows about the node's middle, by a part of its size.
    pub fn grow(&mut self, growth: f32) {
        self.transform *= Affine2::from_translation(-self.size * growth / 2.0)
            * Affine2::from_scale(Vec2::splat(1.0 + growth));
    }

    /// Fills a rectangle.
    pub fn rect(&mut self, rect: Rect, color: Color) {
        let paint = Paint {
            color: color * self.paint.color,
            ..self.paint
        };
        self.list.add_rect(rect, self.transform, paint);
    }

    pub(super) fn paint_backdrop(&mut self) {
        let is_styled = self.node.extras().is_styled();
        match self.node.look.fill {
            Fill::Solid(color) if !is_styled => self.rect(self.backdrop, color),
            Fill::Gradient {
                from,
                to,
                direction,
            } => self.gradient(from, to, direction),
            Fill::None | Fill::Solid(_) => {}
        }
        if is_styled {
            let Shade {
                fill,
                border,
                border_width,
                radius,
                ..
            } = self.shade;
            self.rounded(self.backdrop, radius, fill);
            self.paint_style_picture();
            self.outline(self.backdrop, radius, border_width, border);
        }
    }

    /// The picture of the top state that has one. A node's own picture keeps the theme's away.
    fn paint_style_picture(&mut self) {
        let extras = self.node.extras();
        let themed = self
            .theme
            .styles
            .get(&extras.theme)
            .filter(|_| self.is_drawn());
        let mut picture = None;
        let mut slice = None;
        for style in [themed, extras.states.as_deref()].into_iter().flatten() {
            for coat in self.mood.coats(style) {
                picture = coat.picture.as_ref().or(picture);
                slice = coat.slice.or(slice);
            }
        }
        self.picture(picture, Fit::Whole(slice));
    }

    fn gradient(&mut self, from: Color, to: Color, direction: Vec2) {
        // The colours reach their ends in the corners that the direction points from and to.
        let weights = direction / direction.abs().element_sum().max(f32::MIN_POSITIVE);
        let white = Quad::solid(self.backdrop.transformed(self.transform), Color::WHITE);
        let mut vertices = white.vertices();
        for (vertex, corner) in vertices
            .iter_mut()
            .zip(Rect::new(-0.5, -0.5, 1.0, 1.0).corners())
        {
            vertex.color = from.lerp(to, 0.5 + corner.dot(weights)) * self.paint.color;
        }
        let triangles = Triangle::fan(&vertices, white.source, white.texture);
        self.list.add_triangles(triangles, self.paint.style);
    }

    pub(super) fn ring(&mut self, ring: Ring) {
        let far = ring.gap + ring.width;
        let around = |distance: f32| Rect::from_size(self.size).inset(Insets::all(-distance));
        if self.shade.radius > 0.0 {
            self.outline(around(far), self.shade.radius + far, ring.width, ring.color);
            return;
        }
        let inside = around(ring.gap).transformed(self.transform);
        let outside = around(far).transformed(self.transform);
        let color = ring.color * self.paint.color;
        let side = |at: usize| {
            let next = (at + 1) % 4;
            Quad::solid(
                [outside[at], outside[next], inside[next], inside[at]],
                color,
            )
        };
        self.list.add_quads((0..4).map(side), self.paint.style);
    }
}

impl<T: TextBlock> fmt::Debug for Canvas<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Canvas")
            .field("size", &self.size)
            .field("transform", &self.transform)
            .finish_non_exhaustive()
    }
}
