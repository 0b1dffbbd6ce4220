//! One shape, cut into spans of pixels.

use crate::materials::{Brush, Shading};
use crate::sampler::Sampler;
use crate::span::{Colors, Ramp, Room, Span, Tint};
use core::ops::Range;
use fearless_simd::Simd;
use kelapa_core::{Bitmap, Quad, Rect, Triangle, Vec2, Vertex, glam::Vec4};

/// Steps of a vertex's position in one pixel.
const STEPS: i64 = 256;
/// Positions up to this many pixels keep every edge function within an `i64`.
const REACH: f32 = (1 << 21) as f32;

type Point = [i64; 2];

/// A linear function of the pixel that is zero on one edge, and twice the triangle's area at the
/// opposite corner.
#[derive(Clone, Copy)]
struct Edge {
    at_origin: i64,
    per_column: i64,
    per_row: i64,
}

impl Edge {
    fn new([from_x, from_y]: Point, [to_x, to_y]: Point) -> Self {
        let across = to_x - from_x;
        let down = to_y - from_y;
        // Taken at the centre of the first pixel.
        let at_origin = across * (STEPS / 2 - from_y) - down * (STEPS / 2 - from_x);
        Self {
            at_origin,
            per_column: -down * STEPS,
            per_row: across * STEPS,
        }
    }

    fn at(self, column: i64, row: i64) -> i64 {
        self.at_origin + self.per_column * column + self.per_row * row
    }

    /// Narrows a row's columns to this edge's inside. Left and top edges own the centres that lie
    /// on them.
    #[inline(always)]
    fn narrow(self, columns: Range<i64>, row: i64) -> Range<i64> {
        let value = self.at(0, row);
        match self.per_column {
            1.. => columns.start.max(-value.div_euclid(self.per_column))..columns.end,
            ..0 => {
                columns.start
                    ..columns
                        .end
                        .min((value - 1).div_euclid(-self.per_column) + 1)
            }
            0 if value > 0 || (value == 0 && self.per_row > 0) => columns,
            0 => 0..0,
        }
    }
}

/// A triangle or a parallelogram. Texel and tint change evenly across both.
pub(crate) struct Polygon {
    /// A triangle repeats its first corner. The corners go clockwise.
    points: [Point; 4],
    sides: usize,
    /// The first three corners, which say how the texel and the tint change.
    vertices: [Vertex; 3],
    source: Rect,
}

impl Polygon {
    /// There is none for a triangle that covers nothing.
    pub(crate) fn triangle(triangle: &Triangle) -> Option<Self> {
        let mut vertices = triangle.vertices;
        let [a, b, c] = vertices.map(|vertex| snap(vertex.position));
        let area = twice_area([a, b, c]);
        if area == 0 || vertices.iter().any(|vertex| vertex.position.is_nan()) {
            return None;
        }
        let mut points = [a, b, c, a];
        if area < 0 {
            points.swap(1, 2);
            vertices.swap(1, 2);
        }
        Some(Self {
            points,
            sides: 3,
            vertices,
            source: triangle.source,
        })
    }

    /// It covers the pixels that the quad's two triangles would, in half as many spans. There is
    /// none for a quad of another shape.
    pub(crate) fn parallelogram(quad: &Quad) -> Option<Self> {
        let mut vertices = quad.vertices();
        let mut points = quad.corners.map(snap);
        if twice_area([points[0], points[1], points[2]]) < 0 {
            points.swap(1, 3);
            vertices.swap(1, 3);
        }
        let [a, b, c, d] = points;
        // The diagonals have one middle, but for the snapping of the corners.
        let is_even = (0..2).all(|axis| (a[axis] + c[axis]).abs_diff(b[axis] + d[axis]) <= 2);
        let turns = [[a, b, c], [b, c, d], [c, d, a], [d, a, b]];
        let is_convex = turns.into_iter().all(|turn| twice_area(turn) > 0);
        let has_nan = quad.corners.iter().any(|corner| corner.is_nan());
        (is_even && is_convex && !has_nan).then_some(Self {
            points,
            sides: 4,
            vertices: [vertices[0], vertices[1], vertices[2]],
            source: quad.source,
        })
    }

