//! A batch of characters: each block is taken apart into lanes, walked, and put together again.

use super::bodies::{Bodies, load_both};
use super::point::Point;
use super::skyline::Skylines;
use super::walk::Gaits;
use crate::grid::Grid;
use crate::grid::simd::lanes::{BLOCK, Int, IntLanes, Lanes, lanes_in, load, vectors};
use crate::grid::slopes::Shafts;
use crate::grid::strips::prefetch_bytes;
use crate::{Character, Filter, Fixed, FixedVec, Platform};
use fearless_simd::prelude::*;
use kelapa_core::IVec2;

/// A block of characters, as an array for each number.
struct Walkers {
    position: [[Fixed; BLOCK]; 2],
    size: [[Fixed; BLOCK]; 2],
    delta: [[Fixed; BLOCK]; 2],
    ground: [[Fixed; BLOCK]; 2],
    max_slope: [Fixed; BLOCK],
    snap: [Fixed; BLOCK],
    step_up: [Fixed; BLOCK],
    skylines: Skylines,
    end: [Lanes; 2],
    stance: Lanes,
}

impl Walkers {
    fn new() -> Self {
        let zeros = [Fixed::ZERO; BLOCK];
        Self {
            position: [zeros; 2],
            size: [zeros; 2],
            delta: [zeros; 2],
            ground: [zeros; 2],
            max_slope: zeros,
            snap: zeros,
            step_up: zeros,
            skylines: Skylines::new(),
            end: Default::default(),
            stance: Lanes::default(),
        }
    }

    #[inline(always)]
    fn take_apart(
        &mut self,
        filter: Filter,
        characters: &[Character; BLOCK],
        platforms: &[Platform],
        deltas: &[FixedVec; BLOCK],
    ) {
        for (lane, (character, delta)) in characters.iter().zip(deltas).enumerate() {
            let put = |by_axis: &mut [[Fixed; BLOCK]; 2], vector: FixedVec| {
                by_axis[0][lane] = vector.x;
                by_axis[1][lane] = vector.y;
            };
            let is_suited = character.body.filter == filter;
            let Some(gait) = character.gait().filter(|_| is_suited) else {
                self.leave_out(lane);
                continue;
            };
            put(&mut self.position, character.body.position);
            put(&mut self.size, character.body.size);
            put(&mut self.delta, *delta);
            put(&mut self.ground, FixedVec::from_units(gait.ground));
            self.max_slope[lane] = gait.max_slope;
            self.snap[lane] = gait.snap;
            self.step_up[lane] = gait.step_up;
        }
        if platforms.is_empty() {
            return;
        }
        for (lane, (character, &delta)) in characters.iter().zip(deltas).enumerate() {
            if !character.is_away_from(platforms, delta) {
                self.leave_out(lane);
            }
        }
    }

    /// No skyline takes a body of no width.
    #[inline(always)]
    fn leave_out(&mut self, lane: usize) {
        self.size[0][lane] = Fixed::ZERO;
    }

    #[inline(always)]
    fn bodies<S: Simd>(&self, simd: S, at: usize) -> Bodies<S> {
        let arrays = [&self.position, &self.size, &self.delta];
        Bodies::load(simd, arrays.map(|by_axis| by_axis.each_ref()), at)
    }

    #[inline(always)]
    fn gaits<S: Simd>(&self, simd: S, at: usize) -> Gaits<S> {
        Gaits {
            ground: Point::from_ints(load_both(simd, self.ground.each_ref(), at)),
            max_slope: load(simd, &self.max_slope, at).float() / Fixed::PIXEL.0 as f32,
            snap: load(simd, &self.snap, at).float(),
            step_up: load(simd, &self.step_up, at).float(),
        }
    }

    /// Works out the ends and stances of one vector, and returns the lanes that it is unsure of.
    #[inline(always)]
    fn walk<S: Simd>(&mut self, simd: S, shafts: &Shafts, at: usize) -> u64 {
        let bodies = self.bodies(simd, at);
        let skyline = self.skylines.get(shafts.scale, &bodies, at);
        let walked = skyline.walk(Point::from_ints(bodies.step), &self.gaits(simd, at));
        let [x, y] = bodies.position_after(walked.end);
        self.end[0].set(at, x);
        self.end[1].set(at, y);
        self.stance.set(at, walked.stance);
        let is_sure = walked.is_sure & bodies.fit(shafts);
        (!is_sure).to_bitmask() << at
    }

    #[inline(always)]
    fn put_together(&self, shafts: &Shafts, characters: &mut [Character; BLOCK], unsure: u64) {
        for (lane, character) in characters.iter_mut().enumerate() {
            if unsure >> lane & 1 == 0 {
                let end = IVec2::new(self.end[0].0[lane], self.end[1].0[lane]);
                character.arrive(end, &shafts.stances[self.stance.0[lane] as usize % 64]);
            }
        }
    }
}

/// Steps whole blocks. The shafts are those of `filter`, so a character with another goes alone.
/// So does one that is near a platform.
///
/// While a block walks, the shafts of the next are on their way from memory, and so are the
/// characters of the one after that.
#[inline(always)]
pub(in crate::grid) fn step_blocks<S: Simd>(
    simd: S,
    grid: &Grid,
    shafts: &Shafts,
    filter: Filter,
    blocks: &mut [[Character; BLOCK]],
    platforms: &[Platform],
    deltas: &[[FixedVec; BLOCK]],
) {
    let mut current = &mut Walkers::new();
    let mut next = &mut Walkers::new();
    for ahead in 0..=blocks.len() {
        core::mem::swap(&mut current, &mut next);
        if ahead < blocks.len() {
            next.take_apart(filter, &blocks[ahead], platforms, &deltas[ahead]);
            for at in vectors(simd) {
                next.skylines.locate(shafts, &next.bodies(simd, at), at);
            }
        }
        let Some(index) = ahead.checked_sub(1) else {
            continue;
        };
        for at in vectors(simd) {
            current.skylines.read::<S>(shafts, at);
        }
        let mut unsure = 0;
        for at in vectors(simd) {
            next.skylines.prefetch::<S>(shafts, at);
            let first_byte = ((ahead + 1) * BLOCK + at) * size_of::<Character>();
            for line in 0..(Int::<S>::LEN * size_of::<Character>()).div_ceil(64) {
                prefetch_bytes(blocks, first_byte + 64 * line);
            }
            unsure |= current.walk(simd, shafts, at);
        }
        current.put_together(shafts, &mut blocks[index], unsure);
        for lane in lanes_in(unsure) {
            blocks[index][lane].step(grid, platforms, deltas[index][lane]);
        }
    }
}
