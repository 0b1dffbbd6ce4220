//! A grid's serde form. Reading one builds the grid through the checks of its public methods.

use super::{Grid, Outside};
use crate::{CellRect, Collider, Fixed, TileSize};
use alloc::{collections::BTreeMap, vec::Vec};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Grid")]
struct Stored {
    /// The width and height in pixels.
    tile_size: [u32; 2],
    bounds: CellRect,
    outside: Outside,
    /// Each different tile once, in the order of the cells that first hold them.
    tiles: Vec<Vec<Collider>>,
    /// The cells row by row: each run is a length and an index into `tiles`.
    runs: Vec<(u32, u32)>,
}

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let pixels = self.tile_size.units() / Fixed::PIXEL.0;
        let mut stored = Stored {
            tile_size: pixels.as_uvec2().to_array(),
            bounds: self.bounds,
            outside: self.outside,
            tiles: Vec::new(),
            runs: Vec::new(),
        };
        let mut indexes = BTreeMap::new();
        for (length, tile) in self.runs() {
            let index = *indexes.entry(tile).or_insert_with(|| {
                stored.tiles.push(tile.to_vec());
                stored.tiles.len() as u32 - 1
            });
            stored.runs.push((length, index));
        }
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Grid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = Stored::deserialize(deserializer)?;
        let size = stored.bounds.size();
        let expected = size.x as u64 * size.y as u64;
        let found: u64 = stored.runs.iter().map(|run| u64::from(run.0)).sum();
        if found != expected {
            return Err(Error::custom(format_args!(
                "the grid has {expected} cells, but its runs cover {found}"
            )));
        }

        let [width, height] = stored.tile_size;
        let tile_size = TileSize::new(width, height).map_err(Error::custom)?;
        let mut grid =
            Self::new(tile_size, stored.bounds, stored.outside).map_err(Error::custom)?;
        let mut cells = stored.bounds.cells();
        for (length, index) in stored.runs {
            let Some(tile) = stored.tiles.get(index as usize) else {
                let count = stored.tiles.len();
                return Err(Error::custom(format_args!(
                    "a run names tile {index}, but the grid has {count} tiles"
                )));
            };
            for cell in cells.by_ref().take(length as usize) {
                if !tile.is_empty() {
                    grid.set(cell, tile).map_err(Error::custom)?;
                }
            }
        }
        Ok(grid)
    }
}
