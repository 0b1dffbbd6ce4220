//! Objects that are only shapes, marked as the editor marks them.

use crate::{Map, Object, Shape};
use alloc::vec::Vec;
use kelapa_core::{Affine2, Color, Quad, Rect, Vec2};

const FILL_ALPHA: u8 = 50;
const PIN_RADIUS: f32 = 10.0;
/// The radius of the dot on the first point of a polygon or a polyline.
const START_RADIUS: f32 = 4.0;
/// A shape with no size is marked as if it had this side, round its position.
const STAND_IN_SIDE: f32 = 20.0;
/// Filling takes time with the square of an outline's corners, so one with more is only traced.
const MOST_FILLED_CORNERS: usize = 512;

/// Appends the quads of an object's mark, in the layer's pixels.
pub(super) fn add(quads: &mut Vec<Quad>, map: &Map, object: &Object, color: Color) {
    let mut dot = Vec::new();
    let mut outline = match object.shape {
        Shape::Tile(_) | Shape::Text(_) => return,
        Shape::Point => {
            let position = map.grid.projection().transform_point2(object.position);
            let head = position - Vec2::new(0.0, 2.0 * PIN_RADIUS);
            dot = circle(head, PIN_RADIUS / 2.0);
            pin(head, position)
        }
        Shape::Polygon(_) | Shape::Polyline(_) => {
            let outline = placed(map, object, object.outline());
            if let Some(&start) = outline.first() {
                dot = circle(start, START_RADIUS);
            }
            outline
        }
        _ if object.size == Vec2::ZERO => {
            let stand_in = outline_around(Vec2::ZERO, STAND_IN_SIDE / 2.0, object.shape.clone());
            placed(map, object, stand_in)
        }
        _ => placed(map, object, object.outline()),
    };
    let is_closed = !matches!(object.shape, Shape::Polyline(_));
    if is_closed && let Some(&first) = outline.first() {
        outline.push(first);
    }

    // The line has a black shadow, one pixel down and to the right.
    trace(quads, &outline, Vec2::ONE, Color::BLACK);
    if is_closed {
        fill(quads, &outline, color.with_alpha(FILL_ALPHA));
    }
    trace(quads, &outline, Vec2::ZERO, color);
    fill(quads, &dot, color);
}

/// Takes an outline from the object's own space to the layer's pixels.
fn placed(map: &Map, object: &Object, mut outline: Vec<Vec2>) -> Vec<Vec2> {
    let transform = map.object_transform(object);
    for point in &mut outline {
        *point = transform.transform_point2(*point);
    }
    outline
}

fn pin(head: Vec2, point: Vec2) -> Vec<Vec2> {
    let mut pin = circle(head, PIN_RADIUS);
    // The circle starts at its right and runs down, so its lowest part gives way to the pin's
    // point.
    let quarter = pin.len() / 4;
    pin.splice(quarter / 2..quarter + quarter / 2 + 1, [point]);
    pin
}

fn circle(center: Vec2, radius: f32) -> Vec<Vec2> {
    outline_around(center, radius, Shape::Ellipse)
}

fn outline_around(center: Vec2, radius: f32, shape: Shape) -> Vec<Vec2> {
    let object = Object {
        size: Vec2::splat(2.0 * radius),
        shape,
        ..Object::default()
    };
    let points = object.outline().into_iter();
    points.map(|point| point + center - radius).collect()
}

/// A line two pixels wide.
fn trace(quads: &mut Vec<Quad>, line: &[Vec2], shift: Vec2, color: Color) {
    for &[from, to] in line.array_windows() {
        let Some(along) = (to - from).try_normalize() else {
            continue;
        };
        // Each stroke runs a pixel past its ends, which closes the corners.
        let stroke = Rect::new(-1.0, -1.0, from.distance(to) + 2.0, 2.0);
        let transform = Affine2::from_cols(along, along.perp(), from + shift);
        quads.push(Quad::solid(stroke.transformed(transform), color));
    }
}

/// The inside of an outline, as trapezoids between the heights of its corners.
fn fill(quads: &mut Vec<Quad>, outline: &[Vec2], color: Color) {
    if outline.len() > MOST_FILLED_CORNERS {
        return;
    }
    let mut heights: Vec<f32> = outline.iter().map(|corner| corner.y).collect();
    kelapa_core::sort_by(&mut heights, f32::total_cmp);
    heights.dedup();
    for &[top, bottom] in heights.array_windows() {
        // From left to right, the edges that cross a band enter and leave the inside in turn.
        let sides = sides_of_band(outline, top, bottom);
        let (pairs, _) = sides.as_chunks();
        for &[[top_left, bottom_left], [top_right, bottom_right]] in pairs {
            quads.push(Quad::solid(
                [top_left, top_right, bottom_right, bottom_left],
                color,
            ));
        }
    }
}

/// The parts of the outline's edges that run from `top` to `bottom`, from left to right.
fn sides_of_band(outline: &[Vec2], top: f32, bottom: f32) -> Vec<[Vec2; 2]> {
    let mut sides = Vec::new();
    for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        if from.y.min(to.y) <= top && from.y.max(to.y) >= bottom {
            let at_height = |y: f32| from.lerp(to, (y - from.y) / (to.y - from.y)).with_y(y);
            sides.push([at_height(top), at_height(bottom)]);
        }
    }
    let across = |[upper, lower]: &[Vec2; 2]| upper.x + lower.x;
    kelapa_core::sort_by(&mut sides, |one, other| {
        across(one).total_cmp(&across(other))
    });
    sides
}
