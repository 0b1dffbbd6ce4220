//! A slide of any length, among walls, ceilings, ledges and tops.
//!
//! It goes in rounds. A round reads the next few columns of a straight leg. Once no later column
//! can be met sooner, the body stops and turns.
//!
//! ```text
//! |[]--|-.  |    |    |    |
//! |    |  '-|-.  |    |  ./|      the first leg meets the ground in its fourth column,
//! |    |    |  '-|-.  |./##|      and the next goes on from there
//! |####|####|####|####|####|
//! ```

use super::aim::Aim;
use super::bodies::Bodies;
use super::column::Path;
use super::impact::{Impact, Stop, face, goes_on};
use super::point::Point;
use crate::grid::simd::lanes::{Int, Mask, splat};
use crate::grid::slopes::{Scale, Shafts};
use fearless_simd::prelude::*;
use kelapa_core::IVec2;

/// A slide that takes more legs than this is left to the exact rules, which end it at sixteen.
const MAX_LEGS: i32 = 12;

/// A slide in each lane. A round is its stages in order: `aim`, `look`, `stop` and `turn`.
#[derive(Clone, Copy)]
pub(super) struct March<S: Simd> {
    /// Each body at the start of its leg, with that leg as its step.
    pub(super) bodies: Bodies<S>,
    pub(super) contacts: Int<S>,
    whole_step: Point<S>,
    legs: Int<S>,
    /// The columns of the leg that have been read, and the first impact on them.
    passed: Int<S>,
    impact: Impact<S>,
    /// Whether no later column can be met sooner.
    is_leg_over: Mask<S>,
    /// The last turn: the faces that were met, and the step that was left.
    faces: Int<S>,
    rest: Point<S>,
    /// If the body turns out to have stopped in a solid, it goes this far and turns again.
    nudge: Point<S>,
    is_turning: Mask<S>,
    /// The slides that are left to the exact rules.
    pub(super) is_unsure: Mask<S>,
    /// Those whose position and contacts are final, unless they are unsure.
    pub(super) is_done: Mask<S>,
}

impl<S: Simd> March<S> {
    #[inline(always)]
    pub(super) fn new(bodies: Bodies<S>) -> Self {
        let simd = bodies.size[0].token();
        let zero = splat(simd, 0);
        let no = Mask::<S>::splat(simd, false);
        Self {
            bodies,
            contacts: zero,
            whole_step: Point::from_ints(bodies.step),
            legs: zero,
            passed: zero,
            impact: Impact::never(simd),
            is_leg_over: no,
            faces: zero,
            rest: Point::zero(simd),
            nudge: Point::zero(simd),
            is_turning: no,
            is_unsure: no,
            is_done: no,
        }
    }

    /// Gives a lane to a new body.
    #[inline(always)]
    pub(super) fn start(&mut self, lane: usize, position: IVec2, size: IVec2, step: IVec2) {
        for axis in 0..2 {
            self.bodies.position[axis][lane] = position[axis];
            self.bodies.size[axis][lane] = size[axis];
            self.bodies.step[axis][lane] = step[axis];
        }
        self.contacts[lane] = 0;
        self.whole_step.x[lane] = step.x as f32;
        self.whole_step.y[lane] = step.y as f32;
        self.legs[lane] = 0;
        self.passed[lane] = 0;
        self.impact.time[lane] = f32::MAX;
        self.nudge.x[lane] = 0.0;
        self.nudge.y[lane] = 0.0;
    }

    /// Finds the cells of the leg's next columns.
    #[inline(always)]
    pub(super) fn aim(&self, shafts: &Shafts, aim: &mut Aim<S>) {
        aim.point(shafts, &self.bodies, self.passed);
    }

    /// Finds the first impact, once the aim's shafts have been read.
    #[inline(always)]
    pub(super) fn look(&mut self, shafts: &Shafts, aim: &Aim<S>) {
        let size = Point::from_ints(self.bodies.size);
        let leg = Point::<S>::from_ints(self.bodies.step);
        let path = Path::new(shafts.scale, leg);
        let sight = aim.sight(shafts.scale, &path, size);
        let impact = self.impact.sooner(sight.impact);
        self.passed += sight.columns;
        self.impact = impact;
        // The extra unit covers rounding, and a column that is met at the same time.
        let length = leg.x.abs();
        let covered = length.min(impact.time.mul_add(length, 1.0));
        self.is_leg_over = sight.beyond.simd_ge(covered);

        let has_no_way_out = self.nudge.is_zero() | impact.has(face::DOUBT);
        self.is_unsure = !self.bodies.fit(shafts)
            | self.legs.simd_gt(MAX_LEGS)
            | self.is_inside() & has_no_way_out
            | self.is_met() & !is_plain(shafts.scale, &impact, &path, leg);
    }

    #[inline(always)]
    fn is_inside(&self) -> Mask<S> {
        self.is_leg_over & self.impact.time.simd_lt(0.0)
    }

    #[inline(always)]
    fn is_met(&self) -> Mask<S> {
        self.is_leg_over & self.impact.time.simd_ge(0.0) & self.impact.time.simd_lt(1.0)
    }

