//! A terrain as the cells of a quick move.

use super::course::{Course, WINDOW};
use crate::grid::strips::Strips;
use crate::grid::terrain::Terrain;
use crate::query::quick::{Cells, Track};
use kelapa_core::IVec2;

/// A terrain's cells in local coordinates, as one body sees them.
#[derive(Clone, Copy)]
pub(super) struct Bits<'a> {
    pub(super) terrain: &'a Terrain,
    pub(super) sees_ledges: bool,
}

impl<'a> Bits<'a> {
    #[inline(always)]
    pub(super) fn blocked(self, is_falling: bool) -> &'a Strips {
        self.terrain.blocked(is_falling & self.sees_ledges)
    }
}

impl Cells for Bits<'_> {
    #[inline(always)]
    fn tile(self) -> IVec2 {
        self.terrain.tile_size.units()
    }

    #[inline(always)]
    fn line(self, axis: usize, local: i32) -> i32 {
        self.terrain.tile_size.line_of_positive(axis, local)
    }

    #[inline(always)]
    fn is_block_blocked(self, columns: [i32; 2], rows: [i32; 2], is_falling: bool) -> bool {
        self.blocked(is_falling).any_in_block(columns, rows)
    }

    #[inline(always)]
    fn is_line_blocked(self, axis: usize, line: i32, within: [i32; 2], is_falling: bool) -> bool {
        self.blocked(is_falling).any_in_line(1 - axis, line, within)
    }

    #[inline(always)]
    fn is_line_special(self, axis: usize, line: i32, within: [i32; 2]) -> bool {
        match &self.terrain.special {
            Some(special) => special.any_in_line(1 - axis, line, within),
            None => false,
        }
    }

    #[inline(always)]
    fn line_ahead(self, track: &Track) -> i32 {
        // The body may reach past the stored cells.
        let last_stored = self.terrain.walls.size[track.axis] - 1;
        track.next(self).min(last_stored)
    }

    /// It merges the lines that the body covers, and counts the free cells ahead in them.
    #[inline(always)]
    fn advance(self, first: i32, track: Track, beside: &Track) -> Option<Track> {
        let blocked = self.blocked(track.is_falling());
        let course = Course {
            axis: track.axis,
            lines: beside.lines(self),
            back: track.back,
        };
        let gap = track.gap(first);
        let free = if track.length <= gap + WINDOW * track.tile {
            course.free_cells(blocked, first)
        } else {
            course.free_cells_far(blocked, first, (track.length - gap) / track.tile + 1)
        };
        let room = gap + free * track.tile;
        let may_be_special = self.terrain.special.is_some() && room < track.length;
        let line = first + track.signed(free);
        if room < 0 || may_be_special && self.is_line_special(track.axis, line, course.lines) {
            return None;
        }
        Some(track.after(room.min(track.length)))
    }
}
