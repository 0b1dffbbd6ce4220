//! A slide of at most one cell on each axis.
//!
//! The body can enter one new column and one new row, and leave its rearmost column and row. Five groups of cells and
//! the order of those four events decide the result.

use super::{Arrival, Grid, contacts_of};
use crate::Contacts;
use core::hint::select_unpredictable as select;
use core::ops::{BitAnd, BitOr, Not};
use kelapa_core::IVec2;

/// What lies in the new line of one axis. `T` is a truth value: a `bool`, or the sign bits of a vector.
#[derive(Clone, Copy)]
pub(in crate::grid) struct Nearby<T> {
    /// The move is long enough to enter the line.
    pub(in crate::grid) is_reached: T,
    /// It is blocked beside the body, other than beside the rearmost line of the other axis.
    pub(in crate::grid) beside: T,
    /// It is blocked beside that rearmost line.
    pub(in crate::grid) beside_rear: T,
    /// The body is still in that rearmost line when it gets here.
    pub(in crate::grid) arrives_with_rear: T,
    /// The body is still in that rearmost line if it is stopped on the other axis.
    pub(in crate::grid) stops_with_rear: T,
}

/// Whether x is blocked, and whether y is. `corner` is the cell where the two new lines cross.
#[inline(always)]
pub(in crate::grid) fn blocked_axes<T>(x: Nearby<T>, y: Nearby<T>, corner: T, y_is_first: T) -> [T; 2]
where
    T: Copy + BitAnd<Output = T> + BitOr<Output = T> + Not<Output = T>,
{
    let hits_x = x.is_reached & (x.beside | x.beside_rear & x.arrives_with_rear);
    let hits_y = y.is_reached & (y.beside | y.beside_rear & y.arrives_with_rear);
    let both = x.is_reached & y.is_reached;
    // The later axis also meets its rear cell if the earlier one was stopped, and the corner if it was not.
    let later_x = hits_y & x.beside_rear & x.stops_with_rear | !hits_y & corner;
    let later_y = hits_x & y.beside_rear & y.stops_with_rear | !hits_x & corner;
    [hits_x | both & y_is_first & later_x, hits_y | both & !y_is_first & later_y]
}

/// A body's place on one axis, seen in the direction that it moves.
struct Front {
    first: i32,
    last: i32,
    rear: i32,
    next: i32,
    /// The distances to move before it enters the next line, and before it leaves the rear one.
    to_next: i64,
    to_leave: i64,
    length: i64,
}

impl Grid {
    #[inline(always)]
    fn front(&self, axis: usize, start: i32, size: i32, delta: i32) -> Front {
        let ([first, last], tile, is_forward) =
            (self.lines(axis, start, size), self.tile_size.units()[axis], delta >= 0);
        let (before, after) = (start - first * tile, (last + 1) * tile - start - size);
        Front {
            first,
            last,
            rear: select(is_forward, first, last),
            next: select(is_forward, last + 1, first - 1),
            to_next: select(is_forward, after, before).into(),
            to_leave: (tile - select(is_forward, before, after)).into(),
            length: delta.abs().into(),
        }
    }

    #[inline(always)]
    pub(super) fn slide_short(&self, from: IVec2, size: IVec2, delta: IVec2) -> Arrival {
        if !self.is_any_blocked(from + delta.min(IVec2::ZERO), size + delta.abs()) {
            return (from + delta, Contacts::NONE);
        }
        let (x, y) = (self.front(0, from.x, size.x, delta.x), self.front(1, from.y, size.y, delta.y));
        let at = x.first - 1;
        let row = |line| self.blocked.merged(0, at, line, line);
        let is_tall = y.first < y.last;
        let (top, bottom) =
            (y.first + i32::from(is_tall & (delta.y >= 0)), y.last - i32::from(is_tall & (delta.y < 0)));
        let (front_rows, rear_row, next_row) = (self.blocked.merged(0, at, top, bottom), row(y.rear), row(y.next));
        let (columns, rear_column, next_column) = ((2 << (x.last - at)) - 2, 1 << (x.rear - at), 1 << (x.next - at));
        if (front_rows | rear_row) & columns != 0 {
            return (from, Contacts::STUCK);
        }
        let nearby = |own: &Front, other: &Front, beside, beside_rear| Nearby {
            is_reached: own.to_next < own.length,
            beside,
            beside_rear,
            arrives_with_rear: own.to_next * other.length < other.to_leave * own.length,
            stops_with_rear: other.to_next < other.to_leave,
        };
        let blocked = blocked_axes(
            nearby(&x, &y, is_tall & (front_rows & next_column != 0), rear_row & next_column != 0),
            nearby(&y, &x, next_row & columns & !rear_column != 0, next_row & rear_column != 0),
            next_row & next_column != 0,
            y.to_next * x.length < x.to_next * y.length,
        );
        let step = |blocked, front: &Front, delta: i32| select(blocked, front.to_next as i32 * delta.signum(), delta);
        (from + IVec2::new(step(blocked[0], &x, delta.x), step(blocked[1], &y, delta.y)), contacts_of(delta, blocked))
    }
}
