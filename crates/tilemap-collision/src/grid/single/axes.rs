//! Movement along one axis.

use super::{Arrival, Grid, contacts_of};
use crate::FixedVec;
use core::hint::select_unpredictable as select;
use kelapa_core::IVec2;

/// The cells that one word is sure to hold, from any cell and in either direction.
const WINDOW: i32 = 33;

impl Grid {
    /// Merges the rows that the body covers and counts the free cells ahead in them. Then it does
    /// the same with the columns that the body ends up in.
    #[inline(always)]
    pub(super) fn move_axes_on_bits(
        &self,
        from: IVec2,
        size: IVec2,
        delta: IVec2,
    ) -> Option<Arrival> {
        if !FixedVec::from_units(delta).is_in_range() {
            return None;
        }
        let (x, room_x) = self.advance(0, from.x, size.x, delta.x, self.lines(1, from.y, size.y));
        if room_x < 0 {
            // It starts inside, and the exact rules free it.
            return None;
        }
        let (y, room_y) = self.advance(1, from.y, size.y, delta.y, self.lines(0, x, size.x));
        let is_blocked = [room_x < delta.x.abs(), room_y < delta.y.abs()];
        Some((IVec2::new(x, y), contacts_of(delta, is_blocked)))
    }

    /// Where the stretch from `start` ends up, and the room that it had: negative if it starts in
    /// something.
    #[inline(always)]
    fn advance(
        &self,
        axis: usize,
        start: i32,
        size: i32,
        delta: i32,
        lines: [i32; 2],
    ) -> (i32, i32) {
        let back = delta >> 31;
        let tile = self.tile_size.units()[axis];
        let trail = start + ((size - 1) & back);
        let rear = self.line(axis, trail);
        // Counting starts at the rearmost line, which the body entered `-gap` ago. Going back, the
        // flipped bits measure the trailing edge from the line's other end.
        let inset = ((trail - rear * tile) ^ back) + (tile & back);
        let gap = !inset - (size - 1);
        let room = self.room(Course { axis, lines, back }, rear, gap, tile, delta.abs());
        // This adds `room` going forwards, and subtracts it going back.
        let flush = start - back + (room ^ back);
        (select(room < delta.abs(), flush, start + delta), room)
    }

    /// The distance to the first blocked cell from cell `from` on, which is `gap` away. If there is
    /// none within `length`, at least that.
    #[inline(always)]
    pub(super) fn room(&self, course: Course, from: i32, gap: i32, tile: i32, length: i32) -> i32 {
        let Course { axis, lines, back } = course;
        let free = if length <= gap + WINDOW * tile {
            self.free_cells(course, from)
        } else {
            self.free_cells_far(axis, lines, back == 0, from, (length - gap) / tile + 1)
        };
        gap + free * tile
    }

    /// How many cells are free from cell `from` on, up to [`WINDOW`].
    ///
    /// A rotation puts cell `from` at the bottom of the word, or going back at the top, and a count
    /// of zeros does the rest.
    #[inline(always)]
    fn free_cells(&self, Course { axis, lines, back }: Course, from: i32) -> i32 {
        let strip_start = (from - (32 & back)).max(0) & !31;
        // Cells that wrap round end up beyond the window, or beyond the map's margin.
        let turn = from - strip_start - back;
        let cells = self
            .blocked
            .merged(axis, strip_start, lines[0], lines[1])
            .rotate_right(turn as u32);
        let ahead = (cells | 1 << WINDOW).trailing_zeros();
        let behind = (cells | 1 << (63 - WINDOW)).leading_zeros();
        select(back == 0, ahead, behind) as i32
    }

    /// The same for any distance: at least `enough`, if that many are free.
    #[inline(never)]
    pub(super) fn free_cells_far(
        &self,
        axis: usize,
        lines: [i32; 2],
        is_forward: bool,
        from: i32,
        enough: i32,
    ) -> i32 {
        let mut free = 0;
        while free < enough {
            let at = if is_forward { from + free } else { from - free };
            // Beyond the stored cells the map is open, or the body is stuck in the wall round it.
            if at < 0 || is_forward && at >= self.blocked.size[axis] {
                return enough;
            }
            let back = -i32::from(!is_forward);
            let more = self.free_cells(Course { axis, lines, back }, at);
            free += more;
            if more < WINDOW {
                break;
            }
        }
        free
    }
}

/// A direction along an axis, within the first and last of some lines.
#[derive(Clone, Copy)]
pub(super) struct Course {
    pub(super) axis: usize,
    pub(super) lines: [i32; 2],
    /// All ones towards smaller coordinates, or else zero. The compiler turns a `bool` into
    /// branches, which miss.
    pub(super) back: i32,
}
