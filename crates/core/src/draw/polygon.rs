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
        let (from, to) = (point(from), point(to));
        // The same start in either direction, so that neighbours cut their shared edge at the same point.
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
        let (count, points) = (self.0.len(), &mut self.0);
        let Some(mut last) = points.last().map(|&last| (last, edge.depth(last))) else {
            return;
        };
        for at in 0..count {
            let this = (points[at], edge.depth(points[at]));
            let is_inside = this.1 >= 0.0;
            if is_inside != (last.1 >= 0.0) {
                let ((inner, depth), (outer, excess)) = if is_inside {
                    (this, last)
                } else {
                    (last, this)
                };
                points.push([0, 1].map(|axis| {
                    inner[axis] + (outer[axis] - inner[axis]) * (depth / (depth - excess))
                }));
            }
            if is_inside {
                points.push(this.0);
            }
            last = this;
        }
        points.drain(..count);
    }

    /// Keeps what it shares with a triangle, and gives that as parts of the triangle.
    pub(crate) fn share(&mut self, triangle: Triangle) -> impl Iterator<Item = Triangle> {
        let [a, b, c] = triangle.vertices;
        let signed_area = Edge::new(a.position, b.position).depth(point(c.position));
        let (vertices, area) = (
            if signed_area > 0.0 {
                [a, b, c]
            } else {
                [a, c, b]
            },
            signed_area.abs(),
        );
        let opposite = [1, 2, 0]
            .map(|from| Edge::new(vertices[from].position, vertices[(from + 1) % 3].position));
        if area.is_normal() {
            opposite.into_iter().for_each(|edge| self.cut(edge));
        } else {
            self.0.clear();
        }
        let mut corners = self.0.iter().map(move |&corner| Vertex {
            position: corner.map(|number| number as f32).into(),
            ..blend(
                &vertices,
                [1, 2].map(|vertex| opposite[vertex].depth(corner) / area),
            )
        });
        let first_edge = corners.next().zip(corners.next()).unwrap_or_default();
        corners.scan(first_edge, move |(first, last), next| {
            Some(Triangle {
                vertices: [*first, core::mem::replace(last, next), next],
                ..triangle
            })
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
    let color = [0, 1, 2, 3]
        .map(|at| (mix(vertices.map(|vertex| vertex.color.to_array()[at].into())) + 0.5) as u8);
    Vertex {
        texel: texel.into(),
        color: color.into(),
        ..vertices[0]
    }
}
