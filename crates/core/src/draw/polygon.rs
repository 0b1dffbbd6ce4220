//! Cutting convex polygons. It is done in f64, because the corners may lie far from what is left.

use super::{Triangle, Vertex};
use alloc::vec::Vec;
use glam::Vec2;

type Point = [f64; 2];

fn point(corner: Vec2) -> Point {
    corner.to_array().map(f64::from)
}

/// A line with an inside, which is on its right.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    start: Point,
    along: Point,
}

impl Edge {
    pub(crate) fn new(from: Vec2, to: Vec2) -> Self {
        let from = point(from);
        let to = point(to);
        // The same start in either direction, so that neighbours cut their shared edge at the same
        // point.
        Self {
            start: if from < to { from } else { to },
            along: [to[0] - from[0], to[1] - from[1]],
        }
    }

    pub(crate) fn holds(self, corner: Vec2) -> bool {
        self.depth(point(corner)) >= 0.0
    }

    /// How far inside a point is, times the edge's length.
    fn depth(self, [x, y]: Point) -> f64 {
        self.along[0] * (y - self.start[1]) - self.along[1] * (x - self.start[0])
    }
}

/// A corner of a polygon that is being cut.
#[derive(Clone, Copy)]
struct Corner {
    point: Point,
    depth: f64,
}

impl Corner {
    fn new(point: Point, edge: Edge) -> Self {
        Self {
            point,
            depth: edge.depth(point),
        }
    }

    fn is_inside(self) -> bool {
        self.depth >= 0.0
    }
}

/// Where a side meets the edge. It is measured from the inner end, whichever way the side runs.
fn crossing(inner: Corner, outer: Corner) -> Point {
    let share = inner.depth / (inner.depth - outer.depth);
    [0, 1].map(|axis| inner.point[axis] + (outer.point[axis] - inner.point[axis]) * share)
}

/// A convex polygon.
#[derive(Clone, Debug, Default)]
pub(crate) struct Polygon(Vec<Point>);

impl Polygon {
    pub(crate) fn set(&mut self, corners: [Vec2; 4]) {
        self.0.clear();
        self.0.extend(corners.map(point));
    }

    pub(crate) fn copy(&mut self, other: &Self) {
        self.0.clone_from(&other.0);
    }

    /// Keeps what lies inside the edge.
    pub(crate) fn cut(&mut self, edge: Edge) {
        // Walk round the corners. Each that is inside stays, and each side that crosses the edge
        // adds the crossing. The new corners are pushed after the old ones, which are then dropped,
        // so no second vector is needed.
        let points = &mut self.0;
        let count = points.len();
        let Some(&last) = points.last() else { return };
        let mut previous = Corner::new(last, edge);
        for at in 0..count {
            let corner = Corner::new(points[at], edge);
            match (previous.is_inside(), corner.is_inside()) {
                (true, false) => points.push(crossing(previous, corner)),
                (false, true) => points.push(crossing(corner, previous)),
                _ => {}
            }
            if corner.is_inside() {
                points.push(corner.point);
            }
            previous = corner;
        }
        points.drain(..count);
    }

    /// Keeps what it shares with a triangle, and gives that as parts of the triangle.
    pub(crate) fn share(&mut self, triangle: Triangle) -> impl Iterator<Item = Triangle> {
        let [a, b, c] = triangle.vertices;
        let signed_area = Edge::new(a.position, b.position).depth(point(c.position));
        let area = signed_area.abs();
        // Clockwise, so that the triangle lies inside each of its sides.
        let vertices = if signed_area > 0.0 {
            [a, b, c]
        } else {
            [a, c, b]
        };
        let side_from =
            |from: usize| Edge::new(vertices[from].position, vertices[(from + 1) % 3].position);
        let opposite = [1, 2, 0].map(side_from);
        if area.is_normal() {
            for side in opposite {
                self.cut(side);
            }
        } else {
            self.0.clear();
        }

        // A vertex's weight at a point is the point's depth from the opposite side, as a share of
        // the vertex's own.
        let mut corners = self.0.iter().map(move |&corner| {
            let weights = [1, 2].map(|vertex| opposite[vertex].depth(corner) / area);
            let position = corner.map(|number| number as f32).into();
            Vertex {
                position,
                ..blend(&vertices, weights)
            }
        });
        // The parts fan out from the first corner.
        let first = corners.next().unwrap_or_default();
        let mut previous = corners.next().unwrap_or_default();
        corners.map(move |next| {
            let vertices = [first, previous, next];
            previous = next;
            Triangle {
                vertices,
                ..triangle
            }
        })
    }
}

/// The first vertex, with the texel and the colour at these weights of the other two.
fn blend(vertices: &[Vertex; 3], [weight_b, weight_c]: [f64; 2]) -> Vertex {
    let mix = |numbers: [f32; 3]| {
        let [a, b, c] = numbers.map(f64::from);
        (a + (b - a) * weight_b + (c - a) * weight_c) as f32
    };
    let texel = [0, 1].map(|axis| mix(vertices.map(|vertex| vertex.texel[axis])));
    let channel = |at: usize| mix(vertices.map(|vertex| vertex.color.to_array()[at].into()));
    let color = [0, 1, 2, 3].map(|at| (channel(at) + 0.5) as u8);
    Vertex {
        texel: texel.into(),
        color: color.into(),
        ..vertices[0]
    }
}
