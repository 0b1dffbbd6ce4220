//! One collider, as a circle meets it.
//!
//! A circle touches a convex shape when its middle is one radius from a side or from a corner.
//! Whether it does is decided in whole numbers. Only the moment of a contact needs a square root,
//! which is the same on every target.

use crate::fixed::{cross, dot};
use crate::{Collider, Kind, Shape, TileSize};
use kelapa_core::IVec2;

/// Where a moving circle first touches something.
#[derive(Clone, Copy, Debug)]
pub(super) struct Touch {
    /// The part of the step that has been made, from 0 to 1.
    pub(super) time: f64,
    /// The unit vector out of the surface.
    pub(super) normal: [f64; 2],
}

#[derive(Clone, Copy)]
pub(super) struct Outline {
    corners: [IVec2; Shape::MAX_CORNERS],
    count: usize,
    kind: Kind,
}

fn square(number: i64) -> i128 {
    i128::from(number).pow(2)
}

/// Whether `offset` is shorter than `radius`.
pub(super) fn is_within(offset: IVec2, radius: i32) -> bool {
    dot(offset, offset) < i64::from(radius).pow(2)
}

/// Whether a point at `offset` from a line through the origin, which runs `along`, is nearer to it
/// than `radius`.
fn is_near_line(offset: IVec2, along: IVec2, radius: i32) -> bool {
    // The cross product is the distance times the length of `along`.
    square(cross(along, offset)) < square(radius.into()) * i128::from(dot(along, along))
}

impl Outline {
    pub(super) fn new(cell: IVec2, collider: &Collider, tile_size: TileSize) -> Self {
        let origin = tile_size.corner(cell).units();
        let mut outline = Self {
            corners: [origin; Shape::MAX_CORNERS],
            count: 0,
            kind: collider.kind,
        };
        for corner in collider.shape.corners(tile_size) {
            outline.corners[outline.count] += corner.units();
            outline.count += 1;
        }
        outline
    }

    /// Each side, as its start and the way to its end. They run clockwise.
    fn sides(&self) -> impl Iterator<Item = (IVec2, IVec2)> {
        let corners = &self.corners[..self.count];
        let ends = corners.iter().cycle().skip(1);
        corners
            .iter()
            .zip(ends)
            .map(|(&start, &end)| (start, end - start))
    }

    pub(super) fn overlaps(&self, center: IVec2, radius: i32) -> bool {
        let mut is_inside = self.count > 2;
        for (start, along) in self.sides() {
            let offset = center - start;
            let is_beside = (0..=dot(along, along)).contains(&dot(offset, along));
            if is_within(offset, radius) || (is_beside && is_near_line(offset, along, radius)) {
                return true;
            }
            is_inside &= cross(along, offset) >= 0;
        }
        is_inside
    }

    /// The first touch of a circle that moves by `delta`, if that comes before the end of the step.
    pub(super) fn touch(&self, center: IVec2, radius: i32, delta: IVec2) -> Option<Touch> {
        let mut first: Option<Touch> = None;
        for (start, along) in self.sides() {
            let offset = center - start;
            let outward = IVec2::new(along.y, -along.x);
            let touches = match self.kind {
                Kind::Solid => [
                    touch_side(offset, along, radius, delta),
                    touch_corner(offset, radius, delta),
                ],
                // Its corners hold nothing, or a circle that jumps up through a ledge would catch
                // on the next tile's.
                Kind::OneWay(side) if dot(side.outward(), outward) > 0 => {
                    [touch_side(offset, along, radius, delta), None]
                }
                Kind::OneWay(_) | Kind::Trigger => continue,
            };
            for touch in touches.into_iter().flatten() {
                if touch.time < first.map_or(1.0, |first| first.time) {
                    first = Some(touch);
                }
            }
        }
        first
    }
}

/// `offset` is from the side's start to the circle's middle.
fn touch_side(offset: IVec2, along: IVec2, radius: i32, delta: IVec2) -> Option<Touch> {
    // Both are times the side's length.
    let distance = -cross(along, offset);
    let speed = cross(along, delta);
    let is_in_front = distance > 0 && !is_near_line(offset, along, radius);
    if !is_in_front || speed <= 0 {
        return None;
    }
    let squared_length = dot(along, along) as f64;
    let length = libm::sqrt(squared_length);
    let time = ((distance as f64 - f64::from(radius) * length) / speed as f64).max(0.0);
    let place = dot(offset, along) as f64 + time * dot(delta, along) as f64;
    let normal = [f64::from(along.y) / length, f64::from(-along.x) / length];
    (0.0..=squared_length)
        .contains(&place)
        .then_some(Touch { time, normal })
}

/// `offset` is from the corner to the circle's middle.
fn touch_corner(offset: IVec2, radius: i32, delta: IVec2) -> Option<Touch> {
    let approach = -dot(offset, delta);
    // A path that only grazes the corner passes, so the seams of a flat wall catch nothing.
    if approach <= 0 || !is_near_line(offset, delta, radius) {
        return None;
    }
    // The earlier root of |offset + time * delta| = radius.
    let squared_length = dot(delta, delta);
    let discriminant =
        square(radius.into()) * i128::from(squared_length) - square(cross(offset, delta));
    let time =
        ((approach as f64 - libm::sqrt(discriminant as f64)) / squared_length as f64).max(0.0);
    let [x, y] = [0, 1].map(|axis| f64::from(offset[axis]) + time * f64::from(delta[axis]));
    let distance = libm::sqrt(x * x + y * y);
    Some(Touch {
        time,
        normal: [x / distance, y / distance],
    })
}
