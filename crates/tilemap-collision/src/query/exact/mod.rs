//! The rules, for any map and any tile, in exact integer arithmetic.
//!
//! Each collider is grown by the body's size into an [`Obstacle`], which shrinks the body to the
//! point at its top-left corner. Every faster path in the crate gives these answers, and comes here
//! when it is unsure.

mod obstacle;
mod push_out;
mod ray;
mod scene;
mod slide;
mod sweep;

pub(crate) use obstacle::Obstacle;
pub(crate) use ray::cast_ray;
pub(crate) use scene::{Scene, block_bits};
pub(crate) use slide::{Obstacles, Stride, follow, project};
#[cfg(feature = "alloc")]
pub(crate) use {
    obstacle::{Entry, enter},
    slide::{deflect, stop_position},
    sweep::{Block, Impact},
};

use crate::fixed::{cross, dot};
use core::cmp::Ordering;
use kelapa_core::{IVec2, Vec2};

#[inline]
pub(crate) fn unit_vector(normal: IVec2) -> Vec2 {
    if normal.x == 0 || normal.y == 0 {
        normal.as_vec2()
    } else {
        normal.as_vec2().normalize()
    }
}

/// A moment of a move, as an exact fraction of it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Time {
    distance: i64,
    /// Always positive.
    speed: i64,
}

impl Time {
    const START: Self = Self {
        distance: 0,
        speed: 1,
    };
    pub(crate) const END: Self = Self {
        distance: 1,
        speed: 1,
    };

    #[inline(always)]
    pub(crate) const fn new(distance: i64, speed: i64) -> Self {
        Self { distance, speed }
    }
    fn fraction(self) -> f32 {
        self.distance as f32 / self.speed as f32
    }

    /// This part of `length`, rounded towards zero, and whether that is exact.
    #[inline]
    fn of(self, length: i32) -> (i32, bool) {
        match self.distance.checked_mul(i64::from(length)) {
            Some(0) => (0, true),
            Some(product) => ((product / self.speed) as i32, product % self.speed == 0),
            None => {
                let product = i128::from(self.distance) * i128::from(length);
                let speed = i128::from(self.speed);
                ((product / speed) as i32, product % speed == 0)
            }
        }
    }
}

impl Default for Time {
    fn default() -> Self {
        Self::START
    }
}

impl Ord for Time {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        // Two fractions are compared by multiplying each by the other's denominator.
        let own = i128::from(self.distance) * i128::from(other.speed);
        let others = i128::from(other.distance) * i128::from(self.speed);
        own.cmp(&others)
    }
}

impl PartialOrd for Time {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Time {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Time {}
