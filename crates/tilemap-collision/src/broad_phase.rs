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

/// Packs a band and a coordinate into one number, which sorts by the band first.
fn order(band: i32, x: i32) -> i64 {
    (i64::from(band) << 32) + i64::from(x)
}

/// Finds the pairs of bodies that overlap, without testing every pair.
///
/// It cuts the world into level bands, about two bodies high, and sweeps each from left to right.
/// It keeps nothing between calls but its memory, so bodies may come, go and jump about.
///
/// ```
/// use kelapa_tilemap_collision::*;
///
/// let x = [0, 100, 4].map(Fixed::from_pixels);
/// let sizes = Sizes::Same(FixedVec::from_pixels(8, 8));
/// let boxes = Boxes { x: &x, y: &[Fixed::ZERO; 3], sizes, filter: Filter::ALL };
/// let mut pairs = Vec::new();
/// BroadPhase::new().for_each_pair(boxes, |a, b| pairs.push((a, b)))?;
/// assert_eq!(pairs, [(0, 2)]);
/// # Ok::<(), LengthMismatch>(())
/// ```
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
    /// The order of the pairs depends only on the input. Bodies out of range overlap nothing, and
    /// the filter plays no part.
    ///
    /// # Errors
    /// Fails if the arrays of `boxes` differ in length.
    pub fn for_each_pair(
        &mut self,
        boxes: Boxes<'_>,
        mut visit: impl FnMut(usize, usize),
    ) -> Result<(), LengthMismatch> {
        let bodies = (0..boxes.checked_len()?)
            .map(|index| (index, boxes.get(index)))
            .filter(|(_, body)| body.is_valid());
        let heights: u64 = bodies.clone().map(|(_, body)| body.size.y.0 as u64).sum();
        let count = bodies.clone().count().max(1) as u64;
        let mean_height = (heights / count).max(1);
        // A band's height is a power of two, from two to four times the mean.
        let band_shift = mean_height.ilog2() + 2;

        self.entries.clear();
        for (index, body) in bodies {
            let IVec2 { x: left, y: top } = body.position.units();
            let right = left + body.size.x.0;
            let bottom = top + body.size.y.0;
            let first = top >> band_shift;
            let last = (bottom - 1) >> band_shift;
            let entry = |band| Entry {
                order: order(band, left),
                right,
                top,
                bottom,
                starts_here: band == first,
                index,
            };
            self.entries.extend((first..=last).map(entry));
        }
        self.entries
            .sort_unstable_by_key(|entry| (entry.order, entry.index));

        for (place, a) in self.entries.iter().enumerate() {
            // Only the entries of this band that start before `a` ends can overlap it.
            let left = a.order as i32;
            let end = a.order + i64::from(a.right - left);
            let later = &self.entries[place + 1..];
            for b in later.iter().take_while(|b| b.order < end) {
                // Two bodies may share several bands: the first of those reports them.
                if (a.top < b.bottom) & (b.top < a.bottom) & (a.starts_here | b.starts_here) {
                    visit(a.index.min(b.index), a.index.max(b.index));
                }
            }
        }
        Ok(())
    }
}
