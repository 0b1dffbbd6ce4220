//! One value on its way to another.

use crate::keyframes::lerp_one;
use crate::{Ease, Easing, Lerp};

/// One value on its way to another, which you keep and advance yourself.
///
/// It costs less than an [`Action`](crate::Action), and moves any value that can be blended. It has
/// no queue, and does not mix with other changes to the same thing. For thousands with one
/// easing, [`Tweens`](crate::Tweens) is faster.
///
/// ```
/// use kelapa_action::{Curve, Easing, Tween};
///
/// let mut zoom = Tween::new(1.0, 3.0, 2.0).eased(Easing::In(Curve::Quad));
/// assert_eq!(zoom.advance(1.0), 1.5);
/// assert_eq!(zoom.advance(5.0), 3.0);
/// assert!(zoom.is_over());
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Tween<V, E = Easing> {
    from: V,
    to: V,
    #[cfg_attr(feature = "serde", serde(with = "crate::bits"))]
    seconds: f32,
    #[cfg_attr(feature = "serde", serde(with = "crate::bits"))]
    elapsed: f32,
    easing: E,
}

impl<V: Lerp> Tween<V> {
    /// Goes at a steady speed. A time that is negative or NaN counts as 0.
    pub fn new(from: V, to: V, seconds: f32) -> Self {
        Self {
            from,
            to,
            seconds: length(seconds),
            elapsed: 0.0,
            easing: Easing::Linear,
        }
    }
}

impl<V: Lerp, E: Ease> Tween<V, E> {
    /// Goes with an [`Easing`], or with a function of your own.
    #[must_use]
    pub fn eased<F: Ease>(self, easing: F) -> Tween<V, F> {
        Tween {
            from: self.from,
            to: self.to,
            seconds: self.seconds,
            elapsed: self.elapsed,
            easing,
        }
    }

    /// Lets `dt` seconds pass, and gives the value then. A `dt` that is negative or NaN counts
    /// as 0.
    #[inline]
    pub fn advance(&mut self, dt: f32) -> V {
        self.elapsed += dt.max(0.0);
        self.value()
    }

    /// The present value.
    #[inline]
    pub fn value(&self) -> V {
        let share = share(self.elapsed, self.seconds);
        lerp_one(&self.from, &self.to, self.easing.ease(share))
    }

    /// Whether it has arrived.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.elapsed >= self.seconds
    }
}

/// A tween's time, with 0 for one that is negative or NaN. `max` might keep a negative zero.
#[inline]
pub(crate) fn length(seconds: f32) -> f32 {
    if seconds > 0.0 { seconds } else { 0.0 }
}

/// The part of its time that a tween has behind it.
#[inline]
pub(crate) fn share(elapsed: f32, seconds: f32) -> f32 {
    // A tween of no length is over at once: `min` gives 1 for the NaN of 0 / 0.
    (elapsed / seconds).min(1.0)
}
