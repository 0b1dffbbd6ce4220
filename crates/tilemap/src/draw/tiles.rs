//! A tile layer, as chunks of quads that are built once.
//!
//! Where tiles stay inside their cells, order does not matter and each chunk is one retained mesh. Where they
//! overlap, or sprites go between them, the same quads are copied out a screen row at a time.

use super::{Pass, screen_grid};
use crate::{Area, Edit, Gid, Orientation, RenderOrder, Revision, Tile, TileLayer};
use alloc::{collections::BTreeMap, vec::Vec};
use kelapa_core::{IVec2, Mesh, Quad, Rect, Vec2};

const SIDE: i32 = 32;
/// Chunks beyond those in view that are kept, so that turning back builds nothing.
const SPARE_CHUNKS: usize = 128;
/// Scaling a picture to its cell may miss the edge by a rounding error.
const EDGE_TOLERANCE: f32 = 1e-3;

/// A chunk's row and column.
type Key = (i32, i32);

#[derive(Clone, Debug, Default)]
pub(super) struct TileCache {
    revision: Option<Revision>,
    draws: u64,
    chunks: BTreeMap<Key, Chunk>,
    in_view: Vec<Key>,
}

#[derive(Clone, Debug)]
struct Chunk {
    /// The still tiles, in drawing order within each screen row.
    quads: Mesh,
    animated: Vec<Animated>,
    /// For each screen row and one more, how many quads and animated tiles come before it.
    row_starts: [(u16, u16); SIDE as usize + 1],
    bounds: Rect,
    tiles_overlap: bool,
    last_draw: u64,
}

#[derive(Clone, Copy, Debug)]
struct Animated {
    tile: Tile,
    foot: Vec2,
    /// How many of the chunk's quads are drawn before it.
    after: usize,
}

impl TileCache {
    pub(super) fn draw(&mut self, tiles: &TileLayer, pass: &mut Pass<'_>) {
        self.forget_edited(tiles, pass);
        let rows = self.find_in_view(tiles, pass);
        if pass.has_sprites()
            || self
                .in_view
                .iter()
                .any(|key| self.chunks[key].tiles_overlap)
        {
            self.draw_rows(rows, pass);
        } else {
            for chunk in self.in_view.iter().map(|key| &self.chunks[key]) {
                if !chunk.quads.is_empty() {
                    pass.list.add_mesh(&chunk.quads, pass.transform, pass.paint);
                }
            }
            self.in_view
                .iter()
                .flat_map(|key| &self.chunks[key].animated)
                .for_each(|tile| tile.draw(pass));
        }
    }

    fn forget_edited(&mut self, tiles: &TileLayer, pass: &Pass<'_>) {
        if self.revision.as_ref() == Some(tiles.revision()) {
            return;
        }
        let seen = self.revision.replace(tiles.revision().clone());
        match seen.and_then(|seen| tiles.edits_since(&seen)) {
            Some(edits) => edits.for_each(|Edit { cell, .. }| {
                let chunk =
                    screen_grid::from_cell(&pass.map.grid, cell).div_euclid(IVec2::splat(SIDE));
                self.chunks.remove(&(chunk.y, chunk.x));
            }),
            None => self.chunks.clear(),
        }
    }

    /// Lists the chunks that show, building those that are new. Gives the screen rows and columns in view.
    fn find_in_view(&mut self, tiles: &TileLayer, pass: &Pass<'_>) -> Area {
        let (grid, reach) = (&pass.map.grid, pass.pictures.reach);
        // Every cell whose foot is near enough for its picture to show.
        let feet = Rect {
            min: pass.view.min - reach.max,
            max: pass.view.max - reach.min,
        };
        let corners = feet.corners().map(|foot| {
            grid.cell_at(foot)
                .clamp(Area::ALL.min * 2, Area::ALL.max * 2)
        });
        let cells = Area::around(corners).grown(2);
        let places = screen_grid::around(grid, corners).grown(3);

        self.in_view.clear();
        for part in tiles.stored_parts(cells) {
            let chunks = screen_grid::around(grid, part.corners())
                .intersection(places)
                .blocks(SIDE);
            self.in_view
                .extend(chunks.cells().map(|chunk| (chunk.y, chunk.x)));
        }
        self.in_view.sort_unstable();
        self.in_view.dedup();

        self.draws += 1;
        let near = self.in_view.len();
        self.in_view.retain(|&key| {
            let chunk = self
                .chunks
                .entry(key)
                .or_insert_with(|| Chunk::build(key, tiles, pass));
            chunk.last_draw = self.draws;
            chunk.bounds.overlaps(pass.view)
        });
        if self.chunks.len() > 4 * near + SPARE_CHUNKS {
            self.chunks
                .retain(|_, chunk| self.draws - chunk.last_draw < 4);
        }
        places
    }

