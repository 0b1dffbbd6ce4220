//! One triangle, or one upright quad, onto pixels.

use crate::materials::{Brush, Shading};
use crate::pixel::{self, Pixel};
use crate::sampler::Sampler;
use core::ops::Range;
use kelapa_core::{Bitmap, Blend, Quad, Rect, Triangle, Vec2, glam::Vec4};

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

/// Draws the part of a triangle that lies within `clip`, a rectangle of whole pixels of `target`.
pub(crate) fn fill(
    target: &mut Bitmap,
    clip: Rect,
    triangle: &Triangle,
    texture: &Bitmap,
    brush: Brush<'_>,
) {
    let mut vertices = triangle.vertices;
    let Some(bounds) = Rect::around(vertices.map(|vertex| vertex.position)).intersection(clip)
    else {
        return;
    };
    let Some(sampler) = Sampler::new(texture, triangle.source, brush.filter) else {
        return;
    };
    let mut points = vertices.map(|vertex| snap(vertex.position));
    let [[ax, ay], [bx, by], [cx, cy]] = points;
    let area = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax);
    if area == 0 || vertices.iter().any(|vertex| vertex.position.is_nan()) {
        return;
    }
    if area < 0 {
        points.swap(1, 2);
        vertices.swap(1, 2);
    }
    let edges = [1, 2, 0].map(|from| Edge::new(points[from], points[(from + 1) % 3]));
    let share = |value: i64| (value as f64 / area.abs() as f64) as f32;
    let texels = vertices.map(|vertex| vertex.texel);
    let tints = vertices.map(|vertex| vertex.color.premultiplied());
    let is_one_tint = tints[0] == tints[1] && tints[0] == tints[2];
    let wide_tints = tints.map(|tint| Vec4::from(tint.map(f32::from)));
    let per_column = [1, 2].map(|corner| share(edges[corner].per_column));
    let texel_step = change(texels, per_column);
    let tint_step = change(wide_tints, per_column);

    // Each row is the span of columns that all three edges leave. Texel and tint change evenly
    // along it.
    let first = bounds.min.floor().as_ivec2();
    let end = bounds.max.ceil().as_ivec2();
    let width = target.size().x as usize;
    let shading = brush
        .shader
        .map(|shader| (shader, Shading::new(brush, &sampler, triangle.source)));
    for row in first.y.into()..end.y.into() {
        let mut columns = first.x.into()..end.x.into();
        for edge in edges {
            columns = edge.narrow(columns, row);
        }
        if columns.is_empty() {
            continue;
        }
        let weights = [1, 2].map(|corner| share(edges[corner].at(columns.start, row)));
        let texel = texels[0] + change(texels, weights);
        let tint = wide_tints[0] + change(wide_tints, weights);
        let span = &mut target.pixels_mut()[row as usize * width..]
            [columns.start as usize..columns.end as usize];
        let read = |step: usize| sampler.read(texel + texel_step * step as i32 as f32);
        if let Some((shader, shading)) = &shading {
            let first_center = Vec2::new(columns.start as f32, row as f32) + 0.5;
            shade(span, brush, |step| {
                let step = step as i32 as f32;
                let tint = (tint + tint_step * step) / 255.0;
                shading.shade(
                    *shader,
                    texel + texel_step * step,
                    tint,
                    first_center + Vec2::X * step,
                )
            });
        } else if is_one_tint {
            shade_tinted(span, brush, tints[0], read);
        } else {
            let tint_at = |step: usize| {
                (tint + tint_step * step as i32 as f32 + 0.5)
                    .to_array()
                    .map(|channel| channel as u8)
            };
            shade(span, brush, |step| {
                pixel::multiply(read(step), tint_at(step))
            });
        }
    }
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
pub(crate) fn fill_upright(
    target: &mut Bitmap,
    clip: Rect,
    quad: &Quad,
    texture: &Bitmap,
    brush: Brush<'_>,
) {
    let from = snap(quad.corners[0]);
    let to = snap(quad.corners[2]);
    let [columns, rows] = [0, 1].map(|axis| {
        let first_centre_from = |steps: i64| (steps + STEPS / 2 - 1).div_euclid(STEPS);
        let start = first_centre_from(from[axis].min(to[axis]));
        let end = first_centre_from(from[axis].max(to[axis]));
        start.max(clip.min[axis] as i64)..end.min(clip.max[axis] as i64)
    });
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
    let tint = quad.color.premultiplied();
    let width = target.size().x as usize;
    // A plain colour needs no reading, and a picture at its own size is read as a run of texels.
    let plain = sampler.only_pixel().map(|only| pixel::multiply(only, tint));
    for row in rows {
        let span = &mut target.pixels_mut()[row as usize * width..]
            [columns.start as usize..columns.end as usize];
        let texel = Vec2::new(left, texel_at(1, row));
        if let Some(plain) = plain {
            shade(span, brush, |_| plain);
        } else if per_column == 1.0
            && let Some(run) = sampler.run(texel, span.len())
        {
            shade_tinted(span, brush, tint, |step| run[step]);
        } else {
            shade_tinted(span, brush, tint, |step| {
                sampler.read(texel + Vec2::new(per_column * step as i32 as f32, 0.0))
            });
        }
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

#[inline]
fn shade_tinted(span: &mut [Pixel], brush: Brush<'_>, tint: Pixel, color: impl Fn(usize) -> Pixel) {
    if tint == [255; 4] {
        shade(span, brush, color)
    } else {
        shade(span, brush, |step| pixel::multiply(color(step), tint))
    }
}

#[inline]
fn shade(span: &mut [Pixel], brush: Brush<'_>, color: impl Fn(usize) -> Pixel) {
    let pixels = span.iter_mut().enumerate();
    match brush.blend {
        // The usual style has a loop of its own, with no choice in it.
        Blend::Normal => {
            for (step, under) in pixels {
                *under = pixel::blend(Blend::Normal, color(step), *under);
            }
        }
        blend => {
            for (step, under) in pixels {
                *under = pixel::blend(blend, color(step), *under);
            }
        }
    }
}
