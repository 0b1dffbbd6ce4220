//! Rays in batches: each round scans the next stretch of 64 rays, and a ray that is done hands its
//! lane to a new one.

use super::frame::Frame;
use super::lanes::{IntLanes, Lanes, lanes_in, splat, splat_float, vectors};
use super::scan::{Clock, ROWS, Scan};
use super::track::{Track, WINDOW};
use crate::grid::Grid;
use crate::grid::terrain::Terrain;
use crate::{RayHit, Rays, TileSource};
use fearless_simd::prelude::*;
use kelapa_core::IVec2;

/// The longest ray, in units, whose distances are all exact in an `f32`.
const LONGEST: i32 = 1 << 23;

/// The rays in flight.
#[derive(Default)]
struct Flight {
    index: Lanes<usize>,
    origin: [Lanes; 2],
    delta: [Lanes; 2],
    /// The columns that have been scanned.
    done: Lanes,
    /// Negative where the ray cannot be scanned, and where this stretch is its last.
    unfit: Lanes,
    is_last: Lanes,
    scan: Scan,
    cell: [Lanes; 2],
    normal: [Lanes; 2],
    gap: Lanes,
}

/// The lanes whose rays ended in a round.
#[derive(Default)]
struct Landings {
    hit: u64,
    missed: u64,
    unsure: u64,
}

/// Calls `deliver` with the index and the result of every ray, in no particular order.
#[inline(always)]
pub(super) fn cast<S: Simd>(
    simd: S,
    grid: &Grid,
    terrain: &Terrain,
    rays: &Rays<'_>,
    mut deliver: impl FnMut(usize, Option<RayHit>),
) {
    let frame = Frame::new(
        terrain,
        rays.filter,
        terrain.blocked(!rays.filter.drop_through).bytes(),
    );
    let len = rays.x.len();
    let rays = Rays {
        y: &rays.y[..len],
        dx: &rays.dx[..len],
        dy: &rays.dy[..len],
        ..*rays
    };
    let mut flight = Flight::default();
    let mut next = 0;
    let mut free = u64::MAX;
    while next + free.count_ones() as usize <= len {
        for lane in lanes_in(free) {
            let ray = rays.get(next);
            flight.origin[0].0[lane] = ray.origin.x.0;
            flight.origin[1].0[lane] = ray.origin.y.0;
            flight.delta[0].0[lane] = ray.delta.x.0;
            flight.delta[1].0[lane] = ray.delta.y.0;
            flight.index.0[lane] = next;
            flight.done.0[lane] = 0;
            next += 1;
        }
        let Landings {
            hit,
            missed,
            mut unsure,
        } = flight.advance(simd, &frame);
        for lane in lanes_in(hit) {
            let index = flight.index.0[lane];
            let cell = IVec2::new(flight.cell[0].0[lane], flight.cell[1].0[lane]);
            if !terrain.is_plain_wall(cell) {
                unsure |= 1 << lane;
                continue;
            }
            let normal = IVec2::new(flight.normal[0].0[lane], flight.normal[1].0[lane]);
            let gap = flight.gap.0[lane];
            let ray_hit = RayHit::on_face(rays.get(index), gap, cell + terrain.first_cell, normal);
            deliver(index, Some(ray_hit));
        }
        for lane in lanes_in(missed) {
            deliver(flight.index.0[lane], None);
        }
        for index in lanes_in(unsure).map(|lane| flight.index.0[lane]) {
            deliver(index, cast_alone(grid, &rays, index));
        }
        free = hit | missed | unsure;
    }
    // Too few rays are left to fill the lanes, so these are cast one by one.
    for index in lanes_in(!free)
        .map(|lane| flight.index.0[lane])
        .chain(next..len)
    {
        deliver(index, cast_alone(grid, &rays, index));
    }
}

#[inline(never)]
fn cast_alone(grid: &Grid, rays: &Rays<'_>, index: usize) -> Option<RayHit> {
    grid.cast_ray(rays.get(index))
}

