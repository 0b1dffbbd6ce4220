//! Where a map's cells are in our arrays.

use crate::NavigationError;
use kelapa_tilemap_collision::{CellRect, Grid, IVec2, TileSize, TileSource};

/// The most cells on a side of a map.
pub const MAX_SIDE: u32 = 32_768;

/// The cells of wall that are stored round the map, so that no step or scan needs a bounds check.
const BORDER: i32 = 2;

/// A map's cells and their border, numbered row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Frame {
    pub(crate) bounds: CellRect,
    /// The top-left cell of the border.
    pub(crate) origin: IVec2,
    /// The columns and rows that are stored. Each is a whole number of bytes of bits.
    pub(crate) size: IVec2,
}

impl Frame {
    pub(crate) fn new(bounds: CellRect, tile_size: TileSize) -> Result<Self, NavigationError> {
        let size = bounds.size();
        let is_too_long = size.max_element() as u32 > MAX_SIDE;
        let is_too_many = size.x as u64 * size.y as u64 > Grid::DEFAULT_CELL_LIMIT;
        let is_in_range = |cell| tile_size.corner(cell).is_in_range();
        if is_too_long || is_too_many || !is_in_range(bounds.min) || !is_in_range(bounds.max) {
            return Err(NavigationError::MapTooLarge { bounds });
        }
        Ok(Self {
            bounds,
            origin: bounds.min - BORDER,
            size: (size + 2 * BORDER + 7) & !7,
        })
    }

    pub(crate) fn len(&self) -> usize {
        self.size.x as usize * self.size.y as usize
    }

    #[inline(always)]
    pub(crate) fn index(&self, cell: IVec2) -> usize {
        self.offset(cell - self.origin) as usize
    }

    /// What a step adds to an index.
    #[inline(always)]
    pub(crate) fn offset(&self, step: IVec2) -> isize {
        (step.y * self.size.x + step.x) as isize
    }

    #[inline(always)]
    pub(crate) fn cell(&self, index: u32) -> IVec2 {
        let columns = self.size.x as u32;
        self.origin + IVec2::new((index % columns) as i32, (index / columns) as i32)
    }
}

/// The cells that are both in `map` and in what the caller asked to keep `within`.
pub(crate) fn bounds_of(
    map: &(impl TileSource + ?Sized),
    within: Option<CellRect>,
) -> Result<CellRect, NavigationError> {
    match (map.known_bounds(), within) {
        (Some(known), Some(within)) => Ok(known.intersection(within)),
        (Some(bounds), None) | (None, Some(bounds)) => Ok(bounds),
        (None, None) => Err(NavigationError::NoBounds),
    }
}

/// `cell`, and all within `reach` of it on both axes.
pub(crate) fn around(cell: IVec2, reach: i32) -> CellRect {
    CellRect {
        min: cell - reach,
        max: cell + reach + 1,
    }
}

/// The smallest block that holds both.
pub(crate) fn union(one: CellRect, other: CellRect) -> CellRect {
    CellRect {
        min: one.min.min(other.min),
        max: one.max.max(other.max),
    }
}
