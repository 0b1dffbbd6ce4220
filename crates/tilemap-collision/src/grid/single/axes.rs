//! Movement along one axis.

use super::{Arrival, Grid, contacts_of};
use crate::{Contacts, FixedVec};
use core::hint::select_unpredictable as select;
use kelapa_core::IVec2;

impl Grid {
    #[inline(always)]
    pub(super) fn move_axes_on_bits(&self, from: IVec2, size: IVec2, delta: IVec2) -> Option<Arrival> {
        FixedVec::from_units(delta).is_in_range().then_some(())?;
        let room_x = self.room(0, from.x, size.x, delta.x, self.lines(1, from.y, size.y));
        if room_x < 0 {
            return Some((from, Contacts::STUCK));
        }
        let x = from.x + delta.x.min(room_x).max(-room_x);
        let room_y = self.room(1, from.y, size.y, delta.y, self.lines(0, x, size.x));
        let y = from.y + delta.y.min(room_y).max(-room_y);
        Some((IVec2::new(x, y), contacts_of(delta, [room_x < delta.x.abs(), room_y < delta.y.abs()])))
    }

    /// How far the stretch from `start` can move along `axis` within `lines`. It is at least the length of `delta` if
    /// nothing is in the way, and negative if the stretch starts in something.
    #[inline(always)]
    pub(super) fn room(&self, axis: usize, start: i32, length: i32, delta: i32, lines: [i32; 2]) -> i32 {
        let is_forward = delta >= 0;
        let low = self.line(axis, (start + delta.min(0)).max(0));
        let high = self.line(axis, start + length - 1 + delta.max(0));
        let edge = self.first_edge(axis, [low, high], lines, is_forward) * self.tile_size.units()[axis];
        select(is_forward, edge - start - length, start - edge)
    }

    /// The border at which a scan from one end of `low..=high` first meets a blocked cell in any of `lines`; failing
    /// that, the border at which it leaves the range.
    #[inline(always)]
    pub(super) fn first_edge(&self, axis: usize, [low, high]: [i32; 2], lines: [i32; 2], is_forward: bool) -> i32 {
        if high - low > 32 {
            return self.first_edge_far(axis, [low, high], lines, is_forward);
        }
        low + edge_in(self.blocked.merged(axis, low, lines[0], lines[1]), high - low, is_forward)
    }

    #[inline(never)]
    fn first_edge_far(&self, axis: usize, [mut low, mut high]: [i32; 2], lines: [i32; 2], is_forward: bool) -> i32 {
        loop {
            let last = (high - low).min(32);
            let at = if is_forward { low } else { high - last };
            // A line past the map's edge, under a body that is stuck there, has no wall to end the scan.
            let cells =
                if at < self.blocked.size[axis] { self.blocked.merged(axis, at, lines[0], lines[1]) } else { 0 };
            if last == high - low || cells << (63 - last) != 0 {
                return at + edge_in(cells, last, is_forward);
            }
            (low, high) = if is_forward { (low + 33, high) } else { (low, high - 33) };
        }
    }
}

/// [`Grid::first_edge`] within bits `0..=last` of a word.
#[inline(always)]
pub(super) fn edge_in(cells: u64, last: i32, is_forward: bool) -> i32 {
    let end = 2 << last;
    let (ahead, behind) = (cells | end, (cells & (end - 1)) * 2 + 1);
    select(is_forward, ahead & ahead.wrapping_neg(), behind).checked_ilog2().unwrap_or(0) as i32
}
