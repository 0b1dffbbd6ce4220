//! Dijkstra's algorithm as an expert would write it for one game: a padded array, and three buckets
//! that are each one straight step wide.

use kelapa_benches::navigation::Scenario;
use kelapa_navigation::{DIAGONAL, STRAIGHT};
use kelapa_tilemap_collision::IVec2;

pub(crate) struct HandDijkstra {
    stride: usize,
    is_open: Vec<bool>,
    costs: Vec<u32>,
    /// Cells with their costs.
    buckets: [Vec<(u32, u32)>; 3],
}

impl HandDijkstra {
    pub(crate) fn new(map: &Scenario) -> Self {
        let stride = map.size.x as usize + 2;
        let cells = stride * (map.size.y as usize + 2);
        let mut field = Self {
            stride,
            is_open: vec![false; cells],
            costs: vec![0; cells],
            buckets: Default::default(),
        };
        for cell in map.bounds().cells() {
            let index = field.index(cell);
            field.is_open[index] = map.is_open_at(cell);
        }
        field
    }

    pub(crate) fn fill(&mut self, goal: IVec2) {
        let goal = self.index(goal);
        let stride = self.stride;
        let costs = &mut self.costs[..];
        let is_open = &self.is_open[..costs.len()];
        costs.fill(u32::MAX);
        costs[goal] = 0;
        self.buckets[0].push((goal as u32, 0));
        let mut second_floor = 2 * STRAIGHT;
        while self.buckets.iter().any(|bucket| !bucket.is_empty()) {
            // No step is shorter than a bucket is wide, so the first bucket's costs are final.
            let [current, next, after_next] = &mut self.buckets;
            for (index, cost) in current.drain(..) {
                let index = index as usize;
                if cost != costs[index] {
                    continue;
                }
                let mut relax = |index: usize, cost: u32, bucket: &mut Vec<(u32, u32)>| {
                    if cost < costs[index] {
                        costs[index] = cost;
                        bucket.push((index as u32, cost));
                    }
                };
                let mut side = |index: usize| {
                    if is_open[index] {
                        relax(index, cost + STRAIGHT, next);
                    }
                    is_open[index]
                };
                let left = side(index - 1);
                let right = side(index + 1);
                let up = side(index - stride);
                let down = side(index + stride);
                let is_far = cost + DIAGONAL >= second_floor;
                let bucket = if is_far { &mut *after_next } else { &mut *next };
                let mut corner = |are_sides_open: bool, index: usize| {
                    if are_sides_open && is_open[index] {
                        relax(index, cost + DIAGONAL, bucket);
                    }
                };
                corner(up && left, index - stride - 1);
                corner(up && right, index - stride + 1);
                corner(down && left, index + stride - 1);
                corner(down && right, index + stride + 1);
            }
            self.buckets.rotate_left(1);
            second_floor += STRAIGHT;
        }
    }

    pub(crate) fn cost(&self, cell: IVec2) -> Option<u32> {
        Some(self.costs[self.index(cell)]).filter(|cost| *cost != u32::MAX)
    }

    fn index(&self, cell: IVec2) -> usize {
        (cell.y as usize + 1) * self.stride + cell.x as usize + 1
    }
}
