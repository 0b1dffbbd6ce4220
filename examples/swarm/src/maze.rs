//! The second scene: the swarm follows the pointer through a maze, by one flow field.

use crate::swarm::{BODIES, SIZE, scatter};
use kelapa::app::Error;
use kelapa::navigation::{Agent, FlowField, Steering};
use kelapa::tilemap_collision::*;
use std::time::{Duration, Instant};

const TILE_PIXELS: u32 = 16;
/// From one wall to the next, in cells.
const ROOM: i32 = 5;
/// The bodies move in this many groups, each at its own speed.
const GROUPS: usize = 100;

pub(crate) struct Maze {
    pub(crate) grid: Grid,
    field: FlowField,
    goal: IVec2,
    x: Vec<Fixed>,
    y: Vec<Fixed>,
    dx: Vec<Fixed>,
    dy: Vec<Fixed>,
    /// What each body adds to its steps, so that the swarm does not shrink to a line.
    drifts: Vec<FixedVec>,
    contacts: Vec<Contacts>,
}

/// Each room opens either upwards or to the left, which joins them all with no loop.
fn is_wall(cell: IVec2) -> bool {
    let room = cell / ROOM;
    let is_heads = scatter((room.x * 31 + room.y * 57).pow(2) as usize).x < 0.4;
    let opens_upwards = room.x == 0 || room.y > 0 && is_heads;
    match (cell % ROOM).to_array() {
        [0, 0] => true,
        [_, 0] => room.y == 0 || !opens_upwards,
        [0, _] => opens_upwards,
        _ => false,
    }
}

impl Maze {
    pub(crate) fn new() -> Result<Self, Error> {
        let walls = SolidFn::new(TileSize::new(TILE_PIXELS, TILE_PIXELS)?, is_wall);
        let mut grid = Grid::from_source(&walls, CellRect::from_size(80, 45), Outside::Solid)?;
        grid.prepare(SIZE)?;
        let points = (0..).map(|index| scatter(index) * Vec2::new(1278.0, 718.0));
        let positions = points.map(FixedVec::from_vec2);
        let free = positions.filter(|position| !grid.overlaps(Body::new(*position, SIZE)));
        let (x, y) = free.take(BODIES).map(|it| (it.x, it.y)).unzip();
        let drift = |index: usize| FixedVec::from_vec2(scatter(7 * index) * 1.2 - 0.6);
        Ok(Self {
            grid,
            field: FlowField::new(Agent::new(SIZE)),
            goal: IVec2::new(42, 22),
            x,
            y,
            dx: vec![Fixed::ZERO; BODIES],
            dy: vec![Fixed::ZERO; BODIES],
            drifts: (0..BODIES).map(drift).collect(),
            contacts: vec![Contacts::NONE; BODIES],
        })
    }

    /// Makes the cell under the pointer the goal, if it is free. A click digs or builds it first.
    pub(crate) fn point_at(&mut self, point: Vec2, is_click: bool) -> Result<(), Error> {
        let cell = self.grid.tile_size().cell_at(FixedVec::from_vec2(point));
        if is_click && self.grid.bounds().contains(cell) {
            let is_free = self.grid.tile(cell).is_empty();
            self.grid.set(cell, if is_free { SOLID } else { EMPTY })?;
        }
        if self.grid.tile(cell).is_empty() {
            self.goal = cell;
        }
        Ok(())
    }

    /// Steers and moves every body. Returns the time that both took.
    pub(crate) fn step(&mut self) -> Result<Duration, Error> {
        let started = Instant::now();
        let Self {
            x,
            y,
            dx,
            dy,
            contacts,
            ..
        } = self;
        let mut flow = self.field.toward(&self.grid, &[self.goal])?;
        for group in 0..GROUPS {
            let members = group * BODIES / GROUPS..(group + 1) * BODIES / GROUPS;
            flow.steer(Steering {
                x: &x[members.clone()],
                y: &y[members.clone()],
                speed: Fixed::from_f32(1.5 + 3.0 * group as f32 / GROUPS as f32),
                dx: &mut dx[members.clone()],
                dy: &mut dy[members],
            })?;
        }
        for (index, drift) in self.drifts.iter().enumerate() {
            dx[index] += drift.x;
            dy[index] += drift.y;
        }
        let sizes = Sizes::Same(SIZE);
        self.grid.slide_batch(Moves {
            x,
            y,
            dx,
            dy,
            sizes,
            filter: Filter::ALL,
            contacts,
        })?;
        Ok(started.elapsed())
    }

    pub(crate) fn positions(&self) -> (&[Fixed], &[Fixed]) {
        (&self.x, &self.y)
    }
}
