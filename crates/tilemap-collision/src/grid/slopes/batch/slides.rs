//! A batch of slides: on the skyline where that settles them, and otherwise by a march.

use super::bodies::Bodies;
use super::impact::Impact;
use super::point::Point;
use super::pool::Pool;
use super::skyline::Skylines;
use super::slide::Way;
use crate::grid::Grid;
use crate::grid::simd::block::Block;
use crate::grid::simd::frame::sizes_in_block;
use crate::grid::simd::lanes::{BLOCK, Lanes, lanes_in, store, vectors};
use crate::grid::slopes::Shafts;
use crate::grid::strips::prefetch;
use crate::{Contacts, Fixed, Moves, Sizes};
use fearless_simd::prelude::*;

/// A block has this many of the narrowest vectors.
const MOST_VECTORS: usize = BLOCK / 4;

/// What is known of a block before its turn.
struct Preview {
    skylines: Skylines,
    sizes: [[Fixed; BLOCK]; 2],
}

impl Preview {
    fn new() -> Self {
        Self {
            skylines: Skylines::new(),
            sizes: [[Fixed::ZERO; BLOCK]; 2],
        }
    }

    #[inline(always)]
    fn take<S: Simd>(&mut self, simd: S, shafts: &Shafts, moves: &mut Moves<'_>, index: usize) {
        self.sizes = sizes_in_block(moves.sizes, index);
        // Ask for a later block's arrays, a cache line at a time.
        for line in 0..BLOCK / 16 {
            for array in [&*moves.x, &*moves.y, moves.dx, moves.dy] {
                prefetch(array, (index + 2) * BLOCK + 16 * line);
            }
        }
        if let Sizes::Each(sizes) = moves.sizes {
            for line in 0..BLOCK / 8 {
                prefetch(sizes, (index + 2) * BLOCK + 8 * line);
            }
        }
        let block = Block::of(moves, index);
        for at in vectors(simd) {
            let bodies = self.bodies(simd, &block, at);
            self.skylines.locate(shafts, &bodies, at);
        }
    }

    #[inline(always)]
    fn bodies<S: Simd>(&self, simd: S, block: &Block<'_>, at: usize) -> Bodies<S> {
        let position = [&*block.position[0], &*block.position[1]];
        Bodies::load(simd, [position, self.sizes.each_ref(), block.delta], at)
    }
}

/// Slides whole blocks. While one is moved, the shafts of the next are on their way from memory.
#[inline(always)]
pub(in crate::grid) fn slide_blocks<S: Simd>(
    simd: S,
    grid: &Grid,
    shafts: &Shafts,
    moves: &mut Moves<'_>,
) {
    let mut current = &mut Preview::new();
    let mut next = &mut Preview::new();
    let contacts = &mut Lanes::default();
    let ways = &mut [Way::new(Point::zero(simd), Impact::never(simd)); MOST_VECTORS];
    let mut pool = Pool::new(simd, grid, shafts);
    let blocks = moves.x.len() / BLOCK;
    for ahead in 0..=blocks {
        core::mem::swap(&mut current, &mut next);
        if ahead < blocks {
            next.take(simd, shafts, moves, ahead);
        }
        let Some(index) = ahead.checked_sub(1) else {
            for at in vectors(simd) {
                next.skylines.read::<S>(shafts, at);
            }
            continue;
        };
        let block = &mut Block::of(moves, index);
        let unsure = slide_block(simd, shafts, current, next, block, ways, contacts);
        for lane in lanes_in(unsure) {
            pool.take(moves, index * BLOCK + lane);
        }
    }
    pool.finish(moves);
}

/// Returns the lanes that it left as they were.
#[inline(always)]
fn slide_block<S: Simd>(
    simd: S,
    shafts: &Shafts,
    current: &Preview,
    next: &mut Preview,
    block: &mut Block<'_>,
    ways: &mut [Way<S>; MOST_VECTORS],
    contacts: &mut Lanes,
) -> u64 {
    let ways = &mut ways[..BLOCK / S::i32s::LEN];
    for (at, way) in vectors(simd).zip(&mut *ways) {
        next.skylines.prefetch::<S>(shafts, at);
        let bodies = current.bodies(simd, block, at);
        let skyline = current.skylines.get(shafts.scale, &bodies, at);
        let ground = skyline.ground(Point::zero(simd));
        *way = Way::new(Point::from_ints(bodies.step), ground);
    }
    for way in &mut *ways {
        way.stop(shafts.scale);
    }
    for way in &mut *ways {
        way.turn(shafts.scale);
    }
    let mut unsure = 0;
    for (at, way) in vectors(simd).zip(&*ways) {
        next.skylines.read::<S>(shafts, at);
        let bodies = current.bodies(simd, block, at);
        let skyline = current.skylines.get(shafts.scale, &bodies, at);
        let slid = way.check(&skyline);
        let is_sure = slid.is_sure & bodies.fit(shafts);
        let [x, y] = bodies.position_after(slid.end.only_if(is_sure));
        store::<S>(x, block.position[0], at);
        store::<S>(y, block.position[1], at);
        let bottom = i32::from(Contacts::BOTTOM.0);
        contacts.set(at, slid.met_ground.to_vector() & bottom);
        unsure |= (!is_sure).to_bitmask() << at;
    }
    for (contacts, bits) in block.contacts.iter_mut().zip(contacts.narrowed(simd)) {
        *contacts = Contacts(bits as u8);
    }
    unsure
}
