//! The rules of a short move over four columns of ground.
//!
//! Of each column a skyline keeps only the top of the highest thing, and takes all that is below it
//! as solid. A move that meets nothing there, or only tops, does the same on the real map.
//!
//! ```text
//! |    |[body]    /|####|
//! |    |[____]  /##|####|
//! |####|####|/#####|####|
//! ```

use super::column::{Column, NEVER, Point};
use crate::grid::simd::lanes::{Float, Int, IntLanes, Mask, splat_float};
use fearless_simd::prelude::*;

/// A bend in the ground takes another leg. A move that needs more is left to the exact rules.
const MAX_LEGS: usize = 3;

/// The four columns round a body. Positions are measured from where the body starts.
///
/// With `N` = 4, each lane is a body and each column a vector. With `N` = 1 there is one body, and
/// the columns are neighbouring lanes. The rules are the same: only [`least`](Self::least) differs.
pub(super) struct Skyline<S: Simd, const N: usize> {
    pub(super) simd: S,
    pub(super) columns: [Column<S>; N],
    /// A tile's width in grains. A top's normal is `(fall, -run)`.
    pub(super) run: f32,
    /// The bounds of the positions at which all of the body is within the columns.
    pub(super) least: Point<S>,
    pub(super) rightmost: Float<S>,
}

/// Where a path or a move ends.
pub(super) struct Ending<S: Simd> {
    pub(super) position: Point<S>,
    /// Whether it met a top.
    pub(super) is_met: Mask<S>,
    /// Clear if it leaves the columns, starts inside one, or meets anything but a known top.
    pub(super) is_sure: Mask<S>,
}

/// What a move does with the rest of its step when it meets a top.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Turn {
    /// It keeps the part that lies along the top, unless that goes back against the step.
    Slide,
    /// It follows the top at the same pace along x.
    Walk,
}

impl<S: Simd, const N: usize> Skyline<S, N> {
    /// The least of a value over the four columns.
    #[inline(always)]
    fn least(&self, value_of: impl Fn(usize) -> Float<S>) -> Float<S> {
        let mut least = value_of(0);
        for column in 1..N {
            least = least.min(value_of(column));
        }
        if N == 1 {
            least = least.min(least.slide_within_blocks::<2>(least));
            least = least.min(least.slide_within_blocks::<1>(least));
        }
        least
    }

    #[inline(always)]
    fn holds(&self, [x, y]: Point<S>) -> Mask<S> {
        x.simd_ge(self.least[0]) & y.simd_ge(self.least[1]) & x.simd_le(self.rightmost)
    }

    /// Whether a straight path surely meets nothing. It may be clear for one that only comes near.
    #[inline(always)]
    fn is_free(&self, start: Point<S>, end: Point<S>) -> Mask<S> {
        let clearance = self.least(
            #[inline(always)]
            |column| self.columns[column].clearance(start, end),
        );
        clearance.simd_ge(0.0) & self.holds(end)
    }

    /// Follows a step from the start, and the tops that it meets. A top that falls by more than
    /// `steepest` in its run leaves the move unsure.
    #[inline(always)]
    pub(super) fn travel(&self, whole_step: Point<S>, turn: Turn, steepest: Float<S>) -> Ending<S> {
        let zero = splat_float(self.simd, 0.0);
        let mut start = [zero; 2];
        let mut end = whole_step;
        let mut is_sure = self.holds(start);
        let mut is_met = zero.simd_ne(zero);
        // A walker sets off along the ground, and seldom meets anything.
        let mut is_done = if turn == Turn::Walk {
            self.is_free(start, end)
        } else {
            is_met
        };
        for _ in 0..MAX_LEGS {
            if (is_done | !is_sure).all_true() {
                break;
            }
            let (leg, fall) = self.leg(start, end);
            let rest = [end[0] - leg.position[0], end[1] - leg.position[1]];
            let mut step = self.follow(fall, rest[0]);
            if turn == Turn::Slide {
                let along = (rest[0] * self.run + rest[1] * fall) * self.run;
                step = self.follow(fall, (along / (fall * fall + self.run * self.run)).trunc());
                let goes_on = dot::<S>(step, whole_step).simd_gt(0);
                step = [goes_on.select(step[0], zero), goes_on.select(step[1], zero)];
                // A body that meets a corner and cannot go on along the top may yet along its other
                // face. A straight fall onto level ground has no other.
                let is_straight_down = rest[0].simd_eq(0.0) & fall.simd_eq(0.0);
                is_sure &= goes_on | is_straight_down;
            }
            is_sure &= leg.is_sure & fall.abs().simd_le(steepest);
            is_met |= leg.is_met;
            start = leg.position;
            end = [start[0] + step[0], start[1] + step[1]];
            is_done = self.is_free(start, end);
        }
        Ending {
            position: end,
            is_met,
            is_sure: is_sure & is_done,
        }
    }

    /// A step of `distance` along x that follows a top, rounded upwards.
    #[inline(always)]
    fn follow(&self, fall: Float<S>, distance: Float<S>) -> Point<S> {
        [distance, (distance * fall / self.run).floor()]
    }

