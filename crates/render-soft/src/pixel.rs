//! Arithmetic on premultiplied pixels, a vector of them at a time.

use fearless_simd::prelude::*;
use kelapa_core::Blend;

/// Red, green and blue multiplied by the opacity, then the opacity.
pub(crate) type Pixel = [u8; 4];

/// As many pixels as the processor's vectors hold, one in each lane.
pub(crate) type Pixels<S> = <S as Simd>::u32s;

/// The pixels at the start of a slice, and clear ones past its end.
#[inline(always)]
pub(crate) fn load<S: Simd>(simd: S, pixels: &[Pixel]) -> Pixels<S> {
    let bytes = pixels.as_flattened();
    if let Some(whole) = bytes.get(..S::u8s::LEN) {
        return S::u8s::from_slice(simd, whole).bitcast();
    }
    let mut padded = S::u8s::splat(simd, 0);
    padded.as_mut_slice()[..bytes.len()].copy_from_slice(bytes);
    padded.bitcast()
}

/// Writes as many of the pixels as the slice has room for.
#[inline(always)]
pub(crate) fn store<S: Simd>(pixels: Pixels<S>, to: &mut [Pixel]) {
    let bytes: S::u8s = pixels.bitcast();
    let to = to.as_flattened_mut();
    match to.get_mut(..S::u8s::LEN) {
        Some(whole) => bytes.store_slice(whole),
        None => to.copy_from_slice(&bytes.as_slice()[..to.len()]),
    }
}

#[inline(always)]
pub(crate) fn splat<S: Simd>(simd: S, pixel: Pixel) -> Pixels<S> {
    Pixels::<S>::splat(simd, u32::from_ne_bytes(pixel))
}

/// The lowest bit of a channel within a lane.
#[inline(always)]
pub(crate) const fn shift_of(channel: usize) -> u32 {
    let mut pixel = [0; 4];
    pixel[channel] = 1;
    u32::from_ne_bytes(pixel).trailing_zeros()
}

/// Pixels whose channels have 16 bits each, which leaves room for a product.
#[derive(Clone, Copy)]
pub(crate) struct Wide<S: Simd> {
    even: S::u16s,
    odd: S::u16s,
}

impl<S: Simd> Wide<S> {
    #[inline(always)]
    pub(crate) fn new(pixels: Pixels<S>) -> Self {
        let pairs: S::u16s = pixels.bitcast();
        Self {
            even: pairs & 0xff,
            odd: pairs >> 8,
        }
    }

    #[inline(always)]
    pub(crate) fn narrow(self) -> Pixels<S> {
        (self.even | (self.odd << 8)).bitcast()
    }

    /// The pixels that lie `weights` 256ths of the way to `to`.
    #[inline(always)]
    pub(crate) fn mix(self, to: Self, weights: S::u32s) -> Self {
        let far: S::u16s = (weights | (weights << 16)).bitcast();
        let near = (far ^ 0xff) + 1;
        Self {
            even: (self.even * near + to.even * far + 128) >> 8,
            odd: (self.odd * near + to.odd * far + 128) >> 8,
        }
    }
}

#[inline(always)]
pub(crate) fn multiply<S: Simd>(one: Pixels<S>, other: Pixels<S>) -> Pixels<S> {
    let one = Wide::<S>::new(one);
    let other = Wide::<S>::new(other);
    let product = Wide::<S> {
        even: over_255::<S>(one.even * other.even),
        odd: over_255::<S>(one.odd * other.odd),
    };
    product.narrow()
}

/// Divides and rounds to the nearest. A 255th is a 256th and a 256th of that, which is exact for
/// the product of two bytes.
#[inline(always)]
fn over_255<S: Simd>(products: S::u16s) -> S::u16s {
    let rounded = products + 128;
    (rounded + (rounded >> 8)) >> 8
}

/// How much each pixel lets through, in all four channels.
#[inline(always)]
fn clearness<S: Simd>(pixels: Pixels<S>) -> Pixels<S> {
    let one_channel = (!pixels >> shift_of(3)) & 0xff;
    let two_channels = one_channel | (one_channel << 8);
    two_channels | (two_channels << 16)
}

#[inline(always)]
fn add<S: Simd>(one: Pixels<S>, other: Pixels<S>) -> Pixels<S> {
    let one: S::u8s = one.bitcast();
    let other: S::u8s = other.bitcast();
    one.saturating_add(other).bitcast()
}

#[inline(always)]
pub(crate) fn blend<S: Simd>(mode: Blend, over: Pixels<S>, under: Pixels<S>) -> Pixels<S> {
    let uncovered = multiply::<S>(under, clearness::<S>(over));
    match mode {
        Blend::Replace => over,
        Blend::Normal => add::<S>(over, uncovered),
        Blend::Add => add::<S>(over, under),
        Blend::Multiply => {
            // Where nothing is beneath, the shape shows as it is: as if it were multiplied by
            // white.
            let on_white = add::<S>(under, clearness::<S>(under));
            add::<S>(multiply::<S>(over, on_white), uncovered)
        }
        Blend::Screen => add::<S>(over, multiply::<S>(under, !over)),
    }
}
