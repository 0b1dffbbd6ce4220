//! The fixed-point numbers that every query works in.

use core::fmt;
use core::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};
use kelapa_core::{IVec2, Vec2};

/// A length or coordinate in 1/256 pixel.
///
/// Queries take values from `-Fixed::LIMIT` to [`Fixed::LIMIT`] and refuse the rest. Arithmetic
/// saturates, so an overflow gives a refused value, never a panic or a wrapped position.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(transparent)]
pub struct Fixed(pub i32);

impl Fixed {
    /// No distance.
    pub const ZERO: Self = Self(0);
    /// One pixel: 256 units.
    pub const PIXEL: Self = Self(256);
    /// The largest coordinate or step: 1,048,576 pixels.
    pub const LIMIT: Self = Self(1 << 28);

    /// A whole number of pixels.
    #[inline]
    pub const fn from_pixels(pixels: i32) -> Self {
        Self(pixels.saturating_mul(Self::PIXEL.0))
    }

    /// The nearest value to `pixels`. NaN and the infinities give values that queries refuse.
    #[inline]
    pub fn from_f32(pixels: f32) -> Self {
        if pixels.is_nan() {
            return Self(i32::MIN);
        }
        let units = f64::from(pixels) * f64::from(Self::PIXEL.0);
        // The cast cuts towards zero, so half a unit outwards makes it round.
        Self((units + 0.5_f64.copysign(units)) as i32)
    }

    /// In pixels: exact up to 65,536 pixels, the nearest `f32` beyond.
    #[inline]
    pub const fn to_f32(self) -> f32 {
        self.0 as f32 / Self::PIXEL.0 as f32
    }

    /// Whether queries take this value.
    #[inline]
    pub const fn is_in_range(self) -> bool {
        // One comparison checks both ends: a value below the range wraps to a huge one.
        self.0.wrapping_add(Self::LIMIT.0) as u32 <= 2 * Self::LIMIT.0 as u32
    }
}

impl fmt::Debug for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}px", f64::from(self.0) / f64::from(Self::PIXEL.0))
    }
}

/// A position, size or step in 1/256 pixel. y points down.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct FixedVec {
    /// Rightwards.
    pub x: Fixed,
    /// Downwards.
    pub y: Fixed,
}

impl FixedVec {
    /// The origin, or no step.
    pub const ZERO: Self = Self::new(Fixed::ZERO, Fixed::ZERO);

    /// From its two coordinates.
    #[inline]
    pub const fn new(x: Fixed, y: Fixed) -> Self {
        Self { x, y }
    }

    /// From whole pixels.
    #[inline]
    pub const fn from_pixels(x: i32, y: i32) -> Self {
        Self::new(Fixed::from_pixels(x), Fixed::from_pixels(y))
    }

    /// The nearest value to `pixels`; see [`Fixed::from_f32`].
    #[inline]
    pub fn from_vec2(pixels: Vec2) -> Self {
        Self::new(Fixed::from_f32(pixels.x), Fixed::from_f32(pixels.y))
    }

    /// In pixels; see [`Fixed::to_f32`].
    #[inline]
    pub const fn to_vec2(self) -> Vec2 {
        Vec2::new(self.x.to_f32(), self.y.to_f32())
    }

    /// From counts of 1/256 pixel.
    #[inline]
    pub const fn from_units(units: IVec2) -> Self {
        Self::new(Fixed(units.x), Fixed(units.y))
    }

    /// As counts of 1/256 pixel.
    #[inline]
    pub const fn units(self) -> IVec2 {
        IVec2::new(self.x.0, self.y.0)
    }

    /// Whether queries take this value.
    #[inline]
    pub const fn is_in_range(self) -> bool {
        self.x.is_in_range() && self.y.is_in_range()
    }
}

impl fmt::Debug for FixedVec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({:?}, {:?})", self.x, self.y)
    }
}

/// The nearest whole number to a value under 2^51. It is quicker than a cast, which has to
/// saturate.
#[inline(always)]
pub(crate) fn round(value: f64) -> i64 {
    // An `f64` of this size has no fraction, so the sum rounds the value into its lowest bits.
    const SHIFTER: f64 = (3_u64 << 51) as f64;
    (value + SHIFTER).to_bits() as i64 - SHIFTER.to_bits() as i64
}

/// The dot product, in 64 bits so that it cannot overflow.
#[inline(always)]
pub(crate) fn dot(a: IVec2, b: IVec2) -> i64 {
    i64::from(a.x) * i64::from(b.x) + i64::from(a.y) * i64::from(b.y)
}

/// Positive when `b` is clockwise of `a`.
#[inline(always)]
pub(crate) fn cross(a: IVec2, b: IVec2) -> i64 {
    dot(a.perp(), b)
}

macro_rules! saturating_operator {
    ($Operator:ident::$operate:ident, $Assign:ident::$assign:ident, $saturating:ident) => {
        impl $Operator for Fixed {
            type Output = Self;
            #[inline]
            fn $operate(self, other: Self) -> Self {
                Self(self.0.$saturating(other.0))
            }
        }
        impl $Operator for FixedVec {
            type Output = Self;
            #[inline]
            fn $operate(self, other: Self) -> Self {
                Self::from_units(self.units().$saturating(other.units()))
            }
        }
        impl $Assign for Fixed {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = self.$operate(other);
            }
        }
        impl $Assign for FixedVec {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = self.$operate(other);
            }
        }
    };
}

saturating_operator!(Add::add, AddAssign::add_assign, saturating_add);
saturating_operator!(Sub::sub, SubAssign::sub_assign, saturating_sub);

impl Neg for Fixed {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

impl Neg for FixedVec {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl Mul<i32> for Fixed {
    type Output = Self;
    #[inline]
    fn mul(self, factor: i32) -> Self {
        Self(self.0.saturating_mul(factor))
    }
}

impl Mul<i32> for FixedVec {
    type Output = Self;
    #[inline]
    fn mul(self, factor: i32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}
