//! Objects that are only shapes, marked as the editor marks them.

use crate::{Map, Object, Shape};
use alloc::vec::Vec;
use kelapa_core::{Affine2, Color, Quad, Rect, Vec2};

const FILL_ALPHA: u8 = 50;
const PIN_RADIUS: f32 = 10.0;
/// Filling takes time with the square of an outline's corners, so one with more is only traced.
const MOST_FILLED_CORNERS: usize = 512;

/// Appends the quads of an object's mark, in the layer's pixels.
pub(super) fn add(quads: &mut Vec<Quad>, map: &Map, object: &Object, color: Color) {
    let position = map.grid.projection().transform_point2(object.position);
    let placed = |outline: Vec<Vec2>| {
        let transform = map.object_transform(object);
        outline
            .into_iter()
            .map(|point| transform.transform_point2(point))
            .collect::<Vec<_>>()
    };
    let (mut outline, dot) = match object.shape {
        Shape::Tile(_) | Shape::Text(_) => return,
        Shape::Point => {
            let head = position - Vec2::new(0.0, 2.0 * PIN_RADIUS);
            let mut pin = circle(head, PIN_RADIUS);
            // The circle starts at its right and runs down, so its lowest part gives way to the pin's point.
            let quarter = pin.len() / 4;
            pin.splice(quarter / 2..quarter + quarter / 2 + 1, [position]);
            (pin, Some(circle(head, PIN_RADIUS / 2.0)))
        }
        Shape::Polygon(_) | Shape::Polyline(_) => {
            let outline = placed(object.outline());
            let start = outline.first().map(|&start| circle(start, 4.0));
            (outline, start)
        }
        _ if object.size == Vec2::ZERO => {
            let stand_in = Object {
                size: Vec2::splat(20.0),
                shape: object.shape.clone(),
                ..Object::default()
            };
            (
                placed(
                    stand_in
                        .outline()
                        .into_iter()
                        .map(|point| point - 10.0)
                        .collect(),
                ),
                None,
            )
        }
        _ => (placed(object.outline()), None),
    };
    let is_closed = !matches!(object.shape, Shape::Polyline(_));
    outline.extend(outline.first().copied().filter(|_| is_closed));

    trace(quads, &outline, Vec2::ONE, Color::BLACK);
    if is_closed {
        fill(quads, &outline, color.with_alpha(FILL_ALPHA));
    }
    trace(quads, &outline, Vec2::ZERO, color);
    fill(quads, &dot.unwrap_or_default(), color);
}

fn circle(center: Vec2, radius: f32) -> Vec<Vec2> {
    let circle = Object {
        size: Vec2::splat(2.0 * radius),
        shape: Shape::Ellipse,
        ..Object::default()
    };
    circle
        .outline()
        .into_iter()
        .map(|point| point + center - radius)
        .collect()
}

/// A line two pixels wide.
fn trace(quads: &mut Vec<Quad>, line: &[Vec2], shift: Vec2, color: Color) {
    quads.extend(line.array_windows().filter_map(|&[from, to]| {
        let along = (to - from).try_normalize()?;
        let stroke = Rect::new(-1.0, -1.0, from.distance(to) + 2.0, 2.0);
        Some(Quad::solid(
            stroke.transformed(Affine2::from_cols(along, along.perp(), from + shift)),
            color,
        ))
    }));
}

/// The inside of an outline, as trapezoids between the heights of its corners.
fn fill(quads: &mut Vec<Quad>, outline: &[Vec2], color: Color) {
    if outline.len() > MOST_FILLED_CORNERS {
        return;
    }
    let mut heights: Vec<f32> = outline.iter().map(|corner| corner.y).collect();
    heights.sort_unstable_by(f32::total_cmp);
    heights.dedup();
    for &[top, bottom] in heights.array_windows() {
        let edges = outline.iter().zip(outline.iter().cycle().skip(1));
        let crossing =
            edges.filter(|(from, to)| from.y.min(to.y) <= top && from.y.max(to.y) >= bottom);
        let cut = |(from, to): (&Vec2, &Vec2)| {
            [top, bottom].map(|y| from.lerp(*to, (y - from.y) / (to.y - from.y)).with_y(y))
        };
        let mut sides: Vec<[Vec2; 2]> = crossing.map(cut).collect();
        sides.sort_unstable_by(|one, other| {
            (one[0].x + one[1].x).total_cmp(&(other[0].x + other[1].x))
        });
        quads.extend(
            sides
                .as_chunks()
                .0
                .iter()
                .map(|&[[a, d], [b, c]]| Quad::solid([a, b, c, d], color)),
        );
    }
}
