//! Sine and cosine from plain arithmetic, which every target rounds alike.

use core::f32::consts::TAU;
use kelapa_core::Vec2;

/// Adding this leaves no bits for a fraction, so taking it off again gives the nearest whole
/// number.
const ROUNDER: f32 = 12_582_912.0;

/// The unit vector at an angle, to within 0.00001 for an angle of a few turns.
#[inline(always)]
pub(crate) fn heading(angle: f32) -> Vec2 {
    let turns = angle * (1.0 / TAU);
    let nearest_whole = (turns + ROUNDER) - ROUNDER;
    // Half of the angle is at most a quarter turn, where a few terms of each series are enough.
    let half = (turns - nearest_whole) * (TAU / 2.0);
    let square = half * half;
    let series = |terms: [f32; 6]| terms.into_iter().fold(0.0, |sum, term| sum * square + term);
    let sine = half
        * series([
            -1.0 / 39_916_800.0,
            1.0 / 362_880.0,
            -1.0 / 5040.0,
            1.0 / 120.0,
            -1.0 / 6.0,
            1.0,
        ]);
    let cosine = series([
        -1.0 / 3_628_800.0,
        1.0 / 40_320.0,
        -1.0 / 720.0,
        1.0 / 24.0,
        -0.5,
        1.0,
    ]);
    Vec2::new(1.0 - 2.0 * sine * sine, 2.0 * sine * cosine)
}
