//! The map as one mask of layers sees it, in bits.

use super::prepared::{self, Prepared};
use super::slopes::{Scale, Shafts, Top};
use super::strips::Strips;
use super::{GridError, MARGIN, Outside, RIM, single};
use crate::query::quick::Role;
use crate::{Body, CellRect, Collider, Filter, Layers, Level, TileSize};
use kelapa_core::IVec2;

/// The map's place in the world, in units.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extent {
    pub(super) corner: IVec2,
    pub(super) size: IVec2,
    /// The corner of the first stored cell.
    pub(super) origin: IVec2,
    pub(super) largest_body: IVec2,
    pub(super) cells_per_unit: [f32; 2],
}

/// The [`Role`] of every cell, for the filters with one mask. What a map has no use for is not
/// stored.
#[derive(Clone, Debug)]
pub(super) struct Terrain {
    pub(super) mask: Layers,
    pub(super) tile_size: TileSize,
    pub(super) outside: Outside,
    /// The cell at which the storage starts. Local coordinates are measured from it, and are never
    /// negative.
    pub(super) first_cell: IVec2,
    pub(super) extent: Extent,
    pub(super) level: Level,
    /// Walls and special tiles.
    pub(super) walls: Strips,
    /// The same and ledges, once there is a ledge.
    pub(super) floors: Option<Strips>,
    /// Special tiles, once there is one.
    pub(super) special: Option<Strips>,
    /// Kept once a special tile has a [`Top`].
    pub(super) shafts: Option<Shafts>,
    /// `None` if the tiles or the map are too large to have shafts.
    scale: Option<Scale>,
    pub(super) prepared: Prepared,
}

impl Terrain {
    /// An empty map.
    pub(super) fn new(
        mask: Layers,
        tile_size: TileSize,
        bounds: CellRect,
        outside: Outside,
    ) -> Result<Self, GridError> {
        let tile = tile_size.units();
        let size = bounds.size() + MARGIN + RIM;
        let cells = i64::from(size.x) * i64::from(size.y);
        let mut terrain = Self {
            mask,
            tile_size,
            outside,
            first_cell: bounds.min - MARGIN,
            extent: Extent {
                corner: bounds.min * tile,
                size: bounds.size() * tile,
                origin: (bounds.min - MARGIN) * tile,
                cells_per_unit: tile.to_array().map(|side| 1.0 / side as f32),
                largest_body: (tile * single::MAX_SPAN).min(IVec2::splat(Body::MAX_SIDE.0)),
            },
            level: Level::try_detect().unwrap_or(Level::baseline()),
            walls: Strips::empty(size)?,
            floors: None,
            special: None,
            shafts: None,
            scale: Scale::of(tile_size).filter(|_| cells <= Shafts::MAX_CELLS),
            prepared: Prepared::new(size, false),
        };
        if outside == Outside::Solid {
            terrain.block_outside();
        }
        Ok(terrain)
    }

    /// The cells that stop a body: with the ledges, if it `is_falling`.
    #[inline(always)]
    pub(super) fn blocked(&self, is_falling: bool) -> &Strips {
        match &self.floors {
            Some(floors) => core::hint::select_unpredictable(is_falling, floors, &self.walls),
            None => &self.walls,
        }
    }

    #[inline(always)]
    pub(super) fn is_plain_wall(&self, local: IVec2) -> bool {
        let is_special = self
            .special
            .as_ref()
            .is_some_and(|special| special.get(local));
        let is_ledge = self.floors.is_some() && !self.walls.get(local);
        !is_special && !is_ledge
    }

    /// A size in cells, rounded up.
    #[inline]
    pub(super) fn span_of(&self, size: IVec2) -> IVec2 {
        self.tile_size.cell_of(size.saturating_sub(IVec2::ONE)) + 1
    }

    pub(super) fn prepare(&mut self, span: IVec2) -> Result<(), GridError> {
        let is_new = self.prepared.classes.iter().all(|class| class.span != span);
        if is_new && span.min_element() > 0 && span.max_element() <= prepared::MAX_SPAN {
            let sources = (&self.walls, self.floors.as_ref(), self.special.as_ref());
            self.prepared.add(span, sources)?;
        }
        Ok(())
    }

    /// The tile's role here, and its top.
    #[inline(always)]
    fn describe(&self, tile: &[Collider]) -> (Role, Top) {
        let filter = Filter::masked(self.mask);
        let role = Role::of(tile, filter, self.tile_size);
        if role != Role::Special {
            return (role, Top::WALL);
        }
        let mut blockers = tile.iter().filter(|it| filter.is_blocked_by(it));
        let only = blockers.next().filter(|_| blockers.next().is_none());
        let top = only.and_then(|collider| Top::of(collider, self.scale?));
        (role, top.unwrap_or(Top::UNKNOWN))
    }

    /// Adds the storage that `tile` is the first to need. This changes no answer, so an edit that
    /// runs out of memory leaves the map as it was.
    #[inline]
    pub(super) fn make_room_for(&mut self, tile: &[Collider]) -> Result<(), GridError> {
        let (role, top) = self.describe(tile);
        if role == Role::Ledge && self.floors.is_none() {
            self.add_floors()?;
        }
        if role == Role::Special && self.special.is_none() {
            self.special = Some(Strips::empty(self.walls.size)?);
        }
        if role == Role::Special
            && top != Top::UNKNOWN
            && self.shafts.is_none()
            && let Some(scale) = self.scale
        {
            self.shafts = Some(Shafts::new(scale, self)?);
        }
        Ok(())
    }

    fn add_floors(&mut self) -> Result<(), GridError> {
        let floors = self.walls.try_clone()?;
        let mut prepared = Prepared::new(self.walls.size, true);
        for class in &self.prepared.classes {
            prepared.add(
                class.span,
                (&self.walls, Some(&floors), self.special.as_ref()),
            )?;
        }
        self.floors = Some(floors);
        self.prepared = prepared;
        Ok(())
    }

    /// The shafts, if there are any that suit a filter. They count the ledges.
    #[inline(always)]
    pub(super) fn shafts_for(&self, filter: Filter) -> Option<&Shafts> {
        self.shafts.as_ref().filter(|_| !filter.drop_through)
    }

    /// Replaces a tile, for which room has been made.
    #[inline(always)]
    pub(super) fn set(&mut self, cell: IVec2, tile: &[Collider]) {
        let local = cell - self.first_cell;
        let (role, top) = self.describe(tile);
        self.walls.set(local, role.blocks(false));
        if let Some(floors) = &mut self.floors {
            floors.set(local, role.blocks(true));
        }
        if let Some(special) = &mut self.special {
            special.set(local, role == Role::Special);
        }
        if let Some(mut shafts) = self.shafts.take() {
            shafts.set(self, local, top);
            self.shafts = Some(shafts);
        }
        let sources = (&self.walls, self.floors.as_ref(), self.special.as_ref());
        self.prepared.edited(local, sources);
    }

    pub(super) fn heap_bytes(&self) -> usize {
        let planes = [
            Some(&self.walls),
            self.floors.as_ref(),
            self.special.as_ref(),
        ];
        let bits: usize = planes.into_iter().flatten().map(Strips::heap_bytes).sum();
        bits + self.shafts.as_ref().map_or(0, Shafts::heap_bytes) + self.prepared.heap_bytes()
    }

    /// Sets the bit of every stored cell that is not in the map, 32 cells at a time.
    fn block_outside(&mut self) {
        let size = self.walls.size;
        let end = self.walls.size - RIM;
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
                    self.walls.write(0, axis, at, line, !open);
                }
            }
        }
    }
}