    /// Draws the part that lies within `clip`, a rectangle of whole pixels of `target`.
    #[inline(always)]
    pub(crate) fn fill<S: Simd>(
        &self,
        simd: S,
        target: &mut Bitmap,
        clip: Rect,
        texture: &Bitmap,
        brush: Brush<'_>,
        room: &mut Room,
    ) {
        let Some(sampler) = Sampler::new(texture, self.source, brush.filter) else {
            return;
        };
        let points = self.points;
        let edges = [0, 1, 2, 3].map(|from| Edge::new(points[from], points[(from + 1) % 4]));
        // The edge across from a corner gives that corner's weight at each pixel.
        let across = [Edge::new(points[2], points[0]), edges[0]];
        let per_area = 1.0 / twice_area([points[0], points[1], points[2]]) as f64;
        let share = |value: i64| (value as f64 * per_area) as f32;
        let texels = self.vertices.map(|vertex| vertex.texel);
        let tints = self.vertices.map(|vertex| vertex.color.premultiplied());
        let is_one_tint = tints[0] == tints[1] && tints[0] == tints[2];
        let wide_tints = tints.map(|tint| Vec4::from(tint.map(f32::from)));
        let per_column = across.map(|edge| share(edge.per_column));
        let texel_step = change(texels, per_column);
        let tint_step = change(wide_tints, per_column);
        let colors = sampler
            .only_pixel()
            .map_or(Colors::Read(&sampler), Colors::Plain);
        let shading = brush
            .shader
            .map(|shader| (shader, Shading::new(brush, &sampler, self.source)));

        // Each row is the span of columns that all the edges leave.
        let [all_columns, rows] = centres_within(&points, clip);
        let width = target.size().x as usize;
        let pixels = target.pixels_mut();
        for row in rows {
            let mut columns = all_columns.clone();
            for edge in &edges[..self.sides] {
                columns = edge.narrow(columns, row);
            }
            if columns.is_empty() {
                continue;
            }
            let weights = across.map(|edge| share(edge.at(columns.start, row)));
            let texel = Ramp {
                first: texels[0] + change(texels, weights),
                step: texel_step,
            };
            let tint = Ramp {
                first: wide_tints[0] + change(wide_tints, weights),
                step: tint_step,
            };
            let mut span = Span {
                length: (columns.end - columns.start) as usize,
                colors,
                texel,
                tint: if is_one_tint {
                    tints[0].into()
                } else {
                    Tint::Ramp(tint)
                },
                blend: brush.blend,
            };
            let shade;
            if let Some((shader, shading)) = &shading {
                let first_center = Vec2::new(columns.start as f32, row as f32) + 0.5;
                shade = move |step: f32| {
                    let texel = texel.first + texel.step * step;
                    let tint = (tint.first + tint.step * step) / 255.0;
                    shading.shade(*shader, texel, tint, first_center + Vec2::X * step)
                };
                span.colors = Colors::Shaded(&shade);
                span.tint = Tint::None;
            }
            let start = row as usize * width + columns.start as usize;
            span.paint(simd, &mut pixels[start..], room);
        }
    }
}

/// It is positive if the corners go clockwise.
fn twice_area([[ax, ay], [bx, by], [cx, cy]]: [Point; 3]) -> i64 {
    (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)
}

/// The columns and the rows of `clip` whose centres lie in the box around the points.
fn centres_within(points: &[Point], clip: Rect) -> [Range<i64>; 2] {
    let first_centre_from = |steps: i64| (steps + STEPS / 2 - 1).div_euclid(STEPS);
    [0, 1].map(|axis| {
        let centres = points.iter().map(|point| first_centre_from(point[axis]));
        let start = centres.clone().fold(i64::MAX, i64::min);
        let end = centres.fold(i64::MIN, i64::max);
        start.max(clip.min[axis] as i64)..end.min(clip.max[axis] as i64)
    })
}

/// Whether a quad's texture rows lie along the rows of pixels, mirrored or not.
pub(crate) fn is_upright(
    &Quad {
        corners: [a, b, c, d],
        ..
    }: &Quad,
) -> bool {
    b == Vec2::new(c.x, a.y) && d == Vec2::new(a.x, c.y)
}

/// Covers the pixels that the quad's two triangles would, with no edges to follow. Most of a frame
/// is such quads. The brush has no shader.
#[inline(always)]
pub(crate) fn fill_upright<S: Simd>(
    simd: S,
    target: &mut Bitmap,
    clip: Rect,
    quad: &Quad,
    texture: &Bitmap,
    brush: Brush<'_>,
    room: &mut Room,
) {
    let from = snap(quad.corners[0]);
    let to = snap(quad.corners[2]);
    let [columns, rows] = centres_within(&[from, to], clip);
    if columns.is_empty() || rows.is_empty() {
        return;
    }
    let Some(sampler) = Sampler::new(texture, quad.source, brush.filter) else {
        return;
    };
    let per_step =
        [0, 1].map(|axis| f64::from(quad.source.size()[axis]) / (to[axis] - from[axis]) as f64);
    let texel_at = |axis: usize, pixel: i64| {
        quad.source.min[axis]
            + ((pixel * STEPS + STEPS / 2 - from[axis]) as f64 * per_step[axis]) as f32
    };
    let left = texel_at(0, columns.start);
    let per_column = (per_step[0] * STEPS as f64) as f32;
    let tint = quad.color.premultiplied().into();
    let width = target.size().x as usize;
    let pixels = target.pixels_mut();
    let length = (columns.end - columns.start) as usize;
    let plain = sampler.only_pixel();
    for row in rows {
        let first = Vec2::new(left, texel_at(1, row));
        let colors = if let Some(plain) = plain {
            Colors::Plain(plain)
        } else if per_column == 1.0
            && let Some(run) = sampler.run(first, length)
        {
            Colors::Run(run)
        } else {
            Colors::Read(&sampler)
        };
        let texel = Ramp {
            first,
            step: Vec2::new(per_column, 0.0),
        };
        let span = Span {
            length,
            colors,
            texel,
            tint,
            blend: brush.blend,
        };
        let start = row as usize * width + columns.start as usize;
        span.paint(simd, &mut pixels[start..], room);
    }
}

fn snap(position: Vec2) -> Point {
    let near = position.min(Vec2::splat(REACH)).max(Vec2::splat(-REACH));
    (near * STEPS as f32)
        .round()
        .to_array()
        .map(|steps| steps as i64)
}

/// How a value differs from the first corner's, given the weights of the other two.
fn change<T>([a, b, c]: [T; 3], [weight_b, weight_c]: [f32; 2]) -> T
where
    T: Copy
        + core::ops::Add<Output = T>
        + core::ops::Sub<Output = T>
        + core::ops::Mul<f32, Output = T>,
{
    (b - a) * weight_b + (c - a) * weight_c
}
