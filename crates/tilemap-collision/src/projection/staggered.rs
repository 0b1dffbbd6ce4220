//! Staggered diamonds and hexagons.
//!
//! Both are cut into a plain grid of half-tiles. A slanted line divides each half-tile between the
//! tile that it is half of and the tip of a tile in the line before, so the ordinary ray serves.

use crate::fixed::cross;
use crate::{
    Collider, EMPTY, Fixed, FixedVec, Ray, RayHit, SOLID, Shape, TileSize, TileSizeError,
    TileSource,
};
use kelapa_core::IVec2;

/// The axis along which every other line of tiles is counted; Tiled's `staggeraxis`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StaggerAxis {
    /// Every other column is moved down: hexagons have flat tops.
    X,
    /// Every other row is moved right: hexagons have pointed tops.
    Y,
}

/// Which lines are moved; Tiled's `staggerindex`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StaggerIndex {
    /// Lines 0, 2, 4 and so on.
    Even,
    /// Lines 1, 3, 5 and so on.
    Odd,
}

/// The layout of a staggered or hexagonal map, as Tiled draws it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stagger {
    axis: StaggerAxis,
    index: StaggerIndex,
    half_tile: TileSize,
    /// How far a tile's tip reaches into the next line.
    tip: i32,
}

impl Stagger {
    /// From a tile's size and the length of its two straight sides, in pixels. `side` is 0 for
    /// diamonds.
    ///
    /// # Errors
    /// Fails if a side is over [`TileSize::MAX_SIDE`], or too short to be halved.
    pub fn new(
        width: u32,
        height: u32,
        side: u32,
        axis: StaggerAxis,
        index: StaggerIndex,
    ) -> Result<Self, TileSizeError> {
        TileSize::new(width, height)?;
        let (length, breadth) = if axis == StaggerAxis::Y {
            (height & !1, width)
        } else {
            (width & !1, height)
        };
        let side = side.min(length);
        let tip = (length - side) / 2;
        let half_tile = match axis {
            StaggerAxis::X => TileSize::new(tip + side, breadth / 2),
            StaggerAxis::Y => TileSize::new(breadth / 2, tip + side),
        }?;
        Ok(Self {
            axis,
            index,
            half_tile,
            tip: Fixed::from_pixels(tip as i32).0,
        })
    }

    /// The cell that holds `point`.
    pub fn cell_at(self, point: FixedVec) -> IVec2 {
        let half = self.half_tile.cell_at(point);
        let [tip_owner, owner] = self.owners(half);
        if self.is_past_slant(half, point) {
            owner
        } else {
            tip_owner
        }
    }

    /// The middle of `cell`.
    pub fn center(self, cell: IVec2) -> FixedVec {
        let IVec2 { x, y } = self.upright(cell);
        let half = IVec2::new(x.saturating_mul(2).saturating_add(self.shift(y) + 1), y);
        let depth = (self.upright(self.half_tile.units()).y + self.tip) / 2;
        self.half_tile.corner(self.upright(half))
            + FixedVec::from_units(self.upright(IVec2::new(0, depth)))
    }

    /// Swaps the axes, if need be, so that rows are what is staggered. It is its own inverse.
    fn upright(self, vector: IVec2) -> IVec2 {
        if self.axis == StaggerAxis::Y {
            vector
        } else {
            IVec2::new(vector.y, vector.x)
        }
    }

    /// How many half-tiles this line is moved by: 0 or 1.
    fn shift(self, line: i32) -> i32 {
        (line & 1) ^ i32::from(self.index == StaggerIndex::Even)
    }

    /// The cell whose tip is in a half-tile, and the cell that has the rest of it.
    fn owners(self, half: IVec2) -> [IVec2; 2] {
        let IVec2 { x, y } = self.upright(half);
        [y - 1, y].map(|line| self.upright(IVec2::new((x - self.shift(line)) >> 1, line)))
    }

    /// 0 for the first half of a tile, and 1 for the second.
    fn which_half(self, half: IVec2) -> usize {
        let IVec2 { x, y } = self.upright(half);
        ((x - self.shift(y)) & 1) as usize
    }

    /// The ends of the slanted line in one half, upright.
    fn slant(self, which: usize) -> [IVec2; 2] {
        let width = self.upright(self.half_tile.units()).x;
        let [start, end] = [[self.tip, 0], [0, self.tip]][which];
        [IVec2::new(0, start), IVec2::new(width, end)]
    }

    fn is_past_slant(self, half: IVec2, point: FixedVec) -> bool {
        let [start, end] = self.slant(self.which_half(half));
        let offset = point - self.half_tile.corner(half);
        cross(end - start, self.upright(offset.units()) - start) >= 0
    }
}

/// Point and ray queries on a staggered or hexagonal map of solid tiles.
#[derive(Clone, Debug)]
pub struct StaggeredMap<F>(HalfTiles<F>);

impl<F: Fn(IVec2) -> bool> StaggeredMap<F> {
    /// `is_solid` is asked about cells outside your map too.
    pub fn new(layout: Stagger, is_solid: F) -> Self {
        let size = layout.upright(layout.half_tile.units());
        let part = |which, y| {
            let [start, end] = layout.slant(which);
            let corners = [start, end, end.with_y(y), start.with_y(y)];
            let corners = corners.map(|corner| FixedVec::from_units(layout.upright(corner)));
            let shape = Shape::convex(layout.half_tile, &corners)
                .expect("the corners are in the half-tile");
            [Collider::solid(shape)]
        };
        Self(HalfTiles {
            layout,
            is_solid,
            parts: [0, 1].map(|which| [part(which, 0), part(which, size.y)]),
        })
    }

    /// Whether `point` is in a solid tile.
    pub fn contains(&self, point: FixedVec) -> bool {
        point.is_in_range() && (self.0.is_solid)(self.0.layout.cell_at(point))
    }

    /// [`TileSource::cast_ray`].
    pub fn cast_ray(&self, ray: Ray) -> Option<RayHit> {
        let hit = self.0.cast_ray(ray)?;
        let layout = self.0.layout;
        let owners = layout.owners(hit.cell);
        let nearer = usize::from(layout.is_past_slant(hit.cell, hit.point));
        // A hit on the slanted line itself may round to the side that is open.
        let cell = if (self.0.is_solid)(owners[nearer]) {
            owners[nearer]
        } else {
            owners[1 - nearer]
        };
        Some(RayHit { cell, ..hit })
    }

    /// [`TileSource::line_of_sight`].
    pub fn line_of_sight(&self, ray: Ray) -> bool {
        self.0.line_of_sight(ray)
    }
}

#[derive(Clone, Debug)]
struct HalfTiles<F> {
    layout: Stagger,
    is_solid: F,
    /// By half, then by owner.
    parts: [[[Collider; 1]; 2]; 2],
}

impl<F: Fn(IVec2) -> bool> TileSource for HalfTiles<F> {
    fn tile_size(&self) -> TileSize {
        self.layout.half_tile
    }

    fn tile(&self, half: IVec2) -> &[Collider] {
        match self.layout.owners(half).map(&self.is_solid) {
            [true, true] => SOLID,
            [false, false] => EMPTY,
            [_, second] => &self.parts[self.layout.which_half(half)][usize::from(second)],
        }
    }
}
