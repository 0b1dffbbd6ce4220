//! Where cells lie, in every orientation.

use crate::{Area, Axis, Orientation, Stagger};
use kelapa_core::{Affine2, IVec2, Rect, UVec2, Vec2, glam::Vec2Swizzles};

/// The shape and size of a map's cells. Map pixels count from the top left of the map as Tiled
/// shows it.
///
/// ```
/// use kelapa_tilemap::kelapa_core::{IVec2, UVec2, Vec2};
/// use kelapa_tilemap::Grid;
///
/// let grid = Grid::orthogonal(UVec2::new(20, 15), UVec2::splat(16));
/// assert_eq!(grid.cell_at(Vec2::new(40.0, -1.0)), IVec2::new(2, -1));
/// assert_eq!(grid.cell_center(IVec2::new(2, 0)), Vec2::new(40.0, 8.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    /// How cells are laid out.
    pub orientation: Orientation,
    /// Columns and rows, as declared. The tiles of an infinite map may lie anywhere.
    pub size: UVec2,
    /// The box round one cell, in pixels.
    pub cell_size: UVec2,
}

/// The measures of a staggered or hexagonal grid, as if its rows were the staggered ones. A cell is
/// a tip, two upright sides and a tip, and the next row starts where those sides end. A diamond has
/// sides of no length.
struct Zigzag {
    stagger: Stagger,
    /// From one cell to the next, and from one row to the next.
    pitch: Vec2,
    /// The height of a cell's pointed end.
    tip: f32,
}

impl Grid {
    /// So many columns and rows of rectangles, each of `cell_size` pixels.
    pub const fn orthogonal(size: UVec2, cell_size: UVec2) -> Self {
        Self {
            orientation: Orientation::Orthogonal,
            size,
            cell_size,
        }
    }

    /// A cell's box, in map pixels. A tile's picture stands on its bottom-left corner.
    #[inline]
    pub fn cell_box(&self, cell: IVec2) -> Rect {
        let size = self.cell_size.as_vec2();
        if let Some(zigzag) = self.zigzag() {
            return zigzag.cell_box(cell, self.cell_size);
        }
        // The box starts at the cell's first corner, unless the cell leans.
        let lean = match self.orientation {
            Orientation::Isometric => -size.x / 2.0,
            Orientation::Oblique { skew } => skew.x,
            _ => 0.0,
        };
        let first_corner = self.axes().transform_point2(cell.as_vec2());
        Rect::at(first_corner + Vec2::new(lean, 0.0), size)
    }

    /// The middle of a cell, in map pixels.
    pub fn cell_center(&self, cell: IVec2) -> Vec2 {
        match self.orientation {
            Orientation::Oblique { .. } => self.axes().transform_point2(cell.as_vec2() + 0.5),
            _ => Rect::around(self.cell_outline(cell)).center(),
        }
    }

    /// The corners of a cell, clockwise in map pixels. Any but a hexagon names two of its four
    /// corners twice.
    pub fn cell_outline(&self, cell: IVec2) -> [Vec2; 6] {
        if let Some(zigzag) = self.zigzag() {
            return zigzag.outline(self.cell_box(cell).min);
        }
        let [a, b, c, d] = Rect::at(cell.as_vec2(), Vec2::ONE).transformed(self.axes());
        [a, b, b, c, d, d]
    }