    /// Follows a straight path to the first top that it meets, and gives that top's fall too.
    #[inline(always)]
    fn leg(&self, start: Point<S>, end: Point<S>) -> (Ending<S>, Float<S>) {
        let zero = splat_float(self.simd, 0.0);
        let far = splat_float(self.simd, f32::MAX);
        let mut entries = [self.columns[0].entry(start, end); N];
        for (entry, column) in entries[1..].iter_mut().zip(&self.columns[1..]) {
            *entry = column.entry(start, end);
        }
        let time = self.least(
            #[inline(always)]
            |column| entries[column].time,
        );
        let is_met = time.simd_lt(NEVER);

        // The columns that are met first have to agree. A doubtful one agrees with none.
        let fall = self.least(
            #[inline(always)]
            |column| {
                let entry = &entries[column];
                let fall = entry.is_doubtful.select(-far, entry.fall);
                entry.time.simd_eq(time).select(fall, far)
            },
        );
        let most_fall = -self.least(
            #[inline(always)]
            |column| {
                let entry = &entries[column];
                entry.time.simd_eq(time).select(-entry.fall, far)
            },
        );
        let distance = self.least(
            #[inline(always)]
            |column| {
                let entry = &entries[column];
                entry.time.simd_eq(time).select(entry.distance, far)
            },
        );
        let is_clean = time.simd_ge(0.0) & fall.simd_eq(most_fall);

        // The time is exactly `distance / speed`, and the body stops short of that on both axes.
        let delta = [end[0] - start[0], end[1] - start[1]];
        let speed = delta[1] * self.run - fall * delta[0];
        let (across, is_exact) = part_of::<S>(delta[0], time, distance, speed);
        let (down, _) = part_of::<S>(delta[1], time, distance, speed);
        // Going downhill that can be inside the slope, and the unit after it is then taken.
        let room = distance - down * self.run + fall * across;
        let goes_further = room.simd_lt(0.0) & !is_exact;
        let further = goes_further.select(splat_float(self.simd, 1.0).copysign(delta[0]), zero);
        let is_outside = (room + fall * further).simd_ge(0.0);

        let stop = [start[0] + across + further, start[1] + down];
        let ending = Ending {
            position: [
                is_met.select(stop[0], end[0]),
                is_met.select(stop[1], end[1]),
            ],
            is_met,
            is_sure: self.holds(end) & (!is_met | is_clean & is_outside),
        };
        (ending, is_met.select(fall, zero))
    }

    /// The top that is straight below a free position: the whole units down to it, its fall, and
    /// whether that is sure. It is not if the top is unknown, or two different ones are as near.
    #[inline(always)]
    pub(super) fn ground(&self, position: Point<S>) -> (Float<S>, Float<S>, Mask<S>) {
        let zero = splat_float(self.simd, 0.0);
        let far = splat_float(self.simd, f32::MAX);
        let mut gaps = [zero; N];
        let mut falls = [zero; N];
        for (index, column) in self.columns.iter().enumerate() {
            let to_level = (column.level - position[1]) * self.run;
            let to_slope = column.above_slope(position);
            let is_over = column.left.simd_lt(position[0]) & position[0].simd_lt(column.right);
            gaps[index] = is_over.select(to_level.max(to_slope), far);
            // Where the two parts of a top meet, the slope counts.
            falls[index] = to_slope.simd_ge(to_level).select(column.fall, zero);
        }
        let gap = self.least(
            #[inline(always)]
            |column| gaps[column],
        );
        let fall = self.least(
            #[inline(always)]
            |column| {
                let fall = self.columns[column].is_unknown.select(-far, falls[column]);
                gaps[column].simd_eq(gap).select(fall, far)
            },
        );
        let most_fall = -self.least(
            #[inline(always)]
            |column| gaps[column].simd_eq(gap).select(-falls[column], far),
        );
        ((gap / self.run).floor(), fall, fall.simd_eq(most_fall))
    }
}

/// The dot product of two short steps, which an `f32` would round.
#[inline(always)]
fn dot<S: Simd>(a: Point<S>, b: Point<S>) -> Int<S> {
    let across = a[0].to_int::<Int<S>>() * b[0].to_int::<Int<S>>();
    let down = a[1].to_int::<Int<S>>() * b[1].to_int::<Int<S>>();
    across + down
}

/// `length * distance / speed`, rounded towards zero, and whether that is exact. `time` is near the
/// quotient of the last two.
///
/// The nearest whole number to the rounded product is right or one too many. The remainder tells
/// which, even if its two products overflow.
#[inline(always)]
fn part_of<S: Simd>(
    length: Float<S>,
    time: Float<S>,
    distance: Float<S>,
    speed: Float<S>,
) -> (Float<S>, Mask<S>) {
    let guess = length.abs().mul_add(time, 0.5).to_int::<Int<S>>();
    let product = length.abs().to_int::<Int<S>>() * distance.to_int::<Int<S>>();
    let remainder = product - guess * speed.to_int::<Int<S>>();
    let part = guess + (remainder >> 31);
    (part.float().copysign(length), remainder.simd_eq(0))
}
