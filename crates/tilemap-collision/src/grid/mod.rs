//! The fast map: bit storage, with queries for one body and kernels for batches.
//!
//! The bits say only whether a cell might block. A query treats every such cell as a whole solid
//! tile; if it then meets one that is special (shaped, one-way or on another layer), it asks the
//! exact rules instead.

mod details;
mod error;
mod meaning;
mod prepared;
mod queries;
mod simd;
mod single;
#[cfg(feature = "serde")]
mod stored;
mod strips;

pub use error::GridError;

use crate::{Body, CellRect, Collider, EMPTY, FixedVec, Kind, Layers, Level, TileSize, TileSource};
use alloc::vec::Vec;
use details::Details;
use kelapa_core::IVec2;
use prepared::Prepared;
use strips::Strips;

/// Cells of the outside that are stored before the map's first row and column, so that a scan
/// backwards needs no clamp. They also follow the last line of the strip before, where a scan
/// forwards reads them.
const MARGIN: i32 = 24;

/// Cells of the outside that are stored after the map's last row and column.
const RIM: i32 = 2;

/// What lies beyond a grid's bounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Outside {
    /// Solid on every layer: bodies stay in the map.
    #[default]
    Solid,
    /// Nothing: bodies can leave, and come back.
    Empty,
}

/// The map's place in the world, in units.
#[derive(Clone, Copy, Debug)]
struct Extent {
    corner: IVec2,
    size: IVec2,
    /// The corner of the first stored cell.
    origin: IVec2,
    largest_body: IVec2,
    cells_per_unit: [f64; 2],
}

/// A bounded map in bit storage. Its queries are the methods of [`TileSource`].
///
/// It is `Sync`, so threads can each take a part of a batch.
///
/// Two grids are equal, hash alike and are stored alike if they have the same tile size, bounds,
/// outside and tiles. Prepared sizes and the SIMD level change no answer, so they do not count:
/// prepare a grid again after you deserialise it. Deserialising takes up to
/// [`Grid::DEFAULT_CELL_LIMIT`] cells.
///
/// ```
/// use kelapa_tilemap_collision::*;
///
/// let mut grid = Grid::new(TileSize::new(16, 16)?, CellRect::from_size(8, 8), Outside::Solid)?;
/// grid.set(IVec2::new(4, 0), SOLID)?;
/// let ray = Ray::new(FixedVec::from_pixels(0, 8), FixedVec::from_pixels(100, 0));
/// assert_eq!(grid.cast_ray(ray).map(|hit| hit.distance), Some(64.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Grid {
    tile_size: TileSize,
    bounds: CellRect,
    outside: Outside,
    /// The cell at which the storage starts. Local coordinates are measured from it, and are never
    /// negative.
    first_cell: IVec2,
    extent: Extent,
    /// Cells that hold anything but triggers.
    blocked: Strips,
    /// Those of them that are not whole solid tiles on the default layer.
    special: Strips,
    special_count: usize,
    details: Details,
    prepared: Prepared,
    level: Level,
    journal: crate::Journal,
}

impl Grid {
    /// The most cells that [`new`](Self::new) takes: 2^28, or 2^24 on a 32-bit target.
    pub const DEFAULT_CELL_LIMIT: u64 = if usize::BITS > 32 { 1 << 28 } else { 1 << 24 };

    /// An empty map. `bounds` may start at a negative cell.
    ///
    /// # Errors
    /// Fails if the map has more than [`Grid::DEFAULT_CELL_LIMIT`] cells, reaches out of range, or
    /// does not fit in memory.
    pub fn new(tile_size: TileSize, bounds: CellRect, outside: Outside) -> Result<Self, GridError> {
        Self::with_cell_limit(tile_size, bounds, outside, Self::DEFAULT_CELL_LIMIT)
    }

    /// [`new`](Self::new) with your own limit, up to 2^31 cells.
    ///
    /// # Errors
    /// Fails if the map has more cells than that, reaches out of range, or does not fit in memory.
    pub fn with_cell_limit(
        tile_size: TileSize,
        bounds: CellRect,
        outside: Outside,
        limit: u64,
    ) -> Result<Self, GridError> {
        let cells = bounds.size().x as u64 * bounds.size().y as u64;
        let limit = limit.min(1 << 31);
        if cells > limit {
            return Err(GridError::TooManyCells { cells, limit });
        }
        if !tile_size.corner(bounds.min).is_in_range()
            || !tile_size.corner(bounds.max).is_in_range()
        {
            return Err(GridError::OutOfRange { bounds });
        }
        let size = bounds.size() + MARGIN + RIM;
        let mut grid = Self {
            tile_size,
            bounds,
            outside,
            first_cell: bounds.min - MARGIN,
            extent: Extent {
                corner: bounds.min * tile_size.units(),
                size: bounds.size() * tile_size.units(),
                origin: (bounds.min - MARGIN) * tile_size.units(),
                cells_per_unit: tile_size
                    .units()
                    .to_array()
                    .map(|tile| 1.0 / f64::from(tile)),
                largest_body: (tile_size.units() * single::MAX_SPAN)
                    .min(IVec2::splat(Body::MAX_SIDE.0)),
            },
            blocked: Strips::new(size, 2),
            special: Strips::new(size, 1),
            special_count: 0,
            details: Details::new(bounds.size())?,
            prepared: Prepared::new(size),
            level: Level::try_detect().unwrap_or(Level::baseline()),
            // It grows with the map, so that reading the map again after an overflow is a fixed
            // cost for each edit.
            journal: crate::Journal::new(
                (tile_size.size(), bounds, outside),
                (cells / 512).max(64) as usize,
            ),
        };
        grid.blocked.add_plane()?;
        grid.special.add_plane()?;
        if outside == Outside::Solid {
            grid.block_outside();
        }
        Ok(grid)
    }

