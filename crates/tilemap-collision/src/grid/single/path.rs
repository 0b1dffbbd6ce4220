//! A long straight path, tested a whole run of cells at a time.
//!
//! Here a row is a line along the path's longer axis, whichever that is. Each row that the body crosses is read once,
//! masked to the columns that it sweeps there. The masks are slightly wide; whole-number products then decide.

use super::axes::Course;
use super::{Arrival, Grid, contacts_of};
use crate::exact;
use crate::{Body, Contacts, Filter, FixedVec, Layers, Ray, RayHit};
use core::hint::select_unpredictable as select;
use core::num::NonZeroU64;
use kelapa_core::IVec2;

/// Columns are tracked in 2^-32 cell.
const CELL: f64 = (1_u64 << 32) as f64;

/// More than the error that builds up over the most rows that a map has.
const WIDENING: i64 = 1 << 22;

/// The most columns that a path may cross for each row; any more would overflow.
const MAX_RUN: f64 = (1 << 25) as f64;

/// A body's move on one axis.
#[derive(Clone, Copy)]
struct Track {
    axis: usize,
    start: i32,
    size: i32,
    tile: i32,
    is_forward: bool,
    length: i32,
}

impl Track {
    #[inline(always)]
    fn new(grid: &Grid, axis: usize, from: IVec2, size: IVec2, delta: IVec2) -> Self {
        let pick = |vector: IVec2| select(axis == 0, vector.x, vector.y);
        let (start, size, tile, delta) = (pick(from), pick(size), pick(grid.tile_size.units()), pick(delta));
        Self { axis, start, size, tile, is_forward: delta >= 0, length: delta.abs() }
    }

    #[inline(always)]
    fn signed(&self, distance: i32) -> i32 {
        select(self.is_forward, distance, -distance)
    }

    /// The first and last line that the move covers. Beyond the first stored one there is only wall.
    #[inline(always)]
    fn lines(&self, grid: &Grid) -> [i32; 2] {
        let least = self.start - select(self.is_forward, 0, self.length);
        [grid.line(self.axis, least.max(0)), grid.line(self.axis, least + self.length + self.size - 1)]
    }

    /// The distance to move before the body enters `line`: negative if it is in or past it.
    #[inline(always)]
    fn gap(&self, line: i32) -> i32 {
        let offset = line * self.tile - self.start;
        select(self.is_forward, offset - self.size, -offset - self.tile)
    }

    /// The distance from entering a line to leaving it.
    #[inline(always)]
    fn span(&self) -> i32 {
        self.tile + self.size
    }

    /// Whether moving `distance` takes less time than `other` takes to move `other_distance`.
    #[inline(always)]
    fn is_sooner(&self, distance: i32, other: &Self, other_distance: i32) -> bool {
        i64::from(distance) * i64::from(other.length) < i64::from(other_distance) * i64::from(self.length)
    }
}

/// A blocked cell on or very near the path, and the gaps to its column and row.
#[derive(Clone, Copy)]
struct Found {
    column: i32,
    row: i32,
    gaps: [i32; 2],
}

/// The rows of a path that are still to be read.
struct Rows<'a> {
    grid: &'a Grid,
    along: Track,
    across: Track,
    row: i32,
    /// The row after the path's last.
    end: i32,
    /// The first and last column of the current row, in 2^-32 cell, and their change with each row.
    sweep: [i64; 2],
    run: i64,
    /// The first and last column that matter.
    limits: [i32; 2],
}

impl<'a> Rows<'a> {
    #[inline(always)]
    fn new(grid: &'a Grid, from: IVec2, size: IVec2, delta: IVec2) -> Option<Self> {
        FixedVec::from_units(delta).is_in_range().then_some(())?;
        let axis = usize::from(delta.y.abs() > delta.x.abs());
        let (along, across) =
            (Track::new(grid, axis, from, size, delta), Track::new(grid, 1 - axis, from, size, delta));
        let [top, bottom] = across.lines(grid);
        let (row, end) = (select(across.is_forward, top, bottom), select(across.is_forward, bottom + 1, top - 1));

        let per_unit = CELL / f64::from(along.tile);
        let slope = f64::from(along.signed(along.length)) * per_unit / f64::from(across.length.max(1));
        let run = slope * f64::from(across.tile);
        (run.abs() < MAX_RUN * CELL).then_some(())?;
        let edge = |at: i32, gap: i32| (f64::from(at) * per_unit + slope * f64::from(gap)) as i64;
        let (enters, leaves) = (across.gap(row), across.gap(row) + across.span());
        let low = edge(along.start, select(along.is_forward, enters, leaves)) - WIDENING;
        let high = edge(along.start + along.size, select(along.is_forward, leaves, enters)) + WIDENING;
        Some(Self { grid, along, across, row, end, sweep: [low, high], run: run as i64, limits: along.lines(grid) })
    }

