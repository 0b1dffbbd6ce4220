//! A long straight path, tested a whole run of cells at a time.
//!
//! Here a row is a line along the path's longer axis, whichever that is. Each row that the body
//! crosses is read once, masked to the columns that it sweeps there. The masks are slightly wide;
//! whole-number products then decide.

use super::track::Track;
use super::{Arrival, Grid};
use crate::fixed::round;
use crate::query::exact;
use crate::{Body, Contacts, Filter, FixedVec, Layers, Ray, RayHit};
use core::hint::select_unpredictable as select;
use core::num::NonZeroU64;
use kelapa_core::IVec2;

/// Columns are tracked in fixed point, with this many bits of fraction.
const FRACTION: u32 = 24;
const CELL: f64 = (1 << FRACTION) as f64;

/// How much wider than the path a mask starts. Each row's rounding adds at most one more.
const WIDENING: i64 = 64;

/// The most columns that a path may cross for each row; any more would be too large to [`round`].
const MAX_RUN: f64 = (1 << 21) as f64;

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
    /// The first and last column of the current row, in fixed point, and their change with each
    /// row.
    sweep: [i64; 2],
    run: i64,
    /// The first and last column that matter.
    limits: [i32; 2],
}

impl<'a> Rows<'a> {
    /// Works out the columns that the path sweeps in its first row, and how they move with each
    /// row. It declines a path that is out of range, or too nearly level.
    #[inline(always)]
    fn new(grid: &'a Grid, from: IVec2, size: IVec2, delta: IVec2) -> Option<Self> {
        let (along, across) = Track::longer_first(grid, from, size, delta)?;
        let Track {
            axis, is_forward, ..
        } = along;
        let [top, bottom] = across.lines(grid);
        let row = select(across.is_forward, top, bottom);
        let end = select(across.is_forward, bottom + 1, top - 1);

        // The first rows can be on their way during the division.
        let limits = along.lines(grid);
        grid.blocked.prefetch(
            axis,
            limits[usize::from(!is_forward)],
            [row, row + across.signed(6)],
        );

        // A level path sweeps all of its columns in every row.
        let is_level = across.length == 0;
        let widening = select(is_level, 1 << 50, WIDENING + i64::from(bottom - top));
        let per_unit = grid.extent.cells_per_unit[axis] * CELL;
        let slope = f64::from(select(is_level, 0, delta[axis])) * per_unit
            / f64::from(across.length.max(1));
        let run = slope * f64::from(across.tile);
        let can_round = run.abs() < MAX_RUN * CELL;
        if !can_round {
            return None;
        }
        let edge = |at: i32, gap: i32| round(f64::from(at) * per_unit + slope * f64::from(gap));
        let enters = across.gap(row);
        let leaves = across.gap(row) + across.span();
        let low = edge(along.start, select(is_forward, enters, leaves)) - widening;
        let high = edge(along.start + along.size, select(is_forward, leaves, enters)) + widening;
        Some(Self {
            grid,
            along,
            across,
            row,
            end,
            sweep: [low, high],
            run: round(run),
            limits,
        })
    }

    #[inline(always)]
    fn next_row(&mut self) {
        self.row += self.across.signed(1);
        self.sweep = [self.sweep[0] + self.run, self.sweep[1] + self.run];
    }

    #[inline(always)]
    fn columns(&self) -> [i32; 2] {
        [
            ((self.sweep[0] >> FRACTION) as i32).max(self.limits[0]),
            ((self.sweep[1] >> FRACTION) as i32).min(self.limits[1]),
        ]
    }

    /// The first blocked cell among these columns of the current row.
    #[inline(always)]
    fn first_in(&self, [low, high]: [i32; 2]) -> Option<Found> {
        let Track {
            axis, is_forward, ..
        } = self.along;
        let lines = [self.row; 2];
        let near = select(is_forward, low, high);
        let free = if (high - low) as u32 <= 32 {
            let cells = self.grid.blocked.line(axis, low, self.row);
            let at_top = NonZeroU64::new(cells << (63 - (high - low)))?;
            select(is_forward, cells.trailing_zeros(), at_top.leading_zeros()) as i32
        } else {
            let free = self
                .grid
                .free_cells_far(axis, lines, is_forward, near, high - low + 1);
            if free > high - low {
                return None;
            }
            free
        };
        let column = near + self.along.signed(free);
        Some(Found {
            column,
            row: self.row,
            gaps: [self.along.gap(column), self.across.gap(self.row)],
        })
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
        !self.across.is_sooner(
            found.gaps[1],
            &self.along,
            found.gaps[0] + self.along.span(),
        )
    }

    /// Whether the body has left the cell's row by the time it enters its column.
    #[inline(always)]
    fn is_beyond(&self, found: Found) -> bool {
        !self.along.is_sooner(
            found.gaps[0],
            &self.across,
            found.gaps[1] + self.across.span(),
        )
    }

