//! For each cell, the open part of its column: from a ceiling above it down to a top.

use super::top::Base;
use super::{Scale, Top};
use crate::TileSize;
use crate::character::Stance;
use crate::grid::simd::frame::Ruler;
use crate::grid::strips::prefetch;
use crate::grid::terrain::Terrain;
use crate::grid::{GridError, Outside, zeroed};
use crate::tile::greatest_common_divisor;
use alloc::{boxed::Box, vec::Vec};
use kelapa_core::IVec2;

/// The rows that a cell sees above and below itself. What is further away is unknown.
const ROWS: i32 = 15;

/// The parts of a shaft's 32 bits.
///
/// ```text
/// bit  31 .. 26   25 .. 20   16 .. 8   7 .. 4   3 .. 0
///      fall       -fall      depth     flags    headroom
/// ```
///
/// The depth and the fall are those of a [`Top`].
/// A cell does not see a ledge that is in it, since a body's feet are then already past that.
pub(super) mod bits {
    /// The open rows above the cell.
    pub(crate) const HEADROOM: i32 = 0xF;
    pub(crate) const UNKNOWN_CEILING: i32 = 1 << 4;
    pub(crate) const CEILING: i32 = HEADROOM | UNKNOWN_CEILING;

    pub(crate) const UNKNOWN_TOP: i32 = 1 << 5;
    pub(crate) const HOLLOW: i32 = 1 << 6;
    pub(crate) const SLOPED: i32 = 1 << 7;

    pub(crate) const DEPTH_SHIFT: u32 = 8;
    pub(crate) const DEPTH: i32 = 0x1FF << DEPTH_SHIFT;

    /// With the fall comes its negative. When the bits of two slopes are merged, the two numbers
    /// still add up to zero only if the slopes are alike.
    pub(crate) const FALL_SHIFT: u32 = 26;
    pub(crate) const RISE_SHIFT: u32 = 20;
    pub(crate) const FALLS: i32 = -1 << RISE_SHIFT;

    /// The one [`fall_index`] that no top has.
    pub(crate) const NO_FALL: i32 = 32;

    #[inline(always)]
    pub(crate) fn depth(shaft: i32) -> i32 {
        (shaft & DEPTH) >> DEPTH_SHIFT
    }

    #[inline(always)]
    pub(crate) fn fall(shaft: i32) -> i32 {
        shaft >> FALL_SHIFT
    }

    /// The fall as an index into a table of 64.
    #[inline(always)]
    pub(crate) fn fall_index(shaft: i32) -> usize {
        (shaft as u32 >> FALL_SHIFT) as usize
    }
}

/// The shafts of a terrain, row by row.
#[derive(Clone, Debug)]
pub(in crate::grid) struct Shafts {
    pub(super) scale: Scale,
    pub(super) rulers: [Ruler; 2],
    pub(super) is_open: bool,
    pub(super) cells: Vec<i32>,
    pub(super) columns: i32,
    /// For each [`fall_index`](bits::fall_index), a top's normal, and the stance on it.
    pub(super) normals: Box<[IVec2; 64]>,
    pub(super) stances: Box<[Stance; 64]>,
    /// How many cells see a known top, and how many of those tops are not a whole tile's.
    over_ground: i32,
    over_slopes: i32,
}

impl Shafts {
    /// The most stored cells for which a terrain keeps shafts.
    pub(in crate::grid) const MAX_CELLS: i64 = 1 << 25;

    /// No special tile of the terrain may have a top yet.
    pub(in crate::grid) fn new(scale: Scale, terrain: &Terrain) -> Result<Self, GridError> {
        let size = terrain.walls.size;
        let normals = core::array::from_fn(|index| {
            let fall = bits::fall((index as i32) << bits::FALL_SHIFT);
            IVec2::new(fall, -scale.run) / greatest_common_divisor(fall.abs(), scale.run)
        });
        let mut stances = normals.map(Stance::on);
        stances[bits::NO_FALL as usize] = Stance::AIR;
        let mut shafts = Self {
            scale,
            rulers: Ruler::both(terrain),
            is_open: terrain.outside == Outside::Empty,
            cells: Vec::new(),
            columns: size.x,
            normals: Box::new(normals),
            stances: Box::new(stances),
            over_ground: 0,
            over_slopes: 0,
        };
        // The three spare cells let a load of four start at the last one.
        zeroed(&mut shafts.cells, size.element_product() as usize + 3)?;
        let row = |y| (0..size.x).map(move |x| IVec2::new(x, y));
        for cell in (0..size.y).rev().flat_map(row) {
            let is_plain = terrain.is_plain_wall(cell);
            let own_top = if is_plain { Top::WALL } else { Top::UNKNOWN };
            shafts.refresh_top(terrain, cell, own_top);
        }
        for cell in (0..size.y).flat_map(row) {
            shafts.refresh_ceiling(terrain, cell);
        }
        Ok(shafts)
    }

    /// Takes an edit that the terrain's bits already have. `own_top` counts if the cell is now
    /// among the walls.
    pub(in crate::grid) fn set(&mut self, terrain: &Terrain, edited: IVec2, own_top: Top) {
        self.refresh_top(terrain, edited, own_top);
        // Each cell follows from its neighbour, so an edit reaches only as far as it changes them.
        let mut above = edited - IVec2::Y;
        while !terrain.walls.get(above) && self.refresh_top(terrain, above, Top::UNKNOWN) {
            above.y -= 1;
        }
        let mut below = edited + IVec2::Y;
        while below.y < terrain.walls.size.y && self.refresh_ceiling(terrain, below) {
            below.y += 1;
        }
    }

