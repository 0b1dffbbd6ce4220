//! The upper surface of a tile.

use crate::{Collider, Fixed, Kind, Side, TileSize};
use kelapa_core::IVec2;

/// How tops are measured on tiles of one size.
#[derive(Clone, Copy, Debug)]
pub(in crate::grid) struct Scale {
    /// The units in a grain: a pixel, or on larger tiles a few.
    pub(super) grain: i32,
    /// A tile's width and height in grains.
    pub(super) run: i32,
    height: i32,
}

impl Scale {
    /// The most grains in a tile's side.
    pub(super) const MAX_GRAINS: i32 = 31;

    /// `None` for tiles so large that a skyline's distances would not be exact in an `f32`, or that
    /// have no whole number of grains.
    pub(in crate::grid) fn of(tile_size: TileSize) -> Option<Self> {
        let tile = tile_size.units();
        let grains = [1, 2, 4, 8].map(|pixels| pixels * Fixed::PIXEL.0);
        let grain = grains
            .into_iter()
            .find(|grain| tile.max_element() <= grain * Self::MAX_GRAINS)?;
        let is_suited = tile % grain == IVec2::ZERO && tile.max_element() <= 128 * Fixed::PIXEL.0;
        is_suited.then_some(Self {
            grain,
            run: tile.x / grain,
            height: tile.y / grain,
        })
    }
}

/// A straight surface across a column, of at most 45°, as seen from a cell at or above it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::grid) struct Top {
    /// Grains from the cell's top down to the surface's left end.
    pub(super) depth: i32,
    /// How many grains deeper its right end is.
    pub(super) fall: i32,
}

impl Top {
    /// A wall or a ledge.
    pub(in crate::grid) const WHOLE: Self = Self { depth: 0, fall: 0 };

    /// Any tile that has no such surface. It fills its cell, and a move that meets it is declined.
    /// Its fall is one that no surface has.
    pub(in crate::grid) const UNKNOWN: Self = Self {
        depth: 0,
        fall: Scale::MAX_GRAINS + 1,
    };

    /// The rows that a cell looks down.
    pub(super) const ROWS: i32 = 3;

    pub(in crate::grid) fn of(collider: &Collider, scale: Scale) -> Option<Self> {
        let shape = &collider.shape;
        let tile = IVec2::new(scale.run, scale.height) * scale.grain;
        let depths = match (collider.kind, shape.slopes()) {
            (Kind::OneWay(_), _) if shape.is_joined_on(Side::Top) => return None,
            (Kind::Solid | Kind::OneWay(Side::Top), []) => [shape.min.y.0; 2],
            (Kind::Solid, [face]) if face.normal.y.0 < 0 => {
                // The slope has to run from one side of the cell to the other.
                let normal = face.normal.units();
                let depth_at = |x: i32| {
                    let product = face.offset - i64::from(normal.x) * i64::from(x);
                    let depth = i32::try_from(product / i64::from(normal.y)).ok()?;
                    let is_on_shape = (shape.min.y.0..=shape.max.y.0).contains(&depth);
                    (is_on_shape && product % i64::from(normal.y) == 0).then_some(depth)
                };
                [depth_at(0)?, depth_at(tile.x)?]
            }
            _ => return None,
        };
        let is_wide = shape.min.x.0 == 0 && shape.max.x.0 == tile.x;
        let is_in_cell = shape.min.y.0 < tile.y && shape.max.y.0 <= tile.y;
        let is_whole = depths.iter().all(|depth| depth % scale.grain == 0);
        let [left, right] = depths.map(|depth| depth / scale.grain);
        let fall = right - left;
        let is_top = is_wide && is_in_cell && is_whole && fall.abs() <= scale.run;
        is_top.then_some(Self { depth: left, fall })
    }

    /// The same top as seen from the cell above. One that is too far down becomes unknown.
    pub(super) fn seen_from_above(self, scale: Scale) -> Self {
        let far = Self::ROWS * scale.height;
        let depth = self.depth + scale.height;
        if depth + self.fall.min(0) < far {
            Self { depth, ..self }
        } else {
            Self {
                depth: far,
                ..Self::UNKNOWN
            }
        }
    }
}
