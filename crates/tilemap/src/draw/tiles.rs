//! A tile layer, as chunks of quads that are built once.
//!
//! Where tiles stay inside their cells, order does not matter and each chunk is one retained mesh.
//! Where they overlap, or sprites go between them, the same quads are copied out a screen row at a
//! time.

use super::chunk::{Chunk, Key, SIDE, render_order};
use super::{pass::Pass, screen_grid, strips};
use crate::{Area, Revision, TileLayer};
use alloc::{collections::BTreeMap, vec::Vec};
use kelapa_core::{IVec2, Rect};

/// Chunks beyond those in view that are kept, so that turning back builds nothing.
const SPARE_CHUNKS: usize = 128;
/// When there are too many chunks, those of so many recent draws stay. A split screen draws a layer
/// several times.
const RECENT_DRAWS: u64 = 4;

#[derive(Clone, Debug, Default)]
pub(super) struct TileCache {
    revision: Option<Revision>,
    draws: u64,
    chunks: BTreeMap<Key, Chunk>,
    in_view: Vec<Key>,
}

impl TileCache {
    pub(super) fn draw(&mut self, tiles: &TileLayer, pass: &mut Pass<'_>) {
        self.forget_edited(tiles, pass);
        let places = match tiles.own_grid() {
            Some(_) => self.find_strips(tiles, pass),
            None => self.find_near(tiles, pass),
        };
        self.keep_in_view(tiles, pass);
        if pass.has_sprites() || self.chunks_in_view().any(|chunk| chunk.tiles_overlap) {
            self.draw_rows(places, pass);
            return;
        }
        // All the meshes come first, so that the animated tiles make one run of quads.
        for chunk in self.chunks_in_view() {
            chunk.draw_still(pass);
        }
        for chunk in self.chunks_in_view() {
            chunk.draw_animated(pass);
        }
    }

    fn chunks_in_view(&self) -> impl Iterator<Item = &Chunk> {
        self.in_view.iter().map(|key| &self.chunks[key])
    }

    fn forget_edited(&mut self, tiles: &TileLayer, pass: &Pass<'_>) {
        if self.revision.as_ref() == Some(tiles.revision()) {
            return;
        }
        let seen = self.revision.replace(tiles.revision().clone());
        let Some(edits) = seen.and_then(|seen| tiles.edits_since(&seen)) else {
            self.chunks.clear();
            return;
        };
        for edit in edits {
            if tiles.own_grid().is_some() {
                let reached = strips::reached_from(Area::around([edit.cell]), tiles, pass);
                self.forget_area(reached.blocks(SIDE));
                continue;
            }
            let place = screen_grid::from_cell(&pass.map.grid, edit.cell);
            let chunk = place.div_euclid(IVec2::splat(SIDE));
            self.chunks.remove(&(chunk.y, chunk.x));
        }
    }

    fn forget_area(&mut self, chunks: Area) {
        if chunks.count() > self.chunks.len() as u64 {
            self.chunks
                .retain(|&(row, column), _| !chunks.contains(IVec2::new(column, row)));
            return;
        }
        for chunk in chunks.cells() {
            self.chunks.remove(&(chunk.y, chunk.x));
        }
    }

    /// As [`Self::find_near`], for a layer with a grid of its own.
    fn find_strips(&mut self, tiles: &TileLayer, pass: &Pass<'_>) -> Area {
        self.in_view.clear();
        let Some(shown) = pass.view.intersection(tiles.clip().unwrap_or(pass.view)) else {
            return Area::default();
        };
        let cells = strips::cells_under(shown, &pass.grid);
        for part in tiles.stored_parts(strips::reached_from(cells, tiles, pass)) {
            let reached = strips::reached_from(part, tiles, pass);
            let chunks = reached.intersection(cells).blocks(SIDE);
            let keys = chunks.cells().map(|chunk| (chunk.y, chunk.x));
            self.in_view.extend(keys);
        }
        self.in_view.sort_unstable();
        self.in_view.dedup();
        cells
    }

    /// Lists the chunks that may show, and gives the screen columns and rows that may.
    fn find_near(&mut self, tiles: &TileLayer, pass: &Pass<'_>) -> Area {
        let grid = &pass.map.grid;
        let reach = pass.pictures.reach;
        // Every cell whose foot is near enough for its picture to show.
        let feet = Rect {
            min: pass.view.min - reach.max,
            max: pass.view.max - reach.min,
        };
        // The clamp keeps the sums of screen rows from overflowing.
        let corners = feet.corners().map(|foot| {
            grid.cell_at(foot)
                .clamp(Area::ALL.min * 2, Area::ALL.max * 2)
        });
        // A foot is a corner of its cell's box, and so may lie in another cell. The margins allow
        // for that.
        let cells = Area::around(corners).grown(2);
        let places = screen_grid::around(grid, corners).grown(3);

        self.in_view.clear();
        for part in tiles.stored_parts(cells) {
            let stored = screen_grid::around(grid, part.corners());
            let chunks = stored.intersection(places).blocks(SIDE);
            let keys = chunks.cells().map(|chunk| (chunk.y, chunk.x));
            self.in_view.extend(keys);
        }
        self.in_view.sort_unstable();
        self.in_view.dedup();
        places
    }

    /// Builds the listed chunks that are new, and takes those that do not show off the list.
    fn keep_in_view(&mut self, tiles: &TileLayer, pass: &Pass<'_>) {
        self.draws += 1;
        let near = self.in_view.len();
        self.in_view.retain(|&key| {
            let entry = self.chunks.entry(key);
            let chunk = entry.or_insert_with(|| Chunk::build(key, tiles, pass));
            chunk.last_draw = self.draws;
            chunk.bounds.overlaps(pass.view)
        });
        if self.chunks.len() > RECENT_DRAWS as usize * near + SPARE_CHUNKS {
            self.chunks
                .retain(|_, chunk| self.draws - chunk.last_draw < RECENT_DRAWS);
        }
    }

    /// Draws a screen row at a time across all chunks, with each sprite before the first row that
    /// is below it.
    fn draw_rows(&mut self, places: Area, pass: &mut Pass<'_>) {
        let order = render_order(pass.map);
        // Sprites are sorted from the top down, so with them the rows must be too.
        let upward = order.upward && !pass.has_sprites();
        let direction = |is_reversed: bool| if is_reversed { -1 } else { 1 };
        self.in_view.sort_unstable_by_key(|&(row, column)| {
            (row * direction(upward), column * direction(order.leftward))
        });

        let grid = pass.grid;
        let middle_column = places.min.x / 2 + places.max.x / 2;
        for band in self.in_view.chunk_by(|one, other| one.0 == other.0) {
            let (chunk_row, _) = band[0];
            for step in 0..SIDE {
                let row = if upward { SIDE - 1 - step } else { step };
                let screen_row = chunk_row * SIDE + row;
                if !(places.min.y..places.max.y).contains(&screen_row) {
                    continue;
                }
                let middle = screen_grid::to_cell(&grid, IVec2::new(middle_column, screen_row));
                pass.draw_sprites_above(grid.cell_center(middle).y);
                for key in band {
                    self.chunks[key].draw_row(row as usize, pass);
                }
            }
        }
    }
}
