//! A map's latest edits, so that what is derived from the map can catch up with it.

use crate::{Collider, SOLID};
use alloc::vec::Vec;
use core::hash::{Hash, Hasher};
use kelapa_core::IVec2;

/// One state of a map. It stands for the map's whole history, so a clone shares it until either is
/// edited, and another map has another.
///
/// It means something only while the program runs: do not store or send it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revision {
    edits: u64,
    /// A hash of how the map began, and of every edit since.
    history: u64,
}

/// The cells of a map that were edited last. `Grid` and `SparseGrid` keep one, and your own map
/// can: see [`TileSource::journal`](crate::TileSource::journal).
///
/// ```
/// use kelapa_tilemap_collision::*;
///
/// let mut journal = Journal::new("level 1", 64);
/// let before = journal.revision();
/// journal.record(IVec2::new(3, 4), SOLID);
/// assert!(journal.since(before).unwrap().eq([IVec2::new(3, 4)]));
/// ```
#[derive(Clone, Debug)]
pub struct Journal {
    revision: Revision,
    /// A ring, whose length is a power of two.
    entries: Vec<Entry>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    history_before: u64,
    cell: IVec2,
}

impl Journal {
    /// The most edits that a journal keeps.
    pub const MAX_CAPACITY: usize = 1 << 16;

    /// Keeps at least the last `capacity` edits, up to [`Journal::MAX_CAPACITY`], at 16 bytes each.
    ///
    /// `origin` tells this map from those that begin with other tiles: give its tiles, or its name.
    pub fn new(origin: impl Hash, capacity: usize) -> Self {
        let mut history = Mixer(0);
        origin.hash(&mut history);
        let length = capacity.min(Self::MAX_CAPACITY).next_power_of_two();
        Self {
            revision: Revision {
                edits: 0,
                history: history.finish(),
            },
            entries: alloc::vec![Entry::default(); length],
        }
    }

    /// The map's present state.
    pub fn revision(&self) -> Revision {
        self.revision
    }

    /// Notes that `cell` now holds `tile`. Call it for every edit.
    #[inline]
    pub fn record(&mut self, cell: IVec2, tile: &[Collider]) {
        let history_before = self.revision.history;
        let slot = self.slot(self.revision.edits);
        self.entries[slot] = Entry {
            history_before,
            cell,
        };

        // Colliders are slow to hash, so the two common tiles get a number each.
        let mut edit = Mixer(0);
        edit.write_u64(u64::from(cell.x as u32) << 32 | u64::from(cell.y as u32));
        match tile {
            [] => edit.write_u64(0),
            _ if tile == SOLID => edit.write_u64(u64::MAX),
            _ => tile.hash(&mut edit),
        }
        let mut history = Mixer(history_before);
        history.write_u64(edit.finish());
        self.revision = Revision {
            edits: self.revision.edits + 1,
            history: history.finish(),
        };
    }

    /// The cells edited since `earlier`, oldest first. It is `None` if they are more than the
    /// journal keeps, or if `earlier` is not in this map's past: then any cell may differ.
    pub fn since(&self, earlier: Revision) -> Option<impl Iterator<Item = IVec2>> {
        let count = self.revision.edits.checked_sub(earlier.edits)?;
        let history_then = match count {
            0 => self.revision.history,
            _ => self.entries[self.slot(earlier.edits)].history_before,
        };
        let is_known = count <= self.entries.len() as u64 && history_then == earlier.history;
        let edits = earlier.edits..self.revision.edits;
        is_known.then(|| edits.map(|edit| self.entries[self.slot(edit)].cell))
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        size_of_val(&self.entries[..])
    }

    #[inline]
    fn slot(&self, edit: u64) -> usize {
        edit as usize & (self.entries.len() - 1)
    }
}

/// A quick hash: each word goes through a round of SplitMix64, which loses no bit.
struct Mixer(u64);

impl Hasher for Mixer {
    #[inline]
    fn write_u64(&mut self, word: u64) {
        let mut mixed = (self.0 ^ word).wrapping_add(0x9E37_79B9_7F4A_7C15);
        mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        self.0 = mixed ^ (mixed >> 31);
    }

    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.write_u64(u64::from_le_bytes(word));
        }
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
