//! Jump point search as an expert would write it for one game: rows and columns of bits, three
//! lines a scan, no diagonal cell queued, and a binary heap.

use kelapa_benches::navigation::Scenario;
use kelapa_navigation::{DIAGONAL, STRAIGHT};
use kelapa_tilemap_collision::IVec2;
use std::{cmp::Reverse, collections::BinaryHeap};

/// Walls, with a border of them. A line starts 64 bits in.
struct Bits {
    bytes: Vec<u8>,
    stride: usize,
}

impl Bits {
    fn new(size: IVec2, is_open: impl Fn(IVec2) -> bool) -> Self {
        let stride = (size.x as usize + 64).next_multiple_of(8);
        let bytes = vec![u8::MAX; stride / 8 * (size.y as usize + 2) + 16];
        let mut bits = Self { bytes, stride };
        for y in 0..size.y {
            for x in (0..size.x).filter(|&x| is_open(IVec2::new(x, y))) {
                let bit = bits.bit(x, y);
                bits.bytes[bit / 8] &= !(1 << (bit % 8));
            }
        }
        bits
    }

    #[inline(always)]
    fn bit(&self, at: i32, line: i32) -> usize {
        (line + 1) as usize * self.stride + (at + 64) as usize
    }

    #[inline(always)]
    fn word(&self, byte: usize) -> u64 {
        u64::from_le_bytes(self.bytes[byte..byte + 8].try_into().unwrap())
    }

