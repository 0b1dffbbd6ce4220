//! A ray, tested a whole run of cells at a time.
//!
//! Here a row is a line along the ray's longer axis, whichever that is. Each row that the ray
//! crosses is read once, masked to the columns that the ray is in there.
//!
//! ```text
//! row 0   o----.
//! row 1        '------.
//! row 2               '---#
//! ```

use super::course::Course;
use crate::grid::strips::Strips;
use crate::grid::terrain::Terrain;
use crate::query::quick::{Cells, Track};
use crate::{Ray, RayHit};
use core::hint::select_unpredictable as select;
use core::num::NonZeroU64;
use kelapa_core::IVec2;

/// Columns are tracked in fixed point, with this many bits of fraction.
const FRACTION: u32 = 34;
const COLUMN: i64 = 1 << FRACTION;

/// The longest run that is read with no check of its far end, which is then within the margin.
const SHORT_RUN: i64 = 21 * COLUMN;

/// The rows whose words fill a cache line.
const ROWS_A_LINE: i32 = 8;

/// A run of columns in one row, in fixed point.
#[derive(Clone, Copy)]
struct Run {
    low: i64,
    high: i64,
}

impl Run {
    #[inline(always)]
    fn columns(self) -> [i32; 2] {
        [
            (self.low >> FRACTION) as i32,
            (self.high >> FRACTION) as i32,
        ]
    }

    /// Whether the ray may have passed through a corner at either end.
    #[inline(always)]
    fn ends_near_corner(self, widening: i64) -> bool {
        let below_border = !self.low & (COLUMN - 1);
        let above_border = self.high & (COLUMN - 1);
        below_border.min(above_border) < 2 * widening
    }
}

impl Terrain {
    /// For anything but a miss or a clean hit on a wall's face, the error is how far the ray is
    /// surely free along its longer axis.
    #[inline(always)]
    pub(in crate::grid) fn cast_ray(&self, ray: Ray) -> Result<Option<RayHit>, i32> {
        let origin = ray.origin.units();
        let delta = ray.delta.units();
        if !self.is_in_map(origin) || !self.stays_near(origin, delta) || !ray.delta.is_in_range() {
            return Err(0);
        }
        let bits = self.bits(ray.filter.drop_through);
        let blocked = bits.blocked(delta.y > 0);
        let from = origin - self.extent.origin;
        let (along, across) = Track::longer_first(bits.tile(), from, IVec2::ZERO, delta);
        // Finding the cell by x and y need not wait for the choice of the longer axis.
        let line_on = |axis| Track::new(bits.tile(), axis, from, IVec2::ZERO, delta).rear(bits);
        let first_cell = IVec2::new(line_on(0), line_on(1));
        let first_column = select(along.axis == 0, first_cell.x, first_cell.y);
        let row = select(along.axis == 0, first_cell.y, first_cell.x);
        blocked.prefetch(along.axis, first_column, row);
        blocked.prefetch(along.axis, first_column, row + across.signed(ROWS_A_LINE));
        let last_row = bits.line(
            across.axis,
            (across.start + across.signed(across.length)).max(0),
        );
        let to_next_row = across.gap(row) + across.tile;
        // A ray of no length is in no row, and one that runs along a border is in two.
        if across.length == 0 && (along.length == 0 || to_next_row == across.tile) {
            return Err(0);
        }

        // The columns that the ray crosses in its first row, and in each after that.
        let to_columns = |units: u64| self.tile_size.divide(along.axis, units) as i64;
        let slope = ((along.length as u64) << FRACTION) / across.length.max(1) as u64;
        // A run is cut soon after the ray's end, so a short ray has only short runs.
        let run_in = |distance: i32| to_columns(slope * distance.min(across.length + 2) as u64);
        let back = i64::from(along.back);
        let step = run_in(across.tile);
        let border =
            to_columns((along.start as u64) << FRACTION) + (run_in(to_next_row) ^ back) - back;
        // Runs are made wider than their errors. Those are a few of the last bit at the start, and
        // at most three more for each pixel across.
        let widening = 64 + i64::from(across.length >> 6);
        // The first run starts in the middle of the origin's cell, clear of any corner.
        let start = i64::from(first_column) * COLUMN + COLUMN / 2;
        let rows = Rows {
            row,
            last_row,
            sign: across.signed(1),
            run: Run {
                low: select(along.is_forward(), start, border - widening),
                high: select(along.is_forward(), border + widening, start),
            },
            next_run: Run {
                low: border - (step & back) - widening,
                high: border + (step & !back) + widening,
            },
            step: (step ^ back) - back,
        };
        let found = if step <= SHORT_RUN {
            rows.find_in_short_runs(blocked, &along)
        } else {
            rows.find_in_long_runs(blocked, along)
        };
        let Some((row, run, free)) = found else {
            return Ok(None);
        };

        // The run's first cell is entered from the row before, and any other from its end.
        let [low, high] = run.columns();
        let column = select(along.is_forward(), low + free, high - free);
        let is_end_on = free > 0;
        let face = along.or(is_end_on, across);
        let gap = face.gap(select(is_end_on, column, row));
        let cell = select(
            along.axis == 0,
            IVec2::new(column, row),
            IVec2::new(row, column),
        );
        // With no gap, it is the origin's own cell.
        if run.ends_near_corner(widening) | (gap <= 0) {
            return Err((along.gap(column) - along.tile).clamp(0, along.length));
        }
        if gap >= face.length {
            return Ok(None);
        }
        if !self.is_plain_wall(cell) {
            return Err((along.gap(column) - along.tile).max(0));
        }
        let outward = -face.signed(1);
        let normal = select(
            face.axis == 0,
            IVec2::new(outward, 0),
            IVec2::new(0, outward),
        );
        Ok(Some(RayHit::on_face(
            ray,
            gap,
            cell + self.first_cell,
            normal,
        )))
    }
}

