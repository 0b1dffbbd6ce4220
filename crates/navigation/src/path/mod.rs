//! The cheapest path from one cell to another.

mod corners;
mod follower;
mod jumping;
mod search;
mod smooth;
mod stepping;

pub use follower::{Follower, Status};
pub use search::{Outcome, Path, Search};

use crate::error::check_inside;
use crate::heap::bytes_of;
use crate::queue::Queue;
use crate::space::{Space, around};
use crate::{Agent, NavigationError, STRAIGHT};
use alloc::{borrow::ToOwned, vec::Vec};
use jumping::Jumping;
use kelapa_tilemap_collision::{IVec2, TileSource};
use stepping::Stepping;

/// The most goals for which a search works out the distance to each, at every place.
const FEW_GOALS: usize = 32;

/// Finds paths for one kind of body. Keep it, and use it for all such bodies.
///
/// Each call takes the map, and first catches up with whatever has changed in it.
///
/// ```
/// use kelapa_navigation::{tilemap_collision::*, *};
///
/// let mut grid = Grid::new(TileSize::new(16, 16)?, CellRect::from_size(5, 1), Outside::Solid)?;
/// let mut finder = Pathfinder::new(Agent::new(FixedVec::from_pixels(12, 12)));
/// let [home, well] = [IVec2::new(0, 0), IVec2::new(4, 0)];
/// assert_eq!(finder.find(&grid, home, well)?.path().map(Path::cost), Some(4 * STRAIGHT));
///
/// grid.set(IVec2::new(2, 0), SOLID)?;
/// assert_eq!(finder.find(&grid, home, well)?, Outcome::Unreachable);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Pathfinder {
    space: Space,
    queue: Queue,
    jumping: Jumping,
    stepping: Stepping,
    /// The search that ran out of budget, and its goals.
    pending: Option<Pending>,
    pending_goals: Vec<IVec2>,
    /// The open cells that a search aims for.
    targets: Vec<IVec2>,
    path: Path,
    /// Every cell of the path, while it is smoothed.
    cells: Vec<IVec2>,
}

#[derive(Clone, Copy, Debug)]
struct Pending {
    from: IVec2,
    or_nearest: bool,
    version: u64,
    stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Jumping,
    Stepping,
    /// No target can be reached, so every cell that can is visited to find the nearest.
    Flooding,
}

enum Progress {
    Arrived,
    Exhausted,
    Pending,
}

impl Progress {
    fn ended(has_arrived: bool) -> Self {
        if has_arrived {
            Self::Arrived
        } else {
            Self::Exhausted
        }
    }
}

impl Pathfinder {
    /// It reads the map, and takes its memory, in the first search.
    pub fn new(agent: Agent) -> Self {
        Self {
            space: Space::new(agent),
            queue: Queue::default(),
            jumping: Jumping::default(),
            stepping: Stepping::default(),
            pending: None,
            pending_goals: Vec::new(),
            targets: Vec::new(),
            path: Path {
                directions: agent.directions,
                ..Path::default()
            },
            cells: Vec::new(),
        }
    }

