//! Reading a texture within a source rectangle.

use crate::pixel::{self, Pixel, Pixels, Wide};
use crate::span::{self, PIECE, Ramp, Room};
use core::ops::Range;
use fearless_simd::{Level, dispatch, prelude::*};
use kelapa_core::{Bitmap, Filter, IVec2, Rect, UVec2, Vec2};

/// Places are rounded to 256ths of a texel, so that float error cannot tip a sample that lies on a
/// texel's border.
const FINE: f32 = 256.0;
/// Up to here, an `f32` holds every 256th exactly.
const LAST_TEXEL: u32 = 65_535;

/// Reads the texels that a source rectangle touches, and no others.
#[derive(Debug)]
pub(crate) struct Sampler<'a> {
    pixels: &'a [Pixel],
    width: usize,
    first: IVec2,
    last: IVec2,
    filter: Filter,
}

impl<'a> Sampler<'a> {
    /// There is none for an empty texture.
    pub(crate) fn new(texture: &'a Bitmap, source: Rect, filter: Filter) -> Option<Self> {
        if texture.size().min_element() == 0 {
            return None;
        }
        let end = (texture.size() - 1)
            .min(UVec2::splat(LAST_TEXEL))
            .as_ivec2();
        let first = source.min.floor().as_ivec2().min(end).max(IVec2::ZERO);
        let last = (source.max.ceil() - 1.0).as_ivec2().min(end).max(first);
        let filter = if first == last {
            Filter::Nearest
        } else {
            filter
        };
        Some(Self {
            pixels: texture.pixels(),
            width: texture.size().x as usize,
            first,
            last,
            filter,
        })
    }

    /// What every read gives, if there is only one texel.
    pub(crate) fn only_pixel(&self) -> Option<Pixel> {
        (self.first == self.last).then(|| self.onwards(self.first)[0])
    }