    /// Gives a wall its `own_top`, and any other cell the one below it. It returns whether that is
    /// a change.
    fn refresh_top(&mut self, terrain: &Terrain, cell: IVec2, own_top: Top) -> bool {
        let below = cell + IVec2::Y;
        let top = if terrain.walls.get(cell) {
            pack(own_top)
        } else if below.y == terrain.walls.size.y {
            self.seen_from_above(pack(Top::UNKNOWN))
        } else if terrain.blocked(true).get(below) && !terrain.walls.get(below) {
            self.seen_from_above(pack(Top::LEDGE))
        } else {
            self.seen_from_above(self.cells[self.index(below)] & !bits::CEILING)
        };
        self.replace(cell, !bits::CEILING, top)
    }

    fn seen_from_above(&self, top: i32) -> i32 {
        let row = self.scale.height << bits::DEPTH_SHIFT;
        let far = (ROWS + 1) * row;
        if (top & bits::DEPTH) + row < far {
            top + row
        } else {
            pack(Top::UNKNOWN) + far
        }
    }

    /// Works out a cell's ceiling from the cell above, and returns whether that is a change.
    fn refresh_ceiling(&mut self, terrain: &Terrain, cell: IVec2) -> bool {
        let above = cell - IVec2::Y;
        let ceiling = if above.y < 0 {
            bits::UNKNOWN_CEILING
        } else if terrain.walls.get(above) {
            bits::UNKNOWN_CEILING * i32::from(!terrain.is_plain_wall(above))
        } else {
            let ceiling = self.cells[self.index(above)] & bits::CEILING;
            if ceiling & bits::HEADROOM < ROWS {
                ceiling + 1
            } else {
                ROWS | bits::UNKNOWN_CEILING
            }
        };
        self.replace(cell, bits::CEILING, ceiling)
    }

    fn replace(&mut self, cell: IVec2, mask: i32, part: i32) -> bool {
        let index = self.index(cell);
        let old = self.cells[index];
        let new = old & !mask | part;
        self.cells[index] = new;
        for (shaft, count) in [(old, -1), (new, 1)] {
            if bits::depth(shaft) > 0 && shaft & bits::UNKNOWN_TOP == 0 {
                let is_whole =
                    shaft & bits::SLOPED == 0 && bits::depth(shaft) % self.scale.height == 0;
                self.over_ground += count;
                self.over_slopes += count * i32::from(!is_whole);
            }
        }
        old != new
    }

    /// Whether so much of the ground slopes that it pays to move every body on the shafts, without
    /// trying the quicker ways for whole tiles first.
    #[inline(always)]
    pub(in crate::grid) fn is_hilly(&self) -> bool {
        self.over_slopes > self.over_ground / 8
    }

    fn index(&self, cell: IVec2) -> usize {
        (cell.y * self.columns + cell.x) as usize
    }

    /// Whether all of a body at a local position is in the map.
    #[inline(always)]
    pub(super) fn holds(&self, position: IVec2, size: IVec2) -> bool {
        let mut outside = 0;
        for (axis, ruler) in self.rulers.iter().enumerate() {
            let before = position[axis] + ruler.origin - ruler.corner;
            outside |= before | (ruler.extent - size[axis] - before);
        }
        outside >= 0
    }

    /// The shaft at an index. A lane that holds nonsense may ask for any.
    #[inline(always)]
    pub(super) fn get(&self, index: i32) -> i32 {
        let Some(&shaft) = self.cells.get(index as u32 as usize) else {
            core::hint::cold_path();
            return 0;
        };
        shaft
    }

    #[inline(always)]
    pub(super) fn at(&self, column: i32, row: i32) -> i32 {
        self.get(row * self.columns + column)
    }

    /// Asks the cache for the shaft at a local position, while other ways are tried.
    #[inline(always)]
    pub(in crate::grid) fn prefetch(&self, tile_size: &TileSize, position: IVec2) {
        let column = tile_size.line_of_positive(0, position.x);
        let row = tile_size.line_of_positive(1, position.y);
        prefetch(&self.cells, (row * self.columns + column) as usize);
    }

    /// Copies four shafts of a row, with the same care.
    #[inline(always)]
    pub(super) fn read_four(&self, first: i32, four: &mut [i32; 4]) {
        let first = first as u32 as usize;
        match self.cells.get(first..first.wrapping_add(4)) {
            Some(shafts) => four.copy_from_slice(shafts),
            None => core::hint::cold_path(),
        }
    }

    pub(in crate::grid) fn heap_bytes(&self) -> usize {
        self.cells.capacity() * 4 + size_of_val(&*self.normals) + size_of_val(&*self.stances)
    }
}

fn pack(Top { depth, fall, base }: Top) -> i32 {
    let base = match base {
        Base::Solid => 0,
        Base::Hollow => bits::HOLLOW,
        Base::Unknown => bits::UNKNOWN_TOP,
    };
    let sloped = if fall == 0 { 0 } else { bits::SLOPED };
    let falls = fall << bits::FALL_SHIFT | (-fall & 63) << bits::RISE_SHIFT;
    falls | depth << bits::DEPTH_SHIFT | sloped | base
}
