//! Where cells lie, in every orientation.

use crate::Area;
use kelapa_core::{Affine2, IVec2, Rect, UVec2, Vec2, glam::Vec2Swizzles};

/// How cells are laid out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Orientation {
    /// Rectangles in rows and columns.
    Orthogonal,
    /// Diamonds, with x running down to the right and y down to the left.
    Isometric,
    /// Diamonds in zigzag rows or columns.
    Staggered(Stagger),
    /// Hexagons in zigzag rows or columns.
    Hexagonal {
        /// Which rows or columns are shifted.
        stagger: Stagger,
        /// The length of the two sides that run along the staggered axis, in pixels.
        side: u32,
    },
    /// Rectangles that slide as the rows and columns go on.
    Oblique {
        /// Pixels across for each row, and pixels down for each column.
        skew: Vec2,
    },
}

impl Orientation {
    /// What Tiled's files call it, such as `"isometric"`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Orthogonal => "orthogonal",
            Self::Isometric => "isometric",
            Self::Staggered(_) => "staggered",
            Self::Hexagonal { .. } => "hexagonal",
            Self::Oblique { .. } => "oblique",
        }
    }
}

/// One of the two axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// Across.
    X,
    /// Down.
    Y,
}

/// Which cells of a zigzag grid are shifted by half a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stagger {
    /// With `X`, every other column is shifted down. With `Y`, every other row is shifted right.
    pub axis: Axis,
    /// Whether those are the even ones.
    pub even: bool,
}

impl Stagger {
    /// 1 for a row or column that is shifted, or else 0.
    pub(crate) fn shift(self, index: i32) -> i32 {
        (index & 1) ^ i32::from(self.even)
    }

    /// Turns a grid that staggers columns into one that staggers rows, and back.
    fn as_rows<V: Vec2Swizzles>(self, vector: V) -> V {
        if self.axis == Axis::X {
            vector.yx()
        } else {
            vector
        }
    }
}

/// The order in which an orthogonal map's tiles are drawn. The default is Tiled's `right-down`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RenderOrder {
    /// Each row runs from right to left.
    pub leftward: bool,
    /// The rows run from the bottom to the top.
    pub upward: bool,
}

/// The shape and size of a map's cells. Map pixels count from the top left of the map as Tiled shows it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    /// How cells are laid out.
    pub orientation: Orientation,
    /// Columns and rows, as declared. The tiles of an infinite map may lie anywhere.
    pub size: UVec2,
    /// The box round one cell, in pixels.
    pub cell_size: UVec2,
}

/// The measures of a staggered or hexagonal grid, as if its rows were the staggered ones.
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
        let Some(Zigzag {
            stagger,
            pitch,
            tip,
        }) = self.zigzag()
        else {
            let left = match self.orientation {
                Orientation::Isometric => -size.x / 2.0,
                Orientation::Oblique { skew } => skew.x,
                _ => 0.0,
            };
            return Rect::at(
                self.axes().transform_point2(cell.as_vec2()) + Vec2::new(left, 0.0),
                size,
            );
        };
        let cell = stagger.as_rows(cell);
        let min = (cell.as_vec2() + Vec2::new(stagger.shift(cell.y) as f32 / 2.0, 0.0)) * pitch;
        Rect::at(
            stagger.as_rows(min),
            stagger
                .as_rows(pitch + Vec2::new(0.0, tip))
                .max((self.cell_size & !1).as_vec2()),
        )
    }

    /// The middle of a cell, in map pixels.
    pub fn cell_center(&self, cell: IVec2) -> Vec2 {
        match self.orientation {
            Orientation::Oblique { .. } => self.axes().transform_point2(cell.as_vec2() + 0.5),
            _ => Rect::around(self.cell_outline(cell)).center(),
        }
    }

    /// The corners of a cell, clockwise in map pixels. Any but a hexagon names two of its four corners twice.
    pub fn cell_outline(&self, cell: IVec2) -> [Vec2; 6] {
        let Some(Zigzag {
            stagger,
            pitch,
            tip,
        }) = self.zigzag()
        else {
            let [a, b, c, d] = Rect::at(cell.as_vec2(), Vec2::ONE).transformed(self.axes());
            return [a, b, b, c, d, d];
        };
        let (middle, bottom) = (pitch.x / 2.0, pitch.y + tip);
        let corners = [
            (middle, 0.0),
            (pitch.x, tip),
            (pitch.x, pitch.y),
            (middle, bottom),
            (0.0, pitch.y),
            (0.0, tip),
        ];
        let mut corners =
            corners.map(|corner| self.cell_box(cell).min + stagger.as_rows(Vec2::from(corner)));
        if stagger.axis == Axis::X {
            corners.reverse();
        }
        corners
    }

    /// The cell whose rectangle, diamond or hexagon holds a point in map pixels. It may lie outside the map.
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        let Some(Zigzag {
            stagger,
            pitch,
            tip,
        }) = self.zigzag()
        else {
            // Dividing last keeps a point on a border out of the cell before it.
            let Affine2 {
                matrix2: axes,
                translation,
            } = self.axes();
            let point = point - translation;
            let cell = Vec2::new(point.perp_dot(axes.y_axis), axes.x_axis.perp_dot(point))
                / axes.determinant();
            return cell.floor().as_ivec2();
        };
        let point = stagger.as_rows(point);
        let across = |row: i32| point.x / pitch.x - stagger.shift(row) as f32 / 2.0;
        let row = libm::floorf(point.y / pitch.y) as i32;
        let off_center = (across(row) - libm::floorf(across(row)) - 0.5).abs() * 2.0;
        let is_above_tip = point.y - row as f32 * pitch.y < tip * off_center;
        let row = row.saturating_sub(i32::from(is_above_tip));
        stagger.as_rows(IVec2::new(libm::floorf(across(row)) as i32, row))
    }

    /// The box round these cells, in map pixels.
    pub fn bounds(&self, area: Area) -> Rect {
        if area.is_empty() {
            return Rect::ZERO;
        }
        // In a zigzag, the cell next to a corner may stick out further than the corner does.
        let inner = area
            .grown(-1)
            .corners()
            .map(|cell| cell.clamp(area.min, area.max - 1));
        let cells = area
            .corners()
            .into_iter()
            .zip(inner)
            .flat_map(|(outer, inner)| [outer, outer.with_x(inner.x), outer.with_y(inner.y)]);
        Rect::around(cells.flat_map(|cell| self.cell_outline(cell)))
    }

    /// From the coordinates of objects to map pixels. It is the identity except on isometric and oblique maps.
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
        let (x, y, origin) = match self.orientation {
            Orientation::Isometric => (
                half,
                half.with_x(-half.x),
                Vec2::new(libm::floorf(self.size.y as f32 * half.x), 0.0),
            ),
            Orientation::Oblique { skew } => (size.with_y(skew.y), size.with_x(skew.x), Vec2::ZERO),
            _ => (size.with_y(0.0), size.with_x(0.0), Vec2::ZERO),
        };
        Affine2::from_cols(x, y, origin)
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
