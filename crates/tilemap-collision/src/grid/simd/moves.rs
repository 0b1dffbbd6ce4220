//! Moves in batches: which kernel takes which body.

use super::axes::LongAxes;
use super::block::{Block, Proposal, Results};
use super::frame::{Frame, Shrunk};
use super::lanes::{BLOCK, lanes_in};
use super::near::Neighbourhoods;
use super::queue::Queue;
use super::slide::LongSlide;
use crate::Moves;
use crate::grid::Grid;
use crate::grid::strips::prefetch;
use crate::grid::terrain::Terrain;
use crate::query::exact::Stride;
use fearless_simd::prelude::*;

/// Moves whole blocks, each with the kernel that suits the length of its steps.
///
/// The loop works one block ahead: while a block is moved, the cells of the next are on their way
/// from memory.
#[inline(always)]
pub(super) fn move_blocks<S: Simd>(
    simd: S,
    grid: &Grid,
    terrain: &Terrain,
    moves: &mut Moves<'_>,
    stride: Stride,
) {
    let frame = &Frame::new(terrain, moves.filter, terrain.prepared.strips.bytes());
    let blocks = moves.x.len() / BLOCK;
    let mut current = &mut Preview::default();
    let mut next = &mut Preview::default();
    let results = &mut Results::default();
    let mut long = LongKernels::default();
    let mut leftovers = None;
    for ahead in 0..=blocks {
        core::mem::swap(&mut current, &mut next);
        if ahead < blocks {
            next.take(simd, frame, moves, ahead, current);
        }
        let Some(index) = ahead.checked_sub(1) else {
            continue;
        };
        let shrunk = &current.shrunk;
        let block = &mut Block::of(moves, index);
        if current.is_long {
            let unsure = long.run(simd, frame, shrunk, block, stride);
            grid.move_each(
                moves,
                lanes_in(unsure).map(|lane| index * BLOCK + lane),
                stride,
            );
            continue;
        }
        current
            .near
            .step(simd, (frame, shrunk), block, stride, results, &next.near);
        let unsure = results.finish(simd, block);
        // A queue is worth setting up only for more than a stray body.
        if unsure.count_ones() > 2 {
            let leftovers = leftovers.get_or_insert_with(|| Leftovers::new(grid, frame, stride));
            leftovers.take(simd, &mut long, moves, index, unsure);
        } else if unsure != 0 {
            grid.move_each(
                moves,
                lanes_in(unsure).map(|lane| index * BLOCK + lane),
                stride,
            );
        }
    }
    if let Some(leftovers) = &leftovers {
        grid.move_each(moves, leftovers.long.waiting().iter().copied(), stride);
    }
}

/// What is known of a block before its turn.
#[derive(Default)]
struct Preview {
    shrunk: Shrunk,
    is_long: bool,
    near: Neighbourhoods,
}

impl Preview {
    /// Unless this block is a long one, it also reads the cells of the `current` block.
    #[inline(always)]
    fn take<S: Simd>(
        &mut self,
        simd: S,
        frame: &Frame<'_>,
        moves: &mut Moves<'_>,
        index: usize,
        current: &mut Self,
    ) {
        self.shrunk.update(simd, frame, moves.sizes, index);
        // Ask for the steps of a later block, a cache line at a time.
        for lane in (0..BLOCK)
            .step_by(16)
            .map(|lane| (index + 2) * BLOCK + lane)
        {
            prefetch(moves.dx, lane);
            prefetch(moves.dy, lane);
        }
        let block = Block::of(moves, index);
        self.is_long = block.is_mostly_long(simd, frame);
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

/// The kernels for long moves. Each is set up when it is first needed.
#[derive(Default)]
struct LongKernels {
    axes: Option<(LongAxes, Proposal, Results)>,
    slide: Option<(LongSlide, Proposal, Results)>,
}

impl LongKernels {
    /// Moves a block, and returns the lanes that it left as they were.
    #[inline(never)]
    fn run<S: Simd>(
        &mut self,
        simd: S,
        frame: &Frame<'_>,
        shrunk: &Shrunk,
        block: &mut Block<'_>,
        stride: Stride,
    ) -> u64 {
        if frame.terrain.prepared.classes.is_empty() {
            return u64::MAX;
        }
        simd.vectorize(
            #[inline(always)]
            || {
                let (proposal, results) = if stride == Stride::Axes {
                    let (kernel, proposal, results) = self.axes.get_or_insert_default();
                    kernel.propose(simd, frame, shrunk, block, proposal);
                    (proposal, results)
                } else {
                    let (kernel, proposal, results) = self.slide.get_or_insert_default();
                    kernel.propose(simd, frame, shrunk, block, proposal);
                    (proposal, results)
                };
                proposal.commit(simd, frame, shrunk, block, results);
                results.finish(simd, block)
            },
        )
    }
}

/// The bodies that the short kernel has left. The fast ones wait until they fill a block for a long
/// kernel, and the others go alone.
struct Leftovers<'a> {
    grid: &'a Grid,
    frame: &'a Frame<'a>,
    stride: Stride,
    long: Queue,
    shrunk: Shrunk,
}

impl<'a> Leftovers<'a> {
    fn new(grid: &'a Grid, frame: &'a Frame<'a>, stride: Stride) -> Self {
        Self {
            grid,
            frame,
            stride,
            long: Queue::new(),
            shrunk: Shrunk::default(),
        }
    }

    /// Takes these `lanes` of the batch's block `index`.
    #[inline(always)]
    fn take<S: Simd>(
        &mut self,
        simd: S,
        kernels: &mut LongKernels,
        moves: &mut Moves<'_>,
        index: usize,
        lanes: u64,
    ) {
        let Self {
            grid,
            frame,
            stride,
            ..
        } = *self;
        let is_long = Block::of(moves, index).long_lanes(simd, frame);
        let mut long = lanes & is_long;
        while long != 0 {
            long = self.long.fill(moves, index, long);
            if self.long.is_full() {
                let (mut block, size) = self.long.block();
                self.shrunk.classify(simd, frame, size);
                let unsure = kernels.run(simd, frame, &self.shrunk, &mut block, stride);
                let unsure = self.long.empty_into(moves, unsure);
                grid.move_each(moves, unsure, stride);
            }
        }

        let short = lanes_in(lanes & !is_long).map(|lane| index * BLOCK + lane);
        grid.move_each(moves, short, stride);
    }
}
