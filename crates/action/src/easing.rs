//! How progress in time becomes progress in value.

use crate::bits::Floats;
use crate::sine::Sine;
use core::f32::consts::TAU;
use core::hash::{Hash, Hasher};
use core::hint::{cold_path, select_unpredictable};
use core::mem::discriminant;
use libm::{exp2f, sinf, sqrtf};

const BACK_OVERSHOOT: f32 = 1.70158;

/// An [`Easing`], or any function that does its job.
pub trait Ease {
    /// The progress at time `t`, which is from 0 to 1.
    fn ease(&self, t: f32) -> f32;
}

/// This gives what [`Easing::apply`] does, except that [`Curve::Sine`] is worked out in a quicker
/// way, which differs by less than 3e-7. It too is the same on every target.
impl Ease for Easing {
    #[inline(always)]
    fn ease(&self, t: f32) -> f32 {
        self.progress(t, Sine::Polynomial)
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
    fn start<const N: usize>(self, times: [f32; N], overshoot: f32, sine: Sine) -> [f32; N] {
        match self {
            Self::Sine => each(times, |t| sine.rise(t)),
            Self::Quad => each(times, |t| t * t),
            Self::Cubic => each(times, |t| t * t * t),
            Self::Quart => each(times, |t| t * t * t * t),
            Self::Quint => each(times, |t| t * t * t * t * t),
            Self::Expo => each(times, |t| exp2f(10.0 * (t - 1.0))),
            Self::Circ => each(times, |t| 1.0 - sqrtf(1.0 - t * t)),
            Self::Elastic { period } => {
                let period = if period.is_normal() && period > 1e-6 {
                    period
                } else {
                    0.3
                };
                each(times, |t| {
                    -exp2f(10.0 * (t - 1.0)) * sinf(((t - 1.0) / period - 0.25) * TAU)
                })
            }
            Self::Back => each(times, |t| t * t * ((overshoot + 1.0) * t - overshoot)),
            Self::Bounce => each(times, |t| 1.0 - fall(1.0 - t)),
        }
    }
}

/// The same arithmetic on each number, which the compiler makes into vectors.
#[inline(always)]
fn each<const N: usize>(mut numbers: [f32; N], step: impl Fn(f32) -> f32) -> [f32; N] {
    // An iterator would stay a call in a build that is made small.
    let mut at = 0;
    while at < N {
        numbers[at] = step(numbers[at]);
        at += 1;
    }
    numbers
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
    #[inline(never)]
    pub fn apply(self, t: f32) -> f32 {
        self.progress(t, Sine::Libm)
    }

    /// This is for loops in which a call would cost more than the curve. Each use is a copy of
    /// every curve, so all other code calls `apply`.
    #[inline(always)]
    pub(crate) fn progress(&self, t: f32, sine: Sine) -> f32 {
        if !is_between_ends(t) {
            cold_path();
            return self.at_end(t);
        }
        let [progress] = self.between_ends([t], sine);
        progress
    }

    /// What [`Ease::ease`] gives for each of the times.
    #[inline(always)]
    pub(crate) fn ease_each<const N: usize>(self, times: [f32; N]) -> [f32; N] {
        let mut progress = self.between_ends(times, Sine::Polynomial);
        for (progress, t) in progress.iter_mut().zip(times) {
            *progress = select_unpredictable(is_between_ends(t), *progress, self.at_end(t));
        }
        progress
    }

    #[inline(always)]
    fn at_end(self, t: f32) -> f32 {
        let [first, .., last] = match self {
            Self::Bezier(controls) => controls,
            _ => [0.0, 0.0, 1.0, 1.0],
        };
        if t >= 1.0 { last } else { first }
    }

    /// It takes any number of times, so that many can share the choice of a curve.
    #[inline(always)]
    fn between_ends<const N: usize>(self, times: [f32; N], sine: Sine) -> [f32; N] {
        match self {
            Self::Bezier([a, b, c, d]) => each(times, |t| {
                let rest = 1.0 - t;
                rest * rest * (rest * a + 3.0 * t * b) + t * t * (3.0 * rest * c + t * d)
            }),
            Self::Linear => times,
            Self::Hold => [0.0; N],
            // cocos2d lowers this one curve, so that it leaves 0 without a jump.
            Self::In(Curve::Expo) => each(Curve::Expo.start(times, 0.0, sine), |it| it - 0.001),
            Self::In(curve) => curve.start(times, BACK_OVERSHOOT, sine),
            Self::Out(curve) => {
                let from_end = each(times, |t| 1.0 - t);
                each(curve.start(from_end, BACK_OVERSHOOT, sine), |rest| {
                    1.0 - rest
                })
            }
            Self::InOut(curve) => {
                // The second half mirrors the first. Penner's `Back` pulls further back here.
                let from_end = each(times, |t| 2.0 * if t < 1.0 - t { t } else { 1.0 - t });
                let mut progress = curve.start(from_end, BACK_OVERSHOOT * 1.525, sine);
                for at in 0..N {
                    // Among many tweens the half is a matter of chance, so it must not be a branch.
                    // The scale is a half before the middle, and minus a half from there on.
                    let scale = -f32::copysign(0.5, times[at] - 0.5);
                    let base = 0.5 - scale;
                    progress[at] = base + scale * progress[at];
                }
                progress
            }
        }
    }
}

/// Whether `t` is more than 0 and less than 1.
#[inline(always)]
fn is_between_ends(t: f32) -> bool {
    // The bits of positive floats are in the same order as the floats, and those of negative ones
    // and of NaN are greater still. So one comparison checks both ends.
    (1..1.0_f32.to_bits()).contains(&t.to_bits())
}
