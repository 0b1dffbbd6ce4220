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
    pub(super) height: i32,
    /// The longest side of a step or a body. Up to this, an `f32` holds every distance exactly,
    /// and tells any two distances apart by their times.
    pub(super) reach: i32,
}

impl Scale {
    /// The most grains in a tile's side.
    pub(super) const MAX_GRAINS: i32 = 31;

    /// `None` for tiles that are over 128 pixels, or that have no whole number of grains.
    pub(in crate::grid) fn of(tile_size: TileSize) -> Option<Self> {
        let tile = tile_size.units();
        let grains = [1, 2, 4, 8].map(|pixels| pixels * Fixed::PIXEL.0);
        let grain = grains
            .into_iter()
            .find(|grain| tile.max_element() <= grain * Self::MAX_GRAINS)?;
        let is_suited = tile % grain == IVec2::ZERO && tile.max_element() <= 128 * Fixed::PIXEL.0;
        let run = tile.x / grain;
        is_suited.then(|| Self {
            grain,
            run,
            height: tile.y / grain,
            reach: (1 << 21) / run.max(16),
        })
    }
}

/// A straight surface across a column, of at most 45°, as seen from a cell at or above it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::grid) struct Top {
    /// Grains from the cell's top down to the surface's higher end.
    pub(super) depth: i32,
    /// How many grains deeper its right end is than its left.
    pub(super) fall: i32,
    pub(super) base: Base,
}

/// What lies under a [`Top`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Base {
    /// A solid that goes down to the bottom of its cell.
    Solid,
    /// Room for a body: the top is that of a ledge, or of a slab.
    Hollow,
    /// Anything at all. A move that meets it is left to the exact rules.
    Unknown,
}

impl Top {
    pub(in crate::grid) const WALL: Self = Self::level(Base::Solid);
    pub(super) const LEDGE: Self = Self::level(Base::Hollow);

    /// Any tile that has no such surface. It is taken to fill its cell.
    pub(in crate::grid) const UNKNOWN: Self = Self::level(Base::Unknown);

    const fn level(base: Base) -> Self {
        Self {
            depth: 0,
            fall: 0,
            base,
        }
    }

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
        let is_solid = collider.kind == Kind::Solid && shape.max.y.0 == tile.y;
        is_top.then_some(Self {
            depth: left.min(right),
            fall,
            base: if is_solid { Base::Solid } else { Base::Hollow },
        })
    }
}
