//! Paths into triangles.
//!
//! A smooth edge is a band one pixel wide, centred on the true edge, across which the colour fades
//! to nothing. So it needs nothing of a renderer.

use crate::{Affine2, Color, Rect, Shapes, Style, TextureId, Triangle, Vec2, Vertex};
use alloc::vec::Vec;

/// Points that are nearer than this many pixels count as one.
const NEAREST: f32 = 1.0 / 256.0;
/// The cosine of the sharpest turn that a line takes with a pointed corner: 120 degrees.
const SHARPEST_TURN: f32 = -0.51;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Ends {
    #[default]
    Open,
    Joined,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Brush {
    pub(super) color: Color,
    pub(super) style: Style,
    /// How many pixels an edge's fade reaches to either side.
    pub(super) feather: f32,
}

/// A cut across a line: its middle, and the step from there that leads one pixel away from the line.
#[derive(Clone, Copy, Debug)]
struct Rib {
    middle: Vec2,
    outward: Vec2,
    is_clear: bool,
}

/// Points in pixels, with room to work on them.
#[derive(Debug, Default)]
pub(super) struct Path {
    points: Vec<Vec2>,
    ends: Ends,
    ribs: Vec<Rib>,
    /// For each corner that is yet to be filled, the next such corner.
    next: Vec<usize>,
}

impl Path {
    /// Takes new points. A path with one that is not finite is left empty.
    pub(super) fn trace(
        &mut self,
        points: impl IntoIterator<Item = Vec2>,
        transform: Affine2,
        ends: Ends,
    ) {
        self.ends = ends;
        self.points.clear();
        self.points.extend(
            points
                .into_iter()
                .map(|point| transform.transform_point2(point)),
        );
        self.tidy();
    }

    fn tidy(&mut self) {
        let points = &mut self.points;
        if !points.iter().all(|point| point.is_finite()) {
            points.clear();
        }
        points.dedup_by(|one, other| one.abs_diff_eq(*other, NEAREST));
        if let (Ends::Joined, [first, .., last]) = (self.ends, &points[..])
            && first.abs_diff_eq(*last, NEAREST)
        {
            points.pop();
        }
    }

    /// The directions in which the path reaches a point and leaves it, as if its ends were joined.
    fn directions(&self, at: usize) -> [Vec2; 2] {
        let count = self.points.len();
        let point = self.points[at];
        let before = self.points[(at + count - 1) % count];
        let after = self.points[(at + 1) % count];
        [point - before, after - point].map(Vec2::normalize_or_zero)
    }

    pub(super) fn fill(&mut self, brush: Brush, shapes: &mut Shapes) {
        let count = self.points.len();
        if count < 3 {
            return;
        }
        let first = self.points[0];
        let fan = self.points.array_windows();
        let area: f32 = fan.map(|&[a, b]| (a - first).perp_dot(b - first)).sum();
        if area < 0.0 {
            self.points.reverse();
        }
        self.ribs.clear();
        let mut is_convex = true;
        for at in 0..count {
            let [into, out_of] = self.directions(at);
            is_convex &= into.perp_dot(out_of) >= 0.0;
            self.ribs
                .push(Rib::at_corner(self.points[at], into, out_of));
        }
        self.ribs.push(self.ribs[0]);

        let mut uncut = 0;
        self.next.clear();
        self.next.extend((1..count).chain([0]));
        if !is_convex {
            uncut = self.cut_ears(brush, shapes);
        }
        // What is left is convex, unless the sides cross.
        let mut second = self.next[uncut];
        while self.next[second] != uncut {
            self.fill_between([uncut, second, self.next[second]], brush, shapes);
            second = self.next[second];
        }
        let solid = (-brush.feather, brush.color);
        let clear = (brush.feather, Color::TRANSPARENT);
        self.add_band(solid, clear, brush.style, shapes);
    }

    /// Fills and removes corners that stick out and hold no other, until three are left or none
    /// does. It gives a corner that is left.
    fn cut_ears(&mut self, brush: Brush, shapes: &mut Shapes) -> usize {
        let mut left = self.points.len();
        let mut before = 0;
        let mut misses = 0;
        while left > 3 && misses < left {
            let tip = self.next[before];
            let after = self.next[tip];
            if self.is_ear([before, tip, after]) {
                self.fill_between([before, tip, after], brush, shapes);
                self.next[before] = after;
                left -= 1;
                misses = 0;
            } else {
                before = tip;
                misses += 1;
            }
        }
        before
    }

    fn is_ear(&self, corners: [usize; 3]) -> bool {
        let [a, b, c] = corners.map(|at| self.points[at]);
        if (b - a).perp_dot(c - b) < 0.0 {
            return false;
        }
        let mut other = self.next[corners[2]];
        while other != corners[0] {
            let point = self.points[other];
            let is_within = |(from, to): (Vec2, Vec2)| (to - from).perp_dot(point - from) >= 0.0;
            if [(a, b), (b, c), (c, a)].into_iter().all(is_within) && ![a, b, c].contains(&point) {
                return false;
            }
            other = self.next[other];
        }
        true
    }

    fn fill_between(&self, corners: [usize; 3], brush: Brush, shapes: &mut Shapes) {
        let vertices = corners.map(|at| self.ribs[at].vertex((-brush.feather, brush.color)));
        shapes.add_triangles([solid(vertices)], brush.style);
    }

    pub(super) fn stroke(&mut self, width: f32, brush: Brush, shapes: &mut Shapes) {
        let shows = self.points.len() >= 2 && width > 0.0 && width.is_finite();
        if !shows {
            return;
        }
        self.place_ribs(brush.feather);
        // A line thinner than a pixel is a pixel wide, and fainter.
        let color = if brush.feather > 0.0 {
            brush.color.faded(width)
        } else {
            brush.color
        };
        let half = width.max(1.0) / 2.0;
        let levels = [
            (-half - brush.feather, Color::TRANSPARENT),
            (-half + brush.feather, color),
            (half - brush.feather, color),
            (half + brush.feather, Color::TRANSPARENT),
        ];
        for &[from, to] in levels.array_windows() {
            self.add_band(from, to, brush.style, shapes);
        }
    }

    fn place_ribs(&mut self, feather: f32) {
        self.ribs.clear();
        let last = self.points.len() - 1;
        let is_open = self.ends == Ends::Open;
        for at in 0..=last {
            let point = self.points[at];
            let [into, out_of] = self.directions(at);
            let across =
                |along: Vec2, shift: f32| Rib::at_corner(point + along * shift, along, along);
            if is_open && at == 0 {
                self.ribs
                    .extend([across(out_of, -feather).cleared(), across(out_of, feather)]);
            } else if is_open && at == last {
                self.ribs
                    .extend([across(into, -feather), across(into, feather).cleared()]);
            } else if into.dot(out_of) < SHARPEST_TURN {
                // A point would reach far past the corner, so it is cut off.
                self.ribs.extend([across(into, 0.0), across(out_of, 0.0)]);
            } else {
                self.ribs.push(Rib::at_corner(point, into, out_of));
            }
        }
        if !is_open {
            self.ribs.push(self.ribs[0]);
        }
    }

    /// Fills the strip between two distances from the path.
    fn add_band(&self, from: Level, to: Level, style: Style, shapes: &mut Shapes) {
        if from.0 == to.0 {
            return;
        }
        let pieces = self.ribs.array_windows().flat_map(|[one, next]| {
            [
                [one.vertex(from), one.vertex(to), next.vertex(to)],
                [one.vertex(from), next.vertex(to), next.vertex(from)],
            ]
        });
        shapes.add_triangles(pieces.map(solid), style);
    }
}

/// A distance outwards from a path, and the colour there.
type Level = (f32, Color);

impl Rib {
    fn at_corner(middle: Vec2, into: Vec2, out_of: Vec2) -> Self {
        // The sum of the two sides' normals points at the corner's tip. This length puts it one
        // pixel from both sides, up to a limit for needles.
        let outward = -(into + out_of).perp() / (1.0 + into.dot(out_of)).max(0.125);
        Self {
            middle,
            outward,
            is_clear: false,
        }
    }

    fn cleared(self) -> Self {
        Self {
            is_clear: true,
            ..self
        }
    }

    fn vertex(&self, (distance, color): Level) -> Vertex {
        Vertex {
            position: self.middle + self.outward * distance,
            texel: Vec2::splat(0.5),
            color: if self.is_clear {
                Color::TRANSPARENT
            } else {
                color
            },
        }
    }
}

fn solid(vertices: [Vertex; 3]) -> Triangle {
    Triangle {
        vertices,
        source: Rect::from_size(Vec2::ONE),
        texture: TextureId::WHITE,
    }
}
