//! The corners at which a shortest path can turn, and the jumps between them.
//!
//! Of the equally short paths on plain ground, it is enough to try those that take their diagonal
//! steps first. Such a path changes course only where a wall beside it ends (jump point search,
//! Harabor and Grastien 2014). So a jump is a diagonal run and then a straight one, up to such a
//! corner. Jumps are found by scanning bits when a search first needs them, and are kept until the
//! map changes.

use crate::directions::{COMPASS, onward, set_bits};
use crate::heap::{bytes_of, refill};
use crate::space::{LOADED, Plane, Space};
use crate::{DIAGONAL, NavigationError, STRAIGHT};
use alloc::vec::Vec;
use core::ops::Range;
use kelapa_tilemap_collision::IVec2;

/// The jumps that are kept, for each cell of the map. Past that they are all forgotten.
const JUMPS_A_CELL: usize = 8;

/// A corner's number, and the straight direction in which a path arrives there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arrival(pub(super) u32);

impl Arrival {
    #[inline(always)]
    pub(super) fn new(corner: u32, direction: usize) -> Self {
        Self(corner << 2 | direction as u32 >> 1)
    }

    #[inline(always)]
    pub(super) fn corner(self) -> usize {
        self.0 as usize >> 2
    }

    #[inline(always)]
    fn direction(self) -> usize {
        (self.0 as usize & 3) << 1
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Jump {
    pub(super) to: Arrival,
    pub(super) cost: u32,
}

/// A corner, and what the latest search to reach it knows of it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Corner {
    /// From the frame's origin.
    position: [u16; 2],
    pub(super) search: u32,
    pub(super) cost: u32,
    pub(super) parent: u32,
}

impl Corner {
    #[inline(always)]
    pub(super) fn position(&self) -> IVec2 {
        IVec2::from_array(self.position.map(i32::from))
    }
}

/// Where an arrival's jumps are in the list of all jumps.
#[derive(Clone, Copy, Debug)]
struct Stretch {
    start: u32,
    end: u32,
}

const NOT_SCANNED: Stretch = Stretch { start: 1, end: 0 };

#[derive(Clone, Debug, Default)]
pub(super) struct Corners {
    pub(super) corners: Vec<Corner>,
    pub(super) jumps: Vec<Jump>,
    /// By arrival.
    stretches: Vec<Stretch>,
    /// The number of the corner at each cell. An entry counts only if that corner is at that cell,
    /// so forgetting the corners does not have to clear these.
    numbers: Vec<u32>,
    /// Of the space that they were found in.
    version: u64,
}

impl Corners {
    /// Forgets what no longer holds, in constant time.
    pub(super) fn follow(&mut self, space: &Space) -> Result<(), NavigationError> {
        let cells = space.frame.len();
        if self.numbers.len() != cells {
            refill(&mut self.numbers, cells, 0)?;
        }
        if self.version != space.version || self.jumps.len() / JUMPS_A_CELL > cells {
            self.version = space.version;
            self.corners.clear();
            self.stretches.clear();
            self.jumps.clear();
        }
        Ok(())
    }

    /// Which of the jumps go on from `arrival`.
    #[inline(always)]
    pub(super) fn jumps_after(&mut self, space: &Space, arrival: Arrival) -> Range<usize> {
        let Stretch { start, end } = self.stretches[arrival.0 as usize];
        if start <= end {
            start as usize..end as usize
        } else {
            self.scan_after(space, arrival)
        }
    }

    #[inline(never)]
    fn scan_after(&mut self, space: &Space, arrival: Arrival) -> Range<usize> {
        let position = self.corners[arrival.corner()].position();
        let direction = arrival.direction();
        let moves_at = |position| space.moves[space.frame.offset(position) as usize];
        let before = moves_at(position - COMPASS[direction]);
        let directions = onward(before, moves_at(position), direction);
        let jumps = self.scan(space, position, directions);
        self.stretches[arrival.0 as usize] = Stretch {
            start: jumps.start as u32,
            end: jumps.end as u32,
        };
        jumps
    }