    /// The cheapest path from one cell to another.
    ///
    /// # Errors
    /// Fails as [`search`](Self::search) does.
    pub fn find(
        &mut self,
        map: &(impl TileSource + ?Sized),
        from: IVec2,
        to: IVec2,
    ) -> Result<Outcome<'_>, NavigationError> {
        self.search(map, Search::new(from, &[to]))
    }

    /// [`find`](Self::find) with several goals, a budget, or the nearest cell as a second best.
    ///
    /// If the last search ran out of budget and this is the same one, it goes on where that
    /// stopped. It starts again if the walls or the terrain have changed since.
    ///
    /// # Errors
    /// Fails if the start or a goal is outside the map, the map has no bounds or is too large, the
    /// body's size is out of range, or the path costs more than [`MAX_COST`](crate::MAX_COST).
    pub fn search(
        &mut self,
        map: &(impl TileSource + ?Sized),
        search: Search<'_>,
    ) -> Result<Outcome<'_>, NavigationError> {
        self.space.follow(map)?;
        self.answer(search)
    }

    /// The memory that it holds.
    pub fn heap_bytes(&self) -> usize {
        let lists = [
            &self.pending_goals,
            &self.targets,
            &self.path.waypoints,
            &self.cells,
        ];
        self.space.heap_bytes()
            + self.queue.heap_bytes()
            + self.jumping.heap_bytes()
            + self.stepping.heap_bytes()
            + lists.into_iter().map(bytes_of).sum::<usize>()
    }

    fn answer(&mut self, search: Search<'_>) -> Result<Outcome<'_>, NavigationError> {
        for &cell in [search.from].iter().chain(search.goals) {
            check_inside(cell, self.space.frame.bounds)?;
        }
        if !self.space.is_open(search.from) {
            return Ok(Outcome::StartBlocked);
        }
        let mut stage = match self.resume(search) {
            Some(stage) => Some(stage),
            None => self.start(search)?,
        };
        let budget = &mut search.budget.max(1);
        while let Some(current) = stage {
            let progress = match current {
                Stage::Jumping => self.jumping.run(&self.space, &mut self.queue, budget)?,
                _ => self.stepping.run(&self.space, &mut self.queue, budget)?,
            };
            match progress {
                Progress::Pending => {
                    self.suspend(search, current);
                    return Ok(Outcome::Pending);
                }
                Progress::Exhausted if current != Stage::Flooding => stage = self.flood(search)?,
                Progress::Exhausted | Progress::Arrived => return Ok(self.trace(search, current)),
            }
        }
        Ok(Outcome::Unreachable)
    }

    fn suspend(&mut self, search: Search<'_>, stage: Stage) {
        search.goals.clone_into(&mut self.pending_goals);
        self.pending = Some(Pending {
            from: search.from,
            or_nearest: search.or_nearest,
            version: self.space.version,
            stage,
        });
    }

    fn resume(&mut self, search: Search<'_>) -> Option<Stage> {
        let pending = self.pending.take()?;
        let is_same = pending.from == search.from
            && pending.or_nearest == search.or_nearest
            && pending.version == self.space.version
            && self.pending_goals == search.goals;
        is_same.then_some(pending.stage)
    }

    /// Returns `None` if there is nothing to search for.
    fn start(&mut self, search: Search<'_>) -> Result<Option<Stage>, NavigationError> {
        self.targets.clear();
        let open_goals = search.goals.iter().filter(|&&it| self.space.is_open(it));
        self.targets.extend(open_goals);
        if self.targets.is_empty() && search.or_nearest {
            self.aim_beside(search.goals);
        }
        if self.targets.is_empty() {
            return self.flood(search);
        }
        let Self { space, queue, .. } = self;
        if space.is_plain() && self.targets.len() <= FEW_GOALS {
            self.jumping
                .start(space, queue, search.from, &self.targets)?;
            Ok(Some(Stage::Jumping))
        } else {
            self.stepping
                .start(space, queue, search.from, &self.targets, false)?;
            Ok(Some(Stage::Stepping))
        }
    }

    fn flood(&mut self, search: Search<'_>) -> Result<Option<Stage>, NavigationError> {
        if !search.or_nearest || search.goals.is_empty() {
            return Ok(None);
        }
        let Self { space, queue, .. } = self;
        self.stepping
            .start(space, queue, search.from, search.goals, true)?;
        Ok(Some(Stage::Flooding))
    }

    /// Aims for the open cells that are nearest to these blocked goals, if any are close by. One of
    /// them can usually be reached, which saves flooding the map.
    fn aim_beside(&mut self, goals: &[IVec2]) {
        let directions = self.space.agent.directions;
        for reach in [2, 8, 32] {
            // No cell beyond `reach` can be this near, on any layout.
            let mut least = reach as u32 * STRAIGHT / directions.reach() as u32;
            for &goal in goals {
                let nearby = around(goal, reach).cells();
                for cell in nearby.filter(|cell| self.space.is_open(*cell)) {
                    let distance = directions.distance(cell, goal);
                    if distance < least {
                        least = distance;
                        self.targets.clear();
                    }
                    if distance == least {
                        self.targets.push(cell);
                    }
                }
            }
            if !self.targets.is_empty() {
                return;
            }
        }
    }

    fn trace(&mut self, search: Search<'_>, stage: Stage) -> Outcome<'_> {
        self.path.waypoints.clear();
        match stage {
            Stage::Jumping => self.jumping.trace(&self.space, &mut self.path),
            _ => self.stepping.trace(&self.space, &mut self.path),
        }
        let end = self.path.waypoints[0];
        self.path.waypoints.reverse();
        if search.goals.contains(&end) {
            Outcome::Found(&self.path)
        } else {
            Outcome::Nearest(&self.path)
        }
    }
}
