//! The next four columns of a straight leg.
//!
//! They are read with one load, from the row in which the body's feet enter the first. A later
//! column counts only if the feet enter it in that same shaft. If they do not, the next round starts
//! there.

use super::bodies::Bodies;
use super::column::{COLUMNS, Column, Path, by_column};
use super::impact::Impact;
use super::point::Point;
use crate::grid::simd::lanes::{Float, Int, IntLanes, Mask, splat, splat_float};
use crate::grid::slopes::shafts::bits;
use crate::grid::slopes::{Scale, Shafts};
use fearless_simd::prelude::*;

/// The most lanes that a vector has.
pub(super) const MAX_LANES: usize = 16;

/// A cell sees only so far. Feet that are more rows than this from it might soon be out of its sight.
const MOST_ROWS_AWAY: f32 = 6.0;

#[derive(Clone, Copy)]
pub(super) struct Aim<S: Simd> {
    /// The index of the cell on the left.
    leftmost: Int<S>,
    /// The top-left corner of the first column's cell, as seen from the body's.
    corner: Point<S>,
    /// The distance along x before the body enters that column.
    gap: Float<S>,
    /// How many rows lower the feet enter each column than the first.
    rows_lower: [Float<S>; COLUMNS],
    shafts: [[i32; COLUMNS]; MAX_LANES],
}

/// What a round sees of a leg.
pub(super) struct Sight<S: Simd> {
    /// How many columns count, and the first impact on them.
    pub(super) columns: Int<S>,
    pub(super) impact: Impact<S>,
    /// The distance along x before the body enters the column after those.
    pub(super) beyond: Float<S>,
}

impl<S: Simd> Aim<S> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        let zero = splat_float(simd, 0.0);
        Self {
            leftmost: splat(simd, 0),
            corner: Point::zero(simd),
            gap: zero,
            rows_lower: [zero; COLUMNS],
            shafts: [[0; COLUMNS]; MAX_LANES],
        }
    }

    /// Finds the cells, for bodies whose steps have `passed` some columns already.
    #[inline(always)]
    pub(super) fn point(&mut self, shafts: &Shafts, bodies: &Bodies<S>, passed: Int<S>) {
        let [across, down] = &shafts.rulers;
        let Bodies {
            position,
            size,
            step,
        } = *bodies;
        let zero = splat(passed.token(), 0);
        let is_back = step[0] >> 31;
        let rear = (size[0] - 1) & is_back;
        let soles = size[1] - 1;
        let (column, x) = across.place::<S>(position[0] - across.origin + rear, zero);
        let (row, y) = down.place::<S>(position[1] - down.origin + soles, zero);
        let corner = Point::<S>::from_ints([rear - x, soles - y]);

        let width = across.tile as f32;
        let height = down.tile as f32;
        let gap_forwards = corner.x - size[0].float();
        let gap_backwards = -corner.x - width;
        let first_gap = is_back.is_negative().select(gap_backwards, gap_forwards);
        self.gap = passed.float().mul_add(width, first_gap);

        let length = step[0].abs().float();
        let rows_per_unit = step[1].float() / (length.max(1.0) * height);
        // The middle of the feet's last unit is too far from any border for rounding to matter.
        let first_rows = (y.float() + 0.5) * (1.0 / height);
        let mut rows = [first_rows; COLUMNS];
        for place in 0..COLUMNS {
            let distance = (self.gap + place as f32 * width).max(0.0).min(length);
            rows[place] = distance.mul_add(rows_per_unit, first_rows).floor();
            self.rows_lower[place] = rows[place] - rows[0];
        }

        let columns = passed.negated_by(is_back);
        let first = (row + rows[0].to_int::<Int<S>>()) * shafts.columns + column + columns;
        self.leftmost = first - (is_back & (COLUMNS as i32 - 1));
        self.corner = Point::new(
            columns.float().mul_add(width, corner.x),
            rows[0].mul_add(height, corner.y),
        );
    }

    /// Loads their shafts.
    #[inline(always)]
    pub(super) fn read(&mut self, shafts: &Shafts) {
        for (&leftmost, four) in self.leftmost.as_slice().iter().zip(&mut self.shafts) {
            shafts.read_four(leftmost, four);
        }
    }

    #[inline(always)]
    pub(super) fn sight(&self, scale: Scale, path: &Path<S>, size: Point<S>) -> Sight<S> {
        let simd = self.gap.token();
        let never = Impact::never(simd);
        let is_back = path.step.x.simd_lt(0.0);
        let width = splat_float(simd, (scale.run * scale.grain) as f32);
        let stride = is_back.select(-width, width);
        let from_left = by_column(simd, &self.shafts);
        let mut counts = Mask::<S>::splat(simd, true);
        let mut columns = splat(simd, 0);
        let mut impact = never;
        for place in 0..COLUMNS {
            let shaft = is_back.select(from_left[COLUMNS - 1 - place], from_left[place]);
            if place > 0 {
                counts &= holds_row::<S>(scale, shaft, self.rows_lower[place]);
            }
            columns -= counts.to_vector();
            let corner = Point::new(stride.mul_add(place as f32, self.corner.x), self.corner.y);
            let mut met = Column::new(scale, shaft, corner, size).impact(path);
            met.time = counts.select(met.time, never.time);
            impact = impact.sooner(met);
        }
        Sight {
            columns,
            impact,
            beyond: columns.float().mul_add(width, self.gap),
        }
    }
}

/// Whether the cell that is some `rows_lower` than a shaft's own is in the same shaft.
#[inline(always)]
fn holds_row<S: Simd>(scale: Scale, shaft: Int<S>, rows_lower: Float<S>) -> Mask<S> {
    let headroom = (shaft & bits::HEADROOM).float();
    let shifted_depth = (shaft & bits::DEPTH).float();
    let shifted_row = (scale.height << bits::DEPTH_SHIFT) as f32;
    let is_under_ceiling = rows_lower.simd_ge(-headroom);
    let is_over_top = (rows_lower * shifted_row).simd_lt(shifted_depth);
    let is_near = rows_lower.abs().simd_le(MOST_ROWS_AWAY);
    is_under_ceiling & is_over_top & is_near | rows_lower.simd_eq(0.0)
}
