//! A map with no bounds.

use crate::tile::{Chunk, Palette, TileId, split_cell};
use crate::{CellRect, Collider, EMPTY, Journal, TileSize, TileSource};
use alloc::boxed::Box;
use hashbrown::HashMap;
use kelapa_core::IVec2;

/// A map with no bounds that stores only the chunks that hold something: for infinite maps.
///
/// It answers every query, a body at a time. For speed, copy the part in play into a
/// [`Grid`](crate::Grid).
///
/// ```
/// use kelapa_tilemap_collision::*;
///
/// let mut map = SparseGrid::new(TileSize::new(16, 16)?);
/// map.set(IVec2::new(-5000, 0), SOLID);
/// assert!(map.contains(FixedVec::from_pixels(-80_000, 8), Filter::ALL));
/// # Ok::<(), TileSizeError>(())
/// ```
#[derive(Clone, Debug)]
pub struct SparseGrid {
    tile_size: TileSize,
    chunks: HashMap<IVec2, Stored>,
    palette: Palette,
    journal: Journal,
}

#[derive(Clone, Debug)]
struct Stored {
    /// A bit for each tile that is not empty.
    occupied: u64,
    tiles: Box<Chunk>,
}

impl SparseGrid {
    /// An empty map.
    pub fn new(tile_size: TileSize) -> Self {
        Self {
            tile_size,
            chunks: HashMap::new(),
            palette: Palette::default(),
            journal: Journal::new(tile_size.size(), 256),
        }
    }

    /// Replaces what `cell` holds.
    pub fn set(&mut self, cell: IVec2, tile: &[Collider]) {
        let (key, place) = split_cell(cell);
        if tile.is_empty() && self.tile(cell).is_empty() {
            return;
        }
        self.journal.record(cell, tile);
        let empty = || Stored {
            occupied: 0,
            tiles: Box::new([TileId::default(); 64]),
        };
        let chunk = self.chunks.entry(key).or_insert_with(empty);
        self.palette.assign(&mut chunk.tiles[place], tile);
        chunk.occupied &= !(1 << place);
        chunk.occupied |= u64::from(!tile.is_empty()) << place;
        if chunk.occupied == 0 {
            self.chunks.remove(&key);
        }
    }

    /// The memory that the tiles take.
    pub fn heap_bytes(&self) -> usize {
        self.chunks.len() * size_of::<(IVec2, Stored, Chunk)>() + self.palette.heap_bytes()
    }
}

impl TileSource for SparseGrid {
    fn journal(&self) -> Option<&Journal> {
        Some(&self.journal)
    }

    #[inline]
    fn tile_size(&self) -> TileSize {
        self.tile_size
    }

    #[inline]
    fn tile(&self, cell: IVec2) -> &[Collider] {
        let (key, place) = split_cell(cell);
        self.chunks
            .get(&key)
            .map_or(EMPTY, |chunk| self.palette.get(chunk.tiles[place]))
    }

    #[inline]
    fn occupied(&self, cells: CellRect) -> u64 {
        // The cells lie in up to two chunks by two.
        let first = cells.min >> 3;
        let skipped = cells.min & 7;
        let spills = cells.size().cmpgt(8 - skipped);
        let bits = |x, y| {
            self.chunks
                .get(&(first + IVec2::new(x, y)))
                .map_or(0, |chunk| chunk.occupied)
        };
        // Each byte is a row. Its low bits come from the left chunk, and the rest from the right.
        let of_left = u64::from_ne_bytes([0xFF >> skipped.x; 8]);
        let rows = |y| {
            let mut rows = (bits(0, y) >> skipped.x) & of_left;
            if spills.x {
                rows |= (bits(1, y) << (8 - skipped.x)) & !of_left;
            }
            rows
        };
        let mut occupied = rows(0) >> (8 * skipped.y);
        if spills.y {
            occupied |= rows(1).unbounded_shl(64 - 8 * skipped.y as u32);
        }
        occupied
    }
}
