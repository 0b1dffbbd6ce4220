//! The tiles that a bit cannot describe.

use super::{GridError, zeroed};
use crate::tile::{Chunk, Palette, TileId, split_cell};
use crate::{Collider, EMPTY};
use alloc::vec::Vec;
use kelapa_core::IVec2;

/// Colliders by cell, in chunks that exist only where something has been stored.
#[derive(Clone, Debug)]
pub(super) struct Details {
    /// For each chunk of the map, one more than its index in `chunks`, or zero.
    table: Vec<u32>,
    columns: i32,
    chunks: Vec<Chunk>,
    palette: Palette,
}

impl Details {
    pub(super) fn new(size: IVec2) -> Result<Self, GridError> {
        let chunks = (size + 7) / 8;
        let mut table = Vec::new();
        zeroed(&mut table, chunks.x as usize * chunks.y as usize)?;
        Ok(Self {
            table,
            columns: chunks.x,
            chunks: Vec::new(),
            palette: Palette::default(),
        })
    }

    #[inline]
    fn locate(&self, cell: IVec2) -> (usize, usize) {
        let (chunk, place) = split_cell(cell);
        ((chunk.y * self.columns + chunk.x) as usize, place)
    }

    #[inline]
    pub(super) fn get(&self, cell: IVec2) -> &[Collider] {
        let (entry, place) = self.locate(cell);
        // An entry of zero wraps round to an index that no chunk has.
        let chunk = self.chunks.get(self.table[entry].wrapping_sub(1) as usize);
        chunk.map_or(EMPTY, |chunk| self.palette.get(chunk[place]))
    }

    #[inline]
    pub(super) fn set(&mut self, cell: IVec2, tile: &[Collider]) -> Result<(), GridError> {
        let (entry, place) = self.locate(cell);
        if self.table[entry] == 0 {
            if tile.is_empty() {
                return Ok(());
            }
            self.chunks
                .try_reserve(1)
                .map_err(|_| GridError::OutOfMemory {
                    bytes: size_of::<Chunk>(),
                })?;
            self.chunks.push([TileId::default(); 64]);
            self.table[entry] = self.chunks.len() as u32;
        }
        let chunk = &mut self.chunks[self.table[entry] as usize - 1];
        self.palette.assign(&mut chunk[place], tile);
        Ok(())
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.table.capacity() * 4
            + self.chunks.capacity() * size_of::<Chunk>()
            + self.palette.heap_bytes()
    }
}
