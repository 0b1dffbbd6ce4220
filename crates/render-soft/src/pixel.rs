//! Arithmetic on premultiplied pixels.

use kelapa_core::{Blend, Color, Effect};

/// Red, green and blue multiplied by the opacity, then the opacity.
pub(crate) type Pixel = [u8; 4];

#[inline]
pub(crate) fn multiply(one: Pixel, other: Pixel) -> Pixel {
    (Color::from(one) * Color::from(other)).to_array()
}

/// The pixel `weight` 256ths of the way from `from` to `to`.
#[inline]
pub(crate) fn mix(from: Pixel, to: Pixel, weight: u16) -> Pixel {
    core::array::from_fn(|at| ((u16::from(from[at]) * (256 - weight) + u16::from(to[at]) * weight + 128) >> 8) as u8)
}

#[inline]
pub(crate) fn apply(effect: Effect, pixel: Pixel) -> Pixel {
    match effect {
        Effect::None => pixel,
        Effect::Grey => {
            let [r, g, b, _] = pixel.map(u16::from);
            let grey = ((77 * r + 150 * g + 29 * b + 128) >> 8) as u8;
            [grey, grey, grey, pixel[3]]
        }
    }
}

#[inline]
pub(crate) fn blend(mode: Blend, over: Pixel, under: Pixel) -> Pixel {
    let uncovered = || multiply(under, [!over[3]; 4]);
    let (top, bottom) = match mode {
        Blend::Replace => return over,
        Blend::Normal if over[3] == 255 => return over,
        Blend::Normal => (over, uncovered()),
        Blend::Add => (over, under),
        Blend::Multiply => (multiply(over, under), uncovered()),
        Blend::Screen => (over, multiply(under, over.map(|channel| !channel))),
    };
    core::array::from_fn(|at| top[at].saturating_add(bottom[at]))
}
