//! A quarter of a sine wave, with the same result on every target.

use core::f32::consts::FRAC_PI_2;

/// The most by which the series below, up to a right angle, differs from what `libm::cosf` works
/// out before it rounds.
const DOUBT: f64 = 1.5e-10;

/// `1 - libm::cosf(t * FRAC_PI_2)` for each `t` from 0 to 1, exactly.
///
/// libm picks one of two polynomials by the angle, and so it cannot be run in vectors. One longer
/// series can. That rounds to the same float unless it lies almost halfway between two, and only
/// then is libm asked.
#[inline(always)]
pub(crate) fn rise<const N: usize>(times: [f32; N]) -> [f32; N] {
    let mut rises = [0.0; N];
    let mut is_sure = [false; N];
    // For a single number libm is as fast.
    if N > 1 {
        for at in 0..N {
            let cosine = cosine_series(f64::from(times[at] * FRAC_PI_2));
            rises[at] = 1.0 - (cosine - DOUBT) as f32;
            is_sure[at] = rises[at] == 1.0 - (cosine + DOUBT) as f32;
        }
    }
    for at in 0..N {
        if !is_sure[at] {
            rises[at] = 1.0 - libm::cosf(times[at] * FRAC_PI_2);
        }
    }
    rises
}

/// Taylor's series up to the 14th power. The terms are paired so that few steps wait for others.
#[inline(always)]
fn cosine_series(x: f64) -> f64 {
    let x2 = x * x;
    let x4 = x2 * x2;
    let x8 = x4 * x4;
    let pair = |factorial: f64, next_factorial: f64| 1.0 / factorial - x2 * (1.0 / next_factorial);
    let low = pair(1.0, 2.0) + x4 * pair(24.0, 720.0);
    let high = pair(40_320.0, 3_628_800.0) + x4 * pair(479_001_600.0, 87_178_291_200.0);
    low + x8 * high
}
