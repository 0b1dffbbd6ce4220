//! A character's usual step: through the air, along ground that may slope, or down onto it.
//!
//! These are the rules of `Walker::step`, for a step that meets only ground.

use super::column::Path;
use super::impact::face;
use super::point::Point;
use super::skyline::Skyline;
use super::slide::Slid;
use crate::character::ROUNDING_GAP;
use crate::grid::simd::lanes::{Float, Int, Mask, splat, splat_float};
use crate::grid::slopes::Scale;
use crate::grid::slopes::shafts::bits;
use fearless_simd::prelude::*;

/// The steepest setting for which the products below are exact.
const MAX_SLOPE: f32 = 16.0;

/// What `Character::gait` gives, in lanes.
pub(super) struct Gaits<S: Simd> {
    pub(super) ground: Point<S>,
    /// The rise in one unit.
    pub(super) max_slope: Float<S>,
    pub(super) snap: Float<S>,
    pub(super) step_up: Float<S>,
}

pub(super) struct Walked<S: Simd> {
    pub(super) end: Point<S>,
    /// The [`fall_index`](bits::fall_index) of its ground, or [`NO_FALL`](bits::NO_FALL).
    pub(super) stance: Int<S>,
    /// Where this is clear, the rest is nonsense.
    pub(super) is_sure: Mask<S>,
}

impl<S: Simd> Skyline<S> {
    #[inline(always)]
    pub(super) fn walk(&self, step: Point<S>, gait: &Gaits<S>) -> Walked<S> {
        let simd = step.x.token();
        let zero = splat_float(simd, 0.0);
        let rise = gait.ground.x;
        let run = -gait.ground.y;
        let is_usual = rise.abs().simd_le(run)
            & run.simd_le(Scale::MAX_GRAINS as f32)
            & gait.max_slope.simd_ge(0.0)
            & gait.max_slope.simd_le(MAX_SLOPE)
            & gait.snap.simd_ge(0.0);

        // Ground takes the fall out of a step, so a walker sets off along it.
        let is_rising = step.y.simd_lt(0.0);
        let is_on_ground = run.simd_gt(0.0) & rise.abs().simd_le(gait.max_slope * run);
        let is_walking = is_on_ground & !is_rising;
        let along_ground = (rise * step.x / run).floor();
        let first_leg = Point::new(step.x, is_walking.select(along_ground, step.y));
        let steepest = gait.max_slope * self.scale.run as f32;
        let slid = self.go(first_leg, steepest);

        // How far down to look for ground.
        let rounding_gap = splat_float(simd, ROUNDING_GAP as f32);
        let descent = (step.x.abs() * gait.max_slope).floor();
        let has_snap = gait.snap.simd_ne(0.0);
        let on_ground = has_snap.select(gait.snap + descent, rounding_gap);
        let in_air = is_rising.select(zero, zero + 1.0);
        let reach = (is_walking | slid.met_ground).select(on_ground, in_air);

        let ground = self.ground(slid.end);
        let incline = ground.incline(self.scale);
        let gap = (ground.time / incline.run).floor();
        let lands = gap.simd_lt(reach);
        // A longer drop may be off a ledge, and so may a walker that finds no ground.
        let small_step = gait.snap.max(gait.step_up).max(rounding_gap);
        let is_gentle = incline.fall.abs().simd_le(steepest);
        let is_clean = ground.is_one_top() & is_gentle & gap.simd_le(small_step);
        let starts_to_fall = is_walking & step.y.simd_gt(0.0);
        let is_settled = lands & is_clean | !lands & !starts_to_fall;
        let is_seen = slid.end.y.simd_gt(self.highest);
        let fall_index = (ground.faces >> bits::FALL_SHIFT) & 63;
        Walked {
            end: Point::new(step.x, slid.end.y + lands.select(gap, zero)),
            stance: lands.select(fall_index, splat(simd, bits::NO_FALL)),
            is_sure: is_usual & slid.is_sure & is_seen & is_settled,
        }
    }

    /// Takes a straight leg, and from a top that it meets follows that at the same pace along x.
    /// A top that falls by more than `steepest` in its run leaves the move unsure.
    #[inline(always)]
    fn go(&self, leg: Point<S>, steepest: Float<S>) -> Slid<S> {
        let is_held = self.holds(leg.x.min(0.0), leg.x.max(0.0));
        let is_free = self.is_free(Point::zero(leg.x.token()), leg);
        // A walker seldom meets anything.
        if (is_free | !is_held).all_true() {
            return Slid {
                end: leg,
                met_ground: !is_free,
                is_sure: is_held,
            };
        }
        let path = Path::new(self.scale, leg);
        let impact = self.impact(&path);
        let met_ground = impact.time.simd_lt(1.0);
        let incline = impact.incline(self.scale);
        let distance = (impact.time * incline.approach(leg)).round_ties_even();
        let (stop, is_outside) = incline.stop(leg, distance);
        let end = stop + incline.follow(leg.x - stop.x);
        // A walker that stops at a corner may yet go on along its other face.
        let is_past_corner = path.has_true_ties & stop.x.simd_ne(leg.x);
        let is_clean = impact.is_one_top()
            & impact.time.simd_ge(0.0)
            & (is_past_corner | !impact.has(face::CORNER))
            & incline.fall.abs().simd_le(steepest)
            & is_outside
            & self.is_free(stop, end);
        Slid {
            end: Point::select(met_ground, end, leg),
            met_ground,
            is_sure: is_held & (is_clean | !met_ground),
        }
    }
}
