//! What a move among whole tiles needs to know of a map.

use super::{Run, Track};
use crate::query::exact::block_bits;
use crate::{CellRect, Collider, Filter, Kind, Side, TileSize, TileSource};
use core::hint::select_unpredictable as select;
use kelapa_core::IVec2;

/// What a tile is to a moving body. Of a tile's colliders, the one that comes last here decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    Open,
    /// The top of the cell, which stops only a body that falls onto it.
    Ledge,
    /// The whole cell, solid.
    Wall,
    /// Anything else. It counts as a wall, and a move that meets it is made again by other rules.
    Special,
}

impl Role {
    #[inline(always)]
    pub(crate) fn of(tile: &[Collider], filter: Filter, tile_size: TileSize) -> Self {
        let mut role = Self::Open;
        for collider in tile {
            if filter.is_blocked_by(collider) {
                role = role.max(Self::of_blocker(collider, tile_size));
            }
        }
        role
    }

    #[inline(always)]
    fn of_blocker(collider: &Collider, tile_size: TileSize) -> Self {
        let shape = &collider.shape;
        // Only its top ever blocks, so a ledge may be of any thickness.
        let covers_top = || {
            shape.slopes().is_empty()
                && !shape.is_joined_on(Side::Top)
                && shape.min.units() == IVec2::ZERO
                && shape.max.x >= tile_size.size().x
        };
        match collider.kind {
            Kind::Solid if shape.is_full() => Self::Wall,
            Kind::OneWay(Side::Top) if covers_top() => Self::Ledge,
            _ => Self::Special,
        }
    }

    #[inline(always)]
    pub(crate) fn blocks(self, is_falling: bool) -> bool {
        self >= select(is_falling, Self::Ledge, Self::Wall)
    }
}

/// A map's cells, as one body sees them. A line of axis 0 is a column, and a range of lines is
/// given by its first and its last. Ledges count only for a body that `is_falling`.
pub(crate) trait Cells: Copy {
    fn tile(self) -> IVec2;

    /// The line that holds a coordinate.
    fn line(self, axis: usize, coordinate: i32) -> i32;

    fn is_block_blocked(self, columns: [i32; 2], rows: [i32; 2], is_falling: bool) -> bool;

    /// Whether a `line` of `axis` is blocked anywhere `within` some lines of the other axis.
    fn is_line_blocked(self, axis: usize, line: i32, within: [i32; 2], is_falling: bool) -> bool;

    /// The same for the cells of a `run` that starts at the cell `first`.
    #[inline(always)]
    fn is_run_blocked(self, first: IVec2, run: Run<IVec2>, is_falling: bool) -> bool {
        let last = first + run.to_last;
        let [min, max] = [first.min(last), first.max(last)];
        self.is_block_blocked([min.x, max.x], [min.y, max.y], is_falling)
    }

    /// Whether any cell of a `line`, `within` those lines, is [special](Role::Special).
    fn is_line_special(self, axis: usize, line: i32, within: [i32; 2]) -> bool;

    /// Whether those cells stop a body that enters them along `track`. It is `None` if only the
    /// exact rules can tell.
    #[inline(always)]
    fn stops(self, track: &Track, line: i32, within: [i32; 2]) -> Option<bool> {
        if !self.is_line_blocked(track.axis, line, within, track.is_falling()) {
            return Some(false);
        }
        (!self.is_line_special(track.axis, line, within)).then_some(true)
    }

    /// Where to start looking ahead of a body that is in the open.
    #[inline(always)]
    fn line_ahead(self, track: &Track) -> i32 {
        track.next(self)
    }

    /// Takes a body along one axis, `beside` the other, and gives what is left of the move. It looks
    /// at the lines from `first` on. It is `None` if the body starts in one that is blocked, or
    /// meets a special cell.
    #[inline(always)]
    fn advance(self, first: i32, track: Track, beside: &Track) -> Option<Track> {
        let within = beside.lines(self);
        let mut line = first;
        let mut gap = track.gap(line);
        while gap < track.length && !self.stops(&track, line, within)? {
            line += track.signed(1);
            gap += track.tile;
        }
        (gap >= 0).then(|| track.after(gap.min(track.length)))
    }

    /// The lines that a stretch covers.
    #[inline(always)]
    fn lines(self, axis: usize, start: i32, length: i32) -> [i32; 2] {
        [self.line(axis, start), self.line(axis, start + length - 1)]
    }

