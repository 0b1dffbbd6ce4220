//! Arithmetic on premultiplied pixels.

use kelapa_core::{Blend, Color};

/// Red, green and blue multiplied by the opacity, then the opacity.
pub(crate) type Pixel = [u8; 4];

#[inline]
pub(crate) fn multiply(one: Pixel, other: Pixel) -> Pixel {
    (Color::from(one) * Color::from(other)).to_array()
}

/// The pixel `weight` 256ths of the way from `from` to `to`.
#[inline]
pub(crate) fn mix(from: Pixel, to: Pixel, weight: u16) -> Pixel {
    // Each channel gets 16 bits of one number, so that all four are multiplied at once.
    const CHANNELS: u64 = 0x00ff_00ff_00ff_00ff;
    let spread = |pixel: Pixel| {
        let packed = u64::from(u32::from_le_bytes(pixel));
        (packed | packed << 24) & CHANNELS
    };
    let sum = spread(from) * u64::from(256 - weight)
        + spread(to) * u64::from(weight)
        + 0x0080_0080_0080_0080;
    let mixed = (sum >> 8) & CHANNELS;
    ((mixed | mixed >> 24) as u32).to_le_bytes()
}

#[inline]
pub(crate) fn blend(mode: Blend, over: Pixel, under: Pixel) -> Pixel {
    let uncovered = || multiply(under, [!over[3]; 4]);
    let (top, bottom) = match mode {
        Blend::Replace => return over,
        Blend::Normal if over[3] == 255 => return over,
        Blend::Normal if over == [0; 4] => return under,
        Blend::Normal => (over, uncovered()),
        Blend::Add => (over, under),
        Blend::Multiply => {
            // Where nothing is beneath, the shape shows as it is: as if it were multiplied by
            // white.
            let on_white = under.map(|channel| channel.saturating_add(!under[3]));
            (multiply(over, on_white), uncovered())
        }
        Blend::Screen => (over, multiply(under, over.map(|channel| !channel))),
    };
    core::array::from_fn(|at| top[at].saturating_add(bottom[at]))
}
