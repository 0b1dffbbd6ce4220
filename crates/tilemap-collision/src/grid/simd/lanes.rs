//! What the kernels are written in: arrays with one entry a body, read and written a vector at a
//! time.
//!
//! A truth value is kept in a lane's sign bit where that saves a comparison. Lanes that a kernel
//! cannot settle hold nonsense, which is never allowed to index memory unchecked or to reach the
//! results.

use crate::Fixed;
use crate::grid::strips::prefetch;
use fearless_simd::{i32x4, prelude::*, u8x16};

/// Bodies in a block. Each stage of a kernel runs over a whole block, so that its loads from the
/// map overlap.
pub(crate) const BLOCK: usize = 64;

/// What an `f32` adds to its exponent.
pub(crate) const EXPONENT_BIAS: i32 = 127;

pub(crate) type Int<S> = <S as Simd>::i32s;
pub(crate) type Float<S> = <S as Simd>::f32s;
pub(crate) type Mask<S> = <S as Simd>::mask32s;

/// One number for each body of a block.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Lanes<T = i32>(pub(crate) [T; BLOCK]);

impl<T: Copy + Default> Default for Lanes<T> {
    fn default() -> Self {
        Self([T::default(); BLOCK])
    }
}

impl<T: Copy> Lanes<T> {
    #[inline(always)]
    pub(crate) fn set<S: Simd>(&mut self, at: usize, value: impl SimdBase<S, Element = T>) {
        value.store_slice(&mut self.0[at..at + value.as_slice().len()]);
    }
}

impl Lanes {
    #[inline(always)]
    pub(crate) fn get<S: Simd>(&self, simd: S, at: usize) -> Int<S> {
        Int::<S>::from_slice(simd, &self.0[at..at + Int::<S>::LEN])
    }

    /// Every lane as a byte.
    #[inline(always)]
    pub(crate) fn narrowed<S: Simd>(&self, simd: S) -> [i8; BLOCK] {
        let mut bytes = [0; BLOCK];
        let len = Int::<S>::LEN;
        for at in (0..BLOCK).step_by(4 * len) {
            let first = self
                .get(simd, at)
                .saturating_narrow(self.get(simd, at + len));
            let second = self
                .get(simd, at + 2 * len)
                .saturating_narrow(self.get(simd, at + 3 * len));
            first
                .saturating_narrow(second)
                .store_slice(&mut bytes[at..at + 4 * len]);
        }
        bytes
    }

    /// Asks the cache for the bytes at each of these distances past each of one vector of offsets.
    #[inline(always)]
    pub(crate) fn prefetch<S: Simd, const N: usize>(
        &self,
        _: S,
        at: usize,
        bytes: &[u8],
        distances: [usize; N],
    ) {
        for &offset in &self.0[at..at + Int::<S>::LEN] {
            for distance in distances {
                prefetch(bytes, (offset as u32 as usize).wrapping_add(distance));
            }
        }
    }

    /// For each byte offset, reads the 32 bits there.
    #[inline(always)]
    pub(crate) fn gather<S: Simd>(&mut self, simd: S, bytes: &[u8], offsets: &Self) {
        for at in vectors(simd) {
            self.gather_vector(simd, at, bytes, offsets);
        }
    }

    /// The same for one vector. Put among vector arithmetic it is nearly free, but only if the
    /// bytes are in the cache.
    #[inline(always)]
    pub(crate) fn gather_vector<S: Simd>(&mut self, _: S, at: usize, bytes: &[u8], offsets: &Self) {
        let Some(last) = bytes.len().checked_sub(4) else {
            return;
        };
        for lane in (0..Int::<S>::LEN).map(|lane| at + lane) {
            let offset = offsets.0[lane] as u32 as usize;
            if offset <= last {
                self.0[lane] = i32::from_le_bytes(bytes[offset..offset + 4].as_chunks().0[0]);
            } else {
                core::hint::cold_path();
            }
        }
    }
}

/// For each body, 32 bits of a word of the strips and the same 32 of the next line's.
#[derive(Default)]
pub(crate) struct Pairs([Lanes; 2]);

