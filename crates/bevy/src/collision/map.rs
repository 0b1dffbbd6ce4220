//! The grid that bodies move against, and where it lies in the world.

use crate::convert::{FLIP_Y, to_bevy, to_kelapa};
use bevy_ecs::resource::Resource;
use bevy_math::{Affine2, IVec2, Vec2};
use kelapa_tilemap_collision::{FixedVec, Grid, GridError, TileSource};

/// The tiles that bodies collide with. Insert it for a grid of your own. For a loaded map,
/// `MapObstacles` makes it.
///
/// Cells keep the numbers that an editor shows, with row 0 at the top. Sizes are in the grid's
/// pixels, and positions and velocities are the world's.
#[derive(Resource, Clone, Debug)]
pub struct CollisionMap {
    pub(super) tiles: Tiles,
    to_world: Affine2,
    to_grid: Affine2,
}

#[derive(Clone, Debug)]
pub(super) enum Tiles {
    Own(Box<Grid>),
    #[cfg(feature = "assets")]
    OfMap(Box<kelapa_tiled::Obstacles>),
}

impl CollisionMap {
    /// A grid of your own, whose cell (0, 0) has its top left corner at this point of the world.
    /// `Grid::from_source` makes one from any storage.
    pub fn new(grid: Grid, top_left: Vec2) -> Self {
        let to_world = Affine2::from_translation(top_left) * FLIP_Y;
        Self::placed(Tiles::Own(Box::new(grid)), to_world)
    }

    pub(super) fn placed(tiles: Tiles, to_world: Affine2) -> Self {
        Self {
            tiles,
            to_world,
            to_grid: to_world.inverse(),
        }
    }

    #[cfg(feature = "assets")]
    pub(super) fn place(&mut self, to_world: Affine2) {
        self.to_world = to_world;
        self.to_grid = to_world.inverse();
    }

    /// The grid, for rays and other queries.
    pub fn grid(&self) -> &Grid {
        match &self.tiles {
            Tiles::Own(grid) => grid,
            #[cfg(feature = "assets")]
            Tiles::OfMap(obstacles) => obstacles.grid(),
        }
    }

    /// The grid to edit, if it is your own. That of a loaded map follows the edits to its asset.
    pub fn grid_mut(&mut self) -> Option<&mut Grid> {
        match &mut self.tiles {
            Tiles::Own(grid) => Some(grid),
            #[cfg(feature = "assets")]
            Tiles::OfMap(_) => None,
        }
    }

    /// Makes crowds of bodies of this size faster.
    ///
    /// # Errors
    /// The grid has no room for another size.
    pub fn prepare(&mut self, size: Vec2) -> Result<(), GridError> {
        match &mut self.tiles {
            Tiles::Own(grid) => grid.prepare(fixed(size)),
            #[cfg(feature = "assets")]
            Tiles::OfMap(obstacles) => obstacles.prepare(fixed(size)),
        }
    }

    /// A point of the world in the grid's pixels, as its queries take it.
    pub fn to_grid(&self, point: Vec2) -> FixedVec {
        fixed(self.to_grid.transform_point2(point))
    }

    /// A point of the grid in the world.
    pub fn to_world(&self, point: FixedVec) -> Vec2 {
        self.to_world.transform_point2(to_bevy(point.to_vec2()))
    }

    /// The cell under a point of the world.
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        let cell = self.grid().tile_size().cell_at(self.to_grid(point));
        IVec2::new(cell.x, cell.y)
    }

    /// The middle of a cell in the world.
    pub fn cell_center(&self, cell: IVec2) -> Vec2 {
        let cell = kelapa_core::IVec2::new(cell.x, cell.y);
        self.to_world(self.grid().tile_size().center(cell))
    }

    /// The middle in the world of a box whose top left corner is given.
    #[inline]
    pub(crate) fn center_of(&self, corner: FixedVec, size: Vec2) -> Vec2 {
        let center = to_bevy(corner.to_vec2()) + size / 2.0;
        self.to_world.transform_point2(center)
    }

    /// Undoes [`Self::center_of`].
    #[inline]
    pub(crate) fn corner_of(&self, center: Vec2, size: Vec2) -> FixedVec {
        fixed(self.to_grid.transform_point2(center) - size / 2.0)
    }

    #[inline]
    pub(crate) fn vector_to_grid(&self, vector: Vec2) -> kelapa_core::Vec2 {
        to_kelapa(self.to_grid.transform_vector2(vector))
    }

    #[inline]
    pub(crate) fn vector_to_world(&self, vector: kelapa_core::Vec2) -> Vec2 {
        self.to_world.transform_vector2(to_bevy(vector))
    }
}

#[inline]
pub(super) fn fixed(pixels: Vec2) -> FixedVec {
    FixedVec::from_vec2(to_kelapa(pixels))
}
