//! The grid's queries: each tries the bits, then the exact rules.

use super::{Grid, Outside};
use crate::lengths::same_length;
use crate::query::exact::{Scene, Stride};
use crate::{
    Body, Boxes, CellRect, Collider, Contacts, EMPTY, Filter, FixedVec, Layers, LengthMismatch,
    Moved, Moves, Ray, RayHit, Rays, SOLID, Shape, SweepHit, TileSize, TileSource,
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
            return if self.outside == Outside::Solid {
                WALL
            } else {
                EMPTY
            };
        }
        match self.details.get(cell - self.bounds.min) {
            [] if self.blocked.get(cell - self.first_cell) => SOLID,
            tile => tile,
        }
    }

    #[inline(always)]
    fn occupied(&self, cells: CellRect) -> u64 {
        let [min, max] = [cells.min, cells.max].map(|corner| corner.wrapping_sub(self.first_cell));
        self.blocked
            .block(CellRect { min, max })
            .unwrap_or(u64::MAX)
    }

    fn known_bounds(&self) -> Option<CellRect> {
        Some(self.bounds)
    }

    fn journal(&self) -> Option<&crate::Journal> {
        Some(&self.journal)
    }

    #[inline(always)]
    fn overlaps(&self, body: Body) -> bool {
        match self.quick_overlap(body) {
            Some(overlaps) => overlaps,
            None => self.overlaps_exactly(body.position, body.size, body.filter),
        }
    }

    #[inline]
    fn cast_ray(&self, ray: Ray) -> Option<RayHit> {
        self.cast_ray_on_bits(ray.origin, ray.delta, ray.filter)
    }

    fn sweep(&self, body: Body, delta: FixedVec) -> Option<SweepHit> {
        let clear = self.clear_distance(body, delta.units())?;
        Scene::new(self, body).sweep(body, delta, clear)
    }

    #[inline(always)]
    fn slide(&self, body: Body, delta: FixedVec) -> Moved {
        self.make_move(body, delta, Stride::Slide)
    }

    #[inline(always)]
    fn move_axes(&self, body: Body, delta: FixedVec) -> Moved {
        self.make_move(body, delta, Stride::Axes)
    }

    fn overlaps_batch(&self, boxes: Boxes<'_>, results: &mut [bool]) -> Result<(), LengthMismatch> {
        same_length(boxes.checked_len()?, [("results", results.len())])?;
        self.overlap_all(&boxes, results);
        Ok(())
    }

    fn cast_ray_batch(
        &self,
        rays: Rays<'_>,
        results: &mut [Option<RayHit>],
    ) -> Result<(), LengthMismatch> {
        same_length(rays.checked_len()?, [("results", results.len())])?;
        self.cast_all(&rays, |index, hit| results[index] = hit);
        Ok(())
    }

    fn line_of_sight_batch(
        &self,
        rays: Rays<'_>,
        results: &mut [bool],
    ) -> Result<(), LengthMismatch> {
        same_length(rays.checked_len()?, [("results", results.len())])?;
        self.cast_all(&rays, |index, hit| {
            results[index] = hit.is_none() && rays.get(index).is_valid()
        });
        Ok(())
    }

    fn slide_batch(&self, mut moves: Moves<'_>) -> Result<(), LengthMismatch> {
        moves.checked_len()?;
        self.move_all(&mut moves, Stride::Slide);
        Ok(())
    }

    fn move_axes_batch(&self, mut moves: Moves<'_>) -> Result<(), LengthMismatch> {
        moves.checked_len()?;
        self.move_all(&mut moves, Stride::Axes);
        Ok(())
    }
}

// These take a body in parts, which stay in registers. Handing over the whole would make every
// quick call store it.
impl Grid {
    #[inline(always)]
    fn make_move(&self, body: Body, delta: FixedVec, stride: Stride) -> Moved {
        let Body {
            position,
            size,
            filter,
        } = body;
        let (end, contacts) = match self.quick_move(body, delta.units(), stride) {
            Some(arrival) => arrival,
            None => self.move_exactly(position, size, filter, delta, stride),
        };
        let start = Body {
            position,
            size,
            filter,
        };
        Moved::new(start, delta, stride, (end, contacts))
    }

    #[cold]
    #[inline(never)]
    fn overlaps_exactly(&self, position: FixedVec, size: FixedVec, filter: Filter) -> bool {
        let body = Body {
            position,
            size,
            filter,
        };
        body.is_valid() && Scene::new(self, body).solid_at(position.units()).is_some()
    }

    #[cold]
    #[inline(never)]
    fn move_exactly(
        &self,
        position: FixedVec,
        size: FixedVec,
        filter: Filter,
        delta: FixedVec,
        stride: Stride,
    ) -> (IVec2, Contacts) {
        let body = Body {
            position,
            size,
            filter,
        };
        Scene::new(self, body).travel(body, delta, stride, |_| ())
    }
}