    /// Moves each body whose leg is over: up to what it met, out of a solid, or to the leg's end.
    #[inline(always)]
    pub(super) fn stop(&mut self, scale: Scale) {
        let impact = self.impact;
        let is_over = self.is_leg_over;
        let is_met = self.is_met();
        let is_inside = self.is_inside();
        let leg = Point::from_ints(self.bodies.step);
        let stop = stop_for(scale, &impact, leg);
        let unless_met = Point::select(is_inside, self.nudge, leg.only_if(is_over));
        let travel = Point::select(is_met, stop.short, unless_met);
        self.bodies.position = self.bodies.position_after(travel);

        self.faces = is_met.select(impact.faces, self.faces);
        self.rest = Point::select(is_met, leg, self.rest) - travel;
        self.nudge = Point::select(is_over, stop.nudge.only_if(is_met), self.nudge);
        self.is_turning = is_met | is_inside;
        // A rounded stop still needs a round, to show that it is not in a solid.
        self.is_done = is_over & !is_inside & self.nudge.is_zero();

        let square_sides = impact.faces & (face::WALLS | face::CEILING | face::LEVEL);
        let slope_side = impact.has(face::SLOPE).to_vector() & face::LEVEL;
        self.contacts |= (square_sides | slope_side) & is_met.to_vector();
        self.legs -= is_over.to_vector();
        self.passed &= !is_over.to_vector();
        let never = Impact::never(leg.x.token());
        self.impact.time = is_over.select(never.time, impact.time);
    }

    /// Turns the rest of each stopped step along the faces that stopped it.
    #[inline(always)]
    pub(super) fn turn(&mut self, scale: Scale) {
        let (leg, is_sure) = leg_along(scale, self.faces, self.rest, self.whole_step);
        for (step, turned) in self.bodies.step.iter_mut().zip(leg.to_ints()) {
            *step = self.is_turning.select(turned, *step);
        }
        self.is_unsure |= self.is_turning & !is_sure;
        self.is_done &= !self.is_turning | leg.is_zero();
    }
}

/// Whether these rules know an impact: it is on one face, or at the very start on the two faces of
/// a square corner or of a slope's foot.
#[inline(always)]
fn is_plain<S: Simd>(scale: Scale, impact: &Impact<S>, path: &Path<S>, leg: Point<S>) -> Mask<S> {
    let wall = impact.has(face::WALLS);
    let ceiling = impact.has(face::CEILING);
    let level = impact.has(face::LEVEL);
    let slope = impact.has(face::SLOPE);
    let corner = impact.has(face::CORNER);

    let is_one_face = !(wall & ceiling) & !(level & slope) & ((wall | ceiling) ^ (level | slope));
    let is_square = wall & (level ^ ceiling) & !slope & !corner;
    let is_uphill = (impact.incline(scale).fall * leg.x).simd_lt(0.0);
    let is_foot = level & is_uphill & !wall & !ceiling;

    let is_known_at_start = impact.time.simd_eq(0.0) & (is_one_face | is_square | is_foot);
    let is_known_later = is_one_face & (!corner | path.has_true_ties);
    impact.is_known() & (is_known_at_start | is_known_later)
}

#[inline(always)]
fn stop_for<S: Simd>(scale: Scale, impact: &Impact<S>, leg: Point<S>) -> Stop<S> {
    let approach = impact.incline(scale).approach(leg);
    let speed = impact.has(face::WALLS).select(leg.x, approach).abs();
    // Within reach, the time is precise enough to give the distance back.
    let distance = impact.time.mul_add(speed, 0.5);
    Stop::at(leg, impact.time, distance, speed)
}

/// The leg that the `rest` of a step becomes along some faces, and whether that is sure.
#[inline(always)]
fn leg_along<S: Simd>(
    scale: Scale,
    faces: Int<S>,
    rest: Point<S>,
    whole_step: Point<S>,
) -> (Point<S>, Mask<S>) {
    let impact = Impact {
        faces,
        ..Impact::never(faces.token())
    };
    let wall = impact.has(face::WALLS);
    let along_wall = Point {
        y: rest.y,
        ..Point::zero(faces.token())
    };
    let leg = Point::select(wall, along_wall, impact.incline(scale).project(rest));
    let (goes_on, is_decided) = goes_on(leg, whole_step);

    // Between two faces, the only way on is up a slope from its foot.
    let is_square = wall & impact.has(face::LEVEL | face::CEILING);
    let is_foot = impact.has(face::LEVEL) & impact.has(face::SLOPE);
    let is_cornered = is_square | is_foot & leg.y.simd_gt(0.0);
    let creeps_back = is_foot & goes_on & leg.y.simd_eq(0.0);
    // A body that cannot go on from a corner along one face may yet go along the other.
    let may_use_side = impact.has(face::CORNER) & !is_foot & !goes_on & rest.y.simd_ne(0.0);
    let is_sure = is_decided & !creeps_back & !may_use_side;
    (leg.only_if(goes_on & !is_cornered), is_sure)
}
