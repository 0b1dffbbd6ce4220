//! From a path of cells to a few straight legs.

use super::{Outcome, Pathfinder, Search, Status};
use crate::NavigationError;
use crate::error::check_inside;
use crate::space::{Space, Standing};
use alloc::vec::Vec;
use kelapa_tilemap_collision::{FixedVec, IVec2, TileSource};

impl Pathfinder {
    /// Fills `legs` with the positions that take a body from `position` until its middle is at
    /// `goal`. Returns what the body's status will be at their end.
    pub(super) fn plan(
        &mut self,
        map: &(impl TileSource + ?Sized),
        position: FixedVec,
        goal: FixedVec,
        budget: u32,
        legs: &mut Vec<FixedVec>,
    ) -> Result<Status, NavigationError> {
        legs.clear();
        let standing = self.space.standing(map)?;
        let bounds = self.space.frame.bounds;
        let half = FixedVec::from_units(self.space.agent.size.units() / 2);
        for middle in [position + half, goal] {
            check_inside(map.tile_size().cell_at(middle), bounds)?;
        }
        let Some(from) = self.space.way_in(map, &standing, position) else {
            return Ok(Status::Blocked);
        };
        let destination = goal - half;
        let last_cell = (bounds.max - standing.span).max(bounds.min);
        let to = [standing.cell(destination).clamp(bounds.min, last_cell)];
        let search = Search::new(from, &to).or_nearest().with_budget(budget);
        let is_found = match self.answer(search)? {
            Outcome::Found(_) => true,
            Outcome::Nearest(_) => false,
            Outcome::Pending => return Ok(Status::Searching),
            Outcome::Unreachable | Outcome::StartBlocked => return Ok(Status::Blocked),
        };

        self.cells.clear();
        self.cells.extend(self.path.cells());
        let end_cell = self.cells[self.cells.len() - 1];
        // The goal may be in the free part of a cell that counts as a wall. If it cannot be
        // reached, the body goes as near as the last cell lets it.
        let is_beside = (to[0] - end_cell).abs().max_element() <= 1;
        let end_middle = standing.position(end_cell);
        let can_finish = is_beside && self.space.is_clear(map, end_middle, destination);
        let end = match can_finish {
            true => destination,
            false => standing.clamp(destination, end_cell),
        };
        let thread = Thread {
            space: &self.space,
            standing,
            cells: &self.cells,
            end,
        };
        thread.pull_taut(map, position, legs);
        Ok(match is_found || can_finish {
            true => Status::Arrived,
            false => Status::Blocked,
        })
    }
}

/// The middles of a path's cells and then its exact end: points that each lead straight to the
/// next.
struct Thread<'a> {
    space: &'a Space,
    standing: Standing,
    cells: &'a [IVec2],
    end: FixedVec,
}

impl Thread<'_> {
    fn pull_taut(
        &self,
        map: &(impl TileSource + ?Sized),
        start: FixedVec,
        legs: &mut Vec<FixedVec>,
    ) {
        let mut from = start;
        let mut next = 0;
        while next <= self.cells.len() {
            let furthest = self.furthest(map, from, next);
            from = self.point(furthest);
            legs.push(from);
            next = furthest + 1;
        }
    }

    /// A far point that a leg from `from` can reach, given that it can reach point `next`. The
    /// stride doubles until a sweep fails and then halves, so a long leg takes few sweeps.
    fn furthest(&self, map: &(impl TileSource + ?Sized), from: FixedVec, next: usize) -> usize {
        let can_reach = |point: usize| {
            self.is_no_dearer(from, next, point)
                && self.space.is_clear(map, from, self.point(point))
        };
        let last = self.cells.len();
        if can_reach(last) {
            return last;
        }
        let mut reached = next;
        let mut stride = 1;
        while reached + stride < last && can_reach(reached + stride) {
            reached += stride;
            stride *= 2;
        }
        while stride > 1 {
            stride /= 2;
            if reached + stride < last && can_reach(reached + stride) {
                reached += stride;
            }
        }
        reached
    }

    /// Whether a leg to point `last` keeps to ground as cheap as the cheapest that it skips. So a
    /// path stays on its road, and out of the mud that it went round.
    fn is_no_dearer(&self, from: FixedVec, first: usize, last: usize) -> bool {
        if !self.space.agent.has_terrain() {
            return true;
        }
        let frame = &self.space.frame;
        let cost_at = |cell: IVec2| {
            let cell = cell.clamp(frame.bounds.min, frame.bounds.max - 1);
            self.space.cost_at(frame.index(cell))
        };
        let skipped = self.cells.iter().take(last + 1).skip(first);
        let cheapest = skipped.map(|cell| cost_at(*cell)).min().unwrap_or(u8::MAX);

        let to = self.point(last);
        let cells_apart = self.standing.cell(to) - self.standing.cell(from);
        let samples = 4 * (cells_apart.abs().max_element() as u64 + 1);
        (1..=samples).all(|sample| {
            let position = from + part_of(to - from, sample, samples);
            cost_at(self.standing.cell(position)) <= cheapest
        })
    }

    fn point(&self, index: usize) -> FixedVec {
        let cell = self.cells.get(index);
        cell.map_or(self.end, |cell| self.standing.position(*cell))
    }
}

/// `way` times `part` over `whole`, to the nearest unit.
pub(super) fn part_of(way: FixedVec, part: u64, whole: u64) -> FixedVec {
    FixedVec::from_units(way.units().map(|units| {
        let length = (u64::from(units.unsigned_abs()) * part + whole / 2) / whole;
        length as i32 * units.signum()
    }))
}
