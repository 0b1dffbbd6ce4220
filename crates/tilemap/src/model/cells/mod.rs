//! The cells of a tile layer.

use super::{blocks, revision::History, stacks::Stacks};
use crate::{Area, Edit, EditError, Gid, Revision};
use alloc::{boxed::Box, collections::BTreeMap, collections::VecDeque, vec::Vec};
use kelapa_core::{IVec2, Rect, UVec2};

mod stacked;

type Block = [Gid; blocks::CELLS];
/// A follower that is further behind than this starts afresh.
const REMEMBERED_EDITS: usize = 4096;

/// A grid of gids. That of an infinite map takes memory only where there are tiles.
///
/// ```
/// use kelapa_tilemap::{Area, Gid, TileLayer, kelapa_core::IVec2};
///
/// let mut tiles = TileLayer::new(Area::ALL);
/// let seen = tiles.revision().clone();
/// tiles.set(IVec2::new(-5000, 9), Gid(3))?;
/// assert_eq!(tiles.count(), 1);
/// assert_eq!(tiles.edits_since(&seen).map(Iterator::count), Some(1));
/// # Ok::<(), kelapa_tilemap::EditError>(())
/// ```
#[derive(Clone, Debug)]
pub struct TileLayer {
    extent: Area,
    storage: Storage,
    cell_size: Option<UVec2>,
    clip: Option<Rect>,
    history: History,
    /// The latest edits, each with the revision that it was made to.
    edits: VecDeque<(Revision, Edit)>,
}

#[derive(Clone, Debug)]
enum Storage {
    /// The whole extent row by row, little-endian as in files, so that it is inflated straight into
    /// place.
    Dense(Vec<u8>),
    /// Blocks by row and column, and the area that they cover.
    Sparse(BTreeMap<blocks::Key, Box<Block>>, Area),
    Stacked(Stacks),
}

impl TileLayer {
    /// An empty layer that can hold the cells of `extent`. Give [`Area::ALL`] for an infinite one.
    pub fn new(extent: Area) -> Self {
        let storage = Storage::Sparse(BTreeMap::new(), Area::default());
        Self {
            extent: extent.intersection(Area::ALL),
            storage,
            cell_size: None,
            clip: None,
            history: History::new(),
            edits: VecDeque::new(),
        }
    }

    /// The cells that can be set.
    pub fn extent(&self) -> Area {
        self.extent
    }

    /// An area that holds every tile. On an infinite map it grows in blocks of 16 x 16, as in
    /// Tiled.
    pub fn used(&self) -> Area {
        match &self.storage {
            Storage::Dense(_) => self.extent,
            Storage::Sparse(_, used) => used.intersection(self.extent),
            Storage::Stacked(stacks) => stacks.used.intersection(self.extent),
        }
    }

    /// What a cell holds, or the top of its [stack](Self::stack). A cell outside the layer is empty.
    #[inline]
    pub fn get(&self, cell: IVec2) -> Gid {
        if !self.extent.contains(cell) {
            return Gid::EMPTY;
        }
        match &self.storage {
            Storage::Dense(bytes) => {
                let (gids, _) = bytes.as_chunks();
                Gid(u32::from_le_bytes(gids[dense_index(self.extent, cell)]))
            }
            Storage::Sparse(blocks, _) => match blocks.get(&blocks::key(cell)) {
                Some(block) => block[blocks::index(cell)],
                None => Gid::EMPTY,
            },
            Storage::Stacked(stacks) => stacks.top(cell),
        }
    }

    /// Changes a cell, and gives back what it held. Renderers and obstacles follow the change.
    /// In a stacked layer, the gid takes the place of the whole stack.
    ///
    /// # Errors
    /// Fails if the cell lies outside the layer.
    pub fn set(&mut self, cell: IVec2, gid: Gid) -> Result<Gid, EditError> {
        self.check_holds(cell)?;
        let before = self.get(cell);
        if before != gid || (self.is_stacked() && !gid.is_empty()) {
            self.store(cell, gid);
            self.remember(cell, before, gid);
        }
        Ok(before)
    }

    fn remember(&mut self, cell: IVec2, before: Gid, after: Gid) {
        if self.edits.len() == REMEMBERED_EDITS {
            self.edits.pop_front();
        }
        let edit = Edit {
            cell,
            before,
            after,
        };
        self.edits.push_back((self.revision().clone(), edit));
        self.history.advance();
    }

    /// A revision that no remembered edit leads to makes every follower start afresh.
    fn forget_edits(&mut self) {
        self.edits.clear();
        self.history.advance();
    }

    /// Every cell that holds a tile.
    pub fn iter(&self) -> impl Iterator<Item = (IVec2, Gid)> {
        self.within(self.extent)
    }

    /// The cells of `area` that hold a tile.
    pub fn within(&self, area: Area) -> impl Iterator<Item = (IVec2, Gid)> {
        self.stored_parts(area)
            .flat_map(Area::cells)
            .map(|cell| (cell, self.get(cell)))
            .filter(|(_, gid)| !gid.is_empty())
    }

    /// How many tiles it holds. That is one for each cell that is not empty, unless it is stacked.
    pub fn count(&self) -> usize {
        let mut count = 0;
        self.for_each_gid(|gid| count += usize::from(!gid.is_empty()));
        count
    }

