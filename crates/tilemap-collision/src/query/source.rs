//! The trait that a map implements, and the queries that come with it.

use crate::lengths::{fill, same_length};
use crate::query::exact::{Obstacle, Scene, Stride};
use crate::query::quick;
use crate::{
    Body, Boxes, CellRect, Character, Collider, EMPTY, Filter, Fixed, FixedVec, LengthMismatch,
    Moved, Moves, Platform, Ray, RayHit, Rays, SOLID, Side, SweepHit, TileSize,
};
use kelapa_core::IVec2;

/// A tile map, and every query on one.
///
/// Implement the first two methods and the rest work on your own storage, with no heap. `Grid`
/// overrides them with faster ones that give the same answers.
pub trait TileSource {
    /// The size of every cell.
    fn tile_size(&self) -> TileSize;

    /// What `cell` holds: [`EMPTY`], [`SOLID`] or any colliders. Cells outside the map are asked
    /// about too.
    fn tile(&self, cell: IVec2) -> &[Collider];

    /// Which of up to 8 x 8 `cells` may hold anything but triggers: a byte a row, from the top and
    /// the lowest bit.
    ///
    /// Queries skip the rest. Override it if your storage can tell that faster than
    /// [`tile`](Self::tile) can. A bit that is set needlessly does no harm.
    #[inline]
    fn occupied(&self, cells: CellRect) -> u64 {
        let _ = cells;
        u64::MAX
    }

    /// The map's cells, if it has an edge. Navigation keeps within them.
    fn known_bounds(&self) -> Option<CellRect> {
        None
    }

    /// The map's latest edits. What is derived from a map, such as a pathfinder's bits, reads only
    /// those cells again. With no journal it has to read them all, each time that it is used.
    #[cfg(feature = "alloc")]
    fn journal(&self) -> Option<&crate::Journal> {
        None
    }

    /// Makes a character's step if there is a quicker way than the rules, and says if it did.
    #[doc(hidden)]
    #[inline]
    fn step_quickly(&self, character: &mut Character, delta: FixedVec) -> bool {
        character.stroll_on(self, delta.units())
    }

    /// Whether `point` is in a solid. A point on a border belongs to what is on its right, or below
    /// it.
    #[inline]
    fn contains(&self, point: FixedVec, filter: Filter) -> bool {
        self.overlaps(Body {
            position: point,
            size: FixedVec::from_units(IVec2::ONE),
            filter,
        })
    }

    /// Whether `body` shares area with a solid. One-way colliders and triggers do not count.
    fn overlaps(&self, body: Body) -> bool {
        body.is_valid()
            && Scene::new(self, body)
                .solid_at(body.position.units())
                .is_some()
    }

    /// Every collider in the body's mask that shares area with it, of any kind, with its cell, row
    /// by row.
    fn overlapped(&self, body: Body) -> impl Iterator<Item = (IVec2, &Collider)>
    where
        Self: Sized,
    {
        let tile_size = self.tile_size();
        let cells = tile_size.cells_under(body).cells();
        let colliders_in = |cell| self.tile(cell).iter().map(move |collider| (cell, collider));
        cells
            .flat_map(colliders_in)
            .filter(move |&(cell, collider)| {
                if !body.filter.mask.intersects(collider.layers) {
                    return false;
                }
                let obstacle = Obstacle::of_tile(cell, collider, tile_size, body.size.units());
                obstacle.holds(body.position.units())
            })
    }

    /// The cells that would block `body` at once if it moved towards `side`: what it stands on, for
    /// `Side::Bottom`.
    fn touching(&self, body: Body, side: Side) -> impl Iterator<Item = IVec2>
    where
        Self: Sized,
    {
        let tile_size = self.tile_size();
        let step = side.outward();
        let is_in_the_way = move |cell, collider: &Collider| {
            if !body.filter.is_blocked_by(collider) {
                return false;
            }
            let obstacle = Obstacle::of_tile(cell, collider, tile_size, body.size.units());
            obstacle.entry(body.position.units(), step).is_some()
        };
        let nudged = body.at(body.position + FixedVec::from_units(step));
        let cells = tile_size.cells_under(nudged).cells();
        cells.filter(move |&cell| self.tile(cell).iter().any(|it| is_in_the_way(cell, it)))
    }

    /// The first thing that `ray` enters.
    ///
    /// A ray that only grazes a surface or a corner, or ends on one, passes. It never slips along a
    /// seam, or between two solids that meet at a corner.
    fn cast_ray(&self, ray: Ray) -> Option<RayHit> {
        crate::query::exact::cast_ray(self, ray, 0)
    }

    /// Whether `ray` reaches its end.
    #[inline]
    fn line_of_sight(&self, ray: Ray) -> bool {
        ray.is_valid() && self.cast_ray(ray).is_none()
    }

    /// The first thing that `body` meets on the straight path `delta`. A body or step out of range
    /// meets nothing.
    fn sweep(&self, body: Body, delta: FixedVec) -> Option<SweepHit> {
        Scene::new(self, body).sweep(body, delta, 0)
    }

    /// Moves `body` along the straight path `delta`, stops at the first contact and slides along
    /// it.
    ///
    /// A body that starts inside a solid is [freed](crate::Contacts::STUCK) first, here and in
    /// every other move.
    #[inline]
    #[must_use = "a move does not change the body: store the position"]
    fn slide(&self, body: Body, delta: FixedVec) -> Moved {
        quick::make_move(self, body, delta, Stride::Slide)
    }

    /// Moves `body` along x until it is blocked, then along y. A long step can go round a corner
    /// that [`slide`](Self::slide) would hit, and slopes stop it.
    #[inline]
    #[must_use = "a move does not change the body: store the position"]
    fn move_axes(&self, body: Body, delta: FixedVec) -> Moved {
        quick::make_move(self, body, delta, Stride::Axes)
    }

