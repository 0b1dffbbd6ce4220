//! What nested clips leave visible, worked out once for every renderer.

use super::{Triangle, Vertex};
use crate::Rect;
use alloc::vec::Vec;
use glam::Vec2;

/// Follows a draw list's clips. Upright ones shrink a rectangle of whole pixels; slanted ones add edges to cut along.
#[derive(Clone, Debug, Default)]
pub struct ClipStack {
    pixels: Rect,
    edges: Vec<[Vec2; 2]>,
    outer: Vec<(Rect, usize)>,
    polygon: Vec<Vertex>,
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
        let clockwise = if area > 0.0 { corners } else { [d, c, b, a] };
        self.edges.extend(edges(clockwise).into_iter().filter(|[from, to]| from.cmpne(*to).all()));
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

    /// Whether a clip has an edge that [`pixels`](Self::pixels) does not cover.
    pub fn is_slanted(&self) -> bool {
        !self.edges.is_empty()
    }

    /// What the slanted edges leave of a triangle.
    pub fn cut(&mut self, triangle: &Triangle) -> impl Iterator<Item = Triangle> {
        self.polygon.clear();
        self.polygon.extend(triangle.vertices);
        if self.is_slanted() {
            // The upright cuts bring far corners near, where a slanted cut is precise.
            cut_polygon(&mut self.polygon, &edges(self.pixels.corners()));
            cut_polygon(&mut self.polygon, &self.edges);
        }
        Triangle::fan(&self.polygon, triangle.source, triangle.texture)
    }
}

pub(crate) fn edges([a, b, c, d]: [Vec2; 4]) -> [[Vec2; 2]; 4] {
    [[a, b], [b, c], [c, d], [d, a]]
}

/// Cuts a convex polygon down to what lies inside every edge. Edges run clockwise round the inside.
pub(crate) fn cut_polygon(polygon: &mut Vec<Vertex>, edges: &[[Vec2; 2]]) {
    for &[from, to] in edges {
        let depth = |vertex: Vertex| {
            let offset = |point: Vec2, axis: usize| f64::from(point[axis]) - f64::from(from[axis]);
            offset(to, 0) * offset(vertex.position, 1) - offset(to, 1) * offset(vertex.position, 0)
        };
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
