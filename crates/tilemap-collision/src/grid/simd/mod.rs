//! Batch kernels, written once for every SIMD level.
//!
//! A kernel takes a block of bodies through stages: compute where to read, read, and resolve with
//! no branches. It leaves the lanes that it cannot settle, and those go through the single-body
//! path, so the results never differ.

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
use super::strips::prefetch;
use crate::query::exact::Stride;
use crate::{Boxes, Filter, FixedVec, Layers, Moves, RayHit, Rays, Sizes, TileSource};
use block::{Block, Proposal, Results};
use core::ops::Range;
use fearless_simd::{dispatch, prelude::*};
use frame::{Frame, Shrunk};
use lanes::{BLOCK, lanes_in};

impl Grid {
    /// How many of `len` entries go through a kernel: whole blocks, if a kernel suits them at all.
    fn len_in_blocks(&self, len: usize, filter: Filter) -> usize {
        // A kernel may take a body that starts just before the map, which must then be in range.
        let is_suited = filter.mask.intersects(Layers::DEFAULT)
            && self.tile_size.units().max_element() <= Frame::MAX_TILE.0
            && self.tile_size.corner(self.bounds.min - 1).is_in_range();
        if is_suited { len - len % BLOCK } else { 0 }
    }

    fn is_prepared_for(&self, sizes: Sizes<'_>) -> bool {
        match sizes {
            Sizes::Same(size) => self
                .prepared
                .classes
                .iter()
                .any(|class| class.span == self.span_of(size.units())),
            Sizes::Each(_) => !self.prepared.classes.is_empty(),
        }
    }

    pub(super) fn overlap_all(&self, boxes: &Boxes<'_>, results: &mut [bool]) {
        let len = if self.is_prepared_for(boxes.sizes) {
            self.len_in_blocks(results.len(), boxes.filter)
        } else {
            0
        };
        if len > 0 {
            dispatch!(self.level, simd => overlap_blocks(simd, self, boxes, &mut results[..len]));
        }
        self.overlap_each(boxes, len..results.len(), results);
    }

    #[inline(never)]
    fn overlap_each(&self, boxes: &Boxes<'_>, indexes: Range<usize>, results: &mut [bool]) {
        for index in indexes {
            results[index] = self.overlaps(boxes.get(index));
        }
    }

    pub(super) fn move_all(&self, moves: &mut Moves<'_>, stride: Stride) {
        let len = if self.is_prepared_for(moves.sizes) {
            self.len_in_blocks(moves.x.len(), moves.filter)
        } else {
            0
        };
        match stride {
            _ if len == 0 => {}
            Stride::Slide => {
                dispatch!(self.level, simd => move_blocks(simd, self, moves, len, Stride::Slide))
            }
            Stride::Axes => {
                dispatch!(self.level, simd => move_blocks(simd, self, moves, len, Stride::Axes))
            }
        }
        self.move_each(moves, len..moves.x.len(), stride);
    }

    #[inline(never)]
    fn move_each(&self, moves: &mut Moves<'_>, indexes: Range<usize>, stride: Stride) {
        match stride {
            Stride::Slide => {
                for index in indexes {
                    moves.apply(index, |body, delta| self.slide(body, delta));
                }
            }
            Stride::Axes => {
                for index in indexes {
                    moves.apply(index, |body, delta| self.move_axes(body, delta));
                }
            }
        }
    }

    /// Calls `deliver` with the index and the result of every ray.
    #[inline]
    pub(super) fn cast_all(&self, rays: &Rays<'_>, mut deliver: impl FnMut(usize, Option<RayHit>)) {
        if self.len_in_blocks(rays.x.len(), rays.filter) > 0 {
            dispatch!(self.level, simd => rays::cast(simd, self, rays, deliver));
        } else {
            for index in 0..rays.x.len() {
                deliver(index, self.cast_ray(rays.get(index)));
            }
        }
    }
}

/// Brings `shrunk` up to date for block `index`. There may be two, which blocks use in turn.
#[inline(always)]
fn shrink<S: Simd>(
    simd: S,
    grid: &Grid,
    frame: &Frame<'_>,
    sizes: Sizes<'_>,
    index: usize,
    shrunk: &mut Shrunk,
) {
    let same: [FixedVec; BLOCK];
    let sizes = match sizes {
        Sizes::Same(_) if index > 1 => return,
        Sizes::Same(size) => {
            same = [size; BLOCK];
            &same
        }
        Sizes::Each(sizes) => &sizes.as_chunks().0[index],
    };
    shrunk.classify(simd, grid, frame, sizes);
}

