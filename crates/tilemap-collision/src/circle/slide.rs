//! A circle's move.

use super::outline::{Outline, Touch};
use super::{Circle, CircleMoved};
use crate::fixed::dot;
use crate::{Contacts, FixedVec, Side, TileSource};
use kelapa_core::IVec2;

/// After so many turns in one step, the rest of the step is dropped.
const MOST_TURNS: usize = 16;

impl Circle {
    /// Moves along the straight path `delta`, stops at the first contact and slides along it, so
    /// that it rolls off corners.
    ///
    /// It passes through nothing and never ends in a solid. One that starts inside is
    /// [freed](Contacts::STUCK) first.
    #[must_use = "a move does not change the circle: store the center"]
    pub fn slide(mut self, map: &(impl TileSource + ?Sized), delta: FixedVec) -> CircleMoved {
        let stay = |contacts: Contacts| CircleMoved {
            center: self.center,
            contacts,
        };
        if !self.is_valid() || !delta.is_in_range() {
            return stay(Contacts::REFUSED);
        }
        let mut contacts = Contacts::NONE;
        if self.overlaps(map) {
            // Where its square is free, so is the circle.
            let square = self.bounds();
            let Some(corner) = map.push_out(square, square.size.x) else {
                return stay(Contacts::STUCK);
            };
            self.center += corner - square.position;
            contacts = Contacts::STUCK;
        }

        let mut rest = delta.units();
        for _ in 0..=MOST_TURNS {
            let goal = self.center.units() + rest;
            let Some((touch, outline)) = self.first_touch(map, rest) else {
                self.center = self.stop(map, rest, 1.0, None);
                break;
            };
            let inward = touch.normal.map(|part| (part * -65_536.0) as i32);
            contacts |= Side::towards(inward.into()).into();
            self.center = self.stop(map, rest, touch.time, Some(&outline));
            rest = along_surface(goal - self.center.units(), touch.normal);
            let turns_back = dot(rest, delta.units()) <= 0;
            if turns_back {
                break;
            }
        }
        CircleMoved {
            center: self.center,
            contacts,
        }
    }

    /// A long step is searched a piece at a time, so that it looks only at the cells along it and
    /// stops early.
    fn first_touch(
        self,
        map: &(impl TileSource + ?Sized),
        delta: IVec2,
    ) -> Option<(Touch, Outline)> {
        let tile_size = map.tile_size();
        let center = self.center.units();
        let piece_length = tile_size.units().min_element().max(self.radius.0);
        let pieces = i64::from(delta.abs().max_element() / piece_length) + 1;
        let point =
            |piece: i64| center + delta.map(|length| (i64::from(length) * piece / pieces) as i32);

        let mut first: Option<(Touch, Outline)> = None;
        for piece in 0..pieces {
            if first.is_some_and(|(touch, _)| touch.time * (pieces as f64) < piece as f64) {
                break;
            }
            let start = point(piece);
            let end = point(piece + 1);
            let reach = self.radius.0 + 1;
            for cell in tile_size
                .cells_of(start.min(end) - reach, (end - start).abs() + 2 * reach)
                .cells()
            {
                for collider in map
                    .tile(cell)
                    .iter()
                    .filter(|collider| self.filter.is_blocked_by(collider))
                {
                    let outline = Outline::new(cell, collider, tile_size);
                    let Some(touch) = outline.touch(center, self.radius.0, delta) else {
                        continue;
                    };
                    if first.is_none_or(|(first, _)| touch.time < first.time) {
                        first = Some((touch, outline));
                    }
                }
            }
        }
        first
    }

    /// A free whole-unit place next to the point at `time`. In a wedge too sharp to hold one, it
    /// backs off along the path.
    fn stop(
        self,
        map: &(impl TileSource + ?Sized),
        delta: IVec2,
        mut time: f64,
        touched: Option<&Outline>,
    ) -> FixedVec {
        let is_free = |center: IVec2| {
            // What it has touched may be one-way, and rounding must not take it into that either.
            let is_in_touched =
                touched.is_some_and(|outline| outline.overlaps(center, self.radius.0));
            let circle = self.at(FixedVec::from_units(center));
            !is_in_touched && circle.is_valid() && !circle.overlaps(map)
        };
        let mut back_off = 1.0 / f64::from(delta.abs().max_element().max(1));
        while time > 0.0 {
            let exact = delta.to_array().map(|length| f64::from(length) * time);
            let short = IVec2::from(exact.map(|length| length as i32));
            let is_exact = [0, 1].map(|axis| f64::from(short[axis]) == exact[axis]);
            let on = IVec2::select(is_exact.into(), IVec2::ZERO, delta.signum());
            let nearby = [IVec2::ZERO, on.with_y(0), on.with_x(0), on]
                .map(|step| self.center.units() + short + step);
            if let Some(center) = nearby.into_iter().find(|&center| is_free(center)) {
                return FixedVec::from_units(center);
            }
            time -= back_off;
            back_off *= 2.0;
        }
        self.center
    }
}

/// What is left of a step without its part into a surface. It is rounded away from the surface, or
/// it would touch again.
fn along_surface(step: IVec2, normal: [f64; 2]) -> IVec2 {
    let step = step.to_array().map(f64::from);
    let into = (step[0] * normal[0] + step[1] * normal[1]).min(0.0);
    let along = [0, 1].map(|axis| step[axis] - into * normal[axis]);
    if along.iter().all(|&length| libm::fabs(length) < 1.0) {
        return IVec2::ZERO;
    }
    let away = |axis: usize| {
        if normal[axis] > 0.0 {
            libm::ceil(along[axis])
        } else {
            libm::floor(along[axis])
        }
    };
    IVec2::new(away(0) as i32, away(1) as i32)
}