    /// The steps to the first forced turn or wall, and whether it is a turn.
    #[inline(always)]
    fn scan(&self, at: i32, line: i32, sign: i32) -> (i32, bool) {
        let mut steps = 0;
        loop {
            let bit = self.bit(at + sign * steps, line);
            let lines = [bit - self.stride, bit, bit + self.stride];
            let (to_wall, to_turn) = if sign > 0 {
                let [up, own, down] = lines.map(|bit| self.word(bit / 8) >> (bit % 8));
                let turns = (up << 1 & !up) | (down << 1 & !down);
                (own.trailing_zeros(), turns.trailing_zeros())
            } else {
                let [up, own, down] = lines.map(|bit| self.word(bit / 8 - 7) << (7 - bit % 8));
                let turns = (up >> 1 & !up) | (down >> 1 & !down);
                (own.leading_zeros(), turns.leading_zeros())
            };
            let stop = to_wall.min(to_turn);
            if stop < 57 {
                return (steps + stop as i32, to_turn < to_wall);
            }
            steps += 56;
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Node {
    search: u32,
    cost: u32,
    parent: u32,
}

pub(crate) struct HandJps {
    rows: Bits,
    columns: Bits,
    width: usize,
    nodes: Vec<Node>,
    search: u32,
    /// From the top: the estimate, the cell, and the direction of arrival.
    heap: BinaryHeap<Reverse<u64>>,
    goal: IVec2,
    pub(crate) waypoints: Vec<IVec2>,
}

fn pack(cell: IVec2) -> u32 {
    (cell.y << 15 | cell.x) as u32
}

fn unpack(packed: u32) -> IVec2 {
    IVec2::new(packed as i32 & 0x7FFF, packed as i32 >> 15)
}

fn octile(from: IVec2, to: IVec2) -> u32 {
    let way = (to - from).abs().as_uvec2();
    way.max_element() * STRAIGHT + way.min_element() * (DIAGONAL - STRAIGHT)
}

impl HandJps {
    pub(crate) fn new(map: &Scenario) -> Self {
        let swapped = |cell: IVec2| IVec2::new(cell.y, cell.x);
        Self {
            rows: Bits::new(map.size, |cell| map.is_open_at(cell)),
            columns: Bits::new(swapped(map.size), |cell| map.is_open_at(swapped(cell))),
            width: map.size.x as usize,
            nodes: vec![Node::default(); map.is_open.len()],
            search: 0,
            heap: BinaryHeap::new(),
            goal: IVec2::ZERO,
            waypoints: Vec::new(),
        }
    }

    pub(crate) fn find(&mut self, from: IVec2, goal: IVec2) -> Option<u32> {
        self.search += 1;
        self.goal = goal;
        self.heap.clear();
        self.reach(from, 0, pack(from), 0);
        while let Some(Reverse(key)) = self.heap.pop() {
            let cell = unpack(key as u32 >> 2);
            let cost = self.node(cell).cost;
            if cost + octile(cell, goal) != (key >> 32) as u32 {
                continue;
            }
            if cell == goal {
                self.trace(from);
                return Some(cost);
            }
            match key & 3 {
                _ if cell == from => self.expand_start(cell),
                0 => self.expand(cell, cost, IVec2::X),
                1 => self.expand(cell, cost, IVec2::NEG_X),
                2 => self.expand(cell, cost, IVec2::Y),
                _ => self.expand(cell, cost, IVec2::NEG_Y),
            }
        }
        None
    }

    fn expand_start(&mut self, cell: IVec2) {
        for step in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y] {
            self.straight(cell, 0, step, pack(cell));
            self.diagonal(cell, 0, step + step.perp());
        }
    }

    #[inline(always)]
    fn expand(&mut self, cell: IVec2, cost: u32, step: IVec2) {
        self.straight(cell, cost, step, pack(cell));
        self.turn(cell, cost, step, step.perp());
        self.turn(cell, cost, step, -step.perp());
    }

    #[inline(always)]
    fn turn(&mut self, cell: IVec2, cost: u32, step: IVec2, side: IVec2) {
        if !self.is_open(cell + side - step) && self.is_open(cell + side) {
            self.straight(cell, cost, side, pack(cell));
            self.diagonal(cell, cost, step + side);
        }
    }

    #[inline(always)]
    fn diagonal(&mut self, from: IVec2, mut cost: u32, step: IVec2) {
        let [across, down] = [step.with_y(0), step.with_x(0)];
        let mut cell = from;
        let mut are_sides_open = self.is_open(cell + across) && self.is_open(cell + down);
        while are_sides_open && self.is_open(cell + step) {
            cell += step;
            cost += DIAGONAL;
            are_sides_open = self.straight(cell, cost, across, pack(from))
                & self.straight(cell, cost, down, pack(from));
        }
    }

    /// Returns whether its first step is open.
    #[inline(always)]
    fn straight(&mut self, from: IVec2, cost: u32, step: IVec2, parent: u32) -> bool {
        let axis = usize::from(step.x == 0);
        let bits = if axis == 0 { &self.rows } else { &self.columns };
        let (steps, is_turn) = bits.scan(from[axis], from[1 - axis], step[axis]);
        let direction = 2 * axis as u32 + u32::from(step[axis] < 0);
        let to_goal = (self.goal[axis] - from[axis]) * step[axis];
        let open_steps = steps - i32::from(!is_turn);
        if from[1 - axis] == self.goal[1 - axis] && (0..=open_steps).contains(&to_goal) {
            self.reach(
                self.goal,
                cost + to_goal as u32 * STRAIGHT,
                parent,
                direction,
            );
        } else if is_turn {
            self.reach(
                from + step * steps,
                cost + steps as u32 * STRAIGHT,
                parent,
                direction,
            );
        }
        open_steps > 0
    }

    #[inline(always)]
    fn reach(&mut self, cell: IVec2, cost: u32, parent: u32, direction: u32) {
        let search = self.search;
        let node = self.node(cell);
        if node.search != search || cost < node.cost {
            *node = Node {
                search,
                cost,
                parent,
            };
            let estimate = u64::from(cost + octile(cell, self.goal));
            self.heap.push(Reverse(
                estimate << 32 | u64::from(pack(cell) << 2 | direction),
            ));
        }
    }

    fn trace(&mut self, from: IVec2) {
        self.waypoints.clear();
        let mut cell = self.goal;
        while cell != from {
            let parent = unpack(self.node(cell).parent);
            let way = cell - parent;
            let turn = parent + way.signum() * way.abs().min_element();
            self.waypoints.extend([cell, turn]);
            cell = parent;
        }
        self.waypoints.push(from);
        self.waypoints.reverse();
    }

    #[inline(always)]
    fn node(&mut self, cell: IVec2) -> &mut Node {
        &mut self.nodes[cell.y as usize * self.width + cell.x as usize]
    }

    #[inline(always)]
    fn is_open(&self, cell: IVec2) -> bool {
        let bit = self.rows.bit(cell.x, cell.y);
        self.rows.bytes[bit / 8] >> (bit % 8) & 1 == 0
    }
}
