//! A plain Dijkstra and a plain shadowcaster.

use crate::worlds::*;
use kelapa_navigation::{tilemap_collision::*, *};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

pub(crate) struct Rules {
    pub(crate) body: Body,
    pub(crate) directions: Directions,
    pub(crate) has_terrain: bool,
}

impl Rules {
    pub(crate) fn agent(&self) -> Agent {
        let agent = Agent::of(self.body).with_directions(self.directions);
        match self.has_terrain {
            true => agent.with_cost(MUD, 35).with_cost(ROAD, 4),
            false => agent,
        }
    }

    /// What the body pays at `cell`, if it fits.
    pub(crate) fn ground(&self, grid: &Grid, cell: IVec2) -> Option<u32> {
        let body = self.body.at(tile_size().corner(cell));
        let cost = |cell| match grid.tile(cell) {
            [it] if self.has_terrain && it.layers == MUD => 35,
            [it] if self.has_terrain && it.layers == ROAD => 4,
            _ => 10,
        };
        let highest = tile_size().cells_under(body).cells().map(cost).max();
        highest.filter(|_| !grid.overlaps(body))
    }

    /// Neighbours are told by where the cells are drawn.
    pub(crate) fn step(&self, grid: &Grid, from: IVec2, to: IVec2) -> Option<u32> {
        let is_open = |cell| self.ground(grid, cell).is_some();
        let base = match self.directions {
            Directions::Hexagonal(axis, index) => {
                let layout = Stagger::new(32, 32, 16, axis, index).unwrap();
                let way = (layout.center(to) - layout.center(from)).to_vec2();
                (from != to && way.length() < 33.0).then_some(STRAIGHT)?
            }
            Directions::Staggered(axis, index) => {
                let layout = Stagger::new(32, 32, 0, axis, index).unwrap();
                let start = layout.center(from).to_vec2();
                let way = layout.center(to).to_vec2() - start;
                let beside = |side| layout.cell_at(FixedVec::from_vec2(start + (way + side) / 2.0));
                match way.length() as i32 {
                    22 => STRAIGHT,
                    32 if is_open(beside(way.perp())) && is_open(beside(-way.perp())) => DIAGONAL,
                    _ => return None,
                }
            }
            directions => match (to - from).length_squared() {
                1 => STRAIGHT,
                2 if directions == Directions::Eight => (is_open(from.with_x(to.x))
                    && is_open(from.with_y(to.y)))
                .then_some(DIAGONAL)?,
                _ => return None,
            },
        };
        Some((base * (self.ground(grid, from)? + self.ground(grid, to)?)).div_ceil(20))
    }

    pub(crate) fn costs(&self, grid: &Grid, starts: &[IVec2]) -> HashMap<IVec2, u32> {
        let open = starts.iter().filter(|it| self.ground(grid, **it).is_some());
        let mut heap: BinaryHeap<_> = open.map(|it| Reverse((0, it.to_array()))).collect();
        let mut costs = HashMap::new();
        while let Some(Reverse((cost, cell))) = heap.pop() {
            let cell = IVec2::from_array(cell);
            if costs.contains_key(&cell) {
                continue;
            }
            costs.insert(cell, cost);
            for next in CellRect::new(cell - 2, 5, 5).cells() {
                let step = self.step(grid, cell, next);
                heap.extend(step.map(|step| Reverse((cost + step, next.to_array()))));
            }
        }
        costs
    }
}

/// A cell at a time, with slopes as exact fractions.
pub(crate) fn visible(grid: &Grid, eye: IVec2, radius: i32) -> HashSet<IVec2> {
    let mut seen = HashSet::from([eye]);
    for ahead in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y] {
        let mut rows = vec![(1, (-1, 1), (1, 1))];
        while let Some((depth, mut start, end)) = rows.pop() {
            let first = i32::div_euclid(2 * depth * start.0 + start.1, 2 * start.1);
            let last = -i32::div_euclid(end.1 - 2 * depth * end.0, 2 * end.1);
            let mut was_wall = None;
            for column in first..=last {
                let cell = eye + ahead * depth + ahead.perp() * column;
                let is_wall = !grid.tile(cell).is_empty();
                let is_inside =
                    column * start.1 >= depth * start.0 && column * end.1 <= depth * end.0;
                if is_wall || is_inside {
                    seen.insert(cell);
                }
                let edge = (2 * column - 1, 2 * depth);
                match (was_wall, is_wall) {
                    (Some(true), false) => start = edge,
                    (Some(false), true) => rows.push((depth + 1, start, edge)),
                    _ => {}
                }
                was_wall = Some(is_wall);
            }
            if was_wall == Some(false) {
                rows.push((depth + 1, start, end));
            }
        }
    }
    seen.retain(|&cell| {
        grid.bounds().contains(cell) && cell.distance_squared(eye) <= radius.pow(2)
    });
    seen
}
