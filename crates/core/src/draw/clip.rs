//! What nested clips leave visible, worked out once for every renderer.

use super::Vertex;
use crate::Rect;
use alloc::vec::Vec;
use glam::Vec2;

/// Follows a draw list's clips. Upright ones shrink a rectangle of whole pixels; slanted ones add edges to cut along.
#[derive(Clone, Debug, Default)]
pub struct ClipStack {
    pixels: Rect,
    edges: Vec<[Vec2; 2]>,
    outer: Vec<(Rect, usize)>,
}

impl ClipStack {
    /// Ends every clip, on a target of this size.
    pub fn reset(&mut self, size: Vec2) {
        self.pixels = Rect::from_size(size);
        self.edges.clear();
        self.outer.clear();
    }

    /// Enters a convex quad of either winding. One that has no area, or is not finite, hides everything.
    pub fn push(&mut self, corners: [Vec2; 4]) {
        self.outer.push((self.pixels, self.edges.len()));
        let [a, b, c, d] = corners;
        let area = (c - a).perp_dot(d - b);
        let bounds = Rect::around(corners);
        // A pixel is inside when its centre is.
        let pixels = Rect { min: (bounds.min - 0.5).ceil(), max: (bounds.max - 0.5).ceil() };
        let is_open = area != 0.0 && corners.iter().all(|corner| corner.is_finite());
        self.pixels = self.pixels.intersection(pixels).filter(|_| is_open).unwrap_or_default();
        let edges = if area > 0.0 { [[a, b], [b, c], [c, d], [d, a]] } else { [[b, a], [c, b], [d, c], [a, d]] };
        self.edges.extend(edges.into_iter().filter(|[from, to]| from.cmpne(*to).all()));
    }

    /// Leaves the last clip, if there is one.
    pub fn pop(&mut self) {
        if let Some((pixels, edges)) = self.outer.pop() {
            self.pixels = pixels;
            self.edges.truncate(edges);
        }
    }

    /// The whole pixels outside which nothing shows.
    pub fn pixels(&self) -> Rect {
        self.pixels
    }

    /// The slanted edges, for [`cut_polygon`].
    pub fn edges(&self) -> &[[Vec2; 2]] {
        &self.edges
    }
}

/// Cuts a convex polygon down to what lies inside every edge. Edges run clockwise round the inside.
pub fn cut_polygon(polygon: &mut Vec<Vertex>, edges: &[[Vec2; 2]]) {
    for &[from, to] in edges {
        let depth = |vertex: Vertex| (to - from).perp_dot(vertex.position - from);
        let count = polygon.len();
        for at in 0..count {
            let (this, next) = (polygon[at], polygon[(at + 1) % count]);
            let is_inside = depth(this) >= 0.0;
            if is_inside {
                polygon.push(this);
            }
            if is_inside != (depth(next) >= 0.0) {
                // Always from the inside out, so that neighbours cut their shared edge at the same point.
                let (inner, outer) = if is_inside { (this, next) } else { (next, this) };
                polygon.push(inner.lerp(outer, depth(inner) / (depth(inner) - depth(outer))));
            }
        }
        polygon.drain(..count);
    }
}
