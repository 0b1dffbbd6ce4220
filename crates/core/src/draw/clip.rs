//! What nested clips leave visible, worked out once for every renderer.

use super::{Edge, Polygon, Triangle};
use crate::Rect;
use alloc::vec::Vec;
use glam::Vec2;

/// Follows a draw list's clips. Upright ones shrink a rectangle of whole pixels; slanted ones add
/// edges to cut along.
///
/// ```
/// use kelapa_core::{ClipStack, Rect, Vec2};
///
/// let mut clips = ClipStack::default();
/// clips.reset(Vec2::new(100.0, 100.0));
/// clips.push(Rect::new(90.0, 0.0, 50.0, 50.0).corners());
/// assert_eq!(clips.pixels(), Rect::new(90.0, 0.0, 10.0, 50.0));
/// ```
#[derive(Clone, Debug, Default)]
pub struct ClipStack {
    pixels: Rect,
    edges: Vec<Edge>,
    /// The pixels and the number of edges outside each clip.
    outer: Vec<(Rect, usize)>,
    /// What the edges leave, for each depth of clips that has any. Deeper ones are spare room.
    outlines: Vec<Polygon>,
    shared: Polygon,
}

impl ClipStack {
    /// Ends every clip, on a target of this size.
    pub fn reset(&mut self, size: Vec2) {
        self.pixels = Rect::from_size(size);
        self.edges.clear();
        self.outer.clear();
    }

    /// Enters a convex quad of either winding. One that has no area, or is not finite, hides
    /// everything.
    pub fn push(&mut self, corners: [Vec2; 4]) {
        self.outer.push((self.pixels, self.edges.len()));
        let [a, b, c, d] = corners;
        let area = (c - a).perp_dot(d - b);
        let bounds = Rect::around(corners);
        // A pixel is inside when its centre is.
        let pixels = Rect {
            min: (bounds.min - 0.5).ceil(),
            max: (bounds.max - 0.5).ceil(),
        };
        let is_open = area != 0.0 && corners.iter().all(|corner| corner.is_finite());
        self.pixels = match self.pixels.intersection(pixels) {
            Some(shared) if is_open => shared,
            _ => Rect::ZERO,
        };

        let inherited = self.edges.len();
        let clockwise = if area > 0.0 { corners } else { [d, c, b, a] };
        for (from, to) in sides(clockwise) {
            let is_slanted = from.cmpne(to).all();
            if is_slanted {
                self.edges.push(Edge::new(from, to));
            }
        }
        if self.is_slanted() {
            self.trace_outline(inherited);
        }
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

    /// Whether the slanted edges leave the whole of a shape with these corners.
    pub fn spares(&self, corners: &[Vec2]) -> bool {
        self.edges
            .iter()
            .all(|edge| corners.iter().all(|&corner| edge.holds(corner)))
    }

    /// What the clips leave of a triangle. That needs no scissor.
    pub fn cut(&mut self, triangle: &Triangle) -> impl Iterator<Item = Triangle> {
        let corners = triangle.vertices.map(|vertex| vertex.position);
        let bounds = Rect::around(corners);
        let shown = bounds.intersection(self.pixels);
        let is_whole = shown == Some(bounds) && self.spares(&corners);
        let is_partly_shown = shown.is_some() && !is_whole;
        let whole = is_whole.then_some(*triangle);
        let parts = is_partly_shown.then(|| self.visible_area().share(*triangle));
        whole.into_iter().chain(parts.into_iter().flatten())
    }

    /// What all the clips leave, as a polygon that may be cut further.
    fn visible_area(&mut self) -> &mut Polygon {
        if self.is_slanted() {
            self.shared.copy(&self.outlines[self.outer.len() - 1]);
            for (from, to) in sides(self.pixels.corners()) {
                self.shared.cut(Edge::new(from, to));
            }
        } else {
            self.shared.set(self.pixels.corners());
        }
        &mut self.shared
    }

    /// Works out the outline of the clip just pushed, from that of the clip round it and its own
    /// new edges.
    fn trace_outline(&mut self, inherited_edges: usize) {
        let depth = self.outer.len() - 1;
        self.outlines
            .resize_with(self.outlines.len().max(depth + 1), Polygon::default);
        let (outer, own) = self.outlines.split_at_mut(depth);
        match outer.last() {
            Some(outer) if inherited_edges > 0 => own[0].copy(outer),
            _ => own[0].set(self.pixels.corners()),
        }
        for &edge in &self.edges[inherited_edges..] {
            own[0].cut(edge);
        }
    }
}

fn sides([a, b, c, d]: [Vec2; 4]) -> [(Vec2, Vec2); 4] {
    [(a, b), (b, c), (c, d), (d, a)]
}
