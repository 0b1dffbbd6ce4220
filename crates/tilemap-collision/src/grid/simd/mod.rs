//! Batch kernels, written once for every SIMD level.
//!
//! A kernel takes a block of bodies through stages: compute where to read, read, and resolve with
//! no branches. It leaves the lanes that it cannot settle, and those go through the single-body
//! path, so the results never differ.

mod axes;
pub(super) mod block;
pub(super) mod frame;
pub(super) mod lanes;
mod moves;
mod near;
mod queue;
mod rays;
mod scan;
mod slide;
mod smear;
mod track;

use super::Grid;
use super::slopes::{slide_blocks, step_blocks};
use super::terrain::Terrain;
use crate::query::exact::Stride;
use crate::{Boxes, Character, Filter, FixedVec, Moves, Platform, RayHit, Rays, TileSource};
use core::ops::Range;
use fearless_simd::{dispatch, prelude::*};
use frame::{Frame, Shrunk};
use lanes::{BLOCK, lanes_in};
use moves::move_blocks;

/// On any other target, the kernels would work lane by lane, and only make the program larger.
const HAS_VECTORS: bool = cfg!(any(
    target_arch = "x86",
    target_arch = "x86_64",
    target_arch = "aarch64",
    target_feature = "simd128"
));

impl Grid {
    /// The terrain for a batch of `len` entries, if a kernel suits them.
    fn terrain_for_blocks(&self, len: usize, filter: Filter) -> Option<&Terrain> {
        // A kernel may take a body that starts just before the map, which must then be in range.
        let is_suited = HAS_VECTORS
            && len >= BLOCK
            && self.tile_size.units().max_element() <= Frame::MAX_TILE.0
            && self.tile_size.corner(self.bounds.min - 1).is_in_range();
        self.terrain(filter.mask).filter(|_| is_suited)
    }

    pub(super) fn overlap_all(&self, boxes: &Boxes<'_>, results: &mut [bool]) {
        let mut len = 0;
        if let Some(terrain) = self.terrain_for_blocks(results.len(), boxes.filter) {
            len = results.len() / BLOCK * BLOCK;
            dispatch!(terrain.level, simd => overlap_blocks(simd, self, terrain, boxes, results));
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
        let mut len = 0;
        if let Some(terrain) = self.terrain_for_blocks(moves.x.len(), moves.filter) {
            len = moves.x.len() / BLOCK * BLOCK;
            let shafts = terrain.shafts_for(moves.filter);
            match stride {
                Stride::Slide if let Some(shafts) = shafts.filter(|it| it.is_hilly()) => {
                    dispatch!(terrain.level, simd => slide_blocks(simd, self, shafts, moves))
                }
                Stride::Slide => {
                    dispatch!(terrain.level, simd => move_blocks(simd, self, terrain, moves, Stride::Slide))
                }
                Stride::Axes => {
                    dispatch!(terrain.level, simd => move_blocks(simd, self, terrain, moves, Stride::Axes))
                }
            }
        }
        self.move_each(moves, len..moves.x.len(), stride);
    }

    #[inline(always)]
    fn move_each(
        &self,
        moves: &mut Moves<'_>,
        indexes: impl Iterator<Item = usize>,
        stride: Stride,
    ) {
        for index in indexes {
            match stride {
                Stride::Slide => self.slide_alone(moves, index),
                Stride::Axes => self.move_axes_alone(moves, index),
            }
        }
    }

    #[inline(never)]
    pub(super) fn slide_alone(&self, moves: &mut Moves<'_>, index: usize) {
        moves.apply(index, |body, delta| self.slide(body, delta));
    }

    #[inline(never)]
    fn move_axes_alone(&self, moves: &mut Moves<'_>, index: usize) {
        moves.apply(index, |body, delta| self.move_axes(body, delta));
    }

    /// Steps whole blocks with the kernel, if the map has shafts.
    pub(super) fn step_all(
        &self,
        characters: &mut [Character],
        platforms: &[Platform],
        deltas: &[FixedVec],
    ) {
        let mut len = 0;
        if let Some(first) = characters.first()
            && let filter = Filter::masked(first.body.filter.mask)
            && let Some(terrain) = self.terrain_for_blocks(characters.len(), filter)
            && let Some(shafts) = &terrain.shafts
        {
            len = characters.len() / BLOCK * BLOCK;
            let (blocks, _) = characters.as_chunks_mut();
            let (deltas, _) = deltas.as_chunks();
            dispatch!(terrain.level, simd => step_blocks(simd, self, shafts, filter, blocks, platforms, deltas));
        }
        for (character, &delta) in characters[len..].iter_mut().zip(&deltas[len..]) {
            character.step(self, platforms, delta);
        }
    }

    /// Calls `deliver` with the index and the result of every ray.
    #[inline]
    pub(super) fn cast_all(&self, rays: &Rays<'_>, mut deliver: impl FnMut(usize, Option<RayHit>)) {
        if let Some(terrain) = self.terrain_for_blocks(rays.x.len(), rays.filter) {
            dispatch!(terrain.level, simd => rays::cast(simd, self, terrain, rays, deliver));
        } else {
            for index in 0..rays.x.len() {
                deliver(index, self.cast_ray(rays.get(index)));
            }
        }
    }
}

/// Tests whole blocks with the kernel, and the lanes that it is unsure of one by one.
#[inline(always)]
fn overlap_blocks<S: Simd>(
    simd: S,
    grid: &Grid,
    terrain: &Terrain,
    boxes: &Boxes<'_>,
    results: &mut [bool],
) {
    let filter = Filter {
        drop_through: true,
        ..boxes.filter
    };
    let frame = Frame::new(terrain, filter, terrain.prepared.strips.bytes());
    let mut shrunk = Shrunk::default();
    let mut near = near::Neighbourhoods::default();
    for index in 0..results.len() / BLOCK {
        shrunk.update(simd, &frame, boxes.sizes, index);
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
