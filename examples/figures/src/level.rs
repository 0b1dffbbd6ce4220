//! Levels, drawn as text and outlines.

use kelapa::app::Error;
use kelapa::tilemap_collision::*;

/// A map of 16-pixel tiles: `#` is solid, `=` a one-way ledge, `_` a low step and `o` a coin.
///
/// # Errors
/// Fails if the rows do not make a grid.
pub fn from_rows(rows: &[&str], outside: Outside) -> Result<Grid, Error> {
    let tile_size = TileSize::new(16, 16)?;
    let part = |min: (i32, i32), max: (i32, i32)| {
        Shape::rect(
            tile_size,
            FixedVec::from_pixels(min.0, min.1),
            FixedVec::from_pixels(max.0, max.1),
        )
    };
    let mut grid = Grid::new(
        tile_size,
        CellRect::from_size(rows[0].len() as u32, rows.len() as u32),
        outside,
    )?;
    for cell in grid.bounds().cells() {
        let collider = match rows[cell.y as usize].as_bytes()[cell.x as usize] {
            b'#' => Collider::solid(Shape::FULL),
            b'=' => Collider::one_way(part((0, 0), (16, 3))?, Side::Top),
            b'_' => Collider::solid(part((0, 12), (16, 16))?),
            b'o' => Collider::trigger(Shape::convex(
                tile_size,
                &points(&[(8, 3), (12, 8), (8, 13), (4, 8)]),
            )?),
            _ => continue,
        };
        grid.set(cell, &[collider])?;
    }
    Ok(grid)
}

/// Adds a solid outline, in pixels, that may span many cells.
///
/// # Errors
/// Fails if the outline cannot be cut, or leaves the grid.
pub fn add_outline(grid: &mut Grid, outline: &[(i32, i32)]) -> Result<(), Error> {
    for (cell, shape) in Shape::cut(grid.tile_size(), &points(outline))? {
        grid.set(cell, &[grid.tile(cell), &[Collider::solid(shape)]].concat())?;
    }
    Ok(())
}

fn points(pixels: &[(i32, i32)]) -> Vec<FixedVec> {
    pixels
        .iter()
        .map(|&(x, y)| FixedVec::from_pixels(x, y))
        .collect()
}
