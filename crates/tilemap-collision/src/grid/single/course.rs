//! Counting the free cells along one axis, a word at a time.

use crate::grid::strips::Strips;
use core::hint::select_unpredictable as select;

/// The cells that one word is sure to hold, from any cell and in either direction.
pub(super) const WINDOW: i32 = 33;

/// A direction along an axis, within the first and last of some lines.
#[derive(Clone, Copy)]
pub(super) struct Course {
    pub(super) axis: usize,
    pub(super) lines: [i32; 2],
    /// All ones towards smaller coordinates, or else zero.
    pub(super) back: i32,
}

impl Course {
    /// How many cells are free from cell `from` on, up to [`WINDOW`].
    ///
    /// A rotation puts cell `from` at the bottom of the word, or going back at the top, and a count
    /// of zeros does the rest.
    #[inline(always)]
    pub(super) fn free_cells(self, blocked: &Strips, from: i32) -> i32 {
        let Self { axis, lines, back } = self;
        let strip_start = (from - (32 & back)).max(0) & !31;
        // Cells that wrap round end up beyond the window, or beyond the map's margin.
        let turn = from - strip_start - back;
        let cells = blocked
            .merged(axis, strip_start, lines[0], lines[1])
            .rotate_right(turn as u32);
        let ahead = (cells | 1 << WINDOW).trailing_zeros();
        let behind = (cells | 1 << (63 - WINDOW)).leading_zeros();
        select(back == 0, ahead, behind) as i32
    }

    /// The same for any distance: at least `enough`, if that many are free.
    #[inline(never)]
    pub(super) fn free_cells_far(self, blocked: &Strips, from: i32, enough: i32) -> i32 {
        let is_forward = self.back == 0;
        let mut free = 0;
        while free < enough {
            let at = if is_forward { from + free } else { from - free };
            // Beyond the stored cells the map is open, or the body is stuck in the wall round it.
            if at < 0 || is_forward && at >= blocked.size[self.axis] {
                return enough;
            }
            let more = self.free_cells(blocked, at);
            free += more;
            if more < WINDOW {
                break;
            }
        }
        free
    }
}