    #[inline(always)]
    fn next_row(&mut self) {
        self.row += self.across.signed(1);
        self.sweep = [self.sweep[0] + self.run, self.sweep[1] + self.run];
    }

    #[inline(always)]
    fn columns(&self) -> [i32; 2] {
        [((self.sweep[0] >> 32) as i32).max(self.limits[0]), ((self.sweep[1] >> 32) as i32).min(self.limits[1])]
    }

    /// The first blocked cell among these columns of the current row.
    #[inline(always)]
    fn first_in(&self, [low, high]: [i32; 2]) -> Option<Found> {
        let (Track { axis, is_forward, .. }, lines) = (self.along, [self.row; 2]);
        let near = select(is_forward, low, high);
        let free = if (high - low) as u32 <= 32 {
            let cells = self.grid.blocked.merged(axis, low, self.row, self.row);
            let at_top = NonZeroU64::new(cells << (63 - (high - low)))?;
            select(is_forward, cells.trailing_zeros(), at_top.leading_zeros()) as i32
        } else {
            Some(self.grid.free_cells_far(axis, lines, is_forward, near, high - low + 1))
                .filter(|&free| free <= high - low)?
        };
        let column = near + self.along.signed(free);
        Some(Found { column, row: self.row, gaps: [self.along.gap(column), self.across.gap(self.row)] })
    }

    /// The first cell that the mask lets through, in this row or a later one.
    #[inline(always)]
    fn find(&mut self) -> Option<Found> {
        while self.row != self.end {
            if let Some(found) = self.first_in(self.columns()) {
                return Some(found);
            }
            self.next_row();
        }
        None
    }

    /// Whether the body has left the cell's column by the time it enters its row.
    #[inline(always)]
    fn is_behind(&self, found: Found) -> bool {
        !self.across.is_sooner(found.gaps[1], &self.along, found.gaps[0] + self.along.span())
    }

    /// Whether the body has left the cell's row by the time it enters its column.
    #[inline(always)]
    fn is_beyond(&self, found: Found) -> bool {
        !self.along.is_sooner(found.gaps[0], &self.across, found.gaps[1] + self.across.span())
    }

    /// The first cell of the current row, from `found` on, that a box really meets.
    #[inline(always)]
    fn confirm(&self, mut found: Found) -> Option<Found> {
        while self.is_behind(found) {
            core::hint::cold_path();
            let [low, high] = self.columns();
            found =
                self.first_in(if self.along.is_forward { [found.column + 1, high] } else { [low, found.column - 1] })?;
        }
        (!self.is_beyond(found)).then_some(found)
    }

    /// The first cell that a box runs into, or one that it starts in.
    #[inline(always)]
    fn first_contact(&mut self) -> Option<Found> {
        let mut first = loop {
            let found = self.find()?;
            match self.confirm(found) {
                Some(found) => break found,
                None => self.next_row(),
            }
        };
        // A later row comes first if it is entered sooner, and is blocked in an earlier column.
        loop {
            self.next_row();
            if (first.gaps[0] < 0) | !self.across.is_sooner(self.across.gap(self.row), &self.along, first.gaps[0]) {
                return Some(first);
            }
            let ([low, high], is_forward) = (self.limits, self.along.is_forward);
            self.limits = [select(is_forward, low, first.column + 1), select(is_forward, first.column - 1, high)];
            first = self.first_in(self.columns()).and_then(|found| self.confirm(found)).unwrap_or(first);
        }
    }
}

