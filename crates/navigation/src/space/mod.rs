//! A map as one kind of body sees it: where it fits, and which steps it may take.

mod frame;
mod plane;
mod standing;
mod tracker;

pub use frame::MAX_SIDE;
pub(crate) use frame::{Frame, around, bounds_of, union};
pub(crate) use plane::{LOADED, Plane, Walls};
pub(crate) use standing::{Standing, squared_length};
pub(crate) use tracker::Tracker;

use crate::heap::{bytes_of, refill};
use crate::{Agent, Directions, NavigationError};
use alloc::vec::Vec;
use kelapa_tilemap_collision::{CellRect, FixedVec, IVec2, TileSize, TileSource};

#[derive(Clone, Debug)]
pub(crate) struct Space {
    pub(crate) agent: Agent,
    pub(crate) frame: Frame,
    /// It goes up whenever anything below changes.
    pub(crate) version: u64,
    /// The cells at which the body cannot stand.
    pub(crate) walls: Walls,
    /// The directions that it may take from each cell.
    pub(crate) moves: Vec<u8>,
    /// What it pays at each cell, if it has terrain.
    costs: Vec<u8>,
    /// The cells that hold an obstacle, and their terrain, whatever the body's size.
    obstacles: Plane,
    terrain: Vec<u8>,
    /// The body's size in cells.
    span: IVec2,
    /// Of the map that the arrays are laid out for.
    tile_size: Option<TileSize>,
    tracker: Tracker,
}

impl Space {
    pub(crate) fn new(agent: Agent) -> Self {
        Self {
            agent,
            frame: Frame::default(),
            version: 0,
            walls: Walls::default(),
            moves: Vec::new(),
            costs: Vec::new(),
            obstacles: Plane::default(),
            terrain: Vec::new(),
            span: IVec2::ONE,
            tile_size: None,
            tracker: Tracker::default(),
        }
    }

    /// Catches up with `map`. Every query starts with this, so no answer is stale.
    pub(crate) fn follow(
        &mut self,
        map: &(impl TileSource + ?Sized),
    ) -> Result<(), NavigationError> {
        let bounds = bounds_of(map, self.agent.bounds)?;
        if self.tile_size != Some(map.tile_size()) || self.frame.bounds != bounds {
            self.lay_out(bounds, map.tile_size())?;
        }
        match self.tracker.edits(map) {
            Some(edits) => edits
                .filter(|cell| bounds.contains(*cell))
                .for_each(|cell| self.read(map, around(cell, 0))),
            None => self.read(map, bounds),
        }
        Ok(())
    }

    /// Whether the body can stand at `cell`, which may be anywhere.
    #[inline]
    pub(crate) fn is_open(&self, cell: IVec2) -> bool {
        self.frame.bounds.contains(cell) && !self.walls.rows.get(self.frame.index(cell))
    }

    /// Whether all ground costs the same and has eight directions, so that a search can jump.
    pub(crate) fn is_plain(&self) -> bool {
        self.agent.directions == Directions::Eight && !self.agent.has_terrain()
    }

    #[inline]
    pub(crate) fn cost_at(&self, index: usize) -> u8 {
        self.costs.get(index).copied().unwrap_or(Agent::PLAIN_COST)
    }

    /// The cell that a step from `cell` leads to, its index, and what the step costs. Half of a
    /// step is on each of its two cells, so it costs the same both ways.
    #[inline(always)]
    pub(crate) fn step(&self, cell: IVec2, direction: usize) -> (IVec2, usize, u32) {
        let next = cell + self.agent.directions.step(cell, direction);
        let index = self.frame.index(next);
        let mut cost = self.agent.directions.cost(direction);
        if self.agent.has_terrain() {
            let here = u32::from(self.cost_at(self.frame.index(cell)));
            let there = u32::from(self.cost_at(index));
            cost = (cost * (here + there)).div_ceil(2 * u32::from(Agent::PLAIN_COST));
        }
        (next, index, cost)
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        let bytes = bytes_of(&self.moves) + bytes_of(&self.costs) + bytes_of(&self.terrain);
        bytes + self.walls.heap_bytes() + self.obstacles.heap_bytes()
    }

