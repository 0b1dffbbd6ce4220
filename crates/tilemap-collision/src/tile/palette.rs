//! The contents of tiles, stored once however many cells hold them.

use crate::{Collider, EMPTY};
use alloc::{boxed::Box, collections::BTreeMap, vec::Vec};
use kelapa_core::IVec2;

/// A tile in a [`Palette`]. The default is the empty tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct TileId(u32);

/// The tiles of 8 x 8 cells.
pub(crate) type Chunk = [TileId; 64];

/// The chunk that holds `cell`, and its place there.
#[inline]
pub(crate) fn split_cell(cell: IVec2) -> (IVec2, usize) {
    (cell >> 3, ((cell.y & 7) * 8 + (cell.x & 7)) as usize)
}

/// The different tiles of a map. A tile is forgotten when its last cell lets go of it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Palette {
    entries: Vec<Entry>,
    ids: BTreeMap<Box<[Collider]>, TileId>,
    vacant: Vec<TileId>,
}

#[derive(Clone, Debug, Default)]
struct Entry {
    colliders: Box<[Collider]>,
    cells: usize,
}

impl TileId {
    /// The empty tile has no entry: its index is past any palette.
    fn index(self) -> usize {
        self.0.wrapping_sub(1) as usize
    }
}

impl Palette {
    #[inline]
    pub(crate) fn get(&self, id: TileId) -> &[Collider] {
        self.entries
            .get(id.index())
            .map_or(EMPTY, |entry| &entry.colliders)
    }

    /// Points a cell's `slot` at `tile`.
    pub(crate) fn assign(&mut self, slot: &mut TileId, tile: &[Collider]) {
        let id = if tile.is_empty() {
            TileId::default()
        } else {
            self.acquire(tile)
        };
        let old = core::mem::replace(slot, id);
        if let Some(entry) = self.entries.get_mut(old.index()) {
            entry.cells -= 1;
            if entry.cells == 0 {
                self.ids.remove(&core::mem::take(&mut entry.colliders));
                self.vacant.push(old);
            }
        }
    }

    /// Counts one more cell that holds `tile`.
    fn acquire(&mut self, tile: &[Collider]) -> TileId {
        let id = match self.ids.get(tile) {
            Some(&id) => id,
            None => self.insert(tile),
        };
        self.entries[id.index()].cells += 1;
        id
    }

    fn insert(&mut self, tile: &[Collider]) -> TileId {
        let id = self.vacant.pop().unwrap_or_else(|| {
            self.entries.push(Entry::default());
            TileId(self.entries.len() as u32)
        });
        self.entries[id.index()].colliders = tile.into();
        self.ids.insert(tile.into(), id);
        id
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        let colliders: usize = self
            .entries
            .iter()
            .map(|entry| 2 * size_of_val(&*entry.colliders))
            .sum();
        colliders + self.entries.capacity() * size_of::<Entry>()
    }
}