    /// A copy of the cells of `source` that are within `bounds`.
    ///
    /// # Errors
    /// Fails as [`new`](Self::new) does.
    pub fn from_source(
        source: &(impl TileSource + ?Sized),
        bounds: CellRect,
        outside: Outside,
    ) -> Result<Self, GridError> {
        let mut grid = Self::new(source.tile_size(), bounds, outside)?;
        for cell in bounds.cells() {
            let tile = source.tile(cell);
            if !tile.is_empty() {
                grid.set(cell, tile)?;
            }
        }
        Ok(grid)
    }

    /// The map's cells.
    pub fn bounds(&self) -> CellRect {
        self.bounds
    }

    /// What lies beyond them.
    pub fn outside(&self) -> Outside {
        self.outside
    }

    /// Replaces what `cell` holds. The cost does not depend on the map's size, and prepared sizes
    /// stay current.
    ///
    /// # Errors
    /// Fails if the cell is outside the map, or memory runs out.
    pub fn set(&mut self, cell: IVec2, tile: &[Collider]) -> Result<(), GridError> {
        if !self.bounds.contains(cell) {
            return Err(GridError::NoSuchCell {
                cell,
                bounds: self.bounds,
            });
        }
        let is_plain = |collider: &Collider| {
            collider.shape.is_full()
                && collider.kind == Kind::Solid
                && collider.layers == Layers::DEFAULT
        };
        let is_just_a_bit = matches!(tile, [only] if is_plain(only));
        let details = if is_just_a_bit { EMPTY } else { tile };
        self.details.set(cell - self.bounds.min, details)?;
        self.journal.record(cell, tile);

        let local = cell - self.first_cell;
        let mut blockers = tile
            .iter()
            .filter(|collider| collider.kind != Kind::Trigger);
        let is_blocked = blockers.clone().next().is_some();
        let is_special = !blockers.all(is_plain);
        let was_special = self.special.get(local);
        if is_special != was_special {
            self.special_count =
                self.special_count + usize::from(is_special) - usize::from(was_special);
            self.special.set(0, local, is_special);
        }
        self.blocked.set(0, local, is_blocked);
        self.blocked.set(1, local, is_blocked);
        let special = (self.special_count > 0).then_some(&self.special);
        self.prepared.edited(local, &self.blocked, special);
        Ok(())
    }

    /// Makes batches of bodies of this size several times faster, with the same results, for under
    /// a byte a cell.
    ///
    /// It serves every size that rounds up to the same number of tiles. Sizes over 32 tiles are
    /// left as they are.
    ///
    /// # Errors
    /// Fails if memory runs out.
    pub fn prepare(&mut self, size: FixedVec) -> Result<(), GridError> {
        let span = self.span_of(size.units());
        let is_new = self.prepared.classes.iter().all(|class| class.span != span);
        if is_new && span.min_element() > 0 && span.max_element() <= prepared::MAX_SPAN {
            let special = (self.special_count > 0).then_some(&self.special);
            self.prepared.add(span, &self.blocked, special)?;
        }
        Ok(())
    }

    /// The SIMD level that batches and long slides use: the best that the processor has, or without
    /// `std` the target's baseline.
    pub fn level(&self) -> Level {
        self.level
    }

    /// Chooses the SIMD level. Every level gives the same results.
    pub fn set_level(&mut self, level: Level) {
        self.level = level;
    }

    /// The memory that the map and its prepared sizes take.
    pub fn heap_bytes(&self) -> usize {
        self.blocked.heap_bytes()
            + self.special.heap_bytes()
            + self.details.heap_bytes()
            + self.journal.heap_bytes()
            + self.prepared.heap_bytes()
    }

    #[inline(always)]
    fn is_special(&self, local: IVec2) -> bool {
        self.special_count > 0 && self.special.get(local)
    }

    /// A size in cells, rounded up.
    #[inline]
    fn span_of(&self, size: IVec2) -> IVec2 {
        self.tile_size.cell_of(size.saturating_sub(IVec2::ONE)) + 1
    }

    /// Sets the bit of every stored cell that is not in the map, 32 cells at a time.
    fn block_outside(&mut self) {
        let size = self.blocked.size;
        let end = self.blocked.size - RIM;
        // The lowest `count` bits.
        let below = |count: i32| !u32::MAX.unbounded_shl(count.max(0) as u32);
        for (axis, across) in [(0, 1), (1, 0)] {
            for at in (0..size[axis]).step_by(32) {
                let in_map = below(end[axis] - at) & !below(MARGIN - at);
                for line in 0..size[across] {
                    let open = if (MARGIN..end[across]).contains(&line) {
                        in_map
                    } else {
                        0
                    };
                    self.blocked.write(0, axis, at, line, !open);
                }
            }
        }
    }
}

/// Appends `count` zeros. The kernels index with 32 bits, so no array passes 2 GiB.
fn zeroed<T: Clone + Default>(array: &mut Vec<T>, count: usize) -> Result<(), GridError> {
    let bytes = count.saturating_mul(size_of::<T>());
    if bytes.saturating_add(size_of_val(&array[..])) > i32::MAX as usize
        || array.try_reserve_exact(count).is_err()
    {
        return Err(GridError::OutOfMemory { bytes });
    }
    array.resize(array.len() + count, T::default());
    Ok(())
}
