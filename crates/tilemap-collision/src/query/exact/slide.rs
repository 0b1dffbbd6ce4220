//! Whole moves: a chain of straight legs, each ending at a contact.

use super::sweep::{Impact, precedence};
use super::{Scene, Time, cross, dot, unit_vector};
use crate::{Body, Contacts, FixedVec, Hit, Side, TileSource};
use core::hint::select_unpredictable as select;
use kelapa_core::IVec2;

/// A slide over a curved floor takes a leg for each bend. Whole tiles need two.
const MAX_LEGS: usize = 16;

/// How a body gets from its start to its goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stride {
    Slide,
    Axes,
}

/// A surface that ended a leg.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stop {
    from: IVec2,
    delta: IVec2,
    time: Time,
    pub(crate) normal: IVec2,
    pub(crate) side: Side,
}

/// A step of `distance` along `axis` that follows a surface, rounded away from it.
#[inline]
pub(crate) fn follow(normal: IVec2, axis: usize, distance: i32) -> IVec2 {
    let along = select(axis == 0, normal.x, normal.y);
    let other = select(axis == 0, normal.y, normal.x);
    let run = i64::from(along) * i64::from(distance);
    let rise = -floor_divide(run, other.unsigned_abs().max(1));
    let across = rise.clamp(-1 << 28, 1 << 28) as i32 * other.signum();
    IVec2::new(
        select(axis == 0, distance, across),
        select(axis == 0, across, distance),
    )
}

/// Flipping every bit mirrors a negative number onto a positive one, and its quotient back.
#[inline(always)]
pub(crate) fn floor_divide(number: i64, divisor: u32) -> i64 {
    let sign = number >> 63;
    ((number ^ sign) as u64 / u64::from(divisor)) as i64 ^ sign
}

/// The part of `step` that lies along a surface.
#[inline]
pub(crate) fn project(step: IVec2, normal: IVec2) -> IVec2 {
    if normal.x == 0 || normal.y == 0 {
        return step * normal.perp().abs();
    }
    let axis = usize::from(normal.x.abs() > normal.y.abs());
    let share = Time {
        distance: cross(normal, step),
        speed: dot(normal, normal),
    };
    follow(normal, axis, share.of(normal.perp()[axis]).0)
}

/// What a slide makes of the `rest` of its `whole` step at a surface. It never goes back.
#[inline]
pub(crate) fn deflect(rest: IVec2, normal: IVec2, whole: IVec2) -> IVec2 {
    let step = project(rest, normal);
    step * i32::from(dot(step, whole) > 0)
}

/// A free whole-unit position next to the exact point of contact. In a wedge too sharp to hold one,
/// it backs off along the path.
#[inline]
pub(crate) fn stop_position(
    from: IVec2,
    delta: IVec2,
    contact: Time,
    is_free: impl Fn(IVec2) -> bool,
) -> IVec2 {
    let longest = delta.abs().max_element();
    let mut time = contact;
    let mut back_off = 1;
    loop {
        let (x, x_is_exact) = time.of(delta.x);
        let (y, y_is_exact) = time.of(delta.y);
        let short = from + IVec2::new(x, y);
        if x_is_exact && y_is_exact {
            return short;
        }
        // Try the whole-unit positions round the point, starting with the one short of it.
        let on = delta.signum() * IVec2::new((!x_is_exact).into(), (!y_is_exact).into());
        let nearby = [IVec2::ZERO, on.with_y(0), on.with_x(0), on].map(|step| short + step);
        for position in nearby {
            if is_free(position) {
                return position;
            }
        }
        let distance = (contact.of(longest).0 - back_off).max(0);
        time = Time::new(distance.into(), longest.into());
        back_off *= 2;
    }
}

/// What one body can run into. The rules of a move are written in terms of this.
pub(crate) trait Obstacles {
    /// Whether a straight path runs into anything. `impact` is large, so the caller lends it.
    fn find_impact(&self, from: IVec2, delta: IVec2, impact: &mut Impact) -> bool;

    /// Whether a leg that started at `from` may be rounded to end at `position`.
    fn can_round_to(&self, from: IVec2, position: IVec2) -> bool;

    /// The first free position from `start` along a line with this normal, towards `sign` on the
    /// axis that the line runs most along. It gives up at a position that is not `is_near`.
    fn first_free_along(
        &self,
        start: IVec2,
        normal: IVec2,
        sign: i32,
        is_near: impl Fn(IVec2) -> bool,
    ) -> Option<IVec2>;

