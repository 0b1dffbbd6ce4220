//! Which bodies overlap each other.

use crate::{Boxes, LengthMismatch};
use alloc::vec::Vec;
use kelapa_core::IVec2;

/// One body within one level band of the world.
#[derive(Clone, Copy, Debug)]
struct Entry {
    /// The band, then the left edge.
    order: i64,
    right: i32,
    top: i32,
    bottom: i32,
    /// Whether this is the first of the body's bands.
    starts_here: bool,
    index: usize,
}

fn order(band: i32, x: i32) -> i64 {
    (i64::from(band) << 32) + i64::from(x)
}

/// Finds the pairs of bodies that overlap, without testing every pair.
///
/// It cuts the world into level bands, about two bodies high, and sweeps each from left to right. It keeps nothing
/// between calls but its memory, so bodies may come, go and jump about.
#[derive(Clone, Debug, Default)]
pub struct BroadPhase {
    entries: Vec<Entry>,
}

impl BroadPhase {
    /// With no memory yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Calls `visit` once for each two of `boxes` that share area, with the smaller index first.
    ///
    /// The order of the pairs depends only on the input. Bodies out of range overlap nothing, and the filter plays
    /// no part.
    pub fn for_each_pair(
        &mut self,
        boxes: Boxes<'_>,
        mut visit: impl FnMut(usize, usize),
    ) -> Result<(), LengthMismatch> {
        let bodies = (0..boxes.checked_len()?)
            .map(|index| (index, boxes.get(index)))
            .filter(|(_, body)| body.is_valid());
        let heights: u64 = bodies.clone().map(|(_, body)| body.size.y.0 as u64).sum();
        let band_shift = (heights / bodies.clone().count().max(1) as u64)
            .max(1)
            .ilog2()
            + 2;

        self.entries.clear();
        for (index, body) in bodies {
            let (IVec2 { x: left, y: top }, size) = (body.position.units(), body.size.units());
            let (right, bottom, first) = (left + size.x, top + size.y, top >> band_shift);
            let entry = |band| Entry {
                order: order(band, left),
                right,
                top,
                bottom,
                starts_here: band == first,
                index,
            };
            self.entries
                .extend((first..=(bottom - 1) >> band_shift).map(entry));
        }
        self.entries
            .sort_unstable_by_key(|entry| (entry.order, entry.index));

        for (place, a) in self.entries.iter().enumerate() {
            let end = a.order + i64::from(a.right - a.order as i32);
            for b in self.entries[place + 1..]
                .iter()
                .take_while(|b| b.order < end)
            {
                // Two bodies may share several bands: the first of those reports them.
                if (a.top < b.bottom) & (b.top < a.bottom) & (a.starts_here | b.starts_here) {
                    visit(a.index.min(b.index), a.index.max(b.index));
                }
            }
        }
        Ok(())
    }
}