    /// Adds the jumps that leave `from` in any of `directions`.
    #[inline]
    pub(super) fn scan(&mut self, space: &Space, from: IVec2, directions: u8) -> Range<usize> {
        let start = self.jumps.len();
        for direction in set_bits(directions) {
            // With the direction as a constant, each scan compiles to a few instructions.
            match direction {
                0 => self.scan_straight(space, from, 0, 0),
                1 => self.scan_diagonal(space, from, 1),
                2 => self.scan_straight(space, from, 2, 0),
                3 => self.scan_diagonal(space, from, 3),
                4 => self.scan_straight(space, from, 4, 0),
                5 => self.scan_diagonal(space, from, 5),
                6 => self.scan_straight(space, from, 6, 0),
                _ => self.scan_diagonal(space, from, 7),
            }
        }
        start..self.jumps.len()
    }

    #[inline(always)]
    fn scan_diagonal(&mut self, space: &Space, from: IVec2, direction: usize) {
        let mut position = from;
        let mut cost = 0;
        while space.moves[space.frame.offset(position) as usize] >> direction & 1 != 0 {
            position += COMPASS[direction];
            cost += DIAGONAL;
            self.scan_straight(space, position, direction - 1, cost);
            self.scan_straight(space, position, (direction + 1) % 8, cost);
        }
    }

    #[inline(always)]
    fn scan_straight(&mut self, space: &Space, from: IVec2, direction: usize, cost: u32) {
        let (plane, bit) = space.walls.along(direction / 2 % 2, from);
        let steps = if direction < 4 {
            steps_to_corner::<true>(plane, bit)
        } else {
            steps_to_corner::<false>(plane, bit)
        };
        if let Some(steps) = steps {
            let corner = self.corner_at(space, from + COMPASS[direction] * steps as i32);
            self.jumps.push(Jump {
                to: Arrival::new(corner, direction),
                cost: cost + steps * STRAIGHT,
            });
        }
    }

    #[inline(always)]
    fn corner_at(&mut self, space: &Space, position: IVec2) -> u32 {
        let number = &mut self.numbers[space.frame.offset(position) as usize];
        let position = position.to_array().map(|coordinate| coordinate as u16);
        let known = self.corners.get(*number as usize);
        if known.is_none_or(|corner| corner.position != position) {
            *number = self.corners.len() as u32;
            self.corners.push(Corner {
                position,
                search: 0,
                cost: 0,
                parent: 0,
            });
            self.stretches.extend([NOT_SCANNED; 4]);
        }
        *number
    }

    pub(super) fn heap_bytes(&self) -> usize {
        bytes_of(&self.corners)
            + bytes_of(&self.jumps)
            + bytes_of(&self.stretches)
            + bytes_of(&self.numbers)
    }
}

/// The steps along a line to the first cell at which a wall beside it ends, unless a wall on the
/// line comes first.
///
/// ```text
/// beside   . # # # . .
/// moved    . . # # # .    each wall, one step on
/// ends     . . . . 1 .    moved & !beside
/// ```
#[inline(always)]
fn steps_to_corner<const IS_FORWARD: bool>(plane: &Plane, from: usize) -> Option<u32> {
    let load = |bit| match IS_FORWARD {
        true => plane.starting_at(bit),
        false => plane.ending_at(bit),
    };
    let ends = |beside: u64| match IS_FORWARD {
        true => beside << 1 & !beside,
        false => beside >> 1 & !beside,
    };
    let first = |bits: u64| match IS_FORWARD {
        true => bits.trailing_zeros(),
        false => bits.leading_zeros(),
    };
    let mut steps = 0;
    loop {
        let bit = if IS_FORWARD {
            from + steps
        } else {
            from - steps
        };
        let to_wall = first(load(bit));
        let to_corner = first(ends(load(bit - plane.stride)) | ends(load(bit + plane.stride)));
        if to_wall.min(to_corner) < LOADED as u32 {
            return (to_corner < to_wall).then_some(steps as u32 + to_corner);
        }
        // The loads overlap by a cell, since an end is found from the cell before it.
        steps += LOADED - 1;
    }
}
