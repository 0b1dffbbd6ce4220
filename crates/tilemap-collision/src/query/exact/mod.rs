//! The rules, for any map and any tile, in exact integer arithmetic.
//!
//! Each collider is grown by the body's size into an [`Obstacle`], which shrinks the body to the
//! point at its top-left corner. Every faster path in the crate gives these answers, and comes here
//! when it is unsure.

mod corridor;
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
    corridor::Corridor,
    obstacle::{Entry, enter},
    slide::{deflect, floor_divide, stop_position},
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
        // The sign is put back afterwards. The compiler picks a quicker division for small numbers
        // that are not negative, and that branch would follow the direction of travel.
        let sign = (self.distance >> 63) as i32 ^ length >> 31;
        let distance = self.distance.unsigned_abs();
        let length = length.unsigned_abs();
        let (part, is_exact) = match distance.checked_mul(length.into()) {
            Some(product) => {
                let speed = self.speed as u64;
                ((product / speed) as i32, product % speed == 0)
            }
            None => {
                core::hint::cold_path();
                let product = u128::from(distance) * u128::from(length);
                let speed = self.speed as u128;
                ((product / speed) as i32, product % speed == 0)
            }
        };
        ((part ^ sign).wrapping_sub(sign), is_exact)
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