    /// The first cell of the current row, from `found` on, that a box really meets.
    #[inline(always)]
    fn confirm(&self, mut found: Found) -> Option<Found> {
        while self.is_behind(found) {
            core::hint::cold_path();
            let [low, high] = self.columns();
            let further = if self.along.is_forward {
                [found.column + 1, high]
            } else {
                [low, found.column - 1]
            };
            found = self.first_in(further)?;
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
            let row_gap = self.across.gap(self.row);
            let row_is_sooner = self.across.is_sooner(row_gap, &self.along, first.gaps[0]);
            if (first.gaps[0] < 0) | !row_is_sooner {
                return Some(first);
            }
            let [low, high] = self.limits;
            let is_forward = self.along.is_forward;
            self.limits = [
                select(is_forward, low, first.column + 1),
                select(is_forward, first.column - 1, high),
            ];
            first = self
                .first_in(self.columns())
                .and_then(|found| self.confirm(found))
                .unwrap_or(first);
        }
    }
}

impl Grid {
    /// A slide of any length. Of the first cell that the body meets, it enters either the column or
    /// the row last, and that axis is stopped. The other slides on along the face.
    pub(super) fn slide_row_by_row(
        &self,
        from: IVec2,
        size: IVec2,
        delta: IVec2,
    ) -> Option<Arrival> {
        let mut rows = Rows::new(self, from, size, delta)?;
        let Some(Found {
            column,
            row,
            gaps: [gap_along, gap_across],
        }) = rows.first_contact()
        else {
            return Some((from + delta, Contacts::NONE));
        };
        if gap_along < 0 && gap_across < 0 {
            // It starts inside, and the exact rules free it.
            return None;
        }
        let along = rows.along;
        let across = rows.across;
        // At an exact corner, y is the axis that stops.
        let along_stops = across.is_sooner(gap_across, &along, gap_along)
            | (along.axis == 1) & !along.is_sooner(gap_along, &across, gap_across);
        let stopped = along.or(along_stops, across);
        let sliding = across.or(along_stops, along);
        let stop = select(along_stops, gap_along, gap_across);
        let line = select(along_stops, row, column);
        Some(self.slide_along_face(&stopped, stop, &sliding, line, delta))
    }

    /// How far along its longer axis a body's path is surely free, or `None` if all of it is.
    pub(in crate::grid) fn clear_distance(&self, body: Body, delta: IVec2) -> Option<i32> {
        let from = self
            .localize(body)
            .filter(|_| delta != IVec2::ZERO && self.stays_near(body.position.units(), delta));
        let Some(from) = from else { return Some(0) };
        match Rows::new(self, from, body.size.units(), delta) {
            Some(mut rows) => rows.first_contact().map(|found| found.gaps[0].max(0)),
            None => Some(0),
        }
    }

    /// Follows a ray as a body of no size. Anything but a clean hit on a plain tile's face goes to
    /// the exact rules, which can skip the part of the ray that was found clear.
    pub(in crate::grid) fn cast_ray_on_bits(
        &self,
        origin: FixedVec,
        delta: FixedVec,
        filter: Filter,
    ) -> Option<RayHit> {
        let ray = Ray {
            origin,
            delta,
            filter,
        };
        let origin = ray.origin.units();
        let delta = ray.delta.units();
        let is_usual = ray.filter.mask.intersects(Layers::DEFAULT)
            && delta != IVec2::ZERO
            && self.is_in_map(origin)
            && self.stays_near(origin, delta);
        let rows = if is_usual {
            Rows::new(self, origin - self.extent.origin, IVec2::ZERO, delta)
        } else {
            None
        };
        // A ray that runs along a border is in two rows at once.
        let Some(mut rows) = rows.filter(|rows| rows.row != rows.end) else {
            return self.cast_ray_exactly(ray.origin, ray.delta, ray.filter, 0);
        };
        let found = rows.find()?;
        let along = rows.along;
        let across = rows.across;
        let [gap_along, gap_across] = found.gaps;
        let is_end_on = across.is_sooner(gap_across, &along, gap_along);
        let is_corner = is_end_on == along.is_sooner(gap_along, &across, gap_across);
        let gap = select(is_end_on, gap_along, gap_across);
        let cell = select(
            along.axis == 0,
            IVec2::new(found.column, found.row),
            IVec2::new(found.row, found.column),
        );
        if is_corner | (gap < 0) | rows.is_behind(found) | rows.is_beyond(found)
            || self.is_special(cell)
        {
            let clear = (gap_along - along.tile).max(0);
            return self.cast_ray_exactly(ray.origin, ray.delta, ray.filter, clear);
        }
        let end_on = select(is_end_on, -along.signed(1), 0);
        let side_on = select(is_end_on, 0, -across.signed(1));
        let normal = select(
            along.axis == 0,
            IVec2::new(end_on, side_on),
            IVec2::new(side_on, end_on),
        );
        Some(RayHit::on_face(ray, gap, cell + self.first_cell, normal))
    }

    #[inline(never)]
    fn cast_ray_exactly(
        &self,
        origin: FixedVec,
        delta: FixedVec,
        filter: Filter,
        clear: i32,
    ) -> Option<RayHit> {
        let ray = Ray {
            origin,
            delta,
            filter,
        };
        exact::cast_ray(self, ray, clear)
    }
}
