//! A memory of what has been seen.

use super::Visible;
use crate::directions::set_bits;
use alloc::collections::BTreeMap;
use kelapa_tilemap_collision::IVec2;

/// The cells that have been seen, for fog of war. Add every view to one for the explored map, and
/// to another that you clear each frame for what a whole party sees now.
///
/// It has no bounds, and takes memory only near what has been seen. The `serde` feature stores it.
#[derive(Clone, Debug, Default)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(from = "stored::Rows", into = "stored::Rows")
)]
pub struct Seen {
    /// Blocks of 64 x 64 cells, by row and column, with a word for each row of cells.
    blocks: BTreeMap<[i32; 2], [u64; 64]>,
}

impl Seen {
    /// Nothing has been seen.
    pub fn new() -> Self {
        Self::default()
    }

    /// Remembers a view.
    pub fn add(&mut self, visible: &Visible) {
        for (first, bits) in visible.bits() {
            let spread = u128::from(bits) << (first.x & 63);
            self.add_word(first, spread as u64);
            self.add_word(first + IVec2::new(64, 0), (spread >> 64) as u64);
        }
    }

    /// Whether `cell` has been seen.
    pub fn contains(&self, cell: IVec2) -> bool {
        let block = self.blocks.get(&block_of(cell));
        block.is_some_and(|rows| rows[cell.y as usize % 64] >> (cell.x & 63) & 1 != 0)
    }

    /// Each cell that has been seen, once.
    pub fn cells(&self) -> impl Iterator<Item = IVec2> {
        self.words().flat_map(|(first, bits)| {
            set_bits(bits).map(move |bit| first + IVec2::new(bit as i32, 0))
        })
    }

    /// Forgets every cell, and keeps the memory.
    pub fn clear(&mut self) {
        for rows in self.blocks.values_mut() {
            rows.fill(0);
        }
    }

    /// Adds to the word that holds `cell`.
    fn add_word(&mut self, cell: IVec2, bits: u64) {
        if bits != 0 {
            let rows = self.blocks.entry(block_of(cell)).or_insert([0; 64]);
            rows[cell.y as usize % 64] |= bits;
        }
    }

    /// The words that are not empty, each with its first cell.
    fn words(&self) -> impl Iterator<Item = (IVec2, u64)> {
        let words = self.blocks.iter().flat_map(|(&[row, column], rows)| {
            let corner = IVec2::new(column, row) * 64;
            let first_cells = (0..64).map(move |y| corner + IVec2::new(0, y));
            first_cells.zip(*rows)
        });
        words.filter(|&(_, bits)| bits != 0)
    }
}

impl PartialEq for Seen {
    fn eq(&self, other: &Self) -> bool {
        self.words().eq(other.words())
    }
}

impl Eq for Seen {}

fn block_of(cell: IVec2) -> [i32; 2] {
    [cell.y >> 6, cell.x >> 6]
}

#[cfg(feature = "serde")]
mod stored {
    use super::{IVec2, Seen};
    use alloc::vec::Vec;

    /// Each word's first cell, and its low and high halves: JavaScript would round a whole one.
    #[derive(serde::Serialize, serde::Deserialize)]
    pub(super) struct Rows(Vec<(IVec2, u32, u32)>);

    impl From<Seen> for Rows {
        fn from(seen: Seen) -> Self {
            let halved = |(first, bits)| (first, bits as u32, (bits >> 32) as u32);
            Self(seen.words().map(halved).collect())
        }
    }

    impl From<Rows> for Seen {
        fn from(rows: Rows) -> Self {
            let mut seen = Self::new();
            for (first, low, high) in rows.0 {
                seen.add_word(first, u64::from(high) << 32 | u64::from(low));
            }
            seen
        }
    }
}