    fn draw_rows(&mut self, places: Area, pass: &mut Pass<'_>) {
        let order = render_order(pass);
        let upward = order.upward && !pass.has_sprites();
        let direction = |is_reversed: bool| if is_reversed { -1 } else { 1 };
        self.in_view.sort_unstable_by_key(|&(row, column)| {
            (row * direction(upward), column * direction(order.leftward))
        });
        for band in self.in_view.chunk_by(|one, other| one.0 == other.0) {
            for row in (0..SIDE).map(|row| if upward { SIDE - 1 - row } else { row }) {
                let place = IVec2::new(
                    (places.min.x / 2) + (places.max.x / 2),
                    band[0].0 * SIDE + row,
                );
                if (places.min.y..places.max.y).contains(&place.y) {
                    pass.draw_sprites_above(
                        pass.map
                            .grid
                            .cell_center(screen_grid::to_cell(&pass.map.grid, place))
                            .y,
                    );
                    band.iter()
                        .for_each(|key| self.chunks[key].draw_row(row as usize, pass));
                }
            }
        }
    }
}

fn render_order(pass: &Pass<'_>) -> RenderOrder {
    match pass.map.grid.orientation {
        Orientation::Orthogonal | Orientation::Oblique { .. } => pass.map.render_order,
        _ => RenderOrder::default(),
    }
}

/// How a gid looks in a cell whose foot is the origin.
#[derive(Clone, Copy)]
struct Stamp {
    tile: Tile,
    /// `None` if it is animated.
    quad: Option<Quad>,
    bounds: Rect,
}

impl Stamp {
    fn new(gid: Gid, Pass { map, pictures, .. }: &Pass<'_>) -> Option<Self> {
        let tile = map.tile(gid)?;
        if map
            .tile_data(tile)
            .is_some_and(|data| !data.animation.is_empty())
        {
            let bounds = pictures.animated_bounds(tile, |size| map.standing_transform(tile, size));
            return Some(Self {
                tile,
                quad: None,
                bounds,
            });
        }
        let quad = pictures.standing_quad(map, tile, 0.0)?;
        Some(Self {
            tile,
            quad: Some(quad),
            bounds: Rect::around(quad.corners),
        })
    }
}

impl Chunk {
    fn build((chunk_row, chunk_column): Key, tiles: &TileLayer, pass: &Pass<'_>) -> Self {
        let grid = &pass.map.grid;
        let first = IVec2::new(chunk_column, chunk_row) * SIDE;
        let leftward = render_order(pass).leftward;
        let (mut quads, mut animated) = (Vec::new(), Vec::new());
        let mut row_starts = [(0, 0); _];
        let (mut bounds, mut reach) = (None::<Rect>, Rect::ZERO);
        let mut last = (Gid::EMPTY, None);
        for row in 0..SIDE {
            for column in (0..SIDE).map(|column| if leftward { SIDE - 1 - column } else { column })
            {
                let cell = screen_grid::to_cell(grid, first + IVec2::new(column, row));
                let gid = tiles.get(cell);
                if gid != last.0 {
                    last = (gid, Stamp::new(gid, pass));
                }
                let Some(stamp) = last.1 else { continue };
                let foot = pass.map.cell_foot(cell);
                match stamp.quad {
                    Some(quad) => quads.push(moved(quad, foot)),
                    None => animated.push(Animated {
                        tile: stamp.tile,
                        foot,
                        after: quads.len(),
                    }),
                }
                let covered = stamp.bounds.translated(foot);
                bounds = Some(bounds.map_or(covered, |bounds| bounds.union(covered)));
                reach = reach.union(stamp.bounds);
            }
            row_starts[row as usize + 1] = (quads.len() as u16, animated.len() as u16);
        }
        let room = grid.cell_size.as_vec2() + EDGE_TOLERANCE;
        let tiles_overlap = grid.orientation != Orientation::Orthogonal
            || reach.min.cmplt(Vec2::new(-EDGE_TOLERANCE, -room.y)).any()
            || reach.max.cmpgt(Vec2::new(room.x, EDGE_TOLERANCE)).any();
        Self {
            quads: quads.into(),
            animated,
            row_starts,
            bounds: bounds.unwrap_or_default(),
            tiles_overlap,
            last_draw: 0,
        }
    }

    fn draw_row(&self, row: usize, pass: &mut Pass<'_>) {
        let [(mut next, first_animated), (end, animated_end)] = [row, row + 1].map(|row| {
            (
                usize::from(self.row_starts[row].0),
                usize::from(self.row_starts[row].1),
            )
        });
        for tile in &self.animated[first_animated..animated_end] {
            pass.add_quads(&self.quads[next..tile.after]);
            tile.draw(pass);
            next = tile.after;
        }
        pass.add_quads(&self.quads[next..end]);
    }
}

impl Animated {
    fn draw(&self, pass: &mut Pass<'_>) {
        if !pass
            .pictures
            .reach
            .translated(self.foot)
            .overlaps(pass.view)
        {
            return;
        }
        let known = pass.last_animated.filter(|&(tile, _)| tile == self.tile);
        pass.last_animated = known.or_else(|| {
            Some((
                self.tile,
                pass.pictures
                    .standing_quad(pass.map, self.tile, pass.time)?,
            ))
        });
        if let Some((_, quad)) = pass.last_animated {
            pass.add_quads(&[moved(quad, self.foot)]);
        }
    }
}

#[inline]
fn moved(quad: Quad, by: Vec2) -> Quad {
    Quad {
        corners: quad.corners.map(|corner| corner + by),
        ..quad
    }
}
