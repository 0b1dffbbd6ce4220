//! The four columns under a body, which is all that most short steps need.
//!
//! They are read from one row of cells, with one load. Everything below each top is taken as
//! solid. That is more than is really there, so a step that meets nothing, or only a top, does the
//! same on the real map.
//!
//! ```text
//! |    |[body]    /|####|
//! |    |[____]  /##|####|
//! |####|####|/#####|####|
//! ```

use super::bodies::Bodies;
use super::column::{COLUMNS, Column, Path, by_column};
use super::impact::Impact;
use super::point::Point;
use crate::grid::simd::lanes::{BLOCK, Float, Int, Lanes, Mask, splat};
use crate::grid::slopes::{Scale, Shafts};
use crate::grid::strips::prefetch;
use fearless_simd::prelude::*;

/// Positions are measured from where the body starts.
pub(super) struct Skyline<S: Simd> {
    pub(super) scale: Scale,
    columns: [Column<S>; COLUMNS],
    /// The bounds of the x at which all of the body is over the columns.
    leftmost: Float<S>,
    rightmost: Float<S>,
    /// From this y upwards, the body's feet may be over a ledge that its cells do not see.
    pub(super) highest: Float<S>,
}

impl<S: Simd> Skyline<S> {
    /// `corner` is the top-left corner of the first shaft's cell, as seen from the body's.
    #[inline(always)]
    fn new(scale: Scale, shafts: [Int<S>; COLUMNS], corner: Point<S>, size: Point<S>) -> Self {
        let tile = (scale.run * scale.grain) as f32;
        let mut columns = [Column::new(scale, shafts[0], corner, size); COLUMNS];
        for place in 1..COLUMNS {
            let corner = Point::new(corner.x + place as f32 * tile, corner.y);
            columns[place] = Column::new(scale, shafts[place], corner, size);
        }
        Self {
            scale,
            columns,
            leftmost: corner.x,
            rightmost: corner.x + COLUMNS as f32 * tile - size.x,
            highest: corner.y - size.y,
        }
    }

    /// The least of a measure of the columns. Comparing that once is quicker than comparing each.
    #[inline(always)]
    pub(super) fn least(&self, measure: impl Fn(&Column<S>) -> Float<S>) -> Float<S> {
        let [first, second, third, fourth] = &self.columns;
        let first_two = measure(first).min(measure(second));
        let last_two = measure(third).min(measure(fourth));
        first_two.min(last_two)
    }

    #[inline(always)]
    fn soonest(&self, impact_on: impl Fn(&Column<S>) -> Impact<S>) -> Impact<S> {
        let [first, second, third, fourth] = &self.columns;
        let first_two = impact_on(first).sooner(impact_on(second));
        let last_two = impact_on(third).sooner(impact_on(fourth));
        first_two.sooner(last_two)
    }

    /// Whether the body stays over the columns from `least` to `most` along x.
    #[inline(always)]
    pub(super) fn holds(&self, least: Float<S>, most: Float<S>) -> Mask<S> {
        least.simd_ge(self.leftmost) & most.simd_le(self.rightmost)
    }

    /// Whether a straight path surely meets nothing. It may be clear for one that only comes near.
    #[inline(always)]
    pub(super) fn is_free(&self, start: Point<S>, end: Point<S>) -> Mask<S> {
        let clearance = self.least(
            #[inline(always)]
            |column| column.clearance(start, end),
        );
        clearance.simd_ge(0.0)
    }

    /// The top that is straight below a position. Its time is the depth down to it, times the run.
    #[inline(always)]
    pub(super) fn ground(&self, position: Point<S>) -> Impact<S> {
        self.soonest(
            #[inline(always)]
            |column| column.ground(position),
        )
    }

    #[inline(always)]
    pub(super) fn impact(&self, path: &Path<S>) -> Impact<S> {
        self.soonest(
            #[inline(always)]
            |column| column.impact(path),
        )
    }
}

/// The skylines of a block of bodies.
pub(super) struct Skylines {
    first_cell: Lanes,
    /// The top-left corner of that cell, as seen from the body's.
    corner: [Lanes; 2],
    shafts: [[i32; COLUMNS]; BLOCK],
}

impl Skylines {
    pub(super) fn new() -> Self {
        Self {
            first_cell: Lanes::default(),
            corner: Default::default(),
            shafts: [[0; COLUMNS]; BLOCK],
        }
    }

    /// Finds where those of one vector of bodies are.
    #[inline(always)]
    pub(super) fn locate<S: Simd>(&mut self, shafts: &Shafts, bodies: &Bodies<S>, at: usize) {
        let [across, down] = &shafts.rulers;
        let [dx, dy] = bodies.step;
        let zero = splat(dx.token(), 0);
        // A slope can turn a fall into a step to the left, and a step into a climb.
        let leftmost = (dx.min(-dy).min(0) - 1).max(-across.tile);
        let highest = dy.min(-dx.abs()).max(-down.tile) + bodies.size[1] - 1;
        let (column, x) = across.place::<S>(bodies.position[0] - across.origin + leftmost, zero);
        let (row, y) = down.place::<S>(bodies.position[1] - down.origin + highest, zero);
        self.first_cell.set(at, row * shafts.columns + column);
        self.corner[0].set(at, leftmost - x);
        self.corner[1].set(at, highest - y);
    }

    /// Asks the cache for one vector's shafts.
    #[inline(always)]
    pub(super) fn prefetch<S: Simd>(&self, shafts: &Shafts, at: usize) {
        for &first in &self.first_cell.0[at..at + Int::<S>::LEN] {
            prefetch(&shafts.cells, first as u32 as usize);
            prefetch(&shafts.cells, first as u32 as usize + COLUMNS - 1);
        }
    }

    /// Loads them.
    #[inline(always)]
    pub(super) fn read<S: Simd>(&mut self, shafts: &Shafts, at: usize) {
        for lane in at..at + Int::<S>::LEN {
            shafts.read_four(self.first_cell.0[lane], &mut self.shafts[lane]);
        }
    }

    #[inline(always)]
    pub(super) fn get<S: Simd>(&self, scale: Scale, bodies: &Bodies<S>, at: usize) -> Skyline<S> {
        let simd = bodies.size[0].token();
        let corner = [self.corner[0].get(simd, at), self.corner[1].get(simd, at)];
        Skyline::new(
            scale,
            by_column(simd, &self.shafts[at..]),
            Point::from_ints(corner),
            Point::from_ints(bodies.size),
        )
    }
}
