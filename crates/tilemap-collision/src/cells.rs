//! Cells, and the conversions between them and the world.

use crate::lengths::{LengthMismatch, same_length};
use crate::{Fixed, FixedVec};
use core::fmt;
use kelapa_core::IVec2;

/// The size of a cell: 1 to 16,384 whole pixels a side. Cell (0, 0) has its top-left corner at the
/// world's origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileSize {
    units: IVec2,
    /// 2^64 over the side, rounded up: the high half of a product then divides any coordinate
    /// exactly.
    reciprocal: [u64; 2],
}

impl TileSize {
    /// The longest side, in pixels.
    pub const MAX_SIDE: u32 = 16_384;

    /// From a width and a height in pixels.
    ///
    /// # Errors
    /// Fails if a side is zero, or over [`TileSize::MAX_SIDE`].
    pub const fn new(width: u32, height: u32) -> Result<Self, TileSizeError> {
        if width == 0 || height == 0 || width > Self::MAX_SIDE || height > Self::MAX_SIDE {
            return Err(TileSizeError { width, height });
        }
        Ok(Self {
            units: FixedVec::from_pixels(width as i32, height as i32).units(),
            // A side is 2^8 units a pixel, which leaves 2^56 over the pixels.
            reciprocal: [
                (1_u64 << 56).div_ceil(width as u64),
                (1_u64 << 56).div_ceil(height as u64),
            ],
        })
    }

    /// The width and height of a cell.
    #[inline]
    pub const fn size(self) -> FixedVec {
        FixedVec::from_units(self.units)
    }

    /// The cell that holds `point`. A point on a border belongs to the cell on its right, or below
    /// it.
    #[inline]
    pub fn cell_at(self, point: FixedVec) -> IVec2 {
        self.cell_of(point.units())
    }

    /// [`cell_at`](Self::cell_at) for many points.
    ///
    /// # Errors
    /// Fails if the arrays differ in length.
    pub fn cell_at_batch(
        self,
        x: &[Fixed],
        y: &[Fixed],
        cells: &mut [IVec2],
    ) -> Result<(), LengthMismatch> {
        same_length(x.len(), [("y", y.len()), ("cells", cells.len())])?;
        for ((cell, &x), &y) in cells.iter_mut().zip(x).zip(y) {
            *cell = self.cell_at(FixedVec::new(x, y));
        }
        Ok(())
    }

    /// The top-left corner of `cell`.
    #[inline]
    pub fn corner(self, cell: IVec2) -> FixedVec {
        FixedVec::from_units(cell.saturating_mul(self.units))
    }

    /// [`corner`](Self::corner) for many cells.
    ///
    /// # Errors
    /// Fails if the arrays differ in length.
    pub fn corner_batch(
        self,
        cells: &[IVec2],
        x: &mut [Fixed],
        y: &mut [Fixed],
    ) -> Result<(), LengthMismatch> {
        same_length(cells.len(), [("x", x.len()), ("y", y.len())])?;
        for ((&cell, x), y) in cells.iter().zip(x).zip(y) {
            let corner = self.corner(cell);
            *x = corner.x;
            *y = corner.y;
        }
        Ok(())
    }

    /// The middle of `cell`.
    #[inline]
    pub fn center(self, cell: IVec2) -> FixedVec {
        self.corner(cell) + FixedVec::from_units(self.units / 2)
    }

    #[inline]
    pub(crate) const fn units(self) -> IVec2 {
        self.units
    }

    /// The column (axis 0) or row (axis 1) of a coordinate that is not negative.
    #[cfg(feature = "alloc")]
    #[inline(always)]
    pub(crate) fn line_of_positive(&self, axis: usize, coordinate: i32) -> i32 {
        self.divide(axis, (coordinate as u32).into()) as i32
    }

    /// A number over the side on this axis. It is exact under 2^32, and otherwise may be one more.
    #[cfg(feature = "alloc")]
    #[inline(always)]
    pub(crate) fn divide(&self, axis: usize, number: u64) -> u64 {
        let product = u128::from(number) * u128::from(self.reciprocal[axis]);
        (product >> 64) as u64
    }

    /// The column (axis 0) or row (axis 1) of any coordinate.
    #[inline]
    pub(crate) fn line_of(&self, axis: usize, coordinate: i32) -> i32 {
        // The middle of a unit is never on a border, so the reciprocal's error cannot move it over
        // one, whatever its sign.
        let half_units = 2 * i64::from(coordinate) + 1;
        let half_reciprocal = (self.reciprocal[axis] / 2) as i64;
        ((i128::from(half_units) * i128::from(half_reciprocal)) >> 64) as i32
    }

    #[inline]
    pub(crate) fn cell_of(&self, point: IVec2) -> IVec2 {
        IVec2::new(self.line_of(0, point.x), self.line_of(1, point.y))
    }

    #[inline]
    pub(crate) fn cells_of(&self, corner: IVec2, size: IVec2) -> CellRect {
        CellRect {
            min: self.cell_of(corner),
            max: self.cell_of(corner + size - 1) + 1,
        }
    }
}

/// A tile side was zero, or over [`TileSize::MAX_SIDE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileSizeError {
    /// The width asked for, in pixels.
    pub width: u32,
    /// The height asked for, in pixels.
    pub height: u32,
}

impl fmt::Display for TileSizeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "a tile's sides must be 1 to {} pixels, got {} x {}",
            TileSize::MAX_SIDE,
            self.width,
            self.height
        )
    }
}

impl core::error::Error for TileSizeError {}

/// A block of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct CellRect {
    /// The top-left cell.
    pub min: IVec2,
    /// One past the last column and row.
    pub max: IVec2,
}

impl CellRect {
    /// `columns` by `rows` cells, with `min` at the top left.
    pub fn new(min: IVec2, columns: u32, rows: u32) -> Self {
        Self {
            min,
            max: IVec2::new(
                min.x.saturating_add_unsigned(columns),
                min.y.saturating_add_unsigned(rows),
            ),
        }
    }

    /// `columns` by `rows` cells, from cell (0, 0).
    pub fn from_size(columns: u32, rows: u32) -> Self {
        Self::new(IVec2::ZERO, columns, rows)
    }

    /// The number of columns and rows.
    #[inline]
    pub fn size(self) -> IVec2 {
        self.max.saturating_sub(self.min).max(IVec2::ZERO)
    }

    /// Whether `cell` is one of these.
    #[inline]
    pub fn contains(self, cell: IVec2) -> bool {
        self.min.x <= cell.x && cell.x < self.max.x && self.min.y <= cell.y && cell.y < self.max.y
    }

    /// The cells that are in both.
    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        Self {
            min: self.min.max(other.min),
            max: self.max.min(other.max),
        }
    }

    /// Every cell, row by row.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = IVec2> + Clone {
        (self.min.y..self.max.y)
            .flat_map(move |y| (self.min.x..self.max.x).map(move |x| IVec2::new(x, y)))
    }
}
