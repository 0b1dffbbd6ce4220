//! What a grid means, whatever its caches and history: for equality, hashing and storing.

use super::Grid;
use crate::{Collider, TileSource};
use core::hash::{Hash, Hasher};
use core::{iter, ptr};

impl Grid {
    /// The cells row by row, as runs of one tile: each has its length and the tile.
    pub(super) fn runs(&self) -> impl Iterator<Item = (u32, &[Collider])> {
        let mut tiles = self.bounds.cells().map(|cell| self.tile(cell)).peekable();
        iter::from_fn(move || {
            let tile = tiles.next()?;
            // Colliders are large, so comparing addresses first saves most of the time.
            let is_same = |next: &&[Collider]| ptr::eq(*next, tile) || *next == tile;
            let mut length = 1;
            while tiles.next_if(is_same).is_some() {
                length += 1;
            }
            Some((length, tile))
        })
    }
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        self.tile_size == other.tile_size
            && self.bounds == other.bounds
            && self.outside == other.outside
            && self.runs().eq(other.runs())
    }
}

impl Eq for Grid {}

impl Hash for Grid {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.tile_size.size(), self.bounds, self.outside).hash(hasher);
        for run in self.runs() {
            run.hash(hasher);
        }
    }
}