    /// Goes along one axis as far as it can.
    #[inline(always)]
    fn advance(&self, from: IVec2, delta: IVec2, mut observe: impl FnMut(Stop)) -> IVec2 {
        let mut impact = Impact::default();
        if delta == IVec2::ZERO || !self.find_impact(from, delta, &mut impact) {
            return from + delta;
        }
        for (_, normal) in impact.surfaces() {
            observe(Stop {
                from,
                delta,
                time: impact.time,
                normal,
                side: Side::towards(delta),
            });
        }
        from + delta.signum() * impact.time.of(delta.abs().max_element()).0
    }

    /// Slides along what it meets, but never back against `delta`.
    #[inline]
    fn slide(&self, from: IVec2, delta: IVec2, observe: impl FnMut(Stop)) -> IVec2 {
        let turn = |rest, normal| deflect(rest, normal, delta);
        self.slide_with(from, delta, turn, observe)
    }

    /// `turn` gives the step that is left of the rest of a move, after it meets a surface with that
    /// normal.
    #[inline]
    fn slide_with(
        &self,
        mut from: IVec2,
        mut delta: IVec2,
        turn: impl Fn(IVec2, IVec2) -> IVec2,
        mut observe: impl FnMut(Stop),
    ) -> IVec2 {
        let mut impact = Impact::default();
        for _ in 0..MAX_LEGS {
            if delta == IVec2::ZERO || !self.find_impact(from, delta, &mut impact) {
                return from + delta;
            }
            let is_free = |position| self.can_round_to(from, position);
            let stop = stop_position(from, delta, impact.time, is_free);
            let mut report = |normal: IVec2| {
                observe(Stop {
                    from,
                    delta,
                    time: impact.time,
                    normal,
                    side: Side::towards(-normal),
                })
            };
            let way_on = way_on(&impact, |normal| turn(from + delta - stop, normal));
            let Some((normal, step)) = way_on else {
                for (_, normal) in impact.surfaces() {
                    report(normal);
                }
                return stop;
            };
            report(normal);
            from = stop;
            delta = step;
        }
        from
    }
}

impl<S: TileSource + ?Sized> Scene<'_, S> {
    /// A public move, with its checks.
    pub(crate) fn travel(
        &self,
        body: Body,
        delta: FixedVec,
        stride: Stride,
        mut observe: impl FnMut(Stop),
    ) -> (IVec2, Contacts) {
        let mut from = body.position.units();
        let mut contacts = Contacts::NONE;
        if !body.is_valid() || !delta.is_in_range() {
            return (from, Contacts::REFUSED);
        }
        if self.solid_at(from).is_some() {
            let Some(free) = self.way_out(from, self.own_reach()) else {
                return (from, Contacts::STUCK);
            };
            from = free;
            contacts = Contacts::STUCK;
        }
        let delta = delta.units();
        let mut observe = |stop: Stop| {
            contacts |= stop.side.into();
            observe(stop);
        };
        let end = match stride {
            Stride::Slide => self.slide(from, delta, &mut observe),
            Stride::Axes => {
                let turn = self.advance(from, delta.with_y(0), &mut observe);
                self.advance(turn, delta.with_x(0), &mut observe)
            }
        };
        (end, contacts)
    }

    /// Visits the cells whose surface made this stop.
    pub(crate) fn for_each_hit(&self, stop: Stop, visit: &mut impl FnMut(Hit)) {
        let near = stop.from + stop.delta.map(|length| stop.time.of(length).0);
        let mut last = None;
        self.visit_near(near, 2, |obstacle| {
            let entry = obstacle.entry(stop.from, stop.delta);
            let is_hit = entry.is_some_and(|entry| {
                entry.time == stop.time && entry.normals.contains(&stop.normal)
            });
            // A cell's colliders come one after another, and the cell is reported once.
            if is_hit && last != Some(obstacle.cell) {
                last = Some(obstacle.cell);
                visit(Hit {
                    cell: obstacle.cell,
                    side: stop.side,
                    normal: unit_vector(stop.normal),
                });
            }
        });
    }
}

/// The face to slide along and the step along it, unless the body is cornered.
///
/// A face that leads into another block is no way on, which is what keeps seams from catching. Of
/// two equally good ways neither is taken, so that a mirrored scene gives a mirrored result.
#[inline]
fn way_on(impact: &Impact, step_along: impl Fn(IVec2) -> IVec2) -> Option<(IVec2, IVec2)> {
    let mut best = None;
    let mut best_rank = None;
    for block in impact.blocks() {
        // A face has the same normal twice, and a corner has two to try.
        let normals = &block.blocking[usize::from(block.is_face())..];
        for &normal in normals {
            let step = step_along(normal);
            if step == IVec2::ZERO || impact.blocks().iter().any(|block| block.stops(step)) {
                continue;
            }
            let rank = Some(precedence(normal));
            if rank > best_rank {
                best = Some((normal, step));
                best_rank = rank;
            } else if rank == best_rank && best != Some((normal, step)) {
                best = None;
            }
        }
    }
    best
}
