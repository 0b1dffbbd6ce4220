//! A map with no bounds.

use crate::tile::{Palette, TileId};
use crate::{Collider, EMPTY, TileSize, TileSource};
use alloc::{boxed::Box, collections::BTreeMap};
use kelapa_core::IVec2;

/// The tiles of 8 x 8 cells.
pub(crate) type Chunk = [TileId; 64];

/// The chunk that holds `cell`, and its place there.
#[inline]
pub(crate) fn split_cell(cell: IVec2) -> (IVec2, usize) {
    (cell >> 3, ((cell.y & 7) * 8 + (cell.x & 7)) as usize)
}

/// A map with no bounds that stores only the chunks that hold something: for infinite maps.
///
/// It answers every query, a body at a time. For speed, copy the part in play into a [`Grid`](crate::Grid).
#[derive(Clone, Debug)]
pub struct SparseGrid {
    tile_size: TileSize,
    chunks: BTreeMap<[i32; 2], Box<Chunk>>,
    palette: Palette,
}

impl SparseGrid {
    /// An empty map.
    pub fn new(tile_size: TileSize) -> Self {
        Self { tile_size, chunks: BTreeMap::new(), palette: Palette::default() }
    }

    /// Replaces what `cell` holds.
    pub fn set(&mut self, cell: IVec2, tile: &[Collider]) {
        let (key, place) = split_cell(cell);
        if tile.is_empty() && self.tile(cell).is_empty() {
            return;
        }
        let chunk = self.chunks.entry(key.into()).or_insert_with(|| Box::new([TileId::default(); 64]));
        self.palette.assign(&mut chunk[place], tile);
        if tile.is_empty() && chunk.iter().all(|&id| id == TileId::default()) {
            self.chunks.remove(&key.to_array());
        }
    }

    /// The memory that the tiles take.
    pub fn heap_bytes(&self) -> usize {
        self.chunks.len() * size_of::<Chunk>() + self.palette.heap_bytes()
    }
}

impl TileSource for SparseGrid {
    fn tile_size(&self) -> TileSize {
        self.tile_size
    }

    fn tile(&self, cell: IVec2) -> &[Collider] {
        let (key, place) = split_cell(cell);
        self.chunks.get(&key.to_array()).map_or(EMPTY, |chunk| self.palette.get(chunk[place]))
    }
}
