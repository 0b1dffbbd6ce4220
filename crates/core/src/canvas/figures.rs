//! Lines, circles, rectangles and polygons on a canvas.

use super::tessellate::{Brush, Ends};
use super::{Canvas, Drawn, order};
use crate::{Color, Insets, Paint, Rect, Vec2};
use core::f32::consts::TAU;

const FEWEST_CIRCLE_SIDES: u32 = 8;
const MOST_CIRCLE_SIDES: u32 = 512;

impl<P, T> Canvas<'_, P, T> {
    /// Fills a rectangle. An upright one has sharp edges, so that neighbours leave no seam.
    pub fn rect(&mut self, rect: Rect, color: Color) -> Drawn<'_> {
        let axes = self.transform.matrix2;
        let is_upright = axes.x_axis.y == 0.0 && axes.y_axis.x == 0.0;
        if !is_upright {
            return self.polygon(rect.corners(), color);
        }
        let paint = Paint {
            color,
            style: self.style,
        };
        self.draw(|shapes, transform| shapes.add_rect(rect, transform, paint))
    }

    /// Draws a line along the inside of a rectangle.
    pub fn rect_outline(&mut self, rect: Rect, width: f32, color: Color) -> Drawn<'_> {
        if 2.0 * width >= rect.size().min_element() {
            return self.rect(rect, color);
        }
        let middle = rect.inset(Insets::all(width / 2.0));
        self.polygon_outline(middle.corners(), width, color)
    }

    /// Fills a circle.
    pub fn circle(&mut self, center: Vec2, radius: f32, color: Color) -> Drawn<'_> {
        self.ellipse(center, Vec2::splat(radius), color)
    }

    /// Fills an upright ellipse.
    pub fn ellipse(&mut self, center: Vec2, radii: Vec2, color: Color) -> Drawn<'_> {
        self.polygon(ellipse(center, radii, self.pixels_a_unit()), color)
    }

    /// Draws a line along the inside of a circle.
    pub fn circle_outline(
        &mut self,
        center: Vec2,
        radius: f32,
        width: f32,
        color: Color,
    ) -> Drawn<'_> {
        if width >= radius {
            return self.circle(center, radius, color);
        }
        let radii = Vec2::splat(radius - width / 2.0);
        self.polygon_outline(ellipse(center, radii, self.pixels_a_unit()), width, color)
    }

    /// Fills a polygon of either winding. It may be concave, but its sides should not cross.
    pub fn polygon(&mut self, corners: impl IntoIterator<Item = Vec2>, color: Color) -> Drawn<'_> {
        let start = order::begin(self.list);
        let brush = self.brush(color);
        let list = &mut *self.list;
        list.room.path.trace(corners, self.transform, Ends::Joined);
        list.room.path.fill(brush, &mut list.shapes);
        Drawn::since(start, list)
    }

    /// Draws a line along the sides of a polygon, half inside and half outside.
    pub fn polygon_outline(
        &mut self,
        corners: impl IntoIterator<Item = Vec2>,
        width: f32,
        color: Color,
    ) -> Drawn<'_> {
        self.stroke(corners, Ends::Joined, width, color)
    }

    /// Draws a straight line, which stops flat at its two points.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: Color) -> Drawn<'_> {
        self.lines([from, to], width, color)
    }

    /// Draws a line from each point to the next.
    pub fn lines(
        &mut self,
        points: impl IntoIterator<Item = Vec2>,
        width: f32,
        color: Color,
    ) -> Drawn<'_> {
        self.stroke(points, Ends::Open, width, color)
    }

    fn stroke(
        &mut self,
        points: impl IntoIterator<Item = Vec2>,
        ends: Ends,
        width: f32,
        color: Color,
    ) -> Drawn<'_> {
        let start = order::begin(self.list);
        let brush = self.brush(color);
        let pixels_wide = width * self.pixels_a_unit();
        let list = &mut *self.list;
        list.room.path.trace(points, self.transform, ends);
        list.room.path.stroke(pixels_wide, brush, &mut list.shapes);
        Drawn::since(start, list)
    }

    fn brush(&self, color: Color) -> Brush {
        Brush {
            color,
            style: self.style,
            feather: if self.smooth { 0.5 } else { 0.0 },
        }
    }

    fn pixels_a_unit(&self) -> f32 {
        let axes = self.transform.matrix2;
        axes.x_axis.length().midpoint(axes.y_axis.length())
    }
}

/// The corners of a polygon that strays less than a tenth of a pixel from an ellipse. One with no
/// area has none.
fn ellipse(center: Vec2, radii: Vec2, pixels_a_unit: f32) -> impl Iterator<Item = Vec2> {
    // With n sides it strays by about 5 r / n².
    let least_square = 50.0 * radii.max_element() * pixels_a_unit;
    let sides = (FEWEST_CIRCLE_SIDES..MOST_CIRCLE_SIDES)
        .step_by(4)
        .find(|sides| (sides * sides) as f32 >= least_square)
        .unwrap_or(MOST_CIRCLE_SIDES);
    let step = Vec2::from_angle(TAU / sides as f32);
    let count = if radii.min_element() > 0.0 { sides } else { 0 };
    core::iter::successors(Some(Vec2::X), move |outward| Some(step.rotate(*outward)))
        .take(count as usize)
        .map(move |outward| center + outward * radii)
}
