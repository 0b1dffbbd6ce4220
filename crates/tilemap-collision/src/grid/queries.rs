//! The grid's queries: each tries the bits, then the exact rules.

use super::{Grid, Outside};
use crate::lengths::same_length;
use crate::query::exact::{self, Scene, Stride};
use crate::query::quick::{self, Arrival};
use crate::{
    Body, Boxes, CellRect, Character, Collider, EMPTY, Filter, FixedVec, Layers, LengthMismatch,
    Moved, Moves, Platform, Ray, RayHit, Rays, SOLID, Shape, SweepHit, TileSize, TileSource,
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
            [] if self.whole.walls.get(cell - self.whole.first_cell) => SOLID,
            tile => tile,
        }
    }

    #[inline(always)]
    fn occupied(&self, cells: CellRect) -> u64 {
        let [min, max] =
            [cells.min, cells.max].map(|corner| corner.wrapping_sub(self.whole.first_cell));
        self.whole
            .blocked(true)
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
        let terrain = self.terrain(body.filter.mask);
        match terrain.and_then(
            #[inline(always)]
            |terrain| terrain.quick_overlap(body),
        ) {
            Some(overlaps) => overlaps,
            None => self.overlaps_exactly(body.position, body.size, body.filter),
        }
    }

    #[inline(always)]
    fn cast_ray(&self, ray: Ray) -> Option<RayHit> {
        self.cast_ray_on_bits(ray.origin, ray.delta, ray.filter)
    }

    fn sweep(&self, body: Body, delta: FixedVec) -> Option<SweepHit> {
        let clear = match self.terrain(body.filter.mask) {
            Some(terrain) => terrain.clear_distance(body, delta.units())?,
            None => 0,
        };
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

    #[inline]
    fn step_quickly(&self, character: &mut Character, delta: FixedVec) -> bool {
        match self.terrain(character.body.filter.mask) {
            Some(terrain) => terrain.quick_step(character, delta.units()),
            None => character.stroll_on(self, delta.units()),
        }
    }

    fn step_batch(
        &self,
        characters: &mut [Character],
        platforms: &[Platform],
        deltas: &[FixedVec],
    ) -> Result<(), LengthMismatch> {
        same_length(characters.len(), [("deltas", deltas.len())])?;
        self.step_all(characters, platforms, deltas);
        Ok(())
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
        let arrival = match self.terrain(filter.mask) {
            Some(terrain) => match terrain.quick_move(body, delta.units(), stride) {
                Some(arrival) => arrival,
                None => quick::move_exactly(self, position, size, filter, delta, stride),
            },
            None => self.move_on_tiles(position, size, filter, delta, stride),
        };
        let start = Body {
            position,
            size,
            filter,
        };
        Moved::new(start, delta, stride, arrival)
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
    fn move_on_tiles(
        &self,
        position: FixedVec,
        size: FixedVec,
        filter: Filter,
        delta: FixedVec,
        stride: Stride,
    ) -> Arrival {
        let body = Body {
            position,
            size,
            filter,
        };
        let moved = quick::make_move(self, body, delta, stride);
        (moved.position.units(), moved.contacts)
    }

    #[inline(always)]
    fn cast_ray_on_bits(
        &self,
        origin: FixedVec,
        delta: FixedVec,
        filter: Filter,
    ) -> Option<RayHit> {
        let ray = Ray {
            origin,
            delta,
            filter,
        };
        let clear = match self.terrain(filter.mask) {
            Some(terrain) => match terrain.cast_ray(ray) {
                Ok(hit) => return hit,
                Err(clear) => clear,
            },
            None => 0,
        };
        self.cast_ray_exactly(origin, delta, filter, clear)
    }

    #[inline(never)]
    fn cast_ray_exactly(
        &self,
        origin: FixedVec,
        delta: FixedVec,
        filter: Filter,
        clear: i32,
    ) -> Option<RayHit> {
        exact::cast_ray(
            self,
            Ray {
                origin,
                delta,
                filter,
            },
            clear,
        )
    }
}
