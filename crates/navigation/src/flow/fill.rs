//! The cost from every cell to the nearest goal.

use crate::directions::{COMPASS, forced_turns, onward, set_bits};
use crate::queue::Queue;
use crate::space::Space;
use crate::{DIAGONAL, MAX_COST, NavigationError, STRAIGHT};
use kelapa_tilemap_collision::IVec2;

/// The cost of a cell from which no goal can be reached.
pub(super) const UNREACHED: u32 = u32::MAX;

/// Among corners a bucket of the queue is several steps wide: filling a few cells twice is cheaper
/// than keeping a finer order.
const CORNER_BUCKET_BITS: u32 = 13;

/// Among cells it is under a step wide, so that no cell of plain ground is visited twice.
const CELL_BUCKET_BITS: u32 = 11;

/// Fills `costs`, which start as [`UNREACHED`].
pub(super) fn fill(
    space: &Space,
    queue: &mut Queue,
    goals: &[IVec2],
    costs: &mut [u32],
) -> Result<(), NavigationError> {
    let open_goals = goals.iter().filter(|goal| space.is_open(**goal));
    let goals = open_goals.map(|goal| space.frame.index(*goal));
    for goal in goals.clone() {
        costs[goal] = 0;
    }
    if !space.is_plain() {
        return fill_by_cells(space, queue, goals, costs);
    }
    let mut runs = Runs {
        // Slices of one length share their bounds checks.
        moves: &space.moves[..costs.len()],
        offsets: COMPASS.map(|step| space.frame.offset(step)),
        costs,
        queue,
    };
    runs.fill(goals)
}

/// Dijkstra's algorithm.
fn fill_by_cells(
    space: &Space,
    queue: &mut Queue,
    goals: impl Iterator<Item = usize>,
    costs: &mut [u32],
) -> Result<(), NavigationError> {
    queue.restart(0, CELL_BUCKET_BITS);
    for goal in goals {
        queue.push(0, goal as u32, 0);
    }
    while let Some(entry) = queue.pop_below(u32::MAX) {
        let is_outdone = entry.cost != costs[entry.place as usize];
        if is_outdone {
            continue;
        }
        if entry.cost > MAX_COST {
            return Err(NavigationError::TooCostly);
        }
        let cell = space.frame.cell(entry.place);
        for direction in set_bits(space.moves[entry.place as usize]) {
            let (_, next, step_cost) = space.step(cell, direction);
            let cost = entry.cost + step_cost;
            if cost < costs[next] {
                costs[next] = cost;
                queue.push(cost, next as u32, cost);
            }
        }
    }
    Ok(())
}

/// Dijkstra's algorithm in canonical order (Sturtevant and Rabin 2016), for plain ground.
///
/// From a goal or a corner, each diagonal is filled, with the two straight runs that leave each of
/// its cells. That reaches every cell in sight once. A run stops where it improves nothing, and
/// only the corners at which a wall beside it ends are queued.
struct Runs<'a> {
    moves: &'a [u8],
    offsets: [isize; 8],
    costs: &'a mut [u32],
    queue: &'a mut Queue,
}

impl Runs<'_> {
    fn fill(&mut self, goals: impl Iterator<Item = usize>) -> Result<(), NavigationError> {
        self.queue.restart(0, CORNER_BUCKET_BITS);
        for goal in goals {
            self.spread(goal, 0, self.moves[goal]);
        }
        while let Some(entry) = self.queue.pop_below(u32::MAX) {
            // A place is a cell's index, above the straight direction that it was reached in.
            let index = entry.place as usize >> 2;
            let direction = (entry.place as usize & 3) << 1;
            let is_outdone = entry.cost != self.costs[index];
            if is_outdone {
                continue;
            }
            if entry.cost > MAX_COST {
                return Err(NavigationError::TooCostly);
            }
            let before = self.moves[index.wrapping_add_signed(-self.offsets[direction])];
            let directions = onward(before, self.moves[index], direction);
            self.spread(index, entry.cost, directions);
        }
        Ok(())
    }

    #[inline(always)]
    fn spread(&mut self, from: usize, cost: u32, directions: u8) {
        for direction in set_bits(directions & 0b0101_0101) {
            self.fill_straight(from, cost, direction % 8);
        }
        for direction in set_bits(directions & 0b1010_1010) {
            self.fill_diagonal(from, cost, direction % 8);
        }
    }

    #[inline(always)]
    fn fill_diagonal(&mut self, mut index: usize, mut cost: u32, direction: usize) {
        while self.moves[index] >> direction & 1 != 0 {
            index = index.wrapping_add_signed(self.offsets[direction]);
            cost += DIAGONAL;
            if cost >= self.costs[index] {
                return;
            }
            self.costs[index] = cost;
            self.fill_straight(index, cost, (direction + 7) % 8);
            self.fill_straight(index, cost, (direction + 1) % 8);
        }
    }

    #[inline(always)]
    fn fill_straight(&mut self, mut index: usize, mut cost: u32, direction: usize) {
        let offset = self.offsets[direction];
        let ahead = 1 << direction;
        let moves = self.moves;
        let costs = &mut self.costs[..moves.len()];
        let mut before = moves[index];
        while before & ahead != 0 {
            index = index.wrapping_add_signed(offset);
            cost += STRAIGHT;
            if cost >= costs[index] {
                return;
            }
            costs[index] = cost;
            let here = moves[index];
            if forced_turns(before, here, direction) != 0 {
                let place = index << 2 | direction >> 1;
                self.queue.push(cost, place as u32, cost);
                return;
            }
            before = here;
        }
    }
}
