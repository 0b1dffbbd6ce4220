//! What a path meets, where the body stops for it, and how it goes on.
//!
//! These are the rules of `query/exact` for the faces that a shaft has, rounded in the same way.

use super::point::Point;
use crate::Contacts;
use crate::grid::simd::lanes::{Float, Int, IntLanes, Mask, splat, splat_float};
use crate::grid::slopes::Scale;
use crate::grid::slopes::shafts::bits;
use fearless_simd::prelude::*;

/// A set of faces is some of these bits. The first four are those of [`Contacts`], and a slope is
/// the [`FALLS`](bits::FALLS) of its shaft.
pub(super) mod face {
    use super::{Contacts, bits};

    pub(crate) const WALLS: i32 = Contacts::WALLS.0 as i32;
    pub(crate) const CEILING: i32 = Contacts::TOP.0 as i32;
    pub(crate) const LEVEL: i32 = Contacts::BOTTOM.0 as i32;
    pub(crate) const SLOPE: i32 = bits::FALLS;

    /// A top or a ceiling was met exactly where it joins its column's side.
    pub(crate) const CORNER: i32 = 1 << 8;

    /// The path passes so near a corner that rounding may hide which side it is on.
    pub(crate) const GRAZE: i32 = 1 << 9;

    /// Only the exact rules can tell what happens.
    pub(crate) const DOUBT: i32 =
        GRAZE | bits::UNKNOWN_CEILING | bits::UNKNOWN_TOP | bits::HOLLOW | bits::SLOPED;
}

/// The faces that a path meets first, and when.
#[derive(Clone, Copy)]
pub(super) struct Impact<S: Simd> {
    pub(super) time: Float<S>,
    pub(super) faces: Int<S>,
}

impl<S: Simd> Impact<S> {
    /// Later than any other.
    #[inline(always)]
    pub(super) fn never(simd: S) -> Self {
        Self {
            time: splat_float(simd, f32::MAX),
            faces: splat(simd, 0),
        }
    }

    /// The sooner of two, or on a tie the faces of both.
    #[inline(always)]
    pub(super) fn sooner(self, other: Self) -> Self {
        let none = splat(self.time.token(), 0);
        let own = self.time.simd_le(other.time).select(self.faces, none);
        let others = other.time.simd_le(self.time).select(other.faces, none);
        Self {
            time: self.time.min(other.time),
            faces: own | others,
        }
    }

    #[inline(always)]
    pub(super) fn has(&self, faces: i32) -> Mask<S> {
        (self.faces & faces).simd_ne(0)
    }

    /// That of its slope, or else a level one.
    #[inline(always)]
    pub(super) fn incline(&self, scale: Scale) -> Incline<S> {
        Incline::of(scale, self.faces)
    }

    /// Whether no face is in doubt, and all its slopes are alike.
    #[inline(always)]
    pub(super) fn is_known(&self) -> Mask<S> {
        let fall = self.faces >> bits::FALL_SHIFT;
        let rise = self.faces >> bits::RISE_SHIFT;
        let mismatch = (fall + rise) & 63;
        (mismatch | self.faces & face::DOUBT).simd_eq(0)
    }

    /// Whether it is one known top, and nothing else.
    #[inline(always)]
    pub(super) fn is_one_top(&self) -> Mask<S> {
        let is_one = self.has(face::LEVEL) ^ self.has(face::SLOPE);
        self.is_known() & is_one & !self.has(face::WALLS | face::CEILING)
    }
}

/// Where a body stops for a contact.
#[derive(Clone, Copy)]
pub(super) struct Stop<S: Simd> {
    /// The whole units short of the contact, on both axes.
    pub(super) short: Point<S>,
    /// If that is in a solid, this leads to the next position to try. It is zero where `short` is
    /// the contact itself.
    pub(super) nudge: Point<S>,
}

