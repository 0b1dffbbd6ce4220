//! Movement along one axis, by counting the free cells in a word.

use super::Bits;
use crate::grid::strips::Strips;
use crate::query::quick::{Cells, Track};
use core::hint::select_unpredictable as select;

/// The cells that one word is sure to hold, from any cell and in either direction.
const WINDOW: i32 = 33;

impl Bits<'_> {
    /// [`Cells::advance`], by merging the lines that the body covers and counting the free cells
    /// ahead in them.
    #[inline(always)]
    pub(super) fn advance_by_words(
        self,
        first: i32,
        track: Track,
        beside: &Track,
    ) -> Option<Track> {
        let blocked = self.blocked(track.is_falling());
        let course = Course {
            axis: track.axis,
            lines: beside.lines(self),
            back: track.back,
        };
        let gap = track.gap(first);
        let free = if track.length <= gap + WINDOW * track.tile {
            course.free_cells(blocked, first)
        } else {
            course.free_cells_far(blocked, first, (track.length - gap) / track.tile + 1)
        };
        let room = gap + free * track.tile;
        let may_be_special = self.terrain.special.is_some() && room < track.length;
        let line = first + track.signed(free);
        if room < 0 || may_be_special && self.is_line_special(track.axis, line, course.lines) {
            return None;
        }
        Some(track.after(room.min(track.length)))
    }
}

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
    fn free_cells(self, blocked: &Strips, from: i32) -> i32 {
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
