//! The objects of a layer, sorted and measured once.

use super::pass::{Pass, Target};
use super::{PlacedText, marks};
use crate::{Object, ObjectLayer, Revision, Shape, Text, Tile};
use alloc::vec::Vec;
use core::ops::Range;
use kelapa_core::{Blend, Color, Paint, Quad, Rect, Style};

/// So many neighbours in drawing order share one box, and are passed over together when it is out
/// of view.
const RUN: usize = 64;

#[derive(Clone, Debug, Default)]
pub(super) struct ObjectCache {
    revision: Option<Revision>,
    /// The colour of the layer's shapes, if they are marked.
    mark_color: Option<Color>,
    /// The objects that can show, in drawing order.
    placed: Vec<Placed>,
    /// The box round each run of them.
    runs: Vec<Rect>,
    marks: Vec<Quad>,
}

#[derive(Clone, Debug)]
struct Placed {
    /// Its place among the layer's objects.
    index: usize,
    y: f32,
    bounds: Rect,
    marks: Range<usize>,
}

impl ObjectCache {
    pub(super) fn draw(&mut self, layer: &ObjectLayer, marks_shapes: bool, pass: &mut Pass<'_>) {
        let mark_color = marks_shapes.then_some(layer.color);
        if self.revision.as_ref() != Some(layer.revision()) || self.mark_color != mark_color {
            self.revision = Some(layer.revision().clone());
            self.mark_color = mark_color;
            self.place(layer, pass);
        }
        for (run, bounds) in self.placed.chunks(RUN).zip(&self.runs) {
            if !bounds.overlaps(pass.view) {
                continue;
            }
            for placed in run {
                if placed.bounds.overlaps(pass.view) {
                    self.draw_object(&layer.objects()[placed.index], placed, pass);
                }
            }
        }
    }

    fn draw_object(&self, object: &Object, placed: &Placed, pass: &mut Pass<'_>) {
        let color = pass.paint.color.faded(object.opacity);
        // Text that is left out must not move the sprites either.
        if let (Shape::Text(_), Target::Shapes(_)) = (&object.shape, &pass.target) {
            return;
        }
        pass.draw_sprites_above(placed.y);
        match &object.shape {
            Shape::Tile(_) if !pass.draws_tile_objects => {}
            Shape::Tile(tile) => draw_tile(object, *tile, color, pass),
            Shape::Text(text) => draw_text(object, text, color, pass),
            _ => draw_mark(&self.marks[placed.marks.clone()], color, pass),
        }
    }

    fn place(&mut self, layer: &ObjectLayer, pass: &Pass<'_>) {
        self.placed.clear();
        self.marks.clear();
        let projection = pass.map.grid.projection();
        for (index, object) in layer.objects().iter().enumerate() {
            if !object.visible {
                continue;
            }
            let first_mark = self.marks.len();
            let bounds = match (&object.shape, self.mark_color) {
                (Shape::Tile(tile), _) => tile_bounds(object, *tile, pass),
                (Shape::Text(_), _) => {
                    Rect::from_size(object.size).bounds(pass.map.object_transform(object))
                }
                (_, Some(color)) => {
                    marks::add(&mut self.marks, pass.map, object, color);
                    let mark = &self.marks[first_mark..];
                    Rect::around(mark.iter().flat_map(|quad| quad.corners))
                }
                (_, None) => continue,
            };
            if !bounds.is_empty() {
                self.placed.push(Placed {
                    index,
                    y: projection.transform_point2(object.position).y,
                    bounds,
                    marks: first_mark..self.marks.len(),
                });
            }
        }
        if layer.is_top_down() {
            self.placed.sort_unstable_by(|one, other| {
                one.y.total_cmp(&other.y).then(one.index.cmp(&other.index))
            });
        }
        self.runs.clear();
        for run in self.placed.chunks(RUN) {
            let boxes = run.iter().map(|placed| placed.bounds);
            self.runs
                .push(boxes.reduce(Rect::union).unwrap_or_default());
        }
    }
}

/// All that a tile object can cover, in any frame of its animation.
fn tile_bounds(object: &Object, tile: Tile, pass: &Pass<'_>) -> Rect {
    let size = match pass.pictures.tile(pass.map, tile) {
        Some(picture) if !pass.map.is_animated(tile) => picture.size,
        _ => pass.pictures.largest_beside(tile),
    };
    Rect::from_size(size).bounds(pass.map.object_tile_transform(object, tile, size))
}

fn draw_tile(object: &Object, tile: Tile, color: Color, pass: &mut Pass<'_>) {
    let Some(picture) = pass.pictures.tile_at(pass.map, tile, pass.time) else {
        return;
    };
    let to_layer = pass.map.object_tile_transform(object, tile, picture.size);
    let transform = pass.camera.place_picture(pass.transform, to_layer);
    let paint = Paint {
        color,
        ..pass.paint
    };
    picture.draw(pass.target.shapes(), transform, paint);
}

fn draw_text(object: &Object, text: &Text, tint: Color, pass: &mut Pass<'_>) {
    let Target::Host(host) = &mut pass.target else {
        return;
    };
    let transform = pass.transform * pass.map.object_transform(object);
    let frame = Rect::from_size(object.size).transformed(transform);
    host.shapes().push_clip(frame);
    host.draw_text(&PlacedText {
        text,
        size: object.size,
        transform,
        color: text.color * tint,
    });
    host.shapes().pop_clip();
}

fn draw_mark(quads: &[Quad], tint: Color, pass: &mut Pass<'_>) {
    // The editor gives the layer's blend mode to pictures alone.
    let style = Style {
        blend: Blend::Normal,
        ..pass.paint.style
    };
    let placed = quads.iter().map(|quad| quad.placed(pass.transform, tint));
    pass.target.shapes().add_quads(placed, style);
}
