//! Diamond-shaped tiles.

use crate::{FixedVec, TileSize, TileSizeError};
use kelapa_core::{IVec2, Vec2};

/// Converts between the screen and the grid space of an isometric map.
///
/// Bodies live and collide in grid space, where cells are squares as long as the diamond is high.
/// Tiled stores the objects of an isometric map in the same space. Columns run down to the right,
/// and rows down to the left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Isometric {
    tile_size: TileSize,
    /// Half the diamond's width, over its height.
    spread: f32,
    origin: Vec2,
}

impl Isometric {
    /// From a diamond's width and height in pixels, and where the top corner of cell (0, 0) is on
    /// the screen. Tiled puts that at `(rows * width / 2, 0)`.
    ///
    /// # Errors
    /// Fails if a side is zero, or over [`TileSize::MAX_SIDE`].
    pub fn new(width: u32, height: u32, origin: Vec2) -> Result<Self, TileSizeError> {
        TileSize::new(width, height)?;
        Ok(Self {
            tile_size: TileSize::new(height, height)?,
            spread: width as f32 / (2 * height) as f32,
            origin,
        })
    }

    /// The tile size to build the map with.
    pub const fn tile_size(self) -> TileSize {
        self.tile_size
    }

    /// A step on the screen, in grid space.
    pub fn delta_to_grid(self, delta: Vec2) -> FixedVec {
        let across = delta.x / (2.0 * self.spread);
        FixedVec::from_vec2(Vec2::new(delta.y + across, delta.y - across))
    }

    /// A point on the screen, in grid space.
    pub fn to_grid(self, point: Vec2) -> FixedVec {
        self.delta_to_grid(point - self.origin)
    }

    /// A point in grid space, on the screen.
    pub fn to_screen(self, point: FixedVec) -> Vec2 {
        let Vec2 { x, y } = point.to_vec2();
        self.origin + Vec2::new((x - y) * self.spread, (x + y) / 2.0)
    }

    /// The cell under a point on the screen.
    pub fn cell_at(self, point: Vec2) -> IVec2 {
        self.tile_size.cell_at(self.to_grid(point))
    }
}