    /// Whether anything is blocked in the box that a move spans.
    #[inline(always)]
    fn is_swept_blocked(self, from: IVec2, size: IVec2, delta: IVec2, is_falling: bool) -> bool {
        let min = from.min(from + delta);
        let extent = size + delta.abs();
        self.is_block_blocked(
            self.lines(0, min.x, extent.x),
            self.lines(1, min.y, extent.y),
            is_falling,
        )
    }
}

/// The cells of any map, read a tile at a time.
pub(crate) struct Tiles<'a, S: ?Sized> {
    pub(crate) map: &'a S,
    pub(crate) filter: Filter,
}

impl<S: ?Sized> Clone for Tiles<'_, S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S: ?Sized> Copy for Tiles<'_, S> {}

impl<S: TileSource + ?Sized> Tiles<'_, S> {
    /// Whether the map can tell at once that a block holds nothing.
    #[inline(always)]
    fn is_known_empty(self, cells: CellRect) -> bool {
        let size = cells.max - cells.min;
        if size.max_element() > 8 {
            return false;
        }
        // The first test lets the compiler drop all this for a map that cannot tell.
        let occupied = self.map.occupied(cells);
        occupied != u64::MAX && occupied & block_bits(size) == 0
    }

    /// Most maps keep their rows far apart. Taking three at a time lets their cache misses overlap.
    #[inline(always)]
    fn is_tall_block_blocked(
        self,
        [left, right]: [i32; 2],
        [top, bottom]: [i32; 2],
        is_falling: bool,
    ) -> bool {
        let mut row = bottom;
        while row >= top {
            let [middle, highest] = [(row - 1).max(top), (row - 2).max(top)];
            for column in left..right + 1 {
                let blocks = |row| self.role(IVec2::new(column, row)).blocks(is_falling);
                if blocks(row) || blocks(middle) || blocks(highest) {
                    return true;
                }
            }
            row -= 3;
        }
        false
    }

    #[inline(always)]
    fn role(self, cell: IVec2) -> Role {
        Role::of(self.map.tile(cell), self.filter, self.map.tile_size())
    }
}

impl<S: TileSource + ?Sized> Cells for Tiles<'_, S> {
    #[inline(always)]
    fn tile(self) -> IVec2 {
        self.map.tile_size().units()
    }

    #[inline(always)]
    fn line(self, axis: usize, coordinate: i32) -> i32 {
        let tile_size = self.map.tile_size();
        select(
            axis == 0,
            tile_size.line_of(0, coordinate),
            tile_size.line_of(1, coordinate),
        )
    }

    /// It starts from the bottom, where a body most often meets something.
    #[inline(always)]
    fn is_block_blocked(
        self,
        columns: [i32; 2],
        [top, bottom]: [i32; 2],
        is_falling: bool,
    ) -> bool {
        let cells = CellRect {
            min: IVec2::new(columns[0], top),
            max: IVec2::new(columns[1], bottom) + 1,
        };
        if self.is_known_empty(cells) {
            return false;
        }
        if bottom - top > 2 {
            return self.is_tall_block_blocked(columns, [top, bottom], is_falling);
        }
        Run::of(bottom - top, -1).any(
            bottom,
            #[inline(always)]
            |row| self.is_line_blocked(1, row, columns, is_falling),
        )
    }

    #[inline(always)]
    fn is_line_blocked(
        self,
        axis: usize,
        line: i32,
        [first, last]: [i32; 2],
        is_falling: bool,
    ) -> bool {
        Run::of(last - first, 1).any(
            first,
            #[inline(always)]
            |other| self.role(cell_at(axis, line, other)).blocks(is_falling),
        )
    }

    #[inline(always)]
    fn is_run_blocked(self, first: IVec2, run: Run<IVec2>, is_falling: bool) -> bool {
        run.any(
            first,
            #[inline(always)]
            |cell| self.role(cell).blocks(is_falling),
        )
    }

    #[inline(always)]
    fn is_line_special(self, axis: usize, line: i32, [first, last]: [i32; 2]) -> bool {
        Run::of(last - first, 1).any(
            first,
            #[inline(always)]
            |other| self.role(cell_at(axis, line, other)) == Role::Special,
        )
    }
}

#[inline(always)]
fn cell_at(axis: usize, line: i32, other: i32) -> IVec2 {
    IVec2::new(
        select(axis == 0, line, other),
        select(axis == 0, other, line),
    )
}
