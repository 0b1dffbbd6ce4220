//! The shortest way out of a solid.

use super::slide::follow;
use super::{Scene, Time, dot};
use crate::tile::Face;
use crate::{FixedVec, Kind, TileSource};
use kelapa_core::IVec2;

/// The search looks at a square of cells, so its reach is bounded.
const MAX_REACH_IN_TILES: i32 = 128;

impl<S: TileSource + ?Sized> Scene<'_, S> {
    /// The nearest free position lies on a face of some obstacle, so the line of each nearby face
    /// is searched outwards from its nearest point. The radius doubles, so a shallow overlap costs
    /// little.
    #[inline]
    pub(crate) fn nearest_free(&self, position: IVec2, reach: i32) -> Option<IVec2> {
        if self.solid_at(position).is_none() {
            Some(position)
        } else {
            self.way_out(position, reach)
        }
    }

    /// How far a move takes the body to free it: its longer side. A body too long to search round
    /// is left as it is.
    pub(crate) fn own_reach(&self) -> i32 {
        let side = self.size.max_element();
        if side <= MAX_REACH_IN_TILES * self.tile_size.units().min_element() {
            side
        } else {
            0
        }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn way_out(&self, position: IVec2, reach: i32) -> Option<IVec2> {
        let tile = self.tile_size.units().min_element();
        let reach = reach.clamp(0, (MAX_REACH_IN_TILES * tile).min(1 << 28));
        let mut radius = reach.min(tile / 2);
        while radius > 0 {
            let found = self.nearest_free_within(position, radius);
            if found.is_some() || radius == reach {
                return found;
            }
            radius = reach.min(radius * 2);
        }
        None
    }

    fn nearest_free_within(&self, position: IVec2, radius: i32) -> Option<IVec2> {
        // The nearest position wins, then the highest, then the leftmost.
        let rank = |free: IVec2| (dot(free - position, free - position), free.y, free.x);
        let mut best = None;
        let mut search = |face: Face| {
            let normal = face.normal.units();
            let axis = usize::from(normal.x.abs() > normal.y.abs());
            let depth = -face.clearance(position);
            let limit = best.map_or(i64::from(radius).pow(2), |best| rank(best).0);
            // The depth is scaled by the normal's length, and the limit is a squared distance.
            let squared_length = dot(normal, normal);
            let is_too_far =
                i128::from(depth).pow(2) > i128::from(limit) * i128::from(squared_length);
            if depth < 0 || is_too_far {
                return;
            }
            // Find the nearest point of the face's line, and round it to the free side.
            let mut foot = position;
            foot[axis] += Time::new(depth, squared_length).of(normal[axis]).0;
            let rise = normal[1 - axis];
            let lift = -face.clearance(foot).div_euclid(rise.abs().into());
            foot[1 - axis] += lift as i32 * rise.signum();
            for sign in [-1, 1] {
                let is_near = |at| rank(at).0 <= limit;
                if let Some(free) = self.skip_solids(foot, normal, sign, is_near)
                    && FixedVec::from_units(free).is_in_range()
                    && best.is_none_or(|best| rank(free) < rank(best))
                {
                    best = Some(free);
                }
            }
        };
        // Whole tiles share their faces with their column and row, so those lines are searched
        // once.
        let cells = self
            .tile_size
            .cells_of(position - radius, self.size + 2 * radius);
        let tile = self.tile_size.units();
        for (axis, normal) in IVec2::AXES.into_iter().enumerate() {
            for line in cells.min[axis]..cells.max[axis] {
                search(Face::square(normal, (line + 1) * tile[axis]));
                search(Face::square(-normal, self.size[axis] - line * tile[axis]));
            }
        }
        self.visit_near(position, radius, |obstacle| {
            if obstacle.kind == Kind::Solid && !obstacle.is_whole_tile() {
                obstacle.faces().for_each(&mut search);
            }
        });
        best
    }

    /// Finds [`first_free_along`](super::Obstacles::first_free_along) by skipping a solid at a time.
    pub(super) fn skip_solids(
        &self,
        start: IVec2,
        normal: IVec2,
        sign: i32,
        is_near: impl Fn(IVec2) -> bool,
    ) -> Option<IVec2> {
        let axis = usize::from(normal.x.abs() > normal.y.abs());
        let direction = normal.perp() * normal.perp()[axis].signum() * sign;
        let mut distance = 0;
        loop {
            let position = start + follow(normal, axis, sign * distance);
            if !is_near(position) {
                return None;
            }
            let mut skip = 0;
            // Any solid gives a safe skip, and one at the front gives the longest.
            self.visit_from_front(position, axis, sign, |obstacle| {
                if obstacle.kind == Kind::Solid && obstacle.holds(position) {
                    let exits = obstacle.faces().map(|face| Time {
                        distance: -face.clearance(position),
                        speed: dot(face.normal.units(), direction),
                    });
                    let exit = exits
                        .filter(|exit| exit.speed > 0)
                        .min()
                        .unwrap_or(Time::END);
                    skip = skip.max(exit.of(direction[axis].abs()).0).max(1);
                }
                skip > 0
            });
            if skip == 0 {
                return Some(position);
            }
            distance += skip;
        }
    }
}