    /// Names its present state.
    pub fn revision(&self) -> &Revision {
        self.history.now()
    }

    /// The changes since `revision`, in order. It is `None` if the layer did not come from that
    /// state, as when an older clone has been put back, or if that is more than 4,096 edits ago.
    pub fn edits_since(&self, revision: &Revision) -> Option<impl Iterator<Item = Edit> + use<'_>> {
        let missed = self.revision().edits_after(revision)?;
        let first = self.edits.len().checked_sub(missed)?;
        // A revision of another branch may have the right count, so it is held against the one that
        // was edited.
        let start = match self.edits.get(first) {
            Some((edited, _)) => edited,
            None => self.revision(),
        };
        if start != revision {
            return None;
        }
        Some(self.edits.range(first..).map(|&(_, edit)| edit))
    }

    /// Visits every stored gid, the empty ones too.
    pub(super) fn for_each_gid(&self, visit: impl FnMut(Gid)) {
        match &self.storage {
            Storage::Dense(bytes) => Gid::all_in(bytes).for_each(visit),
            Storage::Sparse(blocks, _) => blocks
                .values()
                .flat_map(|block| block.iter().copied())
                .for_each(visit),
            Storage::Stacked(stacks) => stacks.tiles().map(|tile| tile.gid).for_each(visit),
        }
    }

    /// The parts of `area` that take memory. The empty space between them costs nothing to pass.
    pub(crate) fn stored_parts(&self, area: Area) -> impl Iterator<Item = Area> {
        let area = area.intersection(self.used());
        let is_dense = matches!(self.storage, Storage::Dense(_));
        let whole = Some(area).filter(|area| is_dense && !area.is_empty());
        let first_from = move |key: blocks::Key| match &self.storage {
            _ if area.is_empty() => None,
            Storage::Dense(_) => None,
            Storage::Sparse(blocks, _) => blocks.range(key..).next().map(|(&key, _)| key),
            Storage::Stacked(stacks) => stacks.first_block_from(key),
        };
        whole.into_iter().chain(blocks::parts(area, first_from))
    }

    fn store(&mut self, cell: IVec2, gid: Gid) {
        match &mut self.storage {
            Storage::Dense(bytes) => {
                let (gids, _) = bytes.as_chunks_mut();
                gids[dense_index(self.extent, cell)] = gid.0.to_le_bytes();
            }
            Storage::Sparse(blocks, used) => {
                let block = blocks.entry(blocks::key(cell)).or_insert_with(|| {
                    *used = used.union(blocks::area(blocks::key(cell)));
                    Box::new([Gid::EMPTY; _])
                });
                block[blocks::index(cell)] = gid;
            }
            Storage::Stacked(stacks) if gid.is_empty() => stacks.set(cell, &[]),
            Storage::Stacked(stacks) => stacks.set(cell, &[gid.into()]),
        }
    }

    /// Replaces the cells of `area`, row by row. Renderers and obstacles then read the whole layer
    /// again.
    ///
    /// # Errors
    /// Fails, and changes nothing, if the area reaches outside the layer or there is not one gid
    /// for each of its cells.
    pub fn fill(&mut self, area: Area, gids: &[Gid]) -> Result<(), EditError> {
        let bytes = gids.iter().flat_map(|gid| gid.0.to_le_bytes()).collect();
        self.fill_from_bytes(area, bytes)
    }

    /// As [`fill`](Self::fill), with four little-endian bytes for each gid. If the area is the
    /// whole layer, the bytes become its storage and are not copied.
    ///
    /// # Errors
    /// Fails as [`fill`](Self::fill) does.
    pub fn fill_from_bytes(&mut self, area: Area, bytes: Vec<u8>) -> Result<(), EditError> {
        if !area.is_empty() {
            self.check_holds(area.min)?;
            self.check_holds(area.max - 1)?;
        }
        if bytes.len() as u64 != area.count() * 4 {
            return Err(EditError::CellCount {
                expected: area.count(),
                found: bytes.len().div_ceil(4) as u64,
            });
        }
        self.forget_edits();

        if area == self.extent && !self.is_stacked() {
            self.storage = Storage::Dense(bytes);
            return Ok(());
        }
        // Storing an empty gid would make a block for it, so that is done only where a tile has to
        // go.
        let may_hold_tiles = self.stored_parts(area).next().is_some();
        for (cell, gid) in area.cells().zip(Gid::all_in(&bytes)) {
            if !gid.is_empty() || (may_hold_tiles && !self.get(cell).is_empty()) {
                self.store(cell, gid);
            }
        }
        Ok(())
    }

    /// How many cells' worth of memory filling `area` may take. A reader holds this against its
    /// limit.
    pub fn fill_cost(&self, area: Area) -> u64 {
        if area == self.extent {
            return area.count();
        }
        let count = area.blocks(blocks::SIDE).count();
        count.saturating_mul(blocks::CELLS as u64)
    }

    fn check_holds(&self, cell: IVec2) -> Result<(), EditError> {
        if self.extent.contains(cell) {
            return Ok(());
        }
        let extent = self.extent;
        Err(EditError::Outside { cell, extent })
    }
}

#[inline]
fn dense_index(extent: Area, cell: IVec2) -> usize {
    let offset = cell - extent.min;
    offset.y as usize * (extent.max.x - extent.min.x) as usize + offset.x as usize
}