impl Pairs {
    /// Shuffles do the parting: two stores for each body would take longer than its loads.
    #[inline(always)]
    pub(crate) fn gather<S: Simd>(&mut self, simd: S, bytes: &[u8], offsets: &Lanes) {
        let Some(last) = bytes.len().checked_sub(16) else {
            return;
        };
        for at in (0..BLOCK).step_by(4) {
            let read = |lane: usize| -> i32x4<S> {
                let mut offset = offsets.0[at + lane] as u32 as usize;
                if offset > last {
                    core::hint::cold_path();
                    offset = 0;
                }
                u8x16::from_slice(simd, &bytes[offset..offset + 16]).bitcast()
            };
            // A read holds two words, and lanes 0 and 2 are their low halves.
            let first_two = read(0).unzip_low(read(1));
            let last_two = read(2).unzip_low(read(3));
            let (first, second) = first_two.deinterleave(last_two);
            self.0[0].set(at, first);
            self.0[1].set(at, second);
        }
    }

    #[inline(always)]
    pub(crate) fn get<S: Simd>(&self, simd: S, at: usize) -> (Int<S>, Int<S>) {
        (self.0[0].get(simd, at), self.0[1].get(simd, at))
    }
}

impl Lanes<f32> {
    #[inline(always)]
    pub(crate) fn get<S: Simd>(&self, simd: S, at: usize) -> Float<S> {
        Float::<S>::from_slice(simd, &self.0[at..at + Float::<S>::LEN])
    }
}

/// The first lane of each vector of a block.
#[inline(always)]
pub(crate) fn vectors<S: Simd>(_: S) -> impl Iterator<Item = usize> {
    (0..BLOCK / Int::<S>::LEN).map(|vector| vector * Int::<S>::LEN)
}

#[inline(always)]
pub(crate) fn splat<S: Simd>(simd: S, value: i32) -> Int<S> {
    Int::<S>::splat(simd, value)
}

#[inline(always)]
pub(crate) fn splat_float<S: Simd>(simd: S, value: f32) -> Float<S> {
    Float::<S>::splat(simd, value)
}

#[inline(always)]
pub(crate) fn load<S: Simd>(simd: S, values: &[Fixed; BLOCK], at: usize) -> Int<S> {
    let mut vector = splat(simd, 0);
    for (lane, value) in vector
        .as_mut_slice()
        .iter_mut()
        .zip(&values[at..at + Int::<S>::LEN])
    {
        *lane = value.0;
    }
    vector
}

#[inline(always)]
pub(crate) fn store<S: Simd>(vector: Int<S>, values: &mut [Fixed; BLOCK], at: usize) {
    for (value, &lane) in values[at..at + Int::<S>::LEN]
        .iter_mut()
        .zip(vector.as_slice())
    {
        *value = Fixed(lane);
    }
}

/// Operations on integer vectors that the kernels share.
pub(crate) trait IntLanes<S: Simd>: Copy {
    fn float(self) -> Float<S>;
    fn is_negative(self) -> Mask<S>;
    /// The sign bits, as the bits of a block's mask from `at` on.
    fn signs(self, at: usize) -> u64;
    /// Negated in the lanes where `signs` is all ones.
    fn negated_by(self, signs: Self) -> Self;
    fn lowest_bit(self) -> Self;
    /// The index of the highest bit of a positive number whose bits span at most 24 places, or are
    /// not adjacent.
    fn top_bit_index(self) -> Self;
    /// That index plus [`EXPONENT_BIAS`], or zero for zero.
    fn exponent(self) -> Self;
}

impl<S: Simd<i32s = V>, V> IntLanes<S> for V
where
    V: SimdInt<S, Element = i32, Mask = Mask<S>, ByteVector = S::u8s> + core::ops::Neg<Output = V>,
{
    #[inline(always)]
    fn float(self) -> Float<S> {
        self.to_float()
    }

    #[inline(always)]
    fn is_negative(self) -> Mask<S> {
        self.simd_lt(0)
    }

    #[inline(always)]
    fn signs(self, at: usize) -> u64 {
        self.simd_lt(0).to_bitmask() << at
    }

    #[inline(always)]
    fn negated_by(self, signs: Self) -> Self {
        (self ^ signs) - signs
    }

    #[inline(always)]
    fn lowest_bit(self) -> Self {
        self & -self
    }

    #[inline(always)]
    fn top_bit_index(self) -> Self {
        self.exponent() - EXPONENT_BIAS
    }

    #[inline(always)]
    fn exponent(self) -> Self {
        // A conversion finds the highest bit, for which most SIMD levels have no instruction.
        self.to_float::<Float<S>>().bitcast::<Self>() >> 23
    }
}

/// The indexes of the set bits of a block's mask.
#[inline(always)]
pub(crate) fn lanes_in(mut mask: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        if mask == 0 {
            return None;
        }
        // The remainder changes nothing, but spares each user of the lane a bounds check.
        let lane = mask.trailing_zeros() as usize % BLOCK;
        mask &= mask - 1;
        Some(lane)
    })
}