impl Grid {
    #[inline]
    pub(super) fn slide_long(&self, from: IVec2, size: IVec2, delta: IVec2) -> Option<Arrival> {
        let mut rows = Rows::new(self, from, size, delta)?;
        let Some(Found { column, row, gaps: [gap_along, gap_across] }) = rows.first_contact() else {
            return Some((from + delta, Contacts::NONE));
        };
        if gap_along < 0 && gap_across < 0 {
            return Some((from, Contacts::STUCK));
        }
        let (along, across) = (rows.along, rows.across);
        // At an exact corner, y is the axis that stops.
        let along_stops = across.is_sooner(gap_across, &along, gap_along)
            | (along.axis == 1) & !along.is_sooner(gap_along, &across, gap_across);
        let stopped = Track::new(self, along.axis ^ usize::from(!along_stops), from, size, delta);
        let sliding = Track::new(self, 1 - stopped.axis, from, size, delta);
        let (stop, entered) = (select(along_stops, gap_along, gap_across), select(along_stops, gap_across, gap_along));

        let flush = stopped.start + stopped.signed(stop);
        let course = Course {
            axis: sliding.axis,
            lines: self.lines(stopped.axis, flush, stopped.size),
            is_forward: sliding.is_forward,
        };
        let room = self.room(course, select(along_stops, row, column), entered, sliding.tile, sliding.length);
        let (slid, is_cornered) = (sliding.start + sliding.signed(sliding.length.min(room)), room < sliding.length);
        let x_stops = stopped.axis == 0;
        let end = IVec2::new(select(x_stops, flush, slid), select(x_stops, slid, flush));
        Some((end, contacts_of(delta, [x_stops | is_cornered, !x_stops | is_cornered])))
    }

    /// How far along its longer axis a body's path is surely free, or `None` if all of it is.
    pub(in crate::grid) fn clear_distance(&self, body: Body, delta: IVec2) -> Option<i32> {
        let from =
            self.localize(body).filter(|_| delta != IVec2::ZERO && self.stays_near(body.position.units(), delta));
        let Some(mut rows) = from.and_then(|from| Rows::new(self, from, body.size.units(), delta)) else {
            return Some(0);
        };
        rows.first_contact().map(|found| found.gaps[0].max(0))
    }

    #[inline(always)]
    pub(in crate::grid) fn cast_ray_on_bits(&self, ray: Ray) -> Option<RayHit> {
        let (origin, delta) = (ray.origin.units(), ray.delta.units());
        let is_usual = ray.filter.mask.intersects(Layers::DEFAULT)
            && delta != IVec2::ZERO
            && self.is_in_map(origin)
            && self.stays_near(origin, delta);
        let rows = is_usual.then(|| Rows::new(self, origin - self.extent.origin, IVec2::ZERO, delta)).flatten();
        // A ray that runs along a border is in two rows at once.
        let Some(mut rows) = rows.filter(|rows| rows.row != rows.end) else {
            return self.cast_ray_exactly(ray.origin, ray.delta, ray.filter, 0);
        };
        let found = rows.find()?;
        let (along, across, [gap_along, gap_across]) = (rows.along, rows.across, found.gaps);
        let is_end_on = across.is_sooner(gap_across, &along, gap_along);
        let is_corner = is_end_on == along.is_sooner(gap_along, &across, gap_across);
        let (gap, face) = (select(is_end_on, gap_along, gap_across), along.axis ^ usize::from(!is_end_on));
        let cell = select(along.axis == 0, IVec2::new(found.column, found.row), IVec2::new(found.row, found.column));
        if is_corner | (gap < 0) | rows.is_behind(found) | rows.is_beyond(found) || self.is_special(cell) {
            return self.cast_ray_exactly(ray.origin, ray.delta, ray.filter, (gap_along - along.tile).max(0));
        }
        let normal = -delta.signum() * IVec2::new((face == 0).into(), (face == 1).into());
        Some(RayHit::on_face(ray, gap, cell + self.first_cell, normal))
    }

    #[inline(never)]
    fn cast_ray_exactly(&self, origin: FixedVec, delta: FixedVec, filter: Filter, clear: i32) -> Option<RayHit> {
        exact::cast_ray(self, Ray { origin, delta, filter }, clear)
    }
}
