//! The objects of a layer, sorted and measured once.

use super::{Pass, faded, marks};
use crate::{ObjectLayer, Revision, Shape};
use alloc::vec::Vec;
use core::ops::Range;
use kelapa_core::{Blend, Color, Paint, Quad, Rect, Style};

/// So many neighbours in drawing order share one box, and are passed over together when it is out of view.
const RUN: usize = 64;

#[derive(Clone, Debug, Default)]
pub(super) struct ObjectCache {
    /// The layer's revision, and the colour of its shapes if they are marked.
    built_for: Option<(Revision, Option<Color>)>,
    placed: Vec<Placed>,
    runs: Vec<Rect>,
    marks: Vec<Quad>,
}

#[derive(Clone, Debug)]
struct Placed {
    index: usize,
    y: f32,
    bounds: Rect,
    marks: Range<usize>,
}

impl ObjectCache {
    pub(super) fn draw(&mut self, layer: &ObjectLayer, marks_shapes: bool, pass: &mut Pass<'_>) {
        let mark = marks_shapes.then_some(layer.color);
        if self
            .built_for
            .as_ref()
            .is_none_or(|(revision, color)| revision != layer.revision() || *color != mark)
        {
            self.built_for = Some((layer.revision().clone(), mark));
            self.place(layer, marks_shapes, pass);
        }
        let view = pass.view;
        let runs = self
            .placed
            .chunks(RUN)
            .zip(&self.runs)
            .filter(|(_, bounds)| bounds.overlaps(view));
        for placed in runs
            .flat_map(|(run, _)| run)
            .filter(|placed| placed.bounds.overlaps(view))
        {
            let Some(object) = layer.objects().get(placed.index) else {
                continue;
            };
            pass.draw_sprites_above(placed.y);
            let paint = Paint {
                color: faded(pass.paint.color, object.opacity),
                ..pass.paint
            };
            if let Shape::Tile(tile) = object.shape
                && let Some(picture) = pass.pictures.tile_at(pass.map, tile, pass.time)
            {
                let transform =
                    pass.transform * pass.map.object_tile_transform(object, tile, picture.size);
                picture.draw(pass.list, pass.camera.snapped_picture(transform), paint);
            }
            let marks = self.marks[placed.marks.clone()].iter();
            // The editor gives the layer's blend mode to pictures alone.
            let style = Style {
                blend: Blend::Normal,
                ..paint.style
            };
            pass.list.add_quads(
                marks.map(|quad| quad.placed(pass.transform, paint.color)),
                style,
            );
        }
    }

    fn place(
        &mut self,
        layer: &ObjectLayer,
        marks_shapes: bool,
        Pass { map, pictures, .. }: &Pass<'_>,
    ) {
        self.placed.clear();
        self.marks.clear();
        for (index, object) in layer
            .objects()
            .iter()
            .enumerate()
            .filter(|(_, object)| object.visible)
        {
            let first_mark = self.marks.len();
            let bounds = if let Shape::Tile(tile) = object.shape {
                let transform = |size| map.object_tile_transform(object, tile, size);
                match pictures.tile(map, tile) {
                    Some(picture)
                        if map
                            .tile_data(tile)
                            .is_none_or(|data| data.animation.is_empty()) =>
                    {
                        Rect::from_size(picture.size).bounds(transform(picture.size))
                    }
                    _ => pictures.animated_bounds(tile, transform),
                }
            } else if marks_shapes {
                marks::add(&mut self.marks, map, object, layer.color);
                Rect::around(
                    self.marks[first_mark..]
                        .iter()
                        .flat_map(|quad| quad.corners),
                )
            } else {
                continue;
            };
            let y = map.grid.projection().transform_point2(object.position).y;
            self.placed.push(Placed {
                index,
                y,
                bounds,
                marks: first_mark..self.marks.len(),
            });
        }
        self.placed.retain(|placed| !placed.bounds.is_empty());
        if layer.is_top_down() {
            self.placed.sort_unstable_by(|one, other| {
                one.y.total_cmp(&other.y).then(one.index.cmp(&other.index))
            });
        }
        self.runs.clear();
        self.runs.extend(
            self.placed
                .chunks(RUN)
                .filter_map(|run| run.iter().map(|placed| placed.bounds).reduce(Rect::union)),
        );
    }
}
