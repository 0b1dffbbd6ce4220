//! The pairs among the boxes of one set of buckets.
//!
//! Whether two boxes overlap is close to a coin toss, so a branch on it would be mispredicted all
//! the time. The tests are made four boxes at a time with no branch, and those that found something
//! are noted and expanded afterwards.

use super::buckets::{AT_ONCE, Buckets};
use fearless_simd::{i32x4, i32x16, prelude::*};

/// Tests that are noted before they are expanded.
const BATCH: usize = 256;
/// The lowest of the four bits that each box has in a comparison's mask.
const FIRST_BITS: u32 = 0x1111;

/// One box against the [`AT_ONCE`] from `others` on. Bit `4 * n` of `hits` is set if it overlaps
/// the `n`th.
#[derive(Clone, Copy, Default)]
struct Test {
    place: u32,
    others: u32,
    hits: u32,
}

#[inline(always)]
pub(super) fn for_each_pair<S: Simd>(simd: S, buckets: &Buckets, visit: &mut impl FnMut(u32, u32)) {
    let stride = buckets.cells.stride as usize;
    let mut noted = [Test::default(); BATCH];
    let mut count = 0;
    for (place, (&bucket, &sides)) in buckets.buckets.iter().zip(&buckets.sides).enumerate() {
        // Another box overlaps this one if its left, top, -right and -bottom are all below these.
        let [left, top, minus_right, minus_bottom] = sides;
        let limits = i32x4::from_slice(simd, &[-minus_right, -minus_bottom, -left, -top]);
        let limits = i32x16::block_splat(limits);

        let starts = &buckets.starts[bucket as usize..][..stride + 3];
        let own_row = (place as u32 + 1, starts[2]);
        let next_row = (starts[stride - 1], starts[stride + 2]);
        for (mut others, end) in [own_row, next_row] {
            // An empty run is tested too, since that costs less than telling it apart.
            loop {
                let four = buckets.sides[others as usize..][..AT_ONCE].as_flattened();
                let below = i32x16::from_slice(simd, four).simd_lt(limits).to_bitmask() as u32;
                let halves = below & below >> 2;
                let in_run = (1 << (4 * (end - others).min(AT_ONCE as u32))) - 1;
                let hits = halves & halves >> 1 & FIRST_BITS & in_run;
                noted[count % BATCH] = Test {
                    place: place as u32,
                    others,
                    hits,
                };
                count += usize::from(hits != 0);
                if count == BATCH {
                    expand(&noted, buckets, visit);
                    count = 0;
                }
                others += AT_ONCE as u32;
                if others >= end {
                    break;
                }
            }
        }
    }
    expand(&noted[..count], buckets, visit);
}

#[inline(never)]
fn expand(tests: &[Test], buckets: &Buckets, visit: &mut impl FnMut(u32, u32)) {
    for &Test {
        place,
        others,
        mut hits,
    } in tests
    {
        let index = buckets.indexes[place as usize];
        while hits != 0 {
            let other = others + hits.trailing_zeros() / 4;
            visit(index, buckets.indexes[other as usize]);
            hits &= hits - 1;
        }
    }
}
