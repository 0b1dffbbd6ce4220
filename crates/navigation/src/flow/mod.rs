//! The way to a goal from every cell, for crowds.

mod crowd;
mod fill;

pub use crowd::Steering;

use crate::directions::set_bits;
use crate::error::check_inside;
use crate::heap::{bytes_of, refill};
use crate::queue::Queue;
use crate::space::Space;
use crate::{Agent, NavigationError};
use alloc::{borrow::ToOwned, vec::Vec};
use fill::UNREACHED;
use kelapa_tilemap_collision::{IVec2, TileSource};

/// The cheapest way from every cell to the nearest of some goals, for one kind of body.
///
/// Ask for it every frame: it is worked out again only if the goals or the map have changed.
///
/// ```
/// use kelapa_navigation::{tilemap_collision::*, *};
///
/// let grid = Grid::new(TileSize::new(16, 16)?, CellRect::from_size(9, 9), Outside::Solid)?;
/// let size = FixedVec::from_pixels(6, 6);
/// let mut field = FlowField::new(Agent::new(size));
/// let (x, y) = (&mut [Fixed::ZERO; 100], &mut [Fixed::ZERO; 100]);
/// let (dx, dy) = (&mut [Fixed::ZERO; 100], &mut [Fixed::ZERO; 100]);
/// let contacts = &mut [Contacts::NONE; 100];
///
/// let mut flow = field.toward(&grid, &[IVec2::new(8, 0)])?;
/// assert_eq!(flow.next(IVec2::ZERO), Some(IVec2::new(1, 0)));
/// flow.steer(Steering { x, y, speed: Fixed::from_pixels(2), dx, dy })?;
/// let sizes = Sizes::Same(size);
/// grid.slide_batch(Moves { x, y, dx, dy, sizes, filter: Filter::ALL, contacts })?;
/// assert_eq!(x[99], Fixed::from_pixels(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct FlowField {
    space: Space,
    queue: Queue,
    goals: Vec<IVec2>,
    costs: Vec<u32>,
    /// Of the space that the costs are for.
    version: Option<u64>,
    /// Each cell's heading, noted when a body of a crowd first stands there. It is empty until a
    /// crowd is steered.
    headings: Vec<crowd::Heading>,
}

/// A [`FlowField`] that is true of a map. It borrows the map, so that no edit can outdate it.
#[derive(Debug)]
pub struct Flow<'a, M: ?Sized> {
    field: &'a mut FlowField,
    map: &'a M,
}

impl FlowField {
    /// It reads the map, and takes its memory, when it is first used.
    pub fn new(agent: Agent) -> Self {
        Self {
            space: Space::new(agent),
            queue: Queue::default(),
            goals: Vec::new(),
            costs: Vec::new(),
            version: None,
            headings: Vec::new(),
        }
    }

    /// The flow to the nearest of `goals`. A goal at which the body does not fit draws nothing.
    ///
    /// # Errors
    /// Fails if a goal is outside the map, the map has no bounds or is too large, the body's size
    /// is out of range, or a way costs more than [`MAX_COST`](crate::MAX_COST).
    pub fn toward<'a, M: TileSource + ?Sized>(
        &'a mut self,
        map: &'a M,
        goals: &[IVec2],
    ) -> Result<Flow<'a, M>, NavigationError> {
        self.space.follow(map)?;
        if self.version != Some(self.space.version) || self.goals != goals {
            self.fill(goals)?;
        }
        Ok(Flow { field: self, map })
    }

    /// The memory that it holds.
    pub fn heap_bytes(&self) -> usize {
        let arrays = bytes_of(&self.goals) + bytes_of(&self.costs) + bytes_of(&self.headings);
        arrays + self.space.heap_bytes() + self.queue.heap_bytes()
    }

    fn fill(&mut self, goals: &[IVec2]) -> Result<(), NavigationError> {
        for &goal in goals {
            check_inside(goal, self.space.frame.bounds)?;
        }
        self.version = None;
        self.headings.clear();
        goals.clone_into(&mut self.goals);
        refill(&mut self.costs, self.space.frame.len(), UNREACHED)?;
        fill::fill(&self.space, &mut self.queue, goals, &mut self.costs)?;
        self.version = Some(self.space.version);
        Ok(())
    }

    #[inline]
    fn cost(&self, cell: IVec2) -> Option<u32> {
        let frame = &self.space.frame;
        if !frame.bounds.contains(cell) {
            return None;
        }
        Some(self.costs[frame.index(cell)]).filter(|cost| *cost != UNREACHED)
    }

    /// The first direction from `cell` that lies on a cheapest way.
    fn direction(&self, cell: IVec2) -> Option<usize> {
        let cost = self.cost(cell)?;
        let moves = self.space.moves[self.space.frame.index(cell)];
        set_bits(moves).find(|&direction| {
            let (_, next, step_cost) = self.space.step(cell, direction);
            self.costs[next].checked_add(step_cost) == Some(cost)
        })
    }
}

impl<M: TileSource + ?Sized> Flow<'_, M> {
    /// What the way from `cell` to a goal costs, or `None` if there is none.
    #[inline]
    pub fn cost(&self, cell: IVec2) -> Option<u32> {
        self.field.cost(cell)
    }

    /// The cell to go to from `cell`. It is `None` at a goal, and where there is no way to one.
    pub fn next(&self, cell: IVec2) -> Option<IVec2> {
        let direction = self.field.direction(cell)?;
        Some(cell + self.field.space.agent.directions.step(cell, direction))
    }
}
