//! Batch kernels, written once for every SIMD level.
//!
//! A kernel takes a block of bodies through stages: compute where to read, read, and resolve with no branches. It
//! leaves the lanes that it cannot settle, and those go through the single-body path, so the results never differ.

mod axes;
mod block;
mod frame;
mod lanes;
mod near;
mod rays;
mod scan;
mod slide;
mod track;

use super::Grid;
use crate::exact::Stride;
use crate::{Boxes, Filter, FixedVec, Layers, Moves, RayHit, Rays, Sizes, TileSource};
use block::{Block, Proposal, Results};
use core::ops::Range;
use fearless_simd::{dispatch, prelude::*};
use frame::{Frame, Shrunk};
use lanes::{BLOCK, lanes_in};

impl Grid {
    /// How many of `len` entries go through a kernel: whole blocks, if a kernel suits them at all.
    fn len_in_blocks(&self, len: usize, filter: Filter) -> usize {
        let is_suited =
            filter.mask.intersects(Layers::DEFAULT) && self.tile_size.units().max_element() <= Frame::MAX_TILE.0;
        if is_suited { len - len % BLOCK } else { 0 }
    }

    fn is_prepared_for(&self, sizes: Sizes<'_>) -> bool {
        match sizes {
            Sizes::Same(size) => self.prepared.classes.iter().any(|class| class.span == self.span_of(size.units())),
            Sizes::Each(_) => !self.prepared.classes.is_empty(),
        }
    }

    pub(super) fn overlap_all(&self, boxes: &Boxes<'_>, results: &mut [bool]) {
        let len = if self.is_prepared_for(boxes.sizes) { self.len_in_blocks(results.len(), boxes.filter) } else { 0 };
        if len > 0 {
            dispatch!(self.level, simd => overlap_blocks(simd, self, boxes, &mut results[..len]));
        }
        self.overlap_each(boxes, len..results.len(), results);
    }

    #[inline(never)]
    fn overlap_each(&self, boxes: &Boxes<'_>, indexes: Range<usize>, results: &mut [bool]) {
        indexes.for_each(|index| results[index] = self.overlaps(boxes.get(index)));
    }

    pub(super) fn move_all(&self, moves: &mut Moves<'_>, stride: Stride) {
        let len = if self.is_prepared_for(moves.sizes) { self.len_in_blocks(moves.x.len(), moves.filter) } else { 0 };
        match stride {
            _ if len == 0 => {}
            Stride::Slide => dispatch!(self.level, simd => move_blocks(simd, self, moves, len, Stride::Slide)),
            Stride::Axes => dispatch!(self.level, simd => move_blocks(simd, self, moves, len, Stride::Axes)),
        }
        self.move_each(moves, len..moves.x.len(), stride);
    }

    #[inline(never)]
    fn move_each(&self, moves: &mut Moves<'_>, indexes: Range<usize>, stride: Stride) {
        match stride {
            Stride::Slide => indexes.for_each(|index| moves.apply(index, |body, delta| self.slide(body, delta))),
            Stride::Axes => indexes.for_each(|index| moves.apply(index, |body, delta| self.move_axes(body, delta))),
        }
    }

    /// Calls `deliver` with the index and the result of every ray.
    #[inline]
    pub(super) fn cast_all(&self, rays: &Rays<'_>, mut deliver: impl FnMut(usize, Option<RayHit>)) {
        if self.len_in_blocks(rays.x.len(), rays.filter) > 0 {
            dispatch!(self.level, simd => rays::cast(simd, self, rays, deliver));
        } else {
            (0..rays.x.len()).for_each(|index| deliver(index, self.cast_ray(rays.get(index))));
        }
    }
}

/// Brings `shrunk` up to date for block `index`.
#[inline(always)]
fn shrink<S: Simd>(simd: S, grid: &Grid, frame: &Frame<'_>, sizes: Sizes<'_>, index: usize, shrunk: &mut Shrunk) {
    let same: [FixedVec; BLOCK];
    let sizes = match sizes {
        Sizes::Same(_) if index > 0 => return,
        Sizes::Same(size) => {
            same = [size; BLOCK];
            &same
        }
        Sizes::Each(sizes) => &sizes.as_chunks().0[index],
    };
    shrunk.classify(simd, grid, frame, sizes);
}

#[inline(always)]
fn overlap_blocks<S: Simd>(simd: S, grid: &Grid, boxes: &Boxes<'_>, results: &mut [bool]) {
    let frame = Frame::new(grid, grid.prepared.strips.bytes());
    let (mut shrunk, mut near) = (Shrunk::default(), near::Neighbourhoods::default());
    for index in 0..results.len() / BLOCK {
        shrink(simd, grid, &frame, boxes.sizes, index, &mut shrunk);
        let position = [&boxes.x.as_chunks().0[index], &boxes.y.as_chunks().0[index]];
        let unsure = near.overlap(simd, &frame, &shrunk, position, &mut results.as_chunks_mut().0[index]);
        for lane in lanes_in(unsure).map(|lane| index * BLOCK + lane) {
            grid.overlap_each(boxes, lane..lane + 1, results);
        }
    }
}

#[inline(always)]
fn move_blocks<S: Simd>(simd: S, grid: &Grid, moves: &mut Moves<'_>, len: usize, stride: Stride) {
    let frame = Frame::new(grid, grid.prepared.strips.bytes());
    let (mut shrunk, mut results) = (Shrunk::default(), Results::default());
    let (mut near, mut long_axes, mut long_slide) = (near::Neighbourhoods::default(), None, None);
    for index in 0..len / BLOCK {
        shrink(simd, grid, &frame, moves.sizes, index, &mut shrunk);
        let mut block = Block {
            position: [&mut moves.x.as_chunks_mut().0[index], &mut moves.y.as_chunks_mut().0[index]],
            delta: [&moves.dx.as_chunks().0[index], &moves.dy.as_chunks().0[index]],
            contacts: &mut moves.contacts.as_chunks_mut().0[index],
        };
        if !block.is_mostly_long(&frame) {
            near.step(simd, &frame, &shrunk, &mut block, stride, &mut results);
        } else if stride == Stride::Axes {
            let (kernel, proposal): &mut (axes::LongAxes, Proposal) = long_axes.get_or_insert_default();
            kernel.propose::<S, 0>(simd, &frame, &shrunk, &block, proposal);
            kernel.propose::<S, 1>(simd, &frame, &shrunk, &block, proposal);
            proposal.commit(simd, &frame, &shrunk, &mut block, &mut results);
        } else {
            let (kernel, proposal): &mut (slide::LongSlide, Proposal) = long_slide.get_or_insert_default();
            kernel.propose(simd, &frame, &shrunk, &block, proposal);
            proposal.commit(simd, &frame, &shrunk, &mut block, &mut results);
        }
        for lane in lanes_in(results.finish(&mut block)).map(|lane| index * BLOCK + lane) {
            grid.move_each(moves, lane..lane + 1, stride);
        }
    }
}