impl<S: Simd> Stop<S> {
    /// The contact comes after `distance / speed` of the step, and `time` is that quotient.
    #[inline(always)]
    pub(super) fn at(step: Point<S>, time: Float<S>, distance: Float<S>, speed: Float<S>) -> Self {
        let zero = splat_float(time.token(), 0.0);
        let one = splat_float(time.token(), 1.0);
        let (x, is_x_exact) = part_of::<S>(step.x, time, distance, speed);
        let (y, is_y_exact) = part_of::<S>(step.y, time, distance, speed);
        let across = Point::new(one.copysign(step.x), zero);
        let down = Point::new(zero, is_y_exact.select(zero, one.copysign(step.y)));
        Self {
            short: Point::new(x, y),
            nudge: Point::select(is_x_exact, down, across),
        }
    }
}

/// A top's direction: it falls by `fall` in each `run` to the right.
#[derive(Clone, Copy)]
pub(super) struct Incline<S: Simd> {
    pub(super) fall: Float<S>,
    pub(super) run: f32,
}

impl<S: Simd> Incline<S> {
    /// That of a shaft's top, or of the slope in a set of faces.
    #[inline(always)]
    pub(super) fn of(scale: Scale, shaft: Int<S>) -> Self {
        Self {
            fall: (shaft >> bits::FALL_SHIFT).float(),
            run: scale.run as f32,
        }
    }

    /// How much nearer to the top a step comes, times the run.
    #[inline(always)]
    pub(super) fn approach(&self, step: Point<S>) -> Float<S> {
        step.y * self.run - self.fall * step.x
    }

    /// A step of `distance` along x that follows the top, rounded upwards.
    #[inline(always)]
    pub(super) fn follow(&self, distance: Float<S>) -> Point<S> {
        Point::new(distance, (distance * self.fall / self.run).floor())
    }

    /// The part of a step that lies along the top.
    #[inline(always)]
    pub(super) fn project(&self, step: Point<S>) -> Point<S> {
        let run = splat_float(step.x.token(), self.run);
        let along = step.x.mul_add(run, step.y * self.fall);
        let length_squared = self.fall.mul_add(self.fall, run * run);
        let share = run / length_squared;
        let (distance, _) = part_of::<S>(along, share, run, length_squared);
        self.follow(distance)
    }

    /// Where a step stops that meets the top, which starts `distance` below it, times the run. The
    /// mask is clear where that takes more than one nudge to find.
    #[inline(always)]
    pub(super) fn stop(&self, step: Point<S>, distance: Float<S>) -> (Point<S>, Mask<S>) {
        let speed = self.approach(step);
        let Stop { short, nudge } = Stop::at(step, distance / speed, distance, speed);
        let is_inside = self.approach(short).simd_gt(distance);
        let stop = short + nudge.only_if(is_inside);
        (stop, self.approach(stop).simd_le(distance))
    }
}

/// Whether a slide takes a `leg`: it never goes back against its `whole` step. The second mask is
/// clear where rounding hides the answer.
#[inline(always)]
pub(super) fn goes_on<S: Simd>(leg: Point<S>, whole: Point<S>) -> (Mask<S>, Mask<S>) {
    let across = leg.x * whole.x;
    let back = -leg.y * whole.y;
    let is_exact = across.abs().simd_lt((1 << f32::MANTISSA_DIGITS) as f32);
    (across.simd_gt(back), across.simd_ne(back) | is_exact)
}

/// `length * numerator / denominator`, rounded towards zero, and whether that is exact. `quotient`
/// is the last two divided.
///
/// The nearest whole number to the rounded product is right or one too many. The remainder tells
/// which, even if its two products overflow.
#[inline(always)]
fn part_of<S: Simd>(
    length: Float<S>,
    quotient: Float<S>,
    numerator: Float<S>,
    denominator: Float<S>,
) -> (Float<S>, Mask<S>) {
    let guess = length.abs().mul_add(quotient, 0.5).to_int::<Int<S>>();
    let product = length.abs().to_int::<Int<S>>() * numerator.to_int::<Int<S>>();
    let remainder = product - guess * denominator.to_int::<Int<S>>();
    let part = guess + (remainder >> 31);
    (part.float().copysign(length), remainder.simd_eq(0))
}
