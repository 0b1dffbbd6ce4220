//! A quarter of a sine wave, with the same result on every target.

use core::f32::consts::FRAC_PI_2;

/// The factors of the even powers from 2 to 8. Of all that add up to 1, these stray least from the
/// wave.
const FACTORS: [f32; 4] = [1.233_698_7, -0.253_651_95, 0.020_811_431, -0.000_858_199_55];

/// A way to work the wave out. The two differ by less than 3e-7.
#[derive(Clone, Copy)]
pub(crate) enum Sine {
    /// Recordings of actions and timelines replay only with these exact values.
    Libm,
    /// It has no call and no branch, so it is quicker and can run in vectors.
    Polynomial,
}

impl Sine {
    /// `1 - cos(t * FRAC_PI_2)`, for a `t` from 0 to 1.
    #[inline(always)]
    pub(crate) fn rise(self, t: f32) -> f32 {
        match self {
            Self::Libm => 1.0 - libm::cosf(t * FRAC_PI_2),
            Self::Polynomial => {
                let [a, b, c, d] = FACTORS;
                let square = t * t;
                square * (a + square * (b + square * (c + square * d)))
            }
        }
    }
}