    /// Makes the arrays those of a map that is all wall.
    #[cold]
    fn lay_out(&mut self, bounds: CellRect, tile_size: TileSize) -> Result<(), NavigationError> {
        // If this fails half way, the next call starts it again.
        self.tile_size = None;
        if !self.agent.body_at(FixedVec::ZERO).is_valid() {
            return Err(NavigationError::BadSize(self.agent.size));
        }
        self.frame = Frame::new(bounds, tile_size)?;
        if self.agent.directions.is_square() {
            self.span = Standing::new(self.agent.size, tile_size).span;
        }
        self.obstacles.reset(self.frame.size)?;
        self.walls.reset(self.frame.size)?;
        refill(&mut self.moves, self.frame.len(), 0)?;
        if self.agent.has_terrain() {
            refill(&mut self.terrain, self.frame.len(), Agent::PLAIN_COST)?;
            refill(&mut self.costs, self.frame.len(), Agent::PLAIN_COST)?;
        }
        self.version += 1;
        self.tracker = Tracker::default();
        self.tile_size = Some(tile_size);
        Ok(())
    }

    /// Reads the tiles of `area`, and redoes what depends on those that differ.
    fn read(&mut self, map: &(impl TileSource + ?Sized), area: CellRect) {
        let mut changed: Option<CellRect> = None;
        area.cells().for_each(|cell| {
            if self.read_cell(map, cell) {
                let cell = around(cell, 0);
                changed = Some(changed.map_or(cell, |others| union(others, cell)));
            }
        });
        let Some(changed) = changed else {
            return;
        };
        self.version += 1;

        // A body covers a changed cell from the cells above it and to its left, too.
        let blocks = CellRect {
            min: (changed.min - self.span + 1).max(self.frame.bounds.min),
            max: changed.max.min(self.frame.bounds.max - self.span + 1),
        };
        for cell in blocks.cells() {
            self.redo_block(cell);
        }

        let reach = self.agent.directions.reach();
        let neighbours = CellRect {
            min: blocks.min - reach,
            max: blocks.max + reach,
        };
        let neighbours = neighbours.intersection(self.frame.bounds);
        for cell in neighbours.cells() {
            self.redo_moves(cell);
        }
    }

    /// Returns whether the cell has changed.
    #[inline]
    fn read_cell(&mut self, map: &(impl TileSource + ?Sized), cell: IVec2) -> bool {
        let index = self.frame.index(cell);
        let tile = map.tile(cell);
        let mut has_changed = self.obstacles.get(index) != self.agent.is_blocked_by(tile);
        if has_changed {
            self.obstacles.flip(index);
        }
        if let Some(terrain) = self.terrain.get_mut(index) {
            let cost = self.agent.cost_of(tile);
            has_changed |= *terrain != cost;
            *terrain = cost;
        }
        has_changed
    }

    /// Whether the body fits with `cell` as its top-left cell, and what it pays there.
    fn redo_block(&mut self, cell: IVec2) {
        let width = self.span.x as usize;
        let mut rows = (0..self.span.y).map(|row| self.frame.index(cell + IVec2::new(0, row)));
        if self.agent.has_terrain() {
            let covered = rows.clone().flat_map(|row| &self.terrain[row..row + width]);
            let highest = covered.copied().max().unwrap_or(Agent::PLAIN_COST);
            self.costs[self.frame.index(cell)] = highest;
        }
        let is_wall = rows.any(|row| self.obstacles.clear_after(row - 1, width) < width);
        self.walls.set(cell - self.frame.origin, is_wall);
    }

    fn redo_moves(&mut self, cell: IVec2) {
        let directions = self.agent.directions;
        let index = self.frame.index(cell);
        let mut open = 0;
        if !self.walls.rows.get(index) {
            for direction in 0..8 {
                let neighbour = self.frame.index(cell + directions.step(cell, direction));
                open |= u8::from(!self.walls.rows.get(neighbour)) << direction;
            }
        }
        self.moves[index] = directions.legal(open);
    }
}
