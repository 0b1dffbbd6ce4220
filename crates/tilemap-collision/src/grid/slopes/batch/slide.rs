//! A slide that meets nothing but the top under its start, which is what most steps are.

use super::impact::{Impact, goes_on};
use super::point::Point;
use super::skyline::Skyline;
use crate::grid::simd::lanes::{Float, Mask};
use crate::grid::slopes::Scale;
use fearless_simd::prelude::*;

#[derive(Clone, Copy)]
pub(super) struct Slid<S: Simd> {
    pub(super) end: Point<S>,
    pub(super) met_ground: Mask<S>,
    /// Where this is clear, the rest is nonsense.
    pub(super) is_sure: Mask<S>,
}

/// A slide as it would be if the top under its start had no end.
///
/// Its stages are `new`, `stop`, `turn` and `check`. Each is a long chain of steps, so a whole block
/// takes one before any of it takes the next, and the chains overlap.
#[derive(Clone, Copy)]
pub(super) struct Way<S: Simd> {
    step: Point<S>,
    ground: Impact<S>,
    stop: Point<S>,
    end: Point<S>,
    met_ground: Mask<S>,
    /// Whether the stop and the turn are those of the exact rules.
    is_exact: Mask<S>,
}

impl<S: Simd> Way<S> {
    #[inline(always)]
    pub(super) fn new(step: Point<S>, ground: Impact<S>) -> Self {
        let no = Mask::<S>::splat(step.x.token(), false);
        Self {
            step,
            ground,
            stop: step,
            end: step,
            met_ground: no,
            is_exact: no,
        }
    }

    /// Ends the first leg where it meets the top, if it does.
    #[inline(always)]
    pub(super) fn stop(&mut self, scale: Scale) {
        let incline = self.ground.incline(scale);
        let distance = self.ground.time;
        let met_ground = distance.simd_lt(incline.approach(self.step));
        let (on_ground, is_outside) = incline.stop(self.step, distance);
        self.stop = Point::select(met_ground, on_ground, self.step);
        self.met_ground = met_ground;
        self.is_exact = is_outside & self.ground.is_one_top();
    }

    /// Takes the rest of the step along the top.
    #[inline(always)]
    pub(super) fn turn(&mut self, scale: Scale) {
        let leg = self.ground.incline(scale).project(self.step - self.stop);
        let (goes_on, is_decided) = goes_on(leg, self.step);
        self.end = self.stop + leg.only_if(goes_on);
        self.is_exact &= is_decided;
    }

    /// Gives the slide, which is sure only if nothing else is near its way.
    #[inline(always)]
    pub(super) fn check(&self, skyline: &Skyline<S>) -> Slid<S> {
        let Self {
            stop,
            end,
            met_ground,
            ..
        } = *self;
        let fall = self.ground.incline(skyline.scale).fall;
        let distance = self.ground.time;
        let rests_on_level = distance.simd_eq(0.0) & fall.simd_eq(0.0);
        let may_leave_top = !rests_on_level & skyline.has_border_within(stop.x.abs() + 1.0);
        let is_clean = !met_ground | self.is_exact & !may_leave_top;
        let is_alone = skyline.is_alone(distance, fall, [stop, end]);
        Slid {
            end,
            met_ground,
            is_sure: distance.simd_ge(0.0) & is_alone & is_clean,
        }
    }
}

impl<S: Simd> Skyline<S> {
    /// A top ends or bends only where one of the body's edges is at a border between columns.
    #[inline(always)]
    fn has_border_within(&self, reach: Float<S>) -> Mask<S> {
        let nearest = self.least(
            #[inline(always)]
            |column| column.left.abs().min(column.right.abs()),
        );
        nearest.simd_le(reach)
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
        // This is not negative for a column that is aside, or whose shaft has room for the way.
        let clearance = self.least(
            #[inline(always)]
            |column| {
                let aside = (column.left - right).max(left - column.right);
                let below = column.level - bottom;
                let behind = below.max(column.slope - distance);
                let is_parallel = column.incline.fall.simd_eq(fall);
                let in_shaft = is_parallel.select(behind, below).min(top - column.ceiling);
                aside.max(in_shaft)
            },
        );
        self.holds(left, right) & clearance.simd_ge(0.0)
    }
}
