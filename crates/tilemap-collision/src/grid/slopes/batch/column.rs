//! One column of the map as an obstacle, and where a straight path enters it.
//!
//! Every distance is a whole number that an `f32` holds exactly. Only times are rounded. That
//! keeps their order or makes them equal, so only a tie can be in doubt.

use super::impact::{Impact, Incline, face};
use super::point::Point;
use crate::Contacts;
use crate::grid::simd::lanes::{Float, Int, IntLanes, Mask, splat, splat_float};
use crate::grid::slopes::Scale;
use crate::grid::slopes::shafts::bits;
use fearless_simd::prelude::*;

/// Taken off a speed, this changes only zero. A path that runs along a face then counts as leaving
/// it, and no time is ever zero over zero.
const DRIFT: f32 = 1e-20;

/// The time at which a path enters what it starts in: after any other that is negative.
const JUST_BEFORE: f32 = -1e-20;

/// A straight path from the origin, which takes the time from 0 to 1.
pub(super) struct Path<S: Simd> {
    pub(super) step: Point<S>,
    /// The face of a wall that it runs into.
    wall: Int<S>,
    /// Whether it really passes through a corner on a column's side, if its times there are equal.
    pub(super) has_true_ties: Mask<S>,
}

impl<S: Simd> Path<S> {
    #[inline(always)]
    pub(super) fn new(scale: Scale, step: Point<S>) -> Self {
        let Point { x: dx, y: dy } = step;
        let simd = dx.token();
        // A path that misses a corner crosses its two faces at times that differ by at least
        // `1 / (dx * (dx + dy))`, which an `f32` shows if the path is short.
        let is_short = (dx.abs() * (dx.abs() + dy.abs())).simd_le((1 << 23) as f32);
        // If it runs exactly as some top could, it misses by far more.
        let descent = dy * scale.run as f32;
        let fall = (descent / dx).trunc();
        let follows_top = (fall * dx).simd_eq(descent) & dy.abs().simd_le(dx.abs());
        let left = splat(simd, Contacts::LEFT.0.into());
        let right = splat(simd, Contacts::RIGHT.0.into());
        Self {
            step,
            wall: dx.simd_lt(0.0).select(left, right),
            has_true_ties: is_short | follows_top,
        }
    }
}

/// The times at which a path is behind some faces.
#[derive(Clone, Copy)]
struct Spell<S: Simd> {
    from: Float<S>,
    until: Float<S>,
}

impl<S: Simd> Spell<S> {
    /// For a face that is `distance` ahead, and that the path approaches at `speed`.
    #[inline(always)]
    fn behind(distance: Float<S>, speed: Float<S>) -> Self {
        let always = splat_float(distance.token(), f32::MAX);
        let is_approaching = speed.simd_gt(0.0);
        let time = distance / (speed - DRIFT);
        Self {
            from: is_approaching.select(time, -always),
            until: is_approaching.select(always, time),
        }
    }

    /// The impact on an obstacle that lies behind these faces and between a column's `sides`. A
    /// path enters at the last face that it passes inwards, unless it has passed one outwards.
    #[inline(always)]
    fn impact(self, sides: Self, path: &Path<S>, face: Int<S>, side: Int<S>) -> Impact<S> {
        let simd = face.token();
        let enters = self.from.max(sides.from);
        let leaves = self.until.min(sides.until);
        let is_met = enters.max(0.0).simd_lt(leaves);
        let by_side = sides.from.simd_gt(self.from);
        let is_corner = sides.from.simd_eq(self.from);
        let faces = by_side.select(side, is_corner.select(face | face::CORNER, face));
        let is_touched = enters.simd_eq(leaves) & enters.simd_gt(0.0);
        let is_graze = is_touched & !(by_side & path.has_true_ties);
        Impact {
            time: (is_met | is_graze).select(enters, splat_float(simd, f32::MAX)),
            faces: is_graze.select(splat(simd, face::GRAZE), faces),
        }
    }
}

/// All of a column that is not in one shaft, grown by a body's size. That shrinks the body to a
/// point, and distances are measured from where that point starts.
///
/// ```text
///        left          right
///          |_____________|    ceiling
///
///                  ______     level
///                /       |
///              /  slope  |
///          | /           |
/// ```
#[derive(Clone, Copy)]
pub(super) struct Column<S: Simd> {
    pub(super) left: Float<S>,
    pub(super) right: Float<S>,
    pub(super) ceiling: Float<S>,
    /// The depth of the top's higher end. The body can stand there until all of it has passed.
    pub(super) level: Float<S>,
    /// How far the slope is below the start, times its run.
    pub(super) slope: Float<S>,
    pub(super) incline: Incline<S>,
    shaft: Int<S>,
}

