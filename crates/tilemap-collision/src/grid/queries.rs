//! The grid's queries: each tries the bits, then the exact rules.

use super::{Grid, Outside};
use crate::batch::same_length;
use crate::exact::{Scene, Stride};
use crate::{
    Body, Boxes, Collider, Contacts, EMPTY, FixedVec, Layers, LengthMismatch, Moved, Moves, Ray, RayHit, Rays, SOLID,
    Shape, SweepHit, TileSize, TileSource,
};
use kelapa_core::IVec2;

impl TileSource for Grid {
    #[inline]
    fn tile_size(&self) -> TileSize {
        self.tile_size
    }

    #[inline]
    fn tile(&self, cell: IVec2) -> &[Collider] {
        const WALL: &[Collider] = &[Collider::solid(Shape::FULL).on(Layers::ALL)];
        if !self.bounds.contains(cell) {
            return if self.outside == Outside::Solid { WALL } else { EMPTY };
        }
        match self.details.get(cell - self.bounds.min) {
            [] if self.blocked.get(cell - self.first_cell) => SOLID,
            tile => tile,
        }
    }

    #[inline(always)]
    fn overlaps(&self, body: Body) -> bool {
        self.quick_overlap(body).unwrap_or_else(|| self.overlaps_exactly(body))
    }

    #[inline]
    fn cast_ray(&self, ray: Ray) -> Option<RayHit> {
        self.cast_ray_on_bits(ray)
    }

    fn sweep(&self, body: Body, delta: FixedVec) -> Option<SweepHit> {
        Scene::new(self, body).sweep(body, delta, self.clear_distance(body, delta.units())?)
    }

    #[inline(always)]
    fn slide(&self, body: Body, delta: FixedVec) -> Moved {
        let quick = self.quick_move(body, delta.units(), Stride::Slide);
        Moved::new(body, delta, Stride::Slide, quick.unwrap_or_else(|| self.move_exactly(body, delta, Stride::Slide)))
    }

    #[inline(always)]
    fn move_axes(&self, body: Body, delta: FixedVec) -> Moved {
        let quick = self.quick_move(body, delta.units(), Stride::Axes);
        Moved::new(body, delta, Stride::Axes, quick.unwrap_or_else(|| self.move_exactly(body, delta, Stride::Axes)))
    }

    fn overlaps_batch(&self, boxes: Boxes<'_>, results: &mut [bool]) -> Result<(), LengthMismatch> {
        same_length(boxes.checked_len()?, [("results", results.len())])?;
        self.overlap_all(&boxes, results);
        Ok(())
    }

    fn cast_ray_batch(&self, rays: Rays<'_>, results: &mut [Option<RayHit>]) -> Result<(), LengthMismatch> {
        same_length(rays.checked_len()?, [("results", results.len())])?;
        self.cast_all(&rays, |index, hit| results[index] = hit);
        Ok(())
    }

    fn line_of_sight_batch(&self, rays: Rays<'_>, results: &mut [bool]) -> Result<(), LengthMismatch> {
        same_length(rays.checked_len()?, [("results", results.len())])?;
        self.cast_all(&rays, |index, hit| results[index] = hit.is_none() && rays.get(index).is_valid());
        Ok(())
    }

    fn slide_batch(&self, mut moves: Moves<'_>) -> Result<(), LengthMismatch> {
        moves.checked_len().map(|_| self.move_all(&mut moves, Stride::Slide))
    }

    fn move_axes_batch(&self, mut moves: Moves<'_>) -> Result<(), LengthMismatch> {
        moves.checked_len().map(|_| self.move_all(&mut moves, Stride::Axes))
    }
}

impl Grid {
    #[cold]
    #[inline(never)]
    fn overlaps_exactly(&self, body: Body) -> bool {
        body.is_valid() && Scene::new(self, body).solid_at(body.position.units()).is_some()
    }

    #[cold]
    #[inline(never)]
    fn move_exactly(&self, body: Body, delta: FixedVec, stride: Stride) -> (IVec2, Contacts) {
        Scene::new(self, body).travel(body, delta, stride, |_| ())
    }
}
