//! The collision grid is always upright rectangles. This is how each orientation lies on it.

use super::ObstacleError;
use crate::{Area, Axis, Grid, Orientation};
use kelapa_core::{Affine2, IVec2, UVec2, Vec2};
use kelapa_tilemap_collision::TileSize;

#[derive(Clone, Copy, Debug)]
pub(super) struct Space {
    pub(super) tile_size: TileSize,
    /// From the collision grid's pixels to the map's.
    pub(super) to_map: Affine2,
    grid: Grid,
}

impl Space {
    pub(super) fn new(grid: Grid) -> Result<Self, ObstacleError> {
        let size = match grid.orientation {
            Orientation::Isometric => UVec2::splat(grid.cell_size.y),
            Orientation::Orthogonal | Orientation::Oblique { .. } => grid.cell_size,
            // One cell on, along the staggered axis, is half a cell across too. Every cell then
            // starts on a corner.
            Orientation::Staggered(stagger) | Orientation::Hexagonal { stagger, .. } => {
                let next = match stagger.axis {
                    Axis::X => IVec2::X,
                    Axis::Y => IVec2::Y,
                };
                let step = grid.cell_box(next).min - grid.cell_box(IVec2::ZERO).min;
                step.abs().as_uvec2()
            }
        };
        let tile_size = TileSize::new(size.x, size.y).map_err(ObstacleError::TileSize)?;
        Ok(Self {
            tile_size,
            to_map: grid.projection(),
            grid,
        })
    }

    /// The collision cell that a map cell's shapes are measured from.
    #[inline]
    pub(super) fn anchor(&self, cell: IVec2) -> IVec2 {
        let Some(stagger) = self.grid.orientation.stagger() else {
            return cell;
        };
        match stagger.axis {
            Axis::X => cell.with_y(2 * cell.y + stagger.shift(cell.x)),
            Axis::Y => cell.with_x(2 * cell.x + stagger.shift(cell.y)),
        }
    }

    /// The collision cells under these map cells.
    pub(super) fn area(&self, cells: Area) -> Area {
        if self.grid.orientation.stagger().is_none() {
            return cells;
        }
        let bounds = self.grid.bounds(cells);
        let size: Vec2 = self.tile_size.size().to_vec2();
        Area {
            min: (bounds.min / size).floor().as_ivec2(),
            max: (bounds.max / size).ceil().as_ivec2(),
        }
    }
}