    /// The cell whose rectangle, diamond or hexagon holds a point in map pixels. It may lie outside
    /// the map.
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        if let Some(zigzag) = self.zigzag() {
            return zigzag.cell_at(point);
        }
        // This inverts the axes by Cramer's rule. Dividing last keeps a point on a border out of
        // the cell before it.
        let axes = self.axes();
        let point = point - axes.translation;
        let column = point.perp_dot(axes.matrix2.y_axis);
        let row = axes.matrix2.x_axis.perp_dot(point);
        let cell = Vec2::new(column, row) / axes.matrix2.determinant();
        cell.floor().as_ivec2()
    }

    /// The box round these cells, in map pixels.
    pub fn bounds(&self, area: Area) -> Rect {
        if area.is_empty() {
            return Rect::ZERO;
        }
        // In a zigzag, the cell next to a corner may stick out further than the corner does.
        let inner = area.grown(-1).corners();
        let inner = inner.map(|cell| cell.clamp(area.min, area.max - 1));
        let corners = area.corners().into_iter().zip(inner);
        let cells = corners
            .flat_map(|(outer, inner)| [outer, outer.with_x(inner.x), outer.with_y(inner.y)]);
        Rect::around(cells.flat_map(|cell| self.cell_outline(cell)))
    }

    /// From the coordinates of objects to map pixels. It is the identity except on isometric and
    /// oblique maps.
    pub fn projection(&self) -> Affine2 {
        let size = self.cell_size.as_vec2();
        match self.orientation {
            Orientation::Isometric => self.axes() * Affine2::from_scale(size.yy().recip()),
            Orientation::Oblique { skew } => Affine2::from_cols(
                Vec2::new(1.0, skew.y / size.x),
                Vec2::new(skew.x / size.y, 1.0),
                Vec2::ZERO,
            ),
            _ => Affine2::IDENTITY,
        }
    }

    /// From cells to map pixels, where there is no zigzag.
    #[inline]
    fn axes(&self) -> Affine2 {
        let size = self.cell_size.as_vec2();
        let half = size / 2.0;
        match self.orientation {
            Orientation::Isometric => {
                // The first cell's top corner is so far in that the last row starts at the left
                // edge.
                let top = Vec2::new(libm::floorf(self.size.y as f32 * half.x), 0.0);
                Affine2::from_cols(half, half.with_x(-half.x), top)
            }
            Orientation::Oblique { skew } => {
                Affine2::from_cols(size.with_y(skew.y), size.with_x(skew.x), Vec2::ZERO)
            }
            _ => Affine2::from_scale(size),
        }
    }

    #[inline]
    fn zigzag(&self) -> Option<Zigzag> {
        let (stagger, side) = match self.orientation {
            Orientation::Staggered(stagger) => (stagger, 0),
            Orientation::Hexagonal { stagger, side } => (stagger, side),
            _ => return None,
        };
        // Tiled halves in whole pixels.
        let size = stagger.as_rows(self.cell_size);
        let tip = ((i64::from(size.y) - i64::from(side)) / 2) as f32;
        let pitch = Vec2::new((size.x & !1) as f32, tip + side as f32).max(Vec2::ONE);
        Some(Zigzag {
            stagger,
            pitch,
            tip,
        })
    }
}

impl Zigzag {
    #[inline]
    fn cell_box(&self, cell: IVec2, cell_size: UVec2) -> Rect {
        let cell = self.stagger.as_rows(cell);
        let min = (cell.as_vec2() + Vec2::new(self.indent(cell.y), 0.0)) * self.pitch;
        let size = self.stagger.as_rows(self.pitch + Vec2::new(0.0, self.tip));
        let even_size = (cell_size & !1).as_vec2();
        Rect::at(self.stagger.as_rows(min), size.max(even_size))
    }

    /// The corners of the cell whose box starts at `min`, clockwise.
    fn outline(&self, min: Vec2) -> [Vec2; 6] {
        let middle = self.pitch.x / 2.0;
        let corners = [
            Vec2::new(middle, 0.0),
            Vec2::new(self.pitch.x, self.tip),
            self.pitch,
            Vec2::new(middle, self.pitch.y + self.tip),
            Vec2::new(0.0, self.pitch.y),
            Vec2::new(0.0, self.tip),
        ];
        let mut corners = corners.map(|corner| min + self.stagger.as_rows(corner));
        // Swapping the axes mirrors the outline.
        if self.stagger.axis == Axis::X {
            corners.reverse();
        }
        corners
    }

    /// Each band of `pitch.y` belongs to one row, but for the notches between its tips. Those are
    /// the row above's.
    fn cell_at(&self, point: Vec2) -> IVec2 {
        let point = self.stagger.as_rows(point);
        let cells_across = |row: i32| point.x / self.pitch.x - self.indent(row);
        let band = libm::floorf(point.y / self.pitch.y) as i32;

        let across = cells_across(band);
        // This is 0 under a cell's tip, and 1 at its sides.
        let off_center = (across - libm::floorf(across) - 0.5).abs() * 2.0;
        let depth = point.y - band as f32 * self.pitch.y;
        let is_in_notch = depth < self.tip * off_center;

        let row = band.saturating_sub(i32::from(is_in_notch));
        let column = libm::floorf(cells_across(row)) as i32;
        self.stagger.as_rows(IVec2::new(column, row))
    }

    /// How far a row is shifted, in cells.
    #[inline]
    fn indent(&self, row: i32) -> f32 {
        self.stagger.shift(row) as f32 / 2.0
    }
}
