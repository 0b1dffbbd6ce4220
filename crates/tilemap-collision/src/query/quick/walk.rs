//! Moves among walls and ledges, a border at a time.

use super::{Arrival, Cells, Run, Track, contacts_of};
use crate::Contacts;
use crate::query::exact::Stride;
use core::hint::select_unpredictable as select;
use kelapa_core::IVec2;

/// Settles the commonest short steps: through the open, and along a floor, a ceiling or a wall that
/// the body is already against.
#[inline(always)]
pub(crate) fn glide(
    cells: impl Cells,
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
    let (step, contacts) = if is_pressed(cells, 1, over_floor, size, delta.y) {
        (delta.with_y(0), contacts_of(delta, [false, true]))
    } else if !cells.is_swept_blocked(from, size, delta, delta.y > 0) {
        return Some((from + delta, Contacts::NONE));
    } else if is_pressed(cells, 0, from, size, delta.x) {
        (delta.with_x(0), contacts_of(delta, [true, false]))
    } else {
        return None;
    };
    let is_free = !cells.is_swept_blocked(from, size, step, step.y > 0);
    is_free.then_some((from + step, contacts))
}

/// Whether the body is flush with whole tiles that a move of `delta` along `axis` would enter.
#[inline(always)]
pub(crate) fn is_pressed(
    cells: impl Cells,
    axis: usize,
    from: IVec2,
    size: IVec2,
    delta: i32,
) -> bool {
    let edge = from[axis] + select(delta > 0, size[axis], 0);
    let border = cells.line(axis, edge);
    let is_flush = (delta != 0) & (border * cells.tile()[axis] == edge);
    if !is_flush {
        return false;
    }
    let line = border - i32::from(delta < 0);
    let within = cells.lines(1 - axis, from[1 - axis], size[1 - axis]);
    let is_falling = axis == 1 && delta > 0;
    cells.is_line_blocked(axis, line, within, is_falling)
        && !cells.is_line_special(axis, line, within)
}

/// What is left of a move on each axis, at the moment when one of them is stopped.
pub(crate) struct Stop {
    pub(crate) stopped: Track,
    pub(crate) sliding: Track,
}

impl Stop {
    /// The slide rule for whole tiles: the other axis goes on alone, as far as it can.
    #[inline(always)]
    pub(crate) fn slide_on(self, cells: impl Cells, delta: IVec2) -> Option<Arrival> {
        let Self { stopped, sliding } = self;
        let slid = cells.advance(cells.line_ahead(&sliding), sliding, &stopped)?;
        let x = stopped.or(stopped.axis == 0, slid);
        let y = slid.or(stopped.axis == 0, stopped);
        let is_blocked = [x.length > 0, y.length > 0];
        Some((IVec2::new(x.start, y.start), contacts_of(delta, is_blocked)))
    }
}

/// Any move that starts in the open, and meets nothing but walls and ledges.
#[inline(always)]
pub(crate) fn walk(
    cells: impl Cells,
    from: IVec2,
    size: IVec2,
    delta: IVec2,
    stride: Stride,
) -> Option<Arrival> {
    let x = Track::new(cells.tile(), 0, from, size, delta);
    let y = Track::new(cells.tile(), 1, from, size, delta);
    let is_diagonal = stride == Stride::Slide && x.length > 0 && y.length > 0;
    let stop = if is_diagonal {
        if cells.is_swept_blocked(from, size, IVec2::ZERO, false) {
            return None;
        }
        match first_stop(cells, x, y)? {
            Some(stop) => stop,
            None => return Some((from + delta, Contacts::NONE)),
        }
    } else {
        // Looking from the rear also finds a body that starts inside.
        Stop {
            stopped: cells.advance(x.rear(cells), x, &y)?,
            sliding: y,
        }
    };
    stop.slide_on(cells, delta)
}

/// Takes the borders that the body's front crosses in order, and tests the cells that it enters at
/// each. This gives where some stop it, if any do.
#[inline(always)]
fn first_stop(cells: impl Cells, x: Track, y: Track) -> Option<Option<Stop>> {
    let front_of = |x: Track, y: Track| IVec2::new(x.front(cells), y.front(cells));
    let mut front = front_of(x, y);
    let last_front = front_of(x.after(x.length), y.after(y.length));
    let borders = (last_front - front).abs().element_sum();

    // For each axis: the front corner's step over a border, and the most cells that the body may
    // then enter, from that corner back. A table is quicker than a choice for each number.
    let [across, down] = [IVec2::X * x.signed(1), IVec2::Y * y.signed(1)];
    let crossings = [
        (across, Run::of(y.most_lines_behind(cells), -down)),
        (down, Run::of(x.most_lines_behind(cells), -across)),
    ];

    // The lag is how much later y crosses its next border than x does, times both lengths.
    let scaled = |distance: i32, other: Track| i64::from(distance) * i64::from(other.length);
    let mut lag = scaled(y.gap(y.next(cells)), x) - scaled(x.gap(x.next(cells)), y);
    for _ in 0..borders {
        // On a tie x goes first, so that a body which meets a corner exactly lands on it.
        let is_y = lag < 0;
        lag += select(is_y, scaled(y.tile, x), -scaled(x.tile, y));
        let (step, edge) = crossings[usize::from(is_y)];
        front += step;
        if !cells.is_run_blocked(front, edge, is_y & y.is_forward()) {
            continue;
        }

        // Only now is it worth a division to find how far back the body really reaches.
        let crossing = y.or(is_y, x);
        let line = select(is_y, front.y, front.x);
        let ahead = select(is_y, front.x, front.y);
        let gap = crossing.gap(line);
        let other = x.or(is_y, y).when(&crossing, gap);
        let rear = other.rear(cells);
        if cells.is_run_blocked(front, edge.cut((ahead - rear).abs()), crossing.is_falling()) {
            let within = [rear.min(ahead), rear.max(ahead)];
            let is_special = cells.is_line_special(crossing.axis, line, within);
            return (!is_special).then_some(Some(Stop {
                stopped: crossing.after(gap),
                sliding: other,
            }));
        }
    }
    Some(None)
}