/// The rows of a ray that are still to be read.
struct Rows {
    row: i32,
    last_row: i32,
    sign: i32,
    run: Run,
    next_run: Run,
    /// How far the run moves with each row.
    step: i64,
}

impl Rows {
    /// The first row whose run has a blocked cell, that run, and the free cells at its start.
    #[inline(always)]
    fn find_in_short_runs(mut self, blocked: &Strips, along: &Track) -> Option<(i32, Run, i32)> {
        let lines = blocked.along(along.axis);
        loop {
            let [low, high] = self.run.columns();
            let cells = lines(low, self.row);
            // The shift drops the cells after the last.
            if let Some(at_top) = NonZeroU64::new(cells << (63 - (high - low))) {
                let free = select(
                    along.is_forward(),
                    cells.trailing_zeros(),
                    at_top.leading_zeros(),
                );
                return Some((self.row, self.run, free as i32));
            }
            self.next_row()?;
        }
    }

    /// The same for a ray that is nearly level.
    #[cold]
    #[inline(never)]
    fn find_in_long_runs(mut self, blocked: &Strips, along: Track) -> Option<(i32, Run, i32)> {
        loop {
            let [low, high] = self.run.columns();
            let course = Course {
                axis: along.axis,
                lines: [self.row; 2],
                back: along.back,
            };
            let near = select(along.is_forward(), low, high);
            let to_end = (along.length - along.gap(near)) / along.tile;
            let enough = (high - low).min(to_end) + 1;
            let free = course.free_cells_far(blocked, near, enough);
            if free < enough {
                return Some((self.row, self.run, free));
            }
            self.next_row()?;
        }
    }

    #[inline(always)]
    fn next_row(&mut self) -> Option<()> {
        if self.row == self.last_row {
            return None;
        }
        self.row += self.sign;
        self.run = self.next_run;
        self.next_run.low += self.step;
        self.next_run.high += self.step;
        Some(())
    }
}