/// Tests whole blocks with the kernel, and the lanes that it is unsure of one by one.
#[inline(always)]
fn overlap_blocks<S: Simd>(simd: S, grid: &Grid, boxes: &Boxes<'_>, results: &mut [bool]) {
    let frame = Frame::new(grid, grid.prepared.strips.bytes());
    let mut shrunk = Shrunk::default();
    let mut near = near::Neighbourhoods::default();
    for index in 0..results.len() / BLOCK {
        shrink(simd, grid, &frame, boxes.sizes, index, &mut shrunk);
        let position = [&boxes.x.as_chunks().0[index], &boxes.y.as_chunks().0[index]];
        let unsure = near.overlap(
            simd,
            &frame,
            &shrunk,
            position,
            &mut results.as_chunks_mut().0[index],
        );
        for lane in lanes_in(unsure).map(|lane| index * BLOCK + lane) {
            grid.overlap_each(boxes, lane..lane + 1, results);
        }
    }
}

/// What is known of a block before its turn.
#[derive(Default)]
struct Preview {
    shrunk: Shrunk,
    is_long: bool,
    near: near::Neighbourhoods,
}

impl Preview {
    /// Unless this block is a long one, it also reads the cells of the `current` block.
    #[inline(always)]
    fn take<S: Simd>(
        &mut self,
        simd: S,
        grid: &Grid,
        frame: &Frame<'_>,
        moves: &mut Moves<'_>,
        index: usize,
        current: &mut Self,
    ) {
        shrink(simd, grid, frame, moves.sizes, index, &mut self.shrunk);
        // Ask for the steps of a later block, a cache line at a time.
        for lane in (0..BLOCK)
            .step_by(16)
            .map(|lane| (index + 2) * BLOCK + lane)
        {
            prefetch(moves.dx, lane);
            prefetch(moves.dy, lane);
        }
        let block = Block::of(moves, index);
        self.is_long = block.is_mostly_long(frame);
        if !self.is_long {
            self.near.locate(
                simd,
                frame,
                &self.shrunk,
                [block.position[0], block.position[1]],
                Some(block.delta),
                Some(&mut current.near),
            );
        }
    }
}

/// Moves whole blocks, each with the kernel that suits the length of its steps.
///
/// The loop works one block ahead: while a block is moved, the cells of the next are on their way
/// from memory.
#[inline(always)]
fn move_blocks<S: Simd>(simd: S, grid: &Grid, moves: &mut Moves<'_>, len: usize, stride: Stride) {
    let frame = &Frame::new(grid, grid.prepared.strips.bytes());
    let mut current = &mut Preview::default();
    let mut next = &mut Preview::default();
    let results = &mut Results::default();
    let mut long_axes = None;
    let mut long_slide = None;
    for ahead in 0..=len / BLOCK {
        core::mem::swap(&mut current, &mut next);
        if ahead < len / BLOCK {
            next.take(simd, grid, frame, moves, ahead, current);
        }
        let Some(index) = ahead.checked_sub(1) else {
            continue;
        };
        let block = &mut Block::of(moves, index);
        let shrunk = &current.shrunk;
        if !current.is_long {
            if ahead == len / BLOCK || next.is_long {
                current.near.read(simd, frame);
            }
            current
                .near
                .step(simd, (frame, shrunk), block, stride, results, &next.near);
        } else if stride == Stride::Axes {
            let (kernel, proposal): &mut (axes::LongAxes, Proposal) =
                long_axes.get_or_insert_default();
            kernel.propose(simd, frame, shrunk, block, proposal);
            proposal.commit(simd, frame, shrunk, block, results);
        } else {
            let (kernel, proposal): &mut (slide::LongSlide, Proposal) =
                long_slide.get_or_insert_default();
            kernel.propose(simd, frame, shrunk, block, proposal);
            proposal.commit(simd, frame, shrunk, block, results);
        }
        for lane in lanes_in(results.finish(simd, block)).map(|lane| index * BLOCK + lane) {
            grid.move_each(moves, lane..lane + 1, stride);
        }
    }
}
