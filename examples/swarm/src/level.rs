//! The level: rolling ground of slopes, under rows of one-way ledges.

use kelapa::app::Error;
use kelapa::tilemap_collision::*;

const COLUMNS: i32 = 80;
const ROWS: i32 = 45;
const TILE_PIXELS: i32 = 16;

/// The ground's height in half tiles, at the left edge of a column. Crossing waves make the hills.
fn ground_heights() -> Vec<i32> {
    let mut heights = vec![12];
    for column in 1..=COLUMNS {
        let x = column as f32;
        let wanted = 13.0 + 7.0 * (x * 0.17).sin() + 3.0 * (x * 0.41).sin();
        let last = heights[column as usize - 1];
        // A slope stays within one row, so one that starts halfway up a tile is gentle.
        let steepest = if last % 2 == 0 { 2 } else { 1 };
        heights.push(last + (wanted as i32 - last).clamp(-steepest, steepest));
    }
    heights
}

pub(crate) fn build() -> Result<Grid, Error> {
    let tile_size = TileSize::new(TILE_PIXELS as u32, TILE_PIXELS as u32)?;
    let bounds = CellRect::from_size(COLUMNS as u32, ROWS as u32);
    let mut grid = Grid::new(tile_size, bounds, Outside::Solid)?;
    let heights = ground_heights();
    for cell in bounds.cells() {
        let half_tiles_below = 2 * (ROWS - 1 - cell.y);
        let thickness = |column: i32| {
            let half_tiles = (heights[column as usize] - half_tiles_below).clamp(0, 2);
            Fixed::from_pixels(half_tiles * TILE_PIXELS / 2)
        };
        let left = thickness(cell.x);
        let right = thickness(cell.x + 1);
        let is_ledge =
            (8..30).contains(&cell.y) && cell.y % 5 == 3 && (cell.x + 3 * cell.y) % 16 < 7;
        if left + right > Fixed::ZERO {
            let slope = Shape::slope(tile_size, Side::Bottom, left, right)?;
            grid.set(cell, &[Collider::solid(slope)])?;
        } else if is_ledge {
            grid.set(cell, &[Collider::one_way(Shape::FULL, Side::Top)])?;
        }
    }
    Ok(grid)
}
