//! A position or a step in each lane.

use crate::grid::simd::lanes::{Float, Int, IntLanes, Mask, splat_float};
use core::ops::{Add, Sub};
use fearless_simd::prelude::*;

/// Both coordinates are whole numbers of units.
#[derive(Clone, Copy)]
pub(super) struct Point<S: Simd> {
    pub(super) x: Float<S>,
    pub(super) y: Float<S>,
}

impl<S: Simd> Point<S> {
    #[inline(always)]
    pub(super) fn new(x: Float<S>, y: Float<S>) -> Self {
        Self { x, y }
    }

    #[inline(always)]
    pub(super) fn zero(simd: S) -> Self {
        Self::new(splat_float(simd, 0.0), splat_float(simd, 0.0))
    }

    #[inline(always)]
    pub(super) fn from_ints([x, y]: [Int<S>; 2]) -> Self {
        Self::new(x.float(), y.float())
    }

    #[inline(always)]
    pub(super) fn to_ints(self) -> [Int<S>; 2] {
        [self.x.to_int(), self.y.to_int()]
    }

    /// `a` where `mask` is set, and `b` elsewhere.
    #[inline(always)]
    pub(super) fn select(mask: Mask<S>, a: Self, b: Self) -> Self {
        Self::new(mask.select(a.x, b.x), mask.select(a.y, b.y))
    }

    /// Zero where `mask` is clear.
    #[inline(always)]
    pub(super) fn only_if(self, mask: Mask<S>) -> Self {
        Self::select(mask, self, Self::zero(self.x.token()))
    }

    #[inline(always)]
    pub(super) fn is_zero(self) -> Mask<S> {
        self.x.simd_eq(0.0) & self.y.simd_eq(0.0)
    }
}

impl<S: Simd> Add for Point<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl<S: Simd> Sub for Point<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}
