//! A question for a pathfinder, and its answer.

use crate::Directions;
use alloc::vec::Vec;
use core::iter;
use kelapa_tilemap_collision::IVec2;

/// What [`Pathfinder::search`](crate::Pathfinder::search) looks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Search<'a> {
    pub(super) from: IVec2,
    pub(super) goals: &'a [IVec2],
    pub(super) or_nearest: bool,
    pub(super) budget: u32,
}

impl<'a> Search<'a> {
    /// The cheapest path from a cell to any of `goals`.
    pub const fn new(from: IVec2, goals: &'a [IVec2]) -> Self {
        Self {
            from,
            goals,
            or_nearest: false,
            budget: u32::MAX,
        }
    }

    /// If no goal can be reached, goes to the cell that is nearest to one, by
    /// [`Directions::distance`]. Of equally near cells it takes the cheapest to reach.
    pub const fn or_nearest(self) -> Self {
        Self {
            or_nearest: true,
            ..self
        }
    }

    /// Stops with [`Outcome::Pending`] after visiting this many places, and at least one. A place
    /// is a wall's corner, or a cell if the search has to go cell by cell.
    pub const fn with_budget(self, budget: u32) -> Self {
        Self { budget, ..self }
    }
}

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Outcome<'a> {
    /// The cheapest path to a goal.
    Found(&'a Path),
    /// No goal can be reached, and this path ends as near to one as the body can get.
    Nearest(&'a Path),
    /// Every goal is in a wall, is walled in, or has no room for the body.
    Unreachable,
    /// The body does not fit at the start.
    StartBlocked,
    /// The budget ran out. Make the same search again to go on with it.
    Pending,
}

impl<'a> Outcome<'a> {
    /// The path to a goal, or to the nearest cell.
    pub fn path(self) -> Option<&'a Path> {
        match self {
            Self::Found(path) | Self::Nearest(path) => Some(path),
            _ => None,
        }
    }
}

/// A way over cells.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Path {
    pub(super) waypoints: Vec<IVec2>,
    pub(super) cost: u32,
    pub(super) directions: Directions,
}

impl Path {
    /// The start, each cell at which the path turns, and the end. On staggered and hexagonal maps
    /// it is every cell.
    pub fn waypoints(&self) -> &[IVec2] {
        &self.waypoints
    }

    /// Every cell, from the start to the end.
    pub fn cells(&self) -> impl Iterator<Item = IVec2> + Clone {
        let legs = self.waypoints.array_windows().flat_map(|&[from, to]| {
            let way = to - from;
            let steps = match self.directions.is_square() {
                true => way.abs().max_element(),
                false => 1,
            };
            iter::successors(Some(from), move |cell| Some(cell + way / steps)).take(steps as usize)
        });
        legs.chain(self.waypoints.last().copied())
    }

    /// The sum of its steps' costs. Divide by [`STRAIGHT`](crate::STRAIGHT) for a length in cells.
    pub fn cost(&self) -> u32 {
        self.cost
    }

    /// Adds a cell that is in a straight or diagonal line with the last.
    #[inline]
    pub(super) fn extend_to(&mut self, cell: IVec2) {
        match &mut self.waypoints[..] {
            [.., last] if *last == cell => {}
            [.., before, last]
                if self.directions.is_square()
                    && (*last - *before).signum() == (cell - *last).signum() =>
            {
                *last = cell;
            }
            _ => self.waypoints.push(cell),
        }
    }
}
