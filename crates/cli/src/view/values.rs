//! The IntGrids of a level that have no tiles, in the colours that the editor gives their values.

use kelapa::ldtk::{Area, Camera, Layer, LayerId, Map, TileLayer, Value};
use kelapa::{Shapes, Vec2};

/// They are drawn over the other layers, which have to show through.
const ALPHA: u8 = 150;

/// Whether a layer holds values and not pictures.
pub(super) fn is_int_grid(layer: &Layer) -> bool {
    layer.class == "IntGrid" && layer.tiles().and_then(TileLayer::own_grid).is_some()
}

pub(super) fn draw(map: &Map, camera: &Camera, shapes: &mut Shapes) {
    for (id, layer) in map.layer_ids().zip(&map.layers) {
        let has_tiles = || {
            map.layers
                .get(id.0 + 1)
                .is_some_and(|next| next.id == layer.id)
        };
        if is_int_grid(layer) && layer.appearance.visible && !has_tiles() {
            draw_layer(map, id, camera, shapes);
        }
    }
}

fn draw_layer(map: &Map, id: LayerId, camera: &Camera, shapes: &mut Shapes) {
    let Some(tiles) = map.layer(id).and_then(Layer::tiles) else {
        return;
    };
    let grid = map.layer_grid(id);
    let transform = camera.layer_transform(map, id);
    let view = camera
        .viewport
        .bounds(transform.inverse() * camera.to_target);
    let cells = Area::around([view.min, view.max].map(|corner: Vec2| grid.cell_at(corner)));
    for (cell, _) in tiles.within(cells) {
        if let Some(Value::Color(Some(color))) = map.property_at(id, cell, "color") {
            shapes.add_rect(grid.cell_box(cell), transform, color.with_alpha(ALPHA));
        }
    }
}
