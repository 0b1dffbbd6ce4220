//! Moves of at most one cell on each axis.
//!
//! The body can enter one new column and one new row, and leave its rearmost column and row. Five
//! groups of cells and the order of those four events decide the result.

use super::{Arrival, Grid, contacts_of};
use crate::Contacts;
use crate::query::exact::Stride;
use core::hint::select_unpredictable as select;
use core::ops::{BitAnd, BitOr, Not};
use kelapa_core::IVec2;

/// What lies in the new line of one axis. `T` is a truth value: a `bool`, or the sign bits of a
/// vector.
#[derive(Clone, Copy)]
pub(in crate::grid) struct Nearby<T> {
    /// The move is long enough to enter the line.
    pub(in crate::grid) is_reached: T,
    /// It is blocked beside the body, other than beside a rear line that the body may leave on the
    /// other axis.
    pub(in crate::grid) beside: T,
    /// It is blocked beside that rear line.
    pub(in crate::grid) beside_rear: T,
    /// The body is still in that rear line when it gets here.
    pub(in crate::grid) arrives_with_rear: T,
}

/// Whether x is blocked, and whether y is. `corner` is the cell where the two new lines cross.
#[inline(always)]
pub(in crate::grid) fn blocked_axes<T>(
    x: Nearby<T>,
    y: Nearby<T>,
    corner: T,
    y_is_first: T,
) -> [T; 2]
where
    T: Copy + BitAnd<Output = T> + BitOr<Output = T> + Not<Output = T>,
{
    let hits_x = x.is_reached & (x.beside | x.beside_rear & x.arrives_with_rear);
    let hits_y = y.is_reached & (y.beside | y.beside_rear & y.arrives_with_rear);
    // The corner stops the later axis, unless the earlier one was stopped short of it.
    let corner = corner & x.is_reached & y.is_reached;
    [
        hits_x | corner & y_is_first & !hits_y,
        hits_y | corner & !y_is_first & !hits_x,
    ]
}

/// A body's place on one axis, seen in the direction that it moves.
struct Front {
    /// The lines that it covers, less a rear line that it would leave before it enters the next.
    kept: [i32; 2],
    /// The rearmost line.
    rear: i32,
    next: i32,
    /// The distances to move before it enters the next line, and before it leaves the rearmost.
    to_next: i32,
    to_leave: i32,
    length: i32,
}

impl Front {
    /// Whether it leaves a line after it has entered the next, and so may miss what seemed to stop
    /// it.
    #[inline(always)]
    fn leaves_kept(&self) -> bool {
        (self.to_next < self.to_leave) & (self.to_leave <= self.length)
    }

    /// Whether it enters its next line before `other` has moved `other_distance`.
    #[inline(always)]
    fn is_sooner(&self, other: &Self, other_distance: i32) -> bool {
        i64::from(self.to_next) * i64::from(other.length)
            < i64::from(other_distance) * i64::from(self.length)
    }
}

impl Grid {
    /// The commonest contact: the body is already against a floor, a ceiling or a wall, and moves
    /// freely along it.
    #[inline(always)]
    pub(super) fn brush(
        &self,
        from: IVec2,
        size: IVec2,
        delta: IVec2,
        stride: Stride,
    ) -> Option<Arrival> {
        // A move by axes meets its floor after it has gone along x.
        let over_floor = if stride == Stride::Axes {
            from + delta.with_y(0)
        } else {
            from
        };
        if self.is_pressed(1, over_floor, size, delta.y) {
            let is_free = !self.is_swept_blocked(from, size, delta.with_y(0));
            is_free.then(|| (from + delta.with_y(0), contacts_of(delta, [false, true])))
        } else {
            let is_free = self.is_pressed(0, from, size, delta.x)
                && !self.is_swept_blocked(from, size, delta.with_x(0));
            is_free.then(|| (from + delta.with_x(0), contacts_of(delta, [true, false])))
        }
    }

    /// Whether the body is flush with a blocked line that a move of `delta` along `axis` would
    /// enter.
    #[inline(always)]
    fn is_pressed(&self, axis: usize, from: IVec2, size: IVec2, delta: i32) -> bool {
        let edge = from[axis] + select(delta > 0, size[axis], 0);
        let border = self.line(axis, edge);
        (delta != 0) & (border * self.tile_size.units()[axis] == edge)
            && self.is_line_blocked(
                1 - axis,
                border - i32::from(delta < 0),
                from[1 - axis],
                size[1 - axis],
            )
    }

    /// Describes one axis from the room that the body has `before` and `after` it in its lines.
    #[inline(always)]
    fn front(&self, axis: usize, start: i32, size: i32, delta: i32) -> Front {
        let [first, last] = self.lines(axis, start, size);
        let tile = self.tile_size.units()[axis];
        let is_forward = delta >= 0;
        let before = start - first * tile;
        let after = (last + 1) * tile - start - size;
        let sheds = i32::from(before + after >= tile);
        Front {
            kept: [
                select(is_forward, first + sheds, first),
                select(is_forward, last, last - sheds),
            ],
            rear: select(is_forward, first, last),
            next: select(is_forward, last + 1, first - 1),
            to_next: select(is_forward, after, before),
            to_leave: tile - select(is_forward, before, after),
            length: delta.abs(),
        }
    }

    /// Reads the rows that the body keeps, leaves and enters, masks each by the columns that it
    /// keeps, leaves and enters, and lets [`blocked_axes`] decide.
    #[inline(always)]
    pub(super) fn slide_short(&self, from: IVec2, size: IVec2, delta: IVec2) -> Option<Arrival> {
        let x = self.front(0, from.x, size.x, delta.x);
        let y = self.front(1, from.y, size.y, delta.y);
        let at = x.rear.min(x.next);
        let row = |line| self.blocked.line(0, at, line);
        let kept_rows = self.blocked.merged(0, at, y.kept[0], y.kept[1]);
        let rear_row = row(y.rear);
        let next_row = row(y.next);
        let kept_columns = (2 << (x.kept[1] - at)) - (1 << (x.kept[0] - at));
        let rear_column = 1 << (x.rear - at);
        let next_column = 1 << (x.next - at);
        if (kept_rows | rear_row) & (kept_columns | rear_column) != 0 {
            return Some((from, Contacts::STUCK));
        }
        let nearby = |own: &Front, other: &Front, beside: u64, beside_rear: u64| Nearby {
            is_reached: own.to_next < own.length,
            beside: beside != 0,
            beside_rear: beside_rear != 0,
            arrives_with_rear: own.is_sooner(other, other.to_leave),
        };
        let blocked = blocked_axes(
            nearby(&x, &y, kept_rows & next_column, rear_row & next_column),
            nearby(&y, &x, next_row & kept_columns, next_row & rear_column),
            next_row & next_column != 0,
            y.is_sooner(&x, x.to_next),
        );
        let step = |blocked, front: &Front, delta: i32| {
            let to_contact = select(delta < 0, -front.to_next, front.to_next);
            select(blocked, to_contact, delta)
        };
        let end = from + IVec2::new(step(blocked[0], &x, delta.x), step(blocked[1], &y, delta.y));
        let is_unsure = blocked[0] & y.leaves_kept() | blocked[1] & x.leaves_kept();
        (!is_unsure).then_some((end, contacts_of(delta, blocked)))
    }
}
