//! The fast map: bit storage, with queries for one body and kernels for batches.
//!
//! The bits say only what [`Role`](crate::query::quick::Role) each cell has. A query that meets a
//! special one asks the exact rules instead. `docs/collision-internals.md` has the whole design.

mod details;
mod error;
mod meaning;
mod prepared;
mod queries;
mod simd;
mod single;
mod slopes;
#[cfg(feature = "serde")]
mod stored;
mod strips;
mod terrain;

pub use error::GridError;

use crate::{CellRect, Collider, EMPTY, FixedVec, Kind, Layers, Level, TileSize, TileSource};
use alloc::vec::Vec;
use details::Details;
use kelapa_core::IVec2;
use terrain::Terrain;

/// Cells of the outside that are stored before the map's first row and column, so that a scan
/// backwards needs no clamp. They also follow the last line of the strip before, where a scan
/// forwards reads them.
const MARGIN: i32 = 24;

/// Cells of the outside that are stored after the map's last row and column.
const RIM: i32 = 2;

/// The most layers that get a terrain of their own without being asked for.
const MAX_OWN_TERRAINS: usize = 4;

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
    /// Every tile but [`SOLID`](crate::SOLID).
    details: Details,
    /// The map as [`Layers::ALL`] sees it, and as other masks do.
    whole: Terrain,
    masked: Vec<Terrain>,
    /// Layer 0, and every layer that has had something on it that blocks.
    used: Layers,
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
        Ok(Self {
            tile_size,
            bounds,
            outside,
            details: Details::new(bounds.size())?,
            whole: Terrain::new(Layers::ALL, tile_size, bounds, outside)?,
            masked: Vec::new(),
            used: Layers::DEFAULT,
            // It grows with the map, so that reading the map again after an overflow is a fixed
            // cost for each edit.
            journal: crate::Journal::new(
                (tile_size.size(), bounds, outside),
                (cells / 512).max(64) as usize,
            ),
        })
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

    /// Replaces what `cell` holds. Prepared sizes stay current. The cost does not depend on the
    /// map's size, except for the map's first one-way tile, its first slope, and the first tile of
    /// a layer.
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
        let is_just_a_bit = matches!(tile, [only] if only.shape.is_full()
            && only.kind == Kind::Solid
            && only.layers == Layers::DEFAULT);
        let details = if is_just_a_bit { EMPTY } else { tile };
        if !details.is_empty() {
            self.make_room_for(tile)?;
        }
        self.details.set(cell - self.bounds.min, details)?;
        self.journal.record(cell, tile);
        for terrain in self.terrains_mut() {
            terrain.set(cell, tile);
        }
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
        let span = self.whole.span_of(size.units());
        self.terrains_mut()
            .try_for_each(|terrain| terrain.prepare(span))
    }

    /// Makes queries with this mask as fast as those that see every layer, with the same results,
    /// for one more copy of the map's bits.
    ///
    /// A mask needs it only if it sees several of the map's layers but not all, or if the map has
    /// more than four.
    ///
    /// # Errors
    /// Fails if memory runs out.
    pub fn prepare_mask(&mut self, mask: Layers) -> Result<(), GridError> {
        let is_known =
            mask == Layers::ALL || self.masked.iter().any(|terrain| terrain.mask == mask);
        if is_known || mask == Layers::NONE {
            return Ok(());
        }
        let mut terrain = Terrain::new(mask, self.tile_size, self.bounds, self.outside)?;
        terrain.level = self.level();
        for cell in self.bounds.cells() {
            let tile = self.tile(cell);
            if !tile.is_empty() {
                terrain.make_room_for(tile)?;
                terrain.set(cell, tile);
            }
        }
        for class in &self.whole.prepared.classes {
            terrain.prepare(class.span)?;
        }
        self.masked.push(terrain);
        Ok(())
    }

    /// The SIMD level that batches and long slides use: the best that the processor has, or without
    /// `std` the target's baseline.
    pub fn level(&self) -> Level {
        self.whole.level
    }

    /// Chooses the SIMD level. Every level gives the same results.
    pub fn set_level(&mut self, level: Level) {
        for terrain in self.terrains_mut() {
            terrain.level = level;
        }
    }

    /// The memory that the map and its prepared sizes take.
    pub fn heap_bytes(&self) -> usize {
        let masked: usize = self.masked.iter().map(Terrain::heap_bytes).sum();
        self.details.heap_bytes() + self.whole.heap_bytes() + masked + self.journal.heap_bytes()
    }

    /// The terrain that has just what `mask` sees, if there is one.
    #[inline(always)]
    fn terrain(&self, mask: Layers) -> Option<&Terrain> {
        let seen = mask & self.used;
        if seen == self.used {
            return Some(&self.whole);
        }
        // A mask that sees no tile may or may not see the outside.
        if seen == Layers::NONE {
            return None;
        }
        self.masked
            .iter()
            .find(|terrain| terrain.mask & self.used == seen)
    }

    fn terrains_mut(&mut self) -> impl Iterator<Item = &mut Terrain> {
        core::iter::once(&mut self.whole).chain(&mut self.masked)
    }

    /// Adds the terrains and the storage that `tile` is the first to need.
    fn make_room_for(&mut self, tile: &[Collider]) -> Result<(), GridError> {
        for collider in tile.iter().filter(|it| it.kind != Kind::Trigger) {
            if collider.layers & !self.used != Layers::NONE {
                self.add_layers(collider.layers)?;
            }
        }
        for terrain in self.terrains_mut() {
            terrain.make_room_for(tile)?;
        }
        Ok(())
    }

    /// Notes layers of which some are new. The map now has several, so masks can tell them apart:
    /// layer 0 gets a terrain, and so does a new layer that a tile has for its only one.
    #[cold]
    fn add_layers(&mut self, layers: Layers) -> Result<(), GridError> {
        self.prepare_mask(Layers::DEFAULT)?;
        if layers.0.is_power_of_two() && self.masked.len() < MAX_OWN_TERRAINS {
            self.prepare_mask(layers)?;
        }
        self.used = self.used | layers;
        Ok(())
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
