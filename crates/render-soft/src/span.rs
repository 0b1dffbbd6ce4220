//! A run of pixels in one row: where its colours come from, and how they are laid on.

use crate::pixel::{self, Pixel, Pixels};
use crate::sampler::Sampler;
use core::ops::Range;
use fearless_simd::prelude::*;
use kelapa_core::{Blend, Vec2, glam::Vec4};

/// A span is painted so many pixels at a time, which is a whole number of vectors.
pub(crate) const PIECE: usize = 64;

/// Where the colours of a piece are worked out.
#[derive(Clone, Debug)]
#[repr(align(64))]
pub(crate) struct Room {
    pub(crate) places: [[u32; PIECE]; 4],
    pub(crate) top_pairs: [u64; PIECE],
    pub(crate) bottom_pairs: [u64; PIECE],
    pub(crate) colors: [Pixel; PIECE],
}

impl Room {
    pub(crate) const EMPTY: Self = Self {
        places: [[0; PIECE]; 4],
        top_pairs: [0; PIECE],
        bottom_pairs: [0; PIECE],
        colors: [[0; 4]; PIECE],
    };
}

/// The numbers of a vector of pixels in their span.
#[inline(always)]
pub(crate) fn steps<S: Simd>(simd: S, first: usize) -> S::f32s {
    S::f32s::from_fn(simd, |lane| lane as f32) + first as i32 as f32
}

/// A value that changes evenly along a span.
#[derive(Clone, Copy)]
pub(crate) struct Ramp<T> {
    pub(crate) first: T,
    pub(crate) step: T,
}

#[derive(Clone, Copy)]
pub(crate) enum Colors<'a> {
    Plain(Pixel),
    /// A picture at its own size, one texel for each pixel.
    Run(&'a [Pixel]),
    Read(&'a Sampler<'a>),
    /// A material, which is asked for each pixel by its number in the span.
    Shaded(&'a dyn Fn(f32) -> Pixel),
}

#[derive(Clone, Copy)]
pub(crate) enum Tint {
    None,
    One(Pixel),
    /// Channels from 0 to 255.
    Ramp(Ramp<Vec4>),
}

impl From<Pixel> for Tint {
    fn from(tint: Pixel) -> Self {
        if tint == [255; 4] {
            Self::None
        } else {
            Self::One(tint)
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Span<'a> {
    pub(crate) length: usize,
    pub(crate) colors: Colors<'a>,
    pub(crate) texel: Ramp<Vec2>,
    pub(crate) tint: Tint,
    pub(crate) blend: Blend,
}

impl Span<'_> {
    /// Paints the start of `target`.
    #[inline(always)]
    pub(crate) fn paint<S: Simd>(&self, simd: S, target: &mut [Pixel], room: &mut Room) {
        let mut start = 0;
        while start < self.length {
            let piece = start..self.length.min(start + PIECE);
            let colors = self.colors(simd, piece.clone(), room);
            self.lay(simd, colors, piece, target);
            start += PIECE;
        }
    }

    #[inline(always)]
    fn colors<'a, S: Simd>(
        &'a self,
        simd: S,
        piece: Range<usize>,
        room: &'a mut Room,
    ) -> &'a [Pixel] {
        match self.colors {
            Colors::Run(texels) => return &texels[piece.start..],
            Colors::Plain(color) => room.colors.fill(color),
            Colors::Read(sampler) => sampler.read_piece(simd, self.texel, piece, room),
            Colors::Shaded(shade) => {
                for (color, step) in room.colors.iter_mut().zip(piece) {
                    *color = shade(step as f32);
                }
            }
        }
        &room.colors
    }

    /// The last vector reaches past the span, and puts back what it found there.
    #[inline(always)]
    fn lay<S: Simd>(&self, simd: S, colors: &[Pixel], piece: Range<usize>, target: &mut [Pixel]) {
        let end = piece.end as i32 as f32;
        let mut start = piece.start;
        while start < piece.end {
            let steps = steps(simd, start);
            let plain = pixel::load(simd, &colors[start - piece.start..]);
            let over = self.tinted(simd, plain, steps);
            let under = pixel::load(simd, &target[start..]);
            let blended = pixel::blend::<S>(self.blend, over, under);
            let painted = steps.simd_lt(end).select(blended, under);
            pixel::store::<S>(painted, &mut target[start..]);
            start += Pixels::<S>::LEN;
        }
    }

    #[inline(always)]
    fn tinted<S: Simd>(&self, simd: S, colors: Pixels<S>, steps: S::f32s) -> Pixels<S> {
        let tints = match self.tint {
            Tint::None => return colors,
            Tint::One(tint) => pixel::splat(simd, tint),
            Tint::Ramp(Ramp { first, step }) => {
                let mut tints = pixel::splat(simd, [0; 4]);
                for channel in 0..4 {
                    let exact = steps * step[channel] + first[channel];
                    let rounded: S::u32s = (exact + 0.5).to_int_precise();
                    tints |= rounded.min(255) << pixel::shift_of(channel);
                }
                tints
            }
        };
        pixel::multiply::<S>(colors, tints)
    }
}