    /// The texels from `texel` on, if `length` reads, each a texel to the right, need no filtering
    /// or clamping.
    #[inline]
    pub(crate) fn run(&self, texel: Vec2, length: usize) -> Option<&'a [Pixel]> {
        let fine = (texel * FINE + 0.5).as_ivec2();
        let start: IVec2 = fine >> 8;
        let is_plain = self.filter == Filter::Nearest || fine & 255 == IVec2::splat(128);
        let is_inside = texel.min_element() >= 0.0
            && start.cmpge(self.first).all()
            && start.cmple(self.last).all()
            && length <= (self.last.x - start.x) as usize + 1;
        (is_plain && is_inside).then(|| self.onwards(start))
    }

    pub(crate) fn read(&self, texel: Vec2) -> Pixel {
        dispatch!(Level::baseline(), simd => self.read_one(simd, texel))
    }

    #[inline(always)]
    fn read_one<S: Simd>(&self, simd: S, texel: Vec2) -> Pixel {
        let x = S::f32s::splat(simd, texel.x);
        let y = S::f32s::splat(simd, texel.y);
        let [top, bottom, across, down] = self.places(simd, x, y);
        if self.filter == Filter::Nearest {
            return self.pixels[top[0] as usize];
        }
        let tops = S::u64s::splat(simd, pair(self.pixels, top[0]));
        let bottoms = S::u64s::splat(simd, pair(self.pixels, bottom[0]));
        let top = between::<S>([tops; 2], across);
        let bottom = between::<S>([bottoms; 2], across);
        top.mix(bottom, down).narrow()[0].to_ne_bytes()
    }

    /// Reads the places of a ramp at some of its steps, at most a [`PIECE`], into `room.colors`.
    ///
    /// Only the fetching goes pixel by pixel. Each stage is done for the whole piece before the
    /// next, so that the processor has other work while it waits for memory.
    #[inline(always)]
    pub(crate) fn read_piece<S: Simd>(
        &self,
        simd: S,
        ramp: Ramp<Vec2>,
        steps: Range<usize>,
        room: &mut Room,
    ) {
        let count = steps.len().min(PIECE);
        let lanes = Pixels::<S>::LEN;
        for at in 0..count.div_ceil(lanes) {
            let steps = span::steps(simd, steps.start + at * lanes);
            let x = steps * ramp.step.x + ramp.first.x;
            let y = steps * ramp.step.y + ramp.first.y;
            let places = self.places(simd, x, y);
            for (part, stored) in places.iter().zip(&mut room.places) {
                part.store_slice(&mut stored[at * lanes..][..lanes]);
            }
        }
        let pixels = self.pixels;
        let [tops, bottoms, across, down] = &room.places;
        if self.filter == Filter::Nearest {
            for (color, &top) in room.colors.iter_mut().zip(&tops[..count]) {
                *color = pixels[top as usize];
            }
            return;
        }
        for at in 0..count {
            room.top_pairs[at] = pair(pixels, tops[at]);
            room.bottom_pairs[at] = pair(pixels, bottoms[at]);
        }
        for at in 0..count.div_ceil(lanes) {
            let own = at * lanes..(at + 1) * lanes;
            let across = S::u32s::from_slice(simd, &across[own.clone()]);
            let down = S::u32s::from_slice(simd, &down[own.clone()]);
            let top = between::<S>(halves(simd, &room.top_pairs[own.clone()]), across);
            let bottom = between::<S>(halves(simd, &room.bottom_pairs[own.clone()]), across);
            pixel::store::<S>(top.mix(bottom, down).narrow(), &mut room.colors[own]);
        }
    }

    /// For each lane: the index of the texel up and left, that of the one below it, and the weights
    /// of the next column and of the next row. Past the source's edge the weight is 0, so any texel
    /// will do.
    #[inline(always)]
    fn places<S: Simd>(&self, simd: S, x: S::f32s, y: S::f32s) -> [S::u32s; 4] {
        let x = self.clamped(simd, x, 0);
        let y = self.clamped(simd, y, 1);
        let width = self.width as u32;
        let top = (y >> 8) * width + (x >> 8);
        let bottom = ((y + 255) >> 8) * width + (x >> 8);
        [top, bottom, x & 255, y & 255]
    }

    /// Places along an axis, within the source and in 256ths. The whole part is the texel to read.
    /// For smoothing they count from the first texel's centre, so the rest is the weight of the
    /// next.
    #[inline(always)]
    fn clamped<S: Simd>(&self, simd: S, places: S::f32s, axis: usize) -> S::u32s {
        let origin = match self.filter {
            Filter::Nearest => 0,
            Filter::Smooth => 128,
        };
        let first = S::f32s::splat(simd, ((self.first[axis] << 8) + origin) as f32);
        let last = S::f32s::splat(simd, ((self.last[axis] << 8) + origin) as f32);
        let fine = places * FINE + 0.5;
        // A NaN fails the comparison, and so reads the first texel.
        let within = fine.simd_gt(first).select(fine.min(last), first);
        let whole: S::i32s = within.to_int();
        (whole - origin).bitcast()
    }

    /// The rest of the texture, from a texel on.
    fn onwards(&self, texel: IVec2) -> &'a [Pixel] {
        &self.pixels[texel.y as usize * self.width + texel.x as usize..]
    }
}

#[inline(always)]
fn halves<S: Simd>(simd: S, pairs: &[u64]) -> [S::u64s; 2] {
    let (low, high) = pairs.split_at(S::u64s::LEN);
    [
        S::u64s::from_slice(simd, low),
        S::u64s::from_slice(simd, high),
    ]
}

/// Mixes the two texels of each pair.
#[inline(always)]
fn between<S: Simd>([low, high]: [S::u64s; 2], weights: S::u32s) -> Wide<S> {
    let low: Pixels<S> = low.bitcast();
    let high: Pixels<S> = high.bitcast();
    let (left, right) = low.deinterleave(high);
    Wide::<S>::new(left).mix(Wide::new(right), weights)
}

/// A texel and the one to its right, which one fetch gives. The texture's last texel has none.
#[inline(always)]
fn pair(pixels: &[Pixel], left: u32) -> u64 {
    let left = left as usize;
    let mut bytes = [0; 8];
    if left + 1 < pixels.len() {
        bytes.copy_from_slice(pixels[left..left + 2].as_flattened());
    } else {
        core::hint::cold_path();
        bytes[..4].copy_from_slice(&pixels[left]);
    }
    u64::from_ne_bytes(bytes)
}
