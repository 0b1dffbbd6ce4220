//! The tile objects of a layer, sorted and measured once.

use super::{Pass, faded};
use crate::{ObjectLayer, Shape, Tile};
use alloc::vec::Vec;
use kelapa_core::{Paint, Rect};

/// So many neighbours in drawing order share one box, and are passed over together when it is out of view.
const RUN: usize = 64;

#[derive(Clone, Debug, Default)]
pub(super) struct ObjectCache {
    revision: Option<u64>,
    placed: Vec<Placed>,
    runs: Vec<Rect>,
}

#[derive(Clone, Copy, Debug)]
struct Placed {
    index: usize,
    tile: Tile,
    y: f32,
    bounds: Rect,
}

impl ObjectCache {
    pub(super) fn draw(&mut self, layer: &ObjectLayer, pass: &mut Pass<'_>) {
        if self.revision.replace(layer.revision()) != Some(layer.revision()) {
            self.place(layer, pass);
        }
        let view = pass.view;
        let runs = self.placed.chunks(RUN).zip(&self.runs).filter(|(_, bounds)| bounds.overlaps(view));
        for placed in runs.flat_map(|(run, _)| run).filter(|placed| placed.bounds.overlaps(view)) {
            let Some(object) = layer.objects().get(placed.index) else { continue };
            let Some(picture) = pass.pictures.tile_at(pass.map, placed.tile, pass.time) else { continue };
            pass.draw_sprites_above(placed.y);
            let transform = pass.transform * pass.map.object_tile_transform(object, placed.tile, picture.size);
            picture.draw(pass.list, transform, Paint { color: faded(pass.paint.color, object.opacity), ..pass.paint });
        }
    }

    fn place(&mut self, layer: &ObjectLayer, Pass { map, pictures, .. }: &Pass<'_>) {
        self.placed.clear();
        for (index, object) in layer.objects().iter().enumerate().filter(|(_, object)| object.visible) {
            let Shape::Tile(tile) = object.shape else { continue };
            let transform = |size| map.object_tile_transform(object, tile, size);
            let bounds = match pictures.tile(map, tile) {
                Some(picture) if map.tile_data(tile).is_none_or(|data| data.animation.is_empty()) => {
                    Rect::from_size(picture.size).bounds(transform(picture.size))
                }
                _ => pictures.animated_bounds(tile, transform),
            };
            let y = map.grid.projection().transform_point2(object.position).y;
            self.placed.push(Placed { index, tile, y, bounds });
        }
        self.placed.retain(|placed| !placed.bounds.is_empty());
        if layer.is_top_down() {
            self.placed.sort_unstable_by(|one, other| one.y.total_cmp(&other.y).then(one.index.cmp(&other.index)));
        }
        self.runs.clear();
        self.runs.extend(
            self.placed.chunks(RUN).filter_map(|run| run.iter().map(|placed| placed.bounds).reduce(Rect::union)),
        );
    }
}
