//! The two axes of a long move, and how it ends once one of them is stopped.

use super::axes::Course;
use super::{Arrival, Grid, contacts_of};
use crate::Fixed;
use core::hint::select_unpredictable as select;
use kelapa_core::IVec2;

/// A body's move on one axis.
#[derive(Clone, Copy)]
pub(super) struct Track {
    pub(super) axis: usize,
    pub(super) start: i32,
    pub(super) size: i32,
    pub(super) tile: i32,
    pub(super) is_forward: bool,
    pub(super) length: i32,
}

impl Track {
    /// A move's longer axis and its shorter one, if it is in range. A branch here would miss half
    /// of the time.
    #[inline(always)]
    pub(super) fn longer_first(
        grid: &Grid,
        from: IVec2,
        size: IVec2,
        delta: IVec2,
    ) -> Option<(Self, Self)> {
        let axis = usize::from(delta.y.unsigned_abs() > delta.x.unsigned_abs());
        if !Fixed(delta[axis]).is_in_range() {
            return None;
        }
        let longer = Self::new(grid, axis, from, size, delta);
        let shorter = Self::new(grid, 1 - axis, from, size, delta);
        Some((longer, shorter))
    }

    #[inline(always)]
    fn new(grid: &Grid, axis: usize, from: IVec2, size: IVec2, delta: IVec2) -> Self {
        let pick = |vector: IVec2| select(axis == 0, vector.x, vector.y);
        let start = pick(from);
        let size = pick(size);
        let tile = pick(grid.tile_size.units());
        let delta = pick(delta);
        Self {
            axis,
            start,
            size,
            tile,
            is_forward: delta >= 0,
            length: delta.abs(),
        }
    }

    /// `self` if `is_self`, with no branch.
    #[inline(always)]
    pub(super) fn or(self, is_self: bool, other: Self) -> Self {
        Self {
            axis: select(is_self, self.axis, other.axis),
            start: select(is_self, self.start, other.start),
            size: select(is_self, self.size, other.size),
            tile: select(is_self, self.tile, other.tile),
            is_forward: select(is_self, self.is_forward, other.is_forward),
            length: select(is_self, self.length, other.length),
        }
    }

    #[inline(always)]
    pub(super) fn signed(&self, distance: i32) -> i32 {
        select(self.is_forward, distance, -distance)
    }

    /// The rearmost line that the body starts in.
    #[inline(always)]
    pub(super) fn rear(&self, grid: &Grid) -> i32 {
        grid.line(
            self.axis,
            self.start + select(self.is_forward, 0, self.size - 1),
        )
    }

    /// The first and last line that the move covers. Beyond the first stored one there is only
    /// wall.
    #[inline(always)]
    pub(super) fn lines(&self, grid: &Grid) -> [i32; 2] {
        let least = self.start - select(self.is_forward, 0, self.length);
        [
            grid.line(self.axis, least.max(0)),
            grid.line(self.axis, least + self.length + self.size - 1),
        ]
    }

    /// The distance to move before the body enters `line`: negative if it is in or past it.
    #[inline(always)]
    pub(super) fn gap(&self, line: i32) -> i32 {
        let offset = line * self.tile - self.start;
        select(self.is_forward, offset - self.size, -offset - self.tile)
    }

    /// The distance from entering a line to leaving it.
    #[inline(always)]
    pub(super) fn span(&self) -> i32 {
        self.tile + self.size
    }

    /// Whether moving `distance` takes less time than `other` takes to move `other_distance`.
    #[inline(always)]
    pub(super) fn is_sooner(&self, distance: i32, other: &Self, other_distance: i32) -> bool {
        i64::from(distance) * i64::from(other.length)
            < i64::from(other_distance) * i64::from(self.length)
    }
}

impl Grid {
    /// Ends a move that is `stopped` after `stop` on one axis, and goes on `sliding` from a `line`
    /// that it is then in.
    #[inline(always)]
    pub(super) fn slide_along_face(
        &self,
        stopped: &Track,
        stop: i32,
        sliding: &Track,
        line: i32,
        delta: IVec2,
    ) -> Arrival {
        let flush = stopped.start + stopped.signed(stop);
        let lines = self.lines(stopped.axis, flush, stopped.size);
        let course = Course {
            axis: sliding.axis,
            lines,
            back: -i32::from(!sliding.is_forward),
        };
        let room = self.room(
            course,
            line,
            sliding.gap(line),
            sliding.tile,
            sliding.length,
        );
        let is_cornered = room < sliding.length;
        let x_stops = stopped.axis == 0;
        let slid = sliding.start + sliding.signed(select(is_cornered, room, sliding.length));
        let end = IVec2::new(select(x_stops, flush, slid), select(x_stops, slid, flush));
        let is_blocked = [x_stops | is_cornered, !x_stops | is_cornered];
        (end, contacts_of(delta, is_blocked))
    }
}
