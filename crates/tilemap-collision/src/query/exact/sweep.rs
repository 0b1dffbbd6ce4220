//! The first contact on a straight path, and where the body stops for it.

use super::obstacle::Normals;
use super::slide::stop_position;
use super::{Obstacle, Obstacles, Scene, Time, dot, unit_vector};
use crate::{Body, FixedVec, Kind, Side, SweepHit, TileSource};
use kelapa_core::{IVec2, Vec2};

/// One way in which the path is blocked: by a face, or by a corner between two.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Block {
    pub(super) normals: Normals,
    /// The same, less a face that a one-way collider lets bodies through.
    pub(super) blocking: Normals,
    pub(super) cell: IVec2,
}

impl Block {
    /// A face or a corner of something solid, whose cell does not matter.
    #[cfg(feature = "alloc")]
    #[inline]
    pub(crate) fn solid(normals: Normals) -> Self {
        Self {
            normals,
            blocking: normals,
            cell: IVec2::MIN,
        }
    }

    #[inline]
    pub(super) fn is_face(&self) -> bool {
        self.normals[0] == self.normals[1]
    }

    /// Whether moving on by `step` would still run into it.
    #[inline]
    pub(super) fn stops(&self, step: IVec2) -> bool {
        self.normals.iter().all(|&normal| dot(normal, step) < 0)
    }
}

/// Everything that a path runs into at the first moment that it runs into anything.
#[derive(Debug, Default)]
pub(crate) struct Impact {
    pub(crate) time: Time,
    blocks: [Block; 6],
    count: usize,
}

impl Impact {
    #[inline]
    pub(super) fn blocks(&self) -> &[Block] {
        &self.blocks[..self.count]
    }

    /// Forgets the blocks, to collect those at another time.
    #[inline]
    pub(crate) fn reset(&mut self, time: Time) {
        self.time = time;
        self.count = 0;
    }

    #[inline]
    pub(crate) fn is_met(&self) -> bool {
        self.count > 0
    }

    /// Takes a block that is met no later than those so far.
    #[inline]
    pub(crate) fn meet(&mut self, time: Time, block: Block) {
        if time < self.time {
            self.reset(time);
        }
        let is_known = self
            .blocks()
            .iter()
            .any(|old| (old.normals, old.blocking) == (block.normals, block.blocking));
        // A block that finds no room here is met again at the start of the next leg.
        if !is_known && let Some(slot) = self.blocks.get_mut(self.count) {
            *slot = block;
            self.count += 1;
        }
    }

    /// Whether it reports a slope and another surface. A character's step then depends on the order
    /// in which they were met.
    #[cfg(feature = "alloc")]
    #[inline]
    pub(crate) fn depends_on_order(&self) -> bool {
        let is_slope = |(_, normal): (IVec2, IVec2)| normal.x != 0 && normal.y != 0;
        self.count > 1 && self.surfaces().count() > 1 && self.surfaces().any(is_slope)
    }

    /// The cells and normals to report. A corner next to a face that was met is only a seam in that
    /// face.
    #[inline]
    pub(super) fn surfaces(&self) -> impl Iterator<Item = (IVec2, IVec2)> {
        let is_seam = |corner: &Block| {
            self.blocks()
                .iter()
                .any(|block| block.is_face() && corner.normals.contains(&block.normals[0]))
        };
        self.blocks()
            .iter()
            .filter(move |block| block.is_face() || !is_seam(block))
            .map(|block| {
                let [a, b] = block.blocking;
                let normal = if precedence(a) > precedence(b) { a } else { b };
                (block.cell, normal)
            })
    }
}

/// Which face wins where two meet: a slope, then a floor or ceiling, then a wall. A mirror does not
/// change it.
#[inline]
pub(super) fn precedence(normal: IVec2) -> (bool, i32, i32) {
    (normal.y != 0, normal.x.abs(), normal.y.abs())
}

impl<S: TileSource + ?Sized> Scene<'_, S> {
    pub(crate) fn sweep(&self, body: Body, delta: FixedVec, clear: i32) -> Option<SweepHit> {
        if !body.is_valid() || !delta.is_in_range() {
            return None;
        }
        let from = body.position.units();
        let delta = delta.units();
        if let Some(cell) = self.solid_at(from) {
            return Some(SweepHit {
                cell,
                position: body.position,
                normal: Vec2::ZERO,
                fraction: 0.0,
            });
        }
        let mut impact = Impact::default();
        if !self.find_impact_after(clear, from, delta, &mut impact) {
            return None;
        }
        let (cell, normal) = impact
            .surfaces()
            .max_by_key(|&(_, normal)| precedence(normal))?;
        let is_free = |position| self.can_round_to(from, position);
        let position = FixedVec::from_units(stop_position(from, delta, impact.time, is_free));
        Some(SweepHit {
            cell,
            position,
            normal: unit_vector(normal),
            fraction: impact.time.fraction(),
        })
    }

    /// The first `clear` units along the path's longer axis are known to be free.
    fn find_impact_after(
        &self,
        clear: i32,
        from: IVec2,
        delta: IVec2,
        impact: &mut Impact,
    ) -> bool {
        impact.reset(Time::END);
        self.visit_along(
            from,
            delta,
            clear,
            #[inline(always)]
            |obstacle| {
                let Some(entry) = obstacle.entry(from, delta) else {
                    return impact.time;
                };
                if entry.time > impact.time {
                    return impact.time;
                }
                let blocking = obstacle.blocking(entry.normals);
                if let Kind::OneWay(side) = obstacle.kind
                    && !obstacle.shape.slopes().is_empty()
                    && blocking == [side.outward(); 2]
                {
                    let contact = from + delta.map(|length| entry.time.of(length).0);
                    if self.is_under_slope(obstacle, side, contact) {
                        return impact.time;
                    }
                }
                impact.meet(
                    entry.time,
                    Block {
                        normals: entry.normals,
                        blocking,
                        cell: obstacle.cell,
                    },
                );
                impact.time
            },
        );
        impact.is_met()
    }

    /// Whether a body that meets the tip of a one-way slope is in the next piece of that slope. It
    /// is then under the surface, and the tip is only a seam.
    #[cold]
    fn is_under_slope(&self, slope: &Obstacle<'_>, side: Side, position: IVec2) -> bool {
        let mut is_under = false;
        self.visit_near(position, 0, |other| {
            is_under |= other.holds(position) && other.continues(slope, side);
        });
        is_under
    }
}

impl<S: TileSource + ?Sized> Obstacles for Scene<'_, S> {
    fn find_impact(&self, from: IVec2, delta: IVec2, impact: &mut Impact) -> bool {
        self.find_impact_after(0, from, delta, impact)
    }

    fn first_free_along(
        &self,
        start: IVec2,
        normal: IVec2,
        sign: i32,
        is_near: impl Fn(IVec2) -> bool,
    ) -> Option<IVec2> {
        self.skip_solids(start, normal, sign, is_near)
    }

    /// Rounding must not put the body in a solid, nor just past a one-way slope that it started in
    /// front of.
    fn can_round_to(&self, from: IVec2, position: IVec2) -> bool {
        let is_just_past = |obstacle: &Obstacle<'_>| {
            obstacle.slopes().any(|face| {
                let normal = face.normal.units();
                obstacle.blocks_by(normal)
                    && face.clearance(from) >= 0
                    && -face.clearance(position) < normal.abs().element_sum().into()
            })
        };
        let mut is_free = true;
        self.visit_near(position, 0, |obstacle| {
            is_free &= !(obstacle.holds(position)
                && (obstacle.kind == Kind::Solid || is_just_past(obstacle)));
        });
        is_free
    }
}
