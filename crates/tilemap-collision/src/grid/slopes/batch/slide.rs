//! A slide that meets nothing but the top under its start, which is what most steps are.

use super::impact::goes_on;
use super::point::Point;
use super::skyline::Skyline;
use crate::grid::simd::lanes::{Float, Mask};
use fearless_simd::prelude::*;

pub(super) struct Slid<S: Simd> {
    pub(super) end: Point<S>,
    pub(super) met_ground: Mask<S>,
    /// Where this is clear, the rest is nonsense.
    pub(super) is_sure: Mask<S>,
}

impl<S: Simd> Skyline<S> {
    /// It goes as if that top had no end, and then checks that nothing else is near its way.
    #[inline(always)]
    pub(super) fn slide(&self, step: Point<S>) -> Slid<S> {
        let ground = self.ground(Point::zero(step.x.token()));
        let incline = ground.incline(self.scale);
        let distance = ground.time;
        let met_ground = distance.simd_lt(incline.approach(step));
        let (on_ground, is_outside) = incline.stop(step, distance);
        let stop = Point::select(met_ground, on_ground, step);
        let leg = incline.project(step - stop);
        let (goes_on, is_decided) = goes_on(leg, step);
        let end = stop + leg.only_if(goes_on);

        let rests_on_level = distance.simd_eq(0.0) & incline.fall.simd_eq(0.0);
        let may_leave_top =
            met_ground & !rests_on_level & self.has_border_within(stop.x.abs() + 1.0);
        let is_clean = ground.is_one_top() & is_outside & is_decided & !may_leave_top;
        let is_alone = self.is_alone(distance, incline.fall, [stop, end]);
        Slid {
            end,
            met_ground,
            is_sure: distance.simd_ge(0.0) & is_alone & (is_clean | !met_ground),
        }
    }

    /// A top ends or bends only where one of the body's edges is at a border between columns.
    #[inline(always)]
    fn has_border_within(&self, reach: Float<S>) -> Mask<S> {
        !self.all(
            #[inline(always)]
            |column| column.left.abs().min(column.right.abs()).simd_gt(reach),
        )
    }

    /// Whether a way through `stop` to `end` is near nothing but the top that starts `distance`
    /// below it, and has this `fall`.
    #[inline(always)]
    fn is_alone(&self, distance: Float<S>, fall: Float<S>, [stop, end]: [Point<S>; 2]) -> Mask<S> {
        // The box round the way has a unit more where the contact may lie beyond the stop.
        let is_sloped = fall.simd_ne(0.0);
        let left = stop.x.min(end.x).min(0.0) - 1.0;
        let right = stop.x.max(end.x).max(0.0) + 1.0;
        let top = stop.y.min(end.y).min(0.0) - 1.0;
        let lowest = stop.y.max(end.y).max(0.0);
        let bottom = is_sloped.select(lowest + 1.0, lowest);
        let are_harmless = self.all(
            #[inline(always)]
            |column| {
                let is_aside = column.left.simd_ge(right) | column.right.simd_le(left);
                let is_parallel = is_sloped & column.incline.fall.simd_eq(fall);
                let is_behind = is_parallel & column.slope.simd_ge(distance);
                let is_below = is_behind | column.level.simd_ge(bottom);
                is_aside | is_below & column.ceiling.simd_le(top)
            },
        );
        self.holds(left, right) & are_harmless
    }
}
