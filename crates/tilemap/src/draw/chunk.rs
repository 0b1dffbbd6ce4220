//! A square of a tile layer, built into quads.

use super::strips::{self, Piece};
use super::{pass::Pass, screen_grid};
use crate::{Area, Gid, Grid, Map, Orientation, RenderOrder, Tile, TileLayer};
use alloc::vec::Vec;
use core::ops::Range;
use kelapa_core::{IVec2, Mesh, Quad, Rect, UVec2, Vec2};

/// A chunk has so many screen columns and rows.
pub(super) const SIDE: i32 = 32;
/// Scaling a picture to its cell may miss the edge by a rounding error.
const EDGE_TOLERANCE: f32 = 1e-3;

/// A chunk's row and column.
pub(super) type Key = (i32, i32);

#[derive(Clone, Debug)]
pub(super) struct Chunk {
    /// The still tiles, in drawing order within each screen row.
    quads: Mesh,
    animated: Vec<Animated>,
    /// Where each screen row starts, and where the last one ends.
    row_starts: [RowStart; SIDE as usize + 1],
    pub(super) bounds: Rect,
    pub(super) tiles_overlap: bool,
    has_faded_tiles: bool,
    pub(super) last_draw: u64,
}

/// How many quads and animated tiles come before a row.
#[derive(Clone, Copy, Debug, Default)]
struct RowStart {
    quads: u32,
    animated: u32,
}

#[derive(Clone, Copy, Debug)]
struct Animated {
    tile: Tile,
    foot: Vec2,
    /// How many of the chunk's quads are drawn before it.
    after: usize,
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
        if map.is_animated(tile) {
            let size = pictures.largest_beside(tile);
            let bounds = Rect::from_size(size).bounds(map.standing_transform(tile, size));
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
    pub(super) fn build(
        (chunk_row, chunk_column): Key,
        tiles: &TileLayer,
        pass: &Pass<'_>,
    ) -> Self {
        let grid = &pass.grid;
        let first = IVec2::new(chunk_column, chunk_row) * SIDE;
        if tiles.own_grid().is_some() {
            return Self::of_strips(Area::at(first, UVec2::splat(SIDE as u32)), tiles, pass);
        }
        let leftward = render_order(pass.map).leftward;

        let mut quads = Vec::new();
        let mut animated = Vec::new();
        let mut row_starts = [RowStart::default(); _];
        let mut bounds: Option<Rect> = None;
        let mut reach = Rect::ZERO;
        // Neighbours often hold the same gid, and then share a stamp.
        let mut last_gid = Gid::EMPTY;
        let mut last_stamp = None;
        for row in 0..SIDE {
            for step in 0..SIDE {
                let column = if leftward { SIDE - 1 - step } else { step };
                let cell = screen_grid::to_cell(grid, first + IVec2::new(column, row));
                let gid = tiles.get(cell);
                if gid != last_gid {
                    last_gid = gid;
                    last_stamp = Stamp::new(gid, pass);
                }
                let Some(stamp) = &last_stamp else { continue };
                let foot = grid.cell_foot(cell);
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
            row_starts[row as usize + 1] = RowStart {
                quads: quads.len() as u32,
                animated: animated.len() as u32,
            };
        }
        Self {
            quads: quads.into(),
            animated,
            row_starts,
            bounds: bounds.unwrap_or_default(),
            tiles_overlap: leaves_its_cell(reach, grid),
            has_faded_tiles: false,
            last_draw: 0,
        }
    }

    /// All that lies on the cells of `area`, in a layer with a grid of its own.
    fn of_strips(area: Area, tiles: &TileLayer, pass: &Pass<'_>) -> Self {
        let mut pieces = strips::cut(area, tiles, pass).into_iter().peekable();
        let mut quads = Vec::new();
        let mut animated = Vec::new();
        let mut row_starts = [RowStart::default(); _];
        let mut bounds = pass.grid.bounds(area);
        for (row, end) in (area.min.y..).zip(&mut row_starts[1..]) {
            while let Some((_, piece)) = pieces.next_if(|&(its_row, _)| its_row == row) {
                match piece {
                    Piece::Still(quad) => quads.push(quad),
                    Piece::Animated(tile, foot) => {
                        let after = quads.len();
                        animated.push(Animated { tile, foot, after });
                        bounds = bounds.union(pass.pictures.reach.translated(foot));
                    }
                }
            }
            *end = RowStart {
                quads: quads.len() as u32,
                animated: animated.len() as u32,
            };
        }
        Self {
            has_faded_tiles: quads.iter().any(|quad| quad.color.a < u8::MAX),
            tiles_overlap: !animated.is_empty(),
            quads: quads.into(),
            animated,
            row_starts,
            bounds,
            last_draw: 0,
        }
    }

    pub(super) fn draw_still(&self, pass: &mut Pass<'_>) {
        if !self.quads.is_empty() {
            let shapes = pass.target.shapes();
            shapes.add_mesh(&self.quads, pass.transform, pass.paint);
        }
    }

    pub(super) fn draw_animated(&self, pass: &mut Pass<'_>) {
        for tile in &self.animated {
            tile.draw(pass);
        }
    }

    /// Draws the still and animated tiles of one screen row, in their order.
    pub(super) fn draw_row(&self, row: usize, pass: &mut Pass<'_>) {
        let start = self.row_starts[row];
        let end = self.row_starts[row + 1];
        let mut next = start.quads as usize;
        for tile in &self.animated[start.animated as usize..end.animated as usize] {
            self.draw_quads(next..tile.after, pass);
            tile.draw(pass);
            next = tile.after;
        }
        self.draw_quads(next..end.quads as usize, pass);
    }

    #[inline]
    fn draw_quads(&self, range: Range<usize>, pass: &mut Pass<'_>) {
        if self.has_faded_tiles {
            pass.add_faded_quads(&self.quads[range]);
        } else {
            pass.add_quads(&self.quads[range]);
        }
    }
}

impl Animated {
    fn draw(&self, pass: &mut Pass<'_>) {
        let reach = pass.pictures.reach.translated(self.foot);
        if !reach.overlaps(pass.view) {
            return;
        }
        if pass.last_animated.is_none_or(|(last, _)| last != self.tile) {
            let quad = pass.pictures.standing_quad(pass.map, self.tile, pass.time);
            pass.last_animated = quad.map(|quad| (self.tile, quad));
        }
        if let Some((_, quad)) = pass.last_animated {
            pass.add_quads(&[moved(quad, self.foot)]);
        }
    }
}

/// As in Tiled, only a grid of upright or leaning rectangles can be drawn in another order.
pub(super) fn render_order(map: &Map) -> RenderOrder {
    match map.grid.orientation {
        Orientation::Orthogonal | Orientation::Oblique { .. } => map.render_order,
        _ => RenderOrder::default(),
    }
}

/// Whether a picture that covers `reach` from a cell's foot can overlap that of another cell.
fn leaves_its_cell(reach: Rect, grid: &Grid) -> bool {
    let size = grid.cell_size.as_vec2();
    let top_left = Vec2::new(0.0, -size.y) - EDGE_TOLERANCE;
    let bottom_right = Vec2::new(size.x, 0.0) + EDGE_TOLERANCE;
    let sticks_out = reach.min.cmplt(top_left).any() || reach.max.cmpgt(bottom_right).any();
    sticks_out || grid.orientation != Orientation::Orthogonal
}

#[inline]
fn moved(quad: Quad, by: Vec2) -> Quad {
    Quad {
        corners: quad.corners.map(|corner| corner + by),
        ..quad
    }
}
