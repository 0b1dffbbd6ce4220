//! Walking a body to a point.

use super::Pathfinder;
use super::smooth::part_of;
use crate::NavigationError;
use crate::space::squared_length;
use alloc::vec::Vec;
use kelapa_tilemap_collision::{Fixed, FixedVec, TileSource};

/// What a follower is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Status {
    /// It has no goal.
    #[default]
    Idle,
    /// It has a goal, and no way there yet.
    Searching,
    /// It is on its way.
    Moving,
    /// It has reached its goal.
    Arrived,
    /// It can get no nearer. It sets off again if an edit opens a way.
    Blocked,
}

/// Walks one body to a point in straight legs, by giving it a step to `slide` each tick.
///
/// It finds a new path when the map is edited, and when the body is pushed out of sight of its next
/// turn. If the goal cannot be reached, it goes as near as it can.
///
/// ```
/// use kelapa_navigation::{tilemap_collision::*, *};
///
/// let mut grid = Grid::new(TileSize::new(16, 16)?, CellRect::from_size(5, 3), Outside::Solid)?;
/// grid.set(IVec2::new(2, 0), SOLID)?;
/// let mut hero = Body::new(FixedVec::ZERO, FixedVec::from_pixels(12, 12));
/// let mut finder = Pathfinder::new(Agent::of(hero));
/// let mut follower = Follower::new();
///
/// follower.go_to(FixedVec::from_pixels(70, 8));
/// while follower.is_on_its_way() {
///     let step = follower.step(&mut finder, &grid, hero.position, Fixed::from_pixels(2))?;
///     hero = grid.slide(hero, step).body();
/// }
/// assert_eq!(hero.rect().center(), Vec2::new(70.0, 8.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Follower {
    budget: Option<u32>,
    goal: FixedVec,
    status: Status,
    legs: Vec<FixedVec>,
    /// How many of the legs it has walked.
    walked: usize,
    status_at_end: Status,
    /// Of the pathfinder's space, when the legs were planned.
    version: u64,
    /// Where the last step should have left the body.
    expected: FixedVec,
}

impl Follower {
    /// A follower with no goal.
    pub fn new() -> Self {
        Self::default()
    }

    /// A follower that spends at most this [budget](crate::Search::with_budget) in a step, and
    /// stands still while it searches. A pathfinder holds one unfinished search, so give this
    /// follower a pathfinder of its own.
    pub fn with_budget(budget: u32) -> Self {
        Self {
            budget: Some(budget),
            ..Self::default()
        }
    }

    /// Sets where the middle of the body should go. Giving the same goal every tick costs nothing.
    pub fn go_to(&mut self, goal: FixedVec) {
        if goal != self.goal || matches!(self.status, Status::Idle | Status::Arrived) {
            self.stop();
            self.goal = goal;
            self.status = Status::Searching;
        }
    }

    /// Drops the goal.
    pub fn stop(&mut self) {
        self.status = Status::Idle;
        self.legs.clear();
        self.walked = 0;
    }

    /// What it was doing after its last step.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Whether it is searching or moving.
    pub fn is_on_its_way(&self) -> bool {
        matches!(self.status, Status::Searching | Status::Moving)
    }

    /// Whether the legs that it has planned end at the goal, and not only near it.
    pub fn can_arrive(&self) -> bool {
        let has_plan = matches!(self.status, Status::Moving | Status::Arrived);
        has_plan && self.status_at_end == Status::Arrived
    }

    /// The body's position at the end of each leg that is left. Each leg was checked by a sweep of
    /// the body. A step at no speed plans them without moving.
    pub fn legs(&self) -> &[FixedVec] {
        &self.legs[self.walked..]
    }

    /// The step that a body at `position` should slide by, up to `speed` long. It is zero when
    /// there is nowhere to go.
    ///
    /// # Errors
    /// Fails as [`Pathfinder::search`] does, and on staggered or hexagonal cells. The goal is then
    /// dropped.
    pub fn step(
        &mut self,
        finder: &mut Pathfinder,
        map: &(impl TileSource + ?Sized),
        position: FixedVec,
        speed: Fixed,
    ) -> Result<FixedVec, NavigationError> {
        if matches!(self.status, Status::Idle | Status::Arrived) {
            return Ok(FixedVec::ZERO);
        }
        self.keep_plan_true(finder, map, position)
            .inspect_err(|_| self.stop())?;

        let step = self.advance(position, speed);
        self.expected = position + step;
        self.status = match self.legs() {
            [] => self.status_at_end,
            _ => Status::Moving,
        };
        Ok(step)
    }

    fn advance(&mut self, position: FixedVec, speed: Fixed) -> FixedVec {
        let Some(&turn) = self.legs().first() else {
            return FixedVec::ZERO;
        };
        let way = turn - position;
        let length = squared_length(way).isqrt();
        let speed = speed.0.max(0) as u64;
        if length > speed {
            return part_of(way, speed, length);
        }
        self.walked += 1;
        way
    }

    fn keep_plan_true(
        &mut self,
        finder: &mut Pathfinder,
        map: &(impl TileSource + ?Sized),
        position: FixedVec,
    ) -> Result<(), NavigationError> {
        finder.space.follow(map)?;
        let can_see = |&turn| finder.space.is_clear(map, position, turn);
        let is_on_course = position == self.expected || self.legs().first().is_some_and(can_see);
        let is_current = self.status != Status::Searching && self.version == finder.space.version;
        if !is_current || !is_on_course {
            let budget = self.budget.unwrap_or(u32::MAX);
            self.walked = 0;
            self.version = finder.space.version;
            self.status_at_end = finder.plan(map, position, self.goal, budget, &mut self.legs)?;
        }
        Ok(())
    }
}
