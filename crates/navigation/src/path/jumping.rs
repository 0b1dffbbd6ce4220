//! A* from corner to corner, for plain ground with eight directions.

use super::corners::{Arrival, Corners};
use super::{Path, Progress};
use crate::directions::COMPASS;
use crate::heap::bytes_of;
use crate::queue::Queue;
use crate::space::Space;
use crate::{DIAGONAL, MAX_COST, NavigationError, STRAIGHT};
use alloc::vec::Vec;
use core::ops::Range;
use kelapa_tilemap_collision::{CellRect, IVec2};

/// A bucket of the queue is about a fifth of a step wide.
const BUCKET_BITS: u32 = 9;

/// The parent of the corners that the start jumps to.
const START: u32 = u32::MAX;

/// A goal, with how far its own row and column are open on each side of it. The last run of a path
/// lies there.
#[derive(Clone, Copy, Debug)]
struct Goal {
    position: IVec2,
    open: CellRect,
}

/// The last jump of the cheapest path so far.
#[derive(Clone, Copy, Debug, Default)]
struct Finish {
    cost: u32,
    from: u32,
    goal: IVec2,
}

/// Positions here count from the frame's origin.
#[derive(Clone, Debug, Default)]
pub(super) struct Jumping {
    graph: Corners,
    /// The number of this search. A corner that has another has not been reached.
    search: u32,
    start: IVec2,
    goals: Vec<Goal>,
    best: Finish,
}

impl Jumping {
    pub(super) fn start(
        &mut self,
        space: &Space,
        queue: &mut Queue,
        from: IVec2,
        goals: &[IVec2],
    ) -> Result<(), NavigationError> {
        self.graph.follow(space)?;
        if self.search == u32::MAX {
            for corner in &mut self.graph.corners {
                corner.search = 0;
            }
            self.search = 0;
        }
        self.search += 1;
        self.start = from - space.frame.origin;
        self.goals.clear();
        self.goals
            .extend(goals.iter().map(|&cell| Goal::new(space, cell)));
        self.best.cost = u32::MAX;

        let least = estimate(&self.goals, self.start);
        queue.restart(least, BUCKET_BITS);
        self.try_to_finish(space, START, self.start, 0);
        if self.best.cost > least {
            let jumps = self.graph.scan(space, self.start, u8::MAX);
            self.take(jumps.clone(), START, 0, queue);
            self.graph.jumps.truncate(jumps.start);
        }
        Ok(())
    }

    pub(super) fn run(
        &mut self,
        space: &Space,
        queue: &mut Queue,
        budget: &mut u32,
    ) -> Result<Progress, NavigationError> {
        while *budget > 0 {
            let Some(entry) = queue.pop_below(self.best.cost) else {
                let has_arrived = self.best.cost != u32::MAX;
                return Ok(Progress::ended(has_arrived));
            };
            let arrival = Arrival(entry.place);
            let corner = self.graph.corners[arrival.corner()];
            let is_outdone = entry.cost != corner.cost;
            if is_outdone {
                continue;
            }
            if entry.cost > MAX_COST {
                return Err(NavigationError::TooCostly);
            }
            *budget -= 1;
            let number = arrival.corner() as u32;
            self.try_to_finish(space, number, corner.position(), corner.cost);
            let can_do_better = self.best.cost == u32::MAX
                || corner.cost + estimate(&self.goals, corner.position()) < self.best.cost;
            if can_do_better {
                let jumps = self.graph.jumps_after(space, arrival);
                self.take(jumps, number, corner.cost, queue);
            }
        }
        Ok(Progress::Pending)
    }

    /// Writes the path that was found, from its end to its start.
    pub(super) fn trace(&self, space: &Space, path: &mut Path) {
        let origin = space.frame.origin;
        path.cost = self.best.cost;
        let mut to = self.best.goal;
        let mut number = self.best.from;
        path.extend_to(origin + to);
        loop {
            let corner = self.graph.corners.get(number as usize);
            let from = corner.map_or(self.start, |corner| corner.position());
            path.extend_to(origin + turning_point(from, to));
            path.extend_to(origin + from);
            let Some(corner) = corner else {
                return;
            };
            to = from;
            number = corner.parent;
        }
    }

    /// Queues the corners that these jumps reach more cheaply than any before.
    #[inline(always)]
    fn take(&mut self, jumps: Range<usize>, parent: u32, cost_so_far: u32, queue: &mut Queue) {
        for jump in &self.graph.jumps[jumps] {
            let cost = cost_so_far + jump.cost;
            let corner = &mut self.graph.corners[jump.to.corner()];
            // All ones if the corner has not been reached, so that this takes one branch.
            let if_new = u32::from(corner.search != self.search).wrapping_neg();
            if cost < corner.cost | if_new {
                corner.search = self.search;
                corner.cost = cost;
                corner.parent = parent;
                let priority = cost + estimate(&self.goals, corner.position());
                queue.push(priority, jump.to.0, cost);
            }
        }
    }

    /// Notes a goal that is one jump from `position`. No scan stops for a goal, so that the jumps
    /// serve every search.
    #[inline(always)]
    fn try_to_finish(&mut self, space: &Space, from: u32, position: IVec2, cost_so_far: u32) {
        for goal in &self.goals {
            let turn = turning_point(position, goal.position);
            if !goal.open.contains(turn) {
                continue;
            }
            let cost = cost_so_far + distance(position, goal.position);
            if cost < self.best.cost && is_diagonal_open(space, position, turn) {
                let goal = goal.position;
                self.best = Finish { cost, from, goal };
            }
        }
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.graph.heap_bytes() + bytes_of(&self.goals)
    }
}

impl Goal {
    fn new(space: &Space, cell: IVec2) -> Self {
        let position = cell - space.frame.origin;
        let mut open = CellRect::new(position, 1, 1);
        for axis in 0..2 {
            let (plane, bit) = space.walls.along(axis, position);
            open.min[axis] -= plane.clear_before(bit) as i32;
            open.max[axis] += plane.clear_after(bit, usize::MAX) as i32;
        }
        Self { position, open }
    }
}

/// The least that the rest of a path can cost.
#[inline(always)]
fn estimate(goals: &[Goal], position: IVec2) -> u32 {
    if let [only] = goals {
        return distance(position, only.position);
    }
    let distances = goals.iter().map(|goal| distance(position, goal.position));
    distances.min().unwrap_or(0)
}

#[inline(always)]
fn distance(from: IVec2, to: IVec2) -> u32 {
    let way = (to - from).abs().as_uvec2();
    way.max_element() * STRAIGHT + way.min_element() * (DIAGONAL - STRAIGHT)
}

/// Where a jump's diagonal run ends, and its straight one starts.
#[inline(always)]
fn turning_point(from: IVec2, to: IVec2) -> IVec2 {
    let way = to - from;
    let steps = IVec2::splat(way.abs().min_element());
    from + way.min(steps).max(-steps)
}

fn is_diagonal_open(space: &Space, from: IVec2, to: IVec2) -> bool {
    let step = (to - from).signum();
    let Some(direction) = COMPASS.iter().position(|it| *it == step) else {
        return true;
    };
    (0..(to - from).x.abs()).all(|steps| {
        let index = space.frame.offset(from + step * steps) as usize;
        space.moves[index] >> direction & 1 != 0
    })
}