impl<S: Simd> Column<S> {
    /// `corner` is the top-left corner of the shaft's cell, as seen from the body's.
    #[inline(always)]
    pub(super) fn new(scale: Scale, shaft: Int<S>, corner: Point<S>, size: Point<S>) -> Self {
        let grain = scale.grain as f32;
        let run = scale.run as f32;
        let headroom = (shaft & bits::HEADROOM).float();
        let shifted_depth = (shaft & bits::DEPTH).float();
        let incline = Incline::<S>::of(scale, shaft);
        let shifted_grain = grain / (1 << bits::DEPTH_SHIFT) as f32;
        let level = shifted_depth.mul_add(shifted_grain, corner.y - size.y);
        let left = corner.x - size.x;
        // The body meets a slope with the corner that is further uphill.
        let peak = incline
            .fall
            .simd_lt(0.0)
            .select(left + run * grain, corner.x);
        Self {
            left,
            right: corner.x + run * grain,
            ceiling: headroom.mul_add(-scale.height as f32 * grain, corner.y),
            level,
            slope: level * run - incline.fall * peak,
            incline,
            shaft,
        }
    }

    /// Not negative if a straight path surely misses it.
    #[inline(always)]
    pub(super) fn clearance(&self, start: Point<S>, end: Point<S>) -> Float<S> {
        let on_left = self.left - start.x.max(end.x);
        let on_right = start.x.min(end.x) - self.right;
        let under_ceiling = start.y.min(end.y) - self.ceiling;
        let over_level = self.level - start.y.max(end.y);
        let over_slope = self.slope - self.incline.approach(start).max(self.incline.approach(end));
        let in_shaft = over_level.max(over_slope).min(under_ceiling);
        on_left.max(on_right).max(in_shaft)
    }

    /// The top that is straight below a position. Its time is the depth down to it, times the run.
    #[inline(always)]
    pub(super) fn ground(&self, position: Point<S>) -> Impact<S> {
        let simd = self.left.token();
        let to_level = (self.level - position.y) * self.incline.run;
        let to_slope = self.slope - self.incline.approach(position);
        let is_over = self.left.simd_lt(position.x) & position.x.simd_lt(self.right);
        // Where the two parts of a top meet, the slope counts.
        let is_on_slope = to_slope.simd_ge(to_level) & self.incline.fall.simd_ne(0.0);
        let top = is_on_slope.select(self.shaft & face::SLOPE, splat(simd, face::LEVEL));
        Impact {
            time: is_over.select(to_level.max(to_slope), splat_float(simd, f32::MAX)),
            faces: top | self.shaft & bits::UNKNOWN_TOP,
        }
    }

    /// Where a path first enters it. The time is negative if it starts inside.
    #[inline(always)]
    pub(super) fn impact(&self, path: &Path<S>) -> Impact<S> {
        let simd = self.left.token();
        let Point { x: dx, y: dy } = path.step;
        let is_back = dx.simd_lt(0.0);
        let near = is_back.select(-self.right, self.left);
        let far = is_back.select(-self.left, self.right);
        let sides = Spell {
            from: Spell::<S>::behind(near, dx.abs()).from.max(JUST_BEFORE),
            until: far / (dx.abs() + DRIFT),
        };
        // A path straight up or down never enters a column from its side.
        let is_aside = near.simd_ge(dx.abs()) | far.simd_le(0.0);

        let level = Spell::<S>::behind(self.level, dy);
        let slope = Spell::<S>::behind(self.slope, self.incline.approach(path.step));
        let ground = Spell {
            from: level.from.max(slope.from),
            until: level.until.min(slope.until),
        };
        // A tie is at the peak of a slope, which is left to the exact rules.
        let peak = slope.from.simd_eq(level.from).to_vector() & self.shaft & bits::SLOPED;
        let is_on_slope = slope.from.simd_gt(level.from);
        let top = is_on_slope.select(self.shaft & face::SLOPE, peak | face::LEVEL);
        let mut below = ground.impact(sides, path, top, path.wall | self.shaft & bits::HOLLOW);
        below.faces |= self.shaft & bits::UNKNOWN_TOP;

        let roof = Spell::behind(-self.ceiling, -dy);
        let mut above = roof.impact(sides, path, splat(simd, face::CEILING), path.wall);
        above.faces |= self.shaft & bits::UNKNOWN_CEILING;

        let first = below.sooner(above);
        Impact {
            time: is_aside.select(splat_float(simd, f32::MAX), first.time),
            faces: first.faces,
        }
    }
}

/// The columns that a kernel takes at a time for each body.
pub(super) const COLUMNS: usize = 4;

/// Turns the shafts of the first vector of bodies into a vector for each column.
#[inline(always)]
pub(super) fn by_column<S: Simd>(simd: S, by_body: &[[i32; COLUMNS]]) -> [Int<S>; COLUMNS] {
    let len = Int::<S>::LEN;
    let shafts = by_body[..len].as_flattened();
    let quarter = |index: usize| Int::<S>::from_slice(simd, &shafts[index * len..][..len]);
    // Parting the even from the odd cells twice leaves a vector for each column.
    let (even, odd) = quarter(0).deinterleave(quarter(1));
    let (later_even, later_odd) = quarter(2).deinterleave(quarter(3));
    let (first, third) = even.deinterleave(later_even);
    let (second, fourth) = odd.deinterleave(later_odd);
    [first, second, third, fourth]
}
