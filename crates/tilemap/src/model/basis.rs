//! What the layers of a map are understood by.

use super::Token;
use crate::{Grid, Map, RenderOrder, Tileset};
use alloc::vec::Vec;
use kelapa_core::sync::Arc;

/// All that gives a gid its picture, its shapes and its place. What was built from a map's layers
/// holds only while the map has the same basis.
#[derive(Clone, Debug)]
pub(crate) struct Basis {
    reading: Token,
    grid: Grid,
    render_order: RenderOrder,
    /// While these are held, a tileset can change only by moving to another address.
    tilesets: Vec<Arc<Tileset>>,
    first_gids: Vec<u32>,
    image_count: usize,
}

impl Basis {
    pub(crate) fn of(map: &Map) -> Self {
        Self {
            reading: map.reading.clone(),
            grid: map.grid,
            render_order: map.render_order,
            tilesets: map.tilesets.clone(),
            first_gids: map.first_gids.clone(),
            image_count: map.images.len(),
        }
    }

    /// Whether the map is the one that this was taken from, or a clone of it.
    pub(crate) fn is_same_reading(&self, map: &Map) -> bool {
        self.reading == map.reading
    }

    pub(crate) fn holds_for(&self, map: &Map) -> bool {
        let known_tilesets = self.tilesets.iter().map(Arc::as_ptr);
        self.is_same_reading(map)
            && self.grid == map.grid
            && self.render_order == map.render_order
            && self.first_gids == map.first_gids
            && known_tilesets.eq(map.tilesets.iter().map(Arc::as_ptr))
            && self.image_count == map.images.len()
    }
}
