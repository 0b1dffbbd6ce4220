//! Movement along one axis.

use super::{Arrival, Grid, contacts_of};
use crate::{Contacts, FixedVec};
use core::hint::select_unpredictable as select;
use kelapa_core::IVec2;

/// The cells that one word is sure to hold, from any cell and in either direction.
const WINDOW: i32 = 33;

impl Grid {
    #[inline(always)]
    pub(super) fn move_axes_on_bits(&self, from: IVec2, size: IVec2, delta: IVec2) -> Option<Arrival> {
        FixedVec::from_units(delta).is_in_range().then_some(())?;
        let room_x = self.room_from(0, from.x, size.x, delta.x, self.lines(1, from.y, size.y));
        if room_x < 0 {
            return Some((from, Contacts::STUCK));
        }
        let x = from.x + delta.x.min(room_x).max(-room_x);
        let room_y = self.room_from(1, from.y, size.y, delta.y, self.lines(0, x, size.x));
        let y = from.y + delta.y.min(room_y).max(-room_y);
        Some((IVec2::new(x, y), contacts_of(delta, [room_x < delta.x.abs(), room_y < delta.y.abs()])))
    }

    /// [`room`](Self::room) for the stretch from `start`: negative if the stretch starts in something.
    #[inline(always)]
    fn room_from(&self, axis: usize, start: i32, size: i32, delta: i32, lines: [i32; 2]) -> i32 {
        let (is_forward, tile) = (delta >= 0, self.tile_size.units()[axis]);
        let rear = self.line(axis, select(is_forward, start, start + size - 1));
        let offset = rear * tile - start;
        let gap = select(is_forward, offset - size, -offset - tile);
        self.room(Course { axis, lines, is_forward }, rear, gap, tile, delta.abs())
    }

    /// The distance to the first blocked cell from cell `from` on, which is `gap` away. If there is none within
    /// `length`, at least that.
    #[inline(always)]
    pub(super) fn room(&self, course: Course, from: i32, gap: i32, tile: i32, length: i32) -> i32 {
        let free = self.free_cells(course, from);
        let room = gap + free * tile;
        if (free == WINDOW) & (room < length) {
            let Course { axis, lines, is_forward } = course;
            return gap + tile * self.free_cells_far(axis, lines, is_forward, from, (length - gap) / tile + 1);
        }
        room
    }

    /// How many cells are free from cell `from` on, up to [`WINDOW`].
    #[inline(always)]
    fn free_cells(&self, Course { axis, lines, is_forward }: Course, from: i32) -> i32 {
        let strip = select(is_forward, from >> 5, ((from >> 5) - 1).max(0));
        let (cells, bit) = (self.blocked.merged(axis, strip << 5, lines[0], lines[1]), from - (strip << 5));
        let ahead = (cells >> bit | 1 << WINDOW).trailing_zeros();
        let behind = (cells << (63 - bit) | 1 << (63 - WINDOW)).leading_zeros();
        select(is_forward, ahead, behind) as i32
    }

    /// The same for any distance: at least `enough`, if that many are free.
    #[inline(never)]
    pub(super) fn free_cells_far(&self, axis: usize, lines: [i32; 2], is_forward: bool, from: i32, enough: i32) -> i32 {
        let mut free = 0;
        while free < enough {
            let at = if is_forward { from + free } else { from - free };
            // Beyond the stored cells the map is open, or the body is stuck in the wall round it.
            if at < 0 || is_forward && at >= self.blocked.size[axis] {
                return enough;
            }
            let more = self.free_cells(Course { axis, lines, is_forward }, at);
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
    pub(super) is_forward: bool,
}
