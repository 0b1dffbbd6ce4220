//! Rectangles of cells.

use kelapa_core::{IVec2, UVec2};

/// A rectangle of cells. It holds `min`, and stops short of `max`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    /// The first column and row.
    pub min: IVec2,
    /// One past the last column and row.
    pub max: IVec2,
}

impl Area {
    /// Every cell that a layer can hold: 2<sup>28</sup> each way from the origin.
    pub const ALL: Self = Self {
        min: IVec2::splat(-(1 << 28)),
        max: IVec2::splat(1 << 28),
    };

    /// So many columns and rows, from `min`.
    pub fn at(min: IVec2, size: UVec2) -> Self {
        Self {
            min,
            max: min.saturating_add_unsigned(size),
        }
    }

    /// The smallest area that holds these cells.
    pub fn around(cells: impl IntoIterator<Item = IVec2>) -> Self {
        cells
            .into_iter()
            .map(|cell| Self::at(cell, UVec2::ONE))
            .fold(Self::default(), Self::union)
    }

    /// Columns and rows.
    pub fn size(self) -> UVec2 {
        self.max.max(self.min).wrapping_sub(self.min).as_uvec2()
    }

    /// How many cells it holds.
    pub fn count(self) -> u64 {
        u64::from(self.size().x) * u64::from(self.size().y)
    }

    /// Whether it holds no cell.
    pub fn is_empty(self) -> bool {
        self.min.cmpge(self.max).any()
    }

    /// Whether it holds this cell.
    #[inline]
    pub fn contains(self, cell: IVec2) -> bool {
        cell.cmpge(self.min).all() && cell.cmplt(self.max).all()
    }

    /// The cells that both hold.
    pub fn intersection(self, other: Self) -> Self {
        Self {
            min: self.min.max(other.min),
            max: self.max.min(other.max),
        }
    }

    /// The smallest area that holds the cells of both.
    pub fn union(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => self,
            _ => Self {
                min: self.min.min(other.min),
                max: self.max.max(other.max),
            },
        }
    }

    /// The cells, row by row.
    pub fn cells(self) -> impl Iterator<Item = IVec2> {
        let Self { min, max } = if self.is_empty() {
            Self::default()
        } else {
            self
        };
        (min.y..max.y).flat_map(move |y| (min.x..max.x).map(move |x| IVec2::new(x, y)))
    }

    /// The four outermost cells.
    pub(crate) fn corners(self) -> [IVec2; 4] {
        let last = self.max.saturating_sub(IVec2::ONE);
        [
            self.min,
            self.min.with_x(last.x),
            last,
            self.min.with_y(last.y),
        ]
    }

    /// With `margin` more cells on each side.
    pub(crate) fn grown(self, margin: i32) -> Self {
        let margin = IVec2::splat(margin);
        Self {
            min: self.min.saturating_sub(margin),
            max: self.max.saturating_add(margin),
        }
    }

    /// The square blocks of `side` cells that it touches, as an area of blocks.
    pub(crate) fn blocks(self, side: i32) -> Self {
        if self.is_empty() {
            return Self::default();
        }
        let side = IVec2::splat(side);
        Self {
            min: self.min.div_euclid(side),
            max: (self.max - 1).div_euclid(side) + 1,
        }
    }
}
