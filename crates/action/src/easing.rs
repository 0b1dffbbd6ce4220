//! How progress in time becomes progress in value.

use crate::bits::Floats;
use core::f32::consts::{FRAC_PI_2, TAU};
use core::hash::{Hash, Hasher};
use core::mem::discriminant;
use libm::{cosf, exp2f, sinf, sqrtf};

const BACK_OVERSHOOT: f32 = 1.70158;

/// An [`Easing`], or any function that does its job.
pub trait Ease {
    /// The progress at time `t`, which is from 0 to 1.
    fn ease(&self, t: f32) -> f32;
}

impl Ease for Easing {
    #[inline]
    fn ease(&self, t: f32) -> f32 {
        self.apply(t)
    }
}

impl<F: Fn(f32) -> f32> Ease for F {
    #[inline]
    fn ease(&self, t: f32) -> f32 {
        self(t)
    }
}

/// The shape of a start. [`Easing`] mirrors it for an end.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Curve {
    /// A quarter of a sine wave.
    Sine,
    /// The second power.
    Quad,
    /// The third power.
    Cubic,
    /// The fourth power.
    Quart,
    /// The fifth power.
    Quint,
    /// Doubles ten times.
    Expo,
    /// A quarter of a circle.
    Circ,
    /// Swings like a spring.
    Elastic {
        /// The time of one swing, as a part of the whole. Anything but a positive number acts as
        /// 0.3.
        #[cfg_attr(feature = "serde", serde(with = "crate::bits"))]
        period: f32,
    },
    /// Pulls back first.
    Back,
    /// Bounces like a ball.
    Bounce,
}

impl Curve {
    /// The usual spring.
    pub const ELASTIC: Self = Self::Elastic { period: 0.3 };

    #[inline(always)]
    fn start(self, t: f32, overshoot: f32) -> f32 {
        match self {
            Self::Sine => 1.0 - cosf(t * FRAC_PI_2),
            Self::Quad => t * t,
            Self::Cubic => t * t * t,
            Self::Quart => t * t * t * t,
            Self::Quint => t * t * t * t * t,
            Self::Expo => exp2f(10.0 * (t - 1.0)),
            Self::Circ => 1.0 - sqrtf(1.0 - t * t),
            Self::Elastic { period } => {
                let period = if period.is_normal() && period > 1e-6 {
                    period
                } else {
                    0.3
                };
                -exp2f(10.0 * (t - 1.0)) * sinf(((t - 1.0) / period - 0.25) * TAU)
            }
            Self::Back => t * t * ((overshoot + 1.0) * t - overshoot),
            Self::Bounce => 1.0 - fall(1.0 - t),
        }
    }
}

/// A drop and three bounces: four parabolas, each with its vertex and the height of that.
fn fall(t: f32) -> f32 {
    let t = t * 2.75;
    let (vertex, height) = match t {
        ..1.0 => (0.0, 0.0),
        ..2.0 => (1.5, 0.75),
        ..2.5 => (2.25, 0.9375),
        _ => (2.625, 0.984375),
    };
    (t - vertex) * (t - vertex) + height
}

/// How a value travels from one state to the next.
///
/// ```
/// use kelapa_action::{Curve, Easing};
///
/// assert_eq!(Easing::In(Curve::Quad).apply(0.5), 0.25);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Easing {
    /// At a steady speed.
    #[default]
    Linear,
    /// Stays, then jumps at the very end.
    Hold,
    /// Starts slowly.
    In(Curve),
    /// Ends slowly.
    Out(Curve),
    /// Starts and ends slowly.
    InOut(Curve),
    /// A cubic Bézier curve in time with these four control values, as in Cocos Studio. It is not a
    /// CSS timing curve, and it runs from its first value to its last.
    Bezier(#[cfg_attr(feature = "serde", serde(with = "crate::bits"))] [f32; 4]),
}

impl Hash for Curve {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        discriminant(self).hash(hasher);
        if let Self::Elastic { period } = self {
            period.bits().hash(hasher);
        }
    }
}

impl Hash for Easing {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        discriminant(self).hash(hasher);
        match self {
            Self::Linear | Self::Hold => {}
            Self::In(curve) | Self::Out(curve) | Self::InOut(curve) => curve.hash(hasher),
            Self::Bezier(controls) => controls.bits().hash(hasher),
        }
    }
}

impl Easing {
    /// The progress at time `t`, which is clamped to 0..=1; NaN counts as 0.
    ///
    /// It is 0 at the start and 1 at the end, except for [`Easing::Bezier`]. In between it may
    /// leave that range.
    #[inline(always)]
    pub fn apply(self, t: f32) -> f32 {
        let is_between = t > 0.0 && t < 1.0;
        if !is_between {
            core::hint::cold_path();
            let [first, .., last] = match self {
                Self::Bezier(controls) => controls,
                _ => [0.0, 0.0, 1.0, 1.0],
            };
            return if t >= 1.0 { last } else { first };
        }
        match self {
            Self::Bezier([a, b, c, d]) => {
                let rest = 1.0 - t;
                rest * rest * (rest * a + 3.0 * t * b) + t * t * (3.0 * rest * c + t * d)
            }
            Self::Linear => t,
            Self::Hold => 0.0,
            // cocos2d lowers this one curve, so that it leaves 0 without a jump.
            Self::In(Curve::Expo) => Curve::Expo.start(t, 0.0) - 0.001,
            Self::In(curve) => curve.start(t, BACK_OVERSHOOT),
            Self::Out(curve) => 1.0 - curve.start(1.0 - t, BACK_OVERSHOOT),
            Self::InOut(curve) => {
                // The second half mirrors the first. Penner's `Back` pulls further back here.
                let from_end = if t < 0.5 { t } else { 1.0 - t };
                let half = curve.start(2.0 * from_end, BACK_OVERSHOOT * 1.525) / 2.0;
                if t < 0.5 { half } else { 1.0 - half }
            }
        }
    }
}
