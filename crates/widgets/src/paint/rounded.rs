//! Shapes with round corners and smooth edges, which need no picture.
//!
//! A shape is a few outlines, one within another, with bands of triangles between them. An edge is
//! a band one pixel wide whose colour fades to nothing.

use crate::{Canvas, TextBlock};
use core::f32::consts::{FRAC_PI_2, PI};
use kelapa_core::{Affine2, Color, Insets, Quad, Rect, Triangle, Vec2, Vertex};

const CORNER_POINTS: usize = 7;
const POINTS: usize = 4 * CORNER_POINTS;
/// The sine of each point's angle within its corner, in steps of 15 degrees.
const SINES: [f32; CORNER_POINTS] = [
    0.0,
    0.258_819,
    0.5,
    core::f32::consts::FRAC_1_SQRT_2,
    0.866_025,
    0.965_926,
    1.0,
];
const WHITE: Quad = Quad::solid([Vec2::ZERO; 4], Color::WHITE);

type Outline = [Vertex; POINTS];

impl<T: TextBlock> Canvas<'_, T> {
    /// Fills a rectangle with round corners. A large radius makes a pill or a disc.
    pub fn rounded(&mut self, rect: Rect, radius: f32, color: Color) {
        if color.a == 0 || rect.is_empty() {
            return;
        }
        if radius <= 0.0 {
            return self.rect(rect, color);
        }
        let half_pixel = self.pixel() / 2.0;
        let outside = self.trace(rect, radius, -half_pixel, color.with_alpha(0));
        let inside = self.trace(rect, radius, half_pixel, color);
        self.band(&outside, &inside);
        let middle = Triangle::fan(&inside, WHITE.source, WHITE.texture);
        self.list.add_triangles(middle, self.paint.style);
    }

    /// Draws a line along the inside of a rectangle with round corners.
    pub fn outline(&mut self, rect: Rect, radius: f32, width: f32, color: Color) {
        if color.a == 0 || width <= 0.0 || rect.is_empty() {
            return;
        }
        let half_pixel = self.pixel() / 2.0;
        let width = width.max(self.pixel());
        let clear = color.with_alpha(0);
        let levels = [
            (-half_pixel, clear),
            (half_pixel, color),
            (width - half_pixel, color),
            (width + half_pixel, clear),
        ];
        let outlines = levels.map(|(depth, color)| self.trace(rect, radius, depth, color));
        for pair in outlines.windows(2) {
            self.band(&pair[0], &pair[1]);
        }
    }

    /// Draws straight lines with round ends from each point to the next.
    pub fn lines(&mut self, points: &[Vec2], width: f32, color: Color) {
        let transform = self.transform;
        for pair in points.windows(2) {
            let along = pair[1] - pair[0];
            let direction = along.normalize_or(Vec2::X);
            self.transform = transform * Affine2::from_cols(direction, direction.perp(), pair[0]);
            let line = Rect::new(0.0, 0.0, along.length(), 0.0).inset(Insets::all(-width / 2.0));
            self.rounded(line, width, color);
        }
        self.transform = transform;
    }

    /// Fills a slice of a disc. The angles are radians, clockwise from the top.
    pub fn pie(&mut self, center: Vec2, radius: f32, [from, to]: [f32; 2], color: Color) {
        let sweep = (to - from).clamp(-2.0 * PI, 2.0 * PI);
        let arc = |radius: f32, color: Color| -> Outline {
            core::array::from_fn(|point| {
                let angle = from - FRAC_PI_2 + sweep * point as f32 / (POINTS - 1) as f32;
                let (sine, cosine) = libm::sincosf(angle);
                self.vertex(center + Vec2::new(cosine, sine) * radius, color)
            })
        };
        let half_pixel = self.pixel() / 2.0;
        let outside = arc(radius + half_pixel, color.with_alpha(0));
        let inside = arc(radius - half_pixel, color);
        let middle = arc(0.0, color);
        self.strip(&outside, &inside, POINTS - 1);
        self.strip(&inside, &middle, POINTS - 1);
    }

    /// The length of a pixel in the node's own space.
    fn pixel(&self) -> f32 {
        1.0 / self.transform.matrix2.x_axis.length().max(0.01)
    }

    fn vertex(&self, point: Vec2, color: Color) -> Vertex {
        Vertex {
            position: self.transform.transform_point2(point),
            texel: Vec2::splat(0.5),
            color: color * self.paint.color,
        }
    }

    /// The outline that lies `depth` inside the shape, clockwise from the top left corner.
    fn trace(&self, rect: Rect, radius: f32, depth: f32, color: Color) -> Outline {
        let largest = rect.size().min_element() / 2.0;
        let depth = depth.min(largest);
        let radius = radius.min(largest).max(depth);
        let centers = rect.inset(Insets::all(radius)).corners();
        core::array::from_fn(|point| {
            let corner = point / CORNER_POINTS;
            let step = point % CORNER_POINTS;
            let in_first_corner = -Vec2::new(SINES[CORNER_POINTS - 1 - step], SINES[step]);
            let outward = (0..corner).fold(in_first_corner, |outward, _| outward.perp());
            self.vertex(centers[corner] + outward * (radius - depth), color)
        })
    }

    fn band(&mut self, outer: &Outline, inner: &Outline) {
        self.strip(outer, inner, POINTS);
    }

    /// Joins the first so many sides of two outlines.
    fn strip(&mut self, outer: &Outline, inner: &Outline, sides: usize) {
        let side = |at: usize| {
            let next = (at + 1) % POINTS;
            [
                [outer[at], outer[next], inner[next]],
                [outer[at], inner[next], inner[at]],
            ]
        };
        let triangle = |vertices: [Vertex; 3]| Triangle {
            vertices,
            source: WHITE.source,
            texture: WHITE.texture,
        };
        self.list
            .add_triangles((0..sides).flat_map(side).map(triangle), self.paint.style);
    }
}
