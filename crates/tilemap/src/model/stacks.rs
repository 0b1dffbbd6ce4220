//! Cells that hold any number of tiles.

use super::blocks::{self, Key};
use crate::{Area, Gid};
use alloc::{collections::BTreeMap, vec::Vec};
use core::ops::Range;
use kelapa_core::{IVec2, Vec2};

/// One of the tiles of a cell, in a [stacked](crate::TileLayer::stacked) layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StackedTile {
    /// The tile, with its flips.
    pub gid: Gid,
    /// How far it lies from its cell, in pixels across and down.
    pub offset: [i16; 2],
    /// Over the whole layer, tiles are drawn by this, then by their cells row by row, and then from
    /// the bottom of each stack.
    pub order: u16,
    /// Its opacity, of which 255 is all.
    pub alpha: u8,
}

impl StackedTile {
    pub(crate) fn shift(self) -> IVec2 {
        IVec2::from(self.offset.map(i32::from))
    }
}

/// An opaque tile that lies on its cell.
impl From<Gid> for StackedTile {
    fn from(gid: Gid) -> Self {
        Self {
            gid,
            offset: [0; 2],
            order: 0,
            alpha: u8::MAX,
        }
    }
}

/// The stacks of a layer. An edit moves the tiles of one block at most.
#[derive(Clone, Debug, Default)]
pub(super) struct Stacks {
    blocks: BTreeMap<Key, Block>,
    /// The area that the blocks cover.
    pub(super) used: Area,
    /// No tile has ever been further from its cell.
    farthest: IVec2,
}

/// Tiles, sorted by their cells.
#[derive(Clone, Debug, Default)]
struct Block {
    /// The place in the block of each tile's cell.
    places: Vec<u8>,
    tiles: Vec<StackedTile>,
}

impl Block {
    /// A counting sort, which keeps the order of each cell's tiles.
    fn sort(&mut self) {
        if self.places.is_sorted() {
            return;
        }
        let mut next = [0; blocks::CELLS];
        for &place in &self.places {
            next[usize::from(place)] += 1;
        }
        // Each count becomes the index of that cell's first tile.
        let mut before = 0;
        for slot in &mut next {
            before += core::mem::replace(slot, before);
        }
        let unsorted = self.clone();
        for (place, tile) in unsorted.places.into_iter().zip(unsorted.tiles) {
            let index = &mut next[usize::from(place)];
            self.places[*index] = place;
            self.tiles[*index] = tile;
            *index += 1;
        }
    }

    fn range(&self, cell: IVec2) -> Range<usize> {
        let place = blocks::index(cell) as u8;
        let start = self.places.partition_point(|&known| known < place);
        let stack = self.places[start..].iter();
        start..start + stack.take_while(|&&known| known == place).count()
    }
}

impl Stacks {
    pub(super) fn new(tiles: &[(IVec2, StackedTile)]) -> Self {
        let mut stacks = Self::default();
        for run in tiles.chunk_by(|one, other| blocks::key(one.0) == blocks::key(other.0)) {
            let block = stacks.blocks.entry(blocks::key(run[0].0)).or_default();
            block
                .places
                .extend(run.iter().map(|&(cell, _)| blocks::index(cell) as u8));
            block.tiles.extend(run.iter().map(|&(_, tile)| tile));
        }
        for (&key, block) in &mut stacks.blocks {
            block.sort();
            stacks.used = stacks.used.union(blocks::area(key));
            stacks.farthest = stacks.farthest.max(farthest_of(&block.tiles));
        }
        stacks
    }

    pub(super) fn get(&self, cell: IVec2) -> &[StackedTile] {
        match self.blocks.get(&blocks::key(cell)) {
            Some(block) => &block.tiles[block.range(cell)],
            None => &[],
        }
    }

    #[inline(never)]
    pub(super) fn top(&self, cell: IVec2) -> Gid {
        self.get(cell).last().map_or(Gid::EMPTY, |tile| tile.gid)
    }

    pub(super) fn set(&mut self, cell: IVec2, tiles: &[StackedTile]) {
        let key = blocks::key(cell);
        self.used = self.used.union(blocks::area(key));
        self.farthest = self.farthest.max(farthest_of(tiles));
        let block = self.blocks.entry(key).or_default();
        let range = block.range(cell);
        let places = core::iter::repeat_n(blocks::index(cell) as u8, tiles.len());
        block.places.splice(range.clone(), places);
        block.tiles.splice(range, tiles.iter().copied());
    }

    pub(super) fn tiles(&self) -> impl Iterator<Item = &StackedTile> {
        self.blocks.values().flat_map(|block| &block.tiles)
    }

    pub(super) fn first_block_from(&self, key: Key) -> Option<Key> {
        self.blocks.range(key..).next().map(|(&key, _)| key)
    }

    pub(super) fn farthest(&self) -> Vec2 {
        self.farthest.as_vec2()
    }
}

fn farthest_of(tiles: &[StackedTile]) -> IVec2 {
    let distances = tiles.iter().map(|tile| tile.shift().abs());
    distances.fold(IVec2::ZERO, IVec2::max)
}