impl Flight {
    /// Runs one round: aims every ray at its next stretch, scans those, and sees which rays ended.
    #[inline(always)]
    fn advance<S: Simd>(&mut self, simd: S, frame: &Frame<'_>) -> Landings {
        for at in vectors(simd) {
            self.aim(simd, frame, at);
        }
        self.scan.run(simd, frame);
        let mut landings = Landings::default();
        for at in vectors(simd) {
            self.land(simd, at, &mut landings);
        }
        landings
    }

    /// Chooses the next stretch: as many columns as one scan's rows and words hold.
    #[inline(always)]
    fn aim<S: Simd>(&mut self, simd: S, frame: &Frame<'_>, at: usize) {
        let [x, y] = &frame.rulers;
        let no_size = splat(simd, -1);
        let left = self.origin[0].get(simd, at) - x.origin;
        let dx = self.delta[0].get(simd, at);
        let top = self.origin[1].get(simd, at) - y.origin;
        let dy = self.delta[1].get(simd, at);
        let unfit = Track::<S>::unfit(frame, 0, left, dx, LONGEST)
            | Track::<S>::unfit(frame, 1, top, dy, LONGEST);
        let (is_steep, along, across) = Scan::orient(
            Track::<S>::new(x, left, no_size, dx),
            Track::<S>::new(y, top, no_size, dy),
        );
        // A ray of no length, or one along a border, needs the exact rules.
        let is_odd = (along.length - 1) | !(across.gap - across.length);

        let done = self.done.get(simd, at);
        let along = along.skip(done);
        let rise = across.length.float() / (along.length.float() * across.tile.float());
        // The factor errs on the low side, so that rounding never skips a row.
        let rows_done =
            (along.gap.float() * rise - across.gap.float() / across.tile.float()) * 0.999_999;
        let across = across.skip(rows_done.max(0.0).to_int());
        let rows_per_column = (rise * along.tile.float()).max(0.01);
        let fitting = splat_float(simd, ROWS as f32 - 2.01) / rows_per_column;
        let fitting = fitting.to_int::<S::i32s>().min(WINDOW);

        self.done.set(at, done + fitting);
        self.is_last
            .set(at, !(along.gap_to(fitting) - along.length));
        self.unfit.set(at, unfit | is_odd | (fitting - 1));
        self.scan
            .aim(frame, at, splat(simd, 0), (is_steep, along, across));
    }

    /// Checks the cell that the scan found. The ray hits it if it is in the cell's column and row
    /// at the same time, and the later of the two entries gives the face. A tie is left unsure.
    #[inline(always)]
    fn land<S: Simd>(&mut self, simd: S, at: usize, landings: &mut Landings) {
        let seen = self.scan.sighting(simd, at);
        let along = seen.along;
        let across = seen.across;
        let clock = Clock::new(&seen);
        let column = self
            .scan
            .first_column(&seen, at, self.scan.cells(&seen, at).0, 0);
        let column_gap = along.gap_to(column);
        let row_gap = across.gap_to(seen.row);
        let is_seen = (column.simd_lt(WINDOW) & seen.row.simd_lt(ROWS)).to_vector();
        let is_met = is_seen & (row_gap - across.length) & (column_gap - along.length);

        let column_time = clock.along(column_gap);
        let row_time = clock.across(row_gap);
        let is_end_on = row_time.simd_lt(column_time);
        let gap = is_end_on.select(column_gap, row_gap);
        let is_sure = column_time.simd_ne(row_time)
            & column_time.simd_lt(clock.across(row_gap + across.tile))
            & row_time.simd_lt(clock.along(column_gap + along.tile));
        let unsure = self.unfit.get(simd, at) | is_met & ((!is_sure).to_vector() | gap);
        landings.unsure |= unsure.signs(at);
        landings.hit |= (is_met & !unsure).signs(at);
        landings.missed |= ((self.is_last.get(simd, at) | is_seen) & !is_met & !unsure).signs(at);

        let column = along.line(column);
        let row = across.line(seen.row);
        self.cell[0].set(at, seen.is_steep.select(row, column));
        self.cell[1].set(at, seen.is_steep.select(column, row));
        let outward = !is_end_on.select(along.is_back, across.is_back) | 1;
        let is_on_x = (is_end_on ^ seen.is_steep).to_vector();
        self.normal[0].set(at, outward & is_on_x);
        self.normal[1].set(at, outward & !is_on_x);
        self.gap.set(at, gap);
    }
}
