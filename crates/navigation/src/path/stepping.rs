//! A* from cell to cell, for any directions, any terrain and any number of goals.

use super::{FEW_GOALS, Path, Progress};
use crate::directions::set_bits;
use crate::heap::{bytes_of, refill};
use crate::queue::Queue;
use crate::space::Space;
use crate::{Agent, MAX_COST, NavigationError};
use alloc::{borrow::ToOwned, vec::Vec};
use kelapa_tilemap_collision::IVec2;

/// A bucket of the queue is about a fifth of a step wide.
const BUCKET_BITS: u32 = 9;

/// What the latest search to reach a cell knows of it.
#[derive(Clone, Copy, Debug, Default)]
struct Visit {
    cost: u32,
    search: u16,
    /// The direction that leads back to the start.
    back: u8,
    is_goal: bool,
}

/// A cell to end at. The lesser is the better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct End {
    /// The distance from there to a goal.
    shortfall: u32,
    cost: u32,
    index: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Stepping {
    visits: Vec<Visit>,
    /// The number of this search. A cell that has another has not been reached.
    search: u16,
    goals: Vec<IVec2>,
    wants_nearest: bool,
    least_cost: u8,
    best: End,
}

impl Stepping {
    pub(super) fn start(
        &mut self,
        space: &Space,
        queue: &mut Queue,
        from: IVec2,
        goals: &[IVec2],
        wants_nearest: bool,
    ) -> Result<(), NavigationError> {
        if self.visits.len() != space.frame.len() || self.search == u16::MAX {
            refill(&mut self.visits, space.frame.len(), Visit::default())?;
            self.search = 0;
        }
        self.search += 1;
        goals.clone_into(&mut self.goals);
        self.wants_nearest = wants_nearest;
        self.least_cost = space.agent.least_cost();
        self.best.shortfall = u32::MAX;
        for &goal in goals {
            self.visit(space.frame.index(goal)).is_goal = true;
        }
        let index = space.frame.index(from);
        self.visit(index).cost = 0;
        let least = self.estimate(space, from);
        queue.restart(least, BUCKET_BITS);
        queue.push(least, index as u32, 0);
        Ok(())
    }

    pub(super) fn run(
        &mut self,
        space: &Space,
        queue: &mut Queue,
        budget: &mut u32,
    ) -> Result<Progress, NavigationError> {
        while *budget > 0 {
            let has_arrived = self.best.shortfall == 0;
            let limit = if has_arrived {
                self.best.cost
            } else {
                u32::MAX
            };
            let Some(entry) = queue.pop_below(limit) else {
                return Ok(Progress::ended(has_arrived));
            };
            let index = entry.place as usize;
            let cell = space.frame.cell(entry.place);
            let is_outdone = entry.cost != self.visits[index].cost;
            if is_outdone || has_arrived && entry.cost + self.estimate(space, cell) >= limit {
                continue;
            }
            if entry.cost > MAX_COST {
                return Err(NavigationError::TooCostly);
            }
            *budget -= 1;
            if self.visits[index].is_goal || self.wants_nearest {
                self.consider_ending(space, cell, index);
            }
            for direction in set_bits(space.moves[index]) {
                let (next, next_index, step_cost) = space.step(cell, direction);
                let cost = entry.cost + step_cost;
                let visit = self.visit(next_index);
                if cost < visit.cost {
                    visit.cost = cost;
                    visit.back = (direction as u8 + 4) % 8;
                    queue.push(cost + self.estimate(space, next), next_index as u32, cost);
                }
            }
        }
        Ok(Progress::Pending)
    }

    /// Writes the path to the best end, from there to the start.
    pub(super) fn trace(&self, space: &Space, path: &mut Path) {
        path.cost = self.best.cost;
        let mut cell = space.frame.cell(self.best.index);
        loop {
            path.extend_to(cell);
            let visit = self.visits[space.frame.index(cell)];
            if visit.cost == 0 {
                return;
            }
            cell += space.agent.directions.step(cell, visit.back.into());
        }
    }

    fn consider_ending(&mut self, space: &Space, cell: IVec2, index: usize) {
        let Visit { cost, is_goal, .. } = self.visits[index];
        let shortfall = if is_goal {
            0
        } else {
            self.distance(space, cell)
        };
        self.best = self.best.min(End {
            shortfall,
            cost,
            index: index as u32,
        });
    }

    #[inline(always)]
    fn visit(&mut self, index: usize) -> &mut Visit {
        let visit = &mut self.visits[index];
        if visit.search != self.search {
            *visit = Visit {
                cost: u32::MAX,
                search: self.search,
                ..Visit::default()
            };
        }
        visit
    }

    /// The least that the rest of a path can cost. With many goals it is not worth working out.
    #[inline(always)]
    fn estimate(&self, space: &Space, cell: IVec2) -> u32 {
        if self.goals.len() > FEW_GOALS {
            return 0;
        }
        self.distance(space, cell) * u32::from(self.least_cost) / u32::from(Agent::PLAIN_COST)
    }

    #[inline(always)]
    fn distance(&self, space: &Space, cell: IVec2) -> u32 {
        let distance = |&goal| space.agent.directions.distance(cell, goal);
        self.goals.iter().map(distance).min().unwrap_or(0)
    }

    pub(super) fn heap_bytes(&self) -> usize {
        bytes_of(&self.visits) + bytes_of(&self.goals)
    }
}