    /// The nearest position at which `body` overlaps no solid, if there is one within `reach` (at
    /// most 128 tiles). Of equally near ones it takes the highest, then the leftmost.
    fn push_out(&self, body: Body, reach: Fixed) -> Option<FixedVec> {
        if !body.is_valid() {
            return None;
        }
        let free = Scene::new(self, body).nearest_free(body.position.units(), reach.0)?;
        Some(FixedVec::from_units(free))
    }

    /// [`contains`](Self::contains) for many points.
    ///
    /// # Errors
    /// Fails if the arrays differ in length.
    fn contains_batch(
        &self,
        x: &[Fixed],
        y: &[Fixed],
        filter: Filter,
        results: &mut [bool],
    ) -> Result<(), LengthMismatch> {
        let sizes = crate::Sizes::Same(FixedVec::from_units(IVec2::ONE));
        let boxes = Boxes {
            x,
            y,
            sizes,
            filter,
        };
        self.overlaps_batch(boxes, results)
    }

    /// [`overlaps`](Self::overlaps) for many bodies.
    ///
    /// # Errors
    /// Fails if the arrays differ in length.
    fn overlaps_batch(&self, boxes: Boxes<'_>, results: &mut [bool]) -> Result<(), LengthMismatch> {
        fill(boxes.checked_len()?, results, |index| {
            self.overlaps(boxes.get(index))
        })
    }

    /// [`overlapped`](Self::overlapped) for many bodies: each item starts with the body's index.
    ///
    /// # Errors
    /// Fails if the arrays differ in length.
    fn overlapped_batch(
        &self,
        boxes: Boxes<'_>,
    ) -> Result<impl Iterator<Item = (usize, IVec2, &Collider)>, LengthMismatch>
    where
        Self: Sized,
    {
        let of_body = move |index| {
            self.overlapped(boxes.get(index))
                .map(move |(cell, found)| (index, cell, found))
        };
        Ok((0..boxes.checked_len()?).flat_map(of_body))
    }

    /// [`cast_ray`](Self::cast_ray) for many rays.
    ///
    /// # Errors
    /// Fails if the arrays differ in length.
    fn cast_ray_batch(
        &self,
        rays: Rays<'_>,
        results: &mut [Option<RayHit>],
    ) -> Result<(), LengthMismatch> {
        fill(rays.checked_len()?, results, |index| {
            self.cast_ray(rays.get(index))
        })
    }

    /// [`line_of_sight`](Self::line_of_sight) for many rays.
    ///
    /// # Errors
    /// Fails if the arrays differ in length.
    fn line_of_sight_batch(
        &self,
        rays: Rays<'_>,
        results: &mut [bool],
    ) -> Result<(), LengthMismatch> {
        fill(rays.checked_len()?, results, |index| {
            self.line_of_sight(rays.get(index))
        })
    }

    /// [`sweep`](Self::sweep) for many bodies.
    ///
    /// # Errors
    /// Fails if the arrays differ in length.
    fn sweep_batch(
        &self,
        boxes: Boxes<'_>,
        dx: &[Fixed],
        dy: &[Fixed],
        results: &mut [Option<SweepHit>],
    ) -> Result<(), LengthMismatch> {
        let len = same_length(boxes.checked_len()?, [("dx", dx.len()), ("dy", dy.len())])?;
        fill(len, results, |index| {
            self.sweep(boxes.get(index), FixedVec::new(dx[index], dy[index]))
        })
    }

    /// [`slide`](Self::slide) for many bodies.
    ///
    /// # Errors
    /// Fails if the arrays differ in length.
    fn slide_batch(&self, mut moves: Moves<'_>) -> Result<(), LengthMismatch> {
        for index in 0..moves.checked_len()? {
            moves.apply(index, |body, delta| self.slide(body, delta));
        }
        Ok(())
    }

    /// [`move_axes`](Self::move_axes) for many bodies.
    ///
    /// # Errors
    /// Fails if the arrays differ in length.
    fn move_axes_batch(&self, mut moves: Moves<'_>) -> Result<(), LengthMismatch> {
        for index in 0..moves.checked_len()? {
            moves.apply(index, |body, delta| self.move_axes(body, delta));
        }
        Ok(())
    }

    /// [`Character::step`] for many characters. [`Character::state`] then tells what each met.
    ///
    /// # Errors
    /// Fails if there are not as many `deltas` as `characters`.
    fn step_batch(
        &self,
        characters: &mut [Character],
        platforms: &[Platform],
        deltas: &[FixedVec],
    ) -> Result<(), LengthMismatch> {
        same_length(characters.len(), [("deltas", deltas.len())])?;
        for (character, &delta) in characters.iter_mut().zip(deltas) {
            character.step(self, platforms, delta);
        }
        Ok(())
    }
}

/// A map of plain solid tiles, given by a closure.
#[derive(Clone, Copy, Debug)]
pub struct SolidFn<F> {
    tile_size: TileSize,
    is_solid: F,
}

impl<F: Fn(IVec2) -> bool> SolidFn<F> {
    /// Queries ask `is_solid` about cells outside your map too. `Grid::from_source` asks only
    /// within its bounds.
    pub const fn new(tile_size: TileSize, is_solid: F) -> Self {
        Self {
            tile_size,
            is_solid,
        }
    }
}

impl<F: Fn(IVec2) -> bool> TileSource for SolidFn<F> {
    #[inline]
    fn tile_size(&self) -> TileSize {
        self.tile_size
    }

    #[inline]
    fn tile(&self, cell: IVec2) -> &[Collider] {
        if (self.is_solid)(cell) { SOLID } else { EMPTY }
    }
}
