//! One column of a skyline, and where a straight path enters it.
//!
//! Every distance is a whole number that an `f32` holds exactly. Only times are rounded. That
//! keeps their order or makes them equal, so only a tie can be in doubt.

use super::{Scale, Top, Tops};
use crate::grid::simd::lanes::{Float, Int, IntLanes, Mask, splat_float};
use fearless_simd::prelude::*;

/// A time after the end of any path.
pub(super) const NEVER: f32 = 2.0;

/// A path that misses a corner on a column's side crosses the corner's two faces at times that
/// differ by at least `1 / (dx * (dx + dy))`. Up to this product, an `f32` tells those apart.
const EXACT_TIES: f32 = (1 << 23) as f32;

/// Higher than any short step goes.
const FAR_ABOVE: f32 = -65_536.0;

/// A position or a step, by axis.
pub(super) type Point<S> = [Float<S>; 2];

/// Where a body is, seen from the corner of the four cells that its skyline is read from.
#[derive(Clone, Copy)]
pub(super) struct Site<S: Simd> {
    pub(super) left: Float<S>,
    pub(super) width: Float<S>,
    pub(super) feet: Float<S>,
    /// The rows above those cells that the body may be in.
    pub(super) rows_above: Int<S>,
    /// How far up it may go, as a step.
    pub(super) highest: Float<S>,
}

/// A top and all that is below it, grown by a body's size. That shrinks the body to a point, and
/// distances are measured from where that point starts.
///
/// ```text
///        left          right
///          |       ______|    level
///          |     /       |
///          |   /  slope  |
/// ```
#[derive(Clone, Copy)]
pub(super) struct Column<S: Simd> {
    pub(super) left: Float<S>,
    pub(super) right: Float<S>,
    /// The depth of the top's higher end. The body can stand there until all of it has passed.
    pub(super) level: Float<S>,
    /// How far the slope is below the start, times its run, and how far it falls in that run.
    slope: Float<S>,
    pub(super) fall: Float<S>,
    run: f32,
    pub(super) is_unknown: Mask<S>,
}

/// Where a path enters a column.
#[derive(Clone, Copy)]
pub(super) struct Entry<S: Simd> {
    /// [`NEVER`] if it does not, and negative if it starts inside.
    pub(super) time: Float<S>,
    /// The fall of the face that it enters by, and how far below the path's start that is, times
    /// the run.
    pub(super) fall: Float<S>,
    pub(super) distance: Float<S>,
    /// Set unless it is by one part of a known top, with no tie in doubt.
    pub(super) is_doubtful: Mask<S>,
}

impl<S: Simd> Column<S> {
    /// `cell` has the bits of a cell of the [`Tops`], and `border` is its left side as seen from
    /// the body's.
    #[inline(always)]
    pub(super) fn new(scale: Scale, cell: Int<S>, border: Float<S>, site: &Site<S>) -> Self {
        let simd = cell.token();
        let grain = scale.grain as f32;
        let run = scale.run as f32;
        let [depth, fall, headroom] = Tops::unpack::<S>(cell);
        // With too little headroom, all of the column is taken as something unknown.
        let is_low = headroom.simd_lt(site.rows_above);
        let is_unknown = is_low | fall.simd_eq(Top::UNKNOWN.fall);
        let at_left = is_low.select(
            splat_float(simd, FAR_ABOVE),
            depth.float() * grain - site.feet,
        );
        let fall = is_unknown.select(splat_float(simd, 0.0), fall.float());
        let left = border - site.width;
        // The body meets a slope with the corner that is further uphill.
        let slope_start = fall.simd_lt(0.0).select(left, border);
        Self {
            left,
            right: border + run * grain,
            level: at_left + fall.min(0.0) * grain,
            slope: at_left * run - fall * slope_start,
            fall,
            run,
            is_unknown,
        }
    }

    /// How far a point is above the slope, times the run.
    #[inline(always)]
    pub(super) fn above_slope(&self, [x, y]: Point<S>) -> Float<S> {
        self.fall.mul_add(x, self.slope - y * self.run)
    }

    /// Not negative if both ends of a path are in front of one face, so that it surely misses.
    #[inline(always)]
    pub(super) fn clearance(&self, start: Point<S>, end: Point<S>) -> Float<S> {
        let on_left = self.left - start[0].max(end[0]);
        let on_right = start[0].min(end[0]) - self.right;
        let over_level = self.level - start[1].max(end[1]);
        let over_slope = self.above_slope(start).min(self.above_slope(end));
        on_left.max(on_right).max(over_level.max(over_slope))
    }

    /// A path enters at the last face that it passes inwards, unless it has passed one outwards by
    /// then. A face that it runs along and is behind gives minus infinity, which changes nothing.
    #[inline(always)]
    pub(super) fn entry(&self, start: Point<S>, end: Point<S>) -> Entry<S> {
        let simd = self.left.token();
        let one = splat_float(simd, 1.0);
        let never = splat_float(simd, NEVER);

        let dx = end[0] - start[0];
        let dy = end[1] - start[1];

        let at_left = (self.left - start[0]) / dx;
        let at_right = (self.right - start[0]) / dx;
        let by_side = at_left.min(at_right);
        let out_of_side = at_left.max(at_right);

        let to_level = self.level - start[1];
        let at_level = to_level / dy;
        let is_rising = end[1].simd_lt(start[1]);
        let by_level = is_rising.select(-one, at_level);

        let to_slope = self.above_slope(start);
        let speed = to_slope - self.above_slope(end);
        let at_slope = to_slope / speed;
        let is_leaving = speed.simd_lt(0.0);
        let by_slope = is_leaving.select(-one, at_slope);

        let by_top = by_level.max(by_slope);
        let enters = by_side.max(by_top);
        let out_of_top = is_rising
            .select(at_level, never)
            .min(is_leaving.select(at_slope, never));
        let leaves = out_of_side.min(out_of_top);

        // A body meets the foot of a slope exactly at a corner, and clears its crest by nothing.
        // Those ties are real, unless the path is long. So is any tie at the start.
        let is_long = (dx.abs() * (dx.abs() + dy.abs())).simd_gt(EXACT_TIES);
        let is_tie = is_long & (by_side.simd_eq(by_top) | enters.simd_eq(leaves))
            | by_top.simd_eq(out_of_top)
            | by_level.simd_eq(by_slope) & self.fall.simd_ne(0.0);
        let is_tie = is_tie & enters.simd_gt(0.0);
        let gets_inside = enters.simd_lt(leaves) | enters.simd_eq(leaves) & is_tie;
        let is_met = self.clearance(start, end).simd_lt(0.0) & gets_inside;
        let is_on_slope = by_slope.simd_ge(by_level);
        Entry {
            time: is_met.select(enters.max(-1.0), never),
            fall: is_on_slope.select(self.fall, splat_float(simd, 0.0)),
            distance: is_on_slope.select(to_slope, to_level * self.run),
            is_doubtful: by_side.simd_gt(by_top) | is_tie | self.is_unknown,
        }
    }
}
