//! The tiles of a layer with a grid of its own, cut into the rows of one chunk.
//!
//! Such tiles may lie anywhere, and are ordered over the whole layer. Cut to a row, the pieces keep
//! that order among themselves and overlap no other row's, so rows can be drawn in any order.

use super::pass::Pass;
use crate::{Area, Grid, StackedTile, Tile, TileLayer};
use alloc::vec::Vec;
use kelapa_core::{Affine2, Color, IVec2, Quad, Rect, Vec2};

/// What a row shows of one tile.
pub(super) enum Piece {
    Still(Quad),
    /// An animated tile is not cut. This is the tile, and the point that it stands on.
    Animated(Tile, Vec2),
}

/// The cells that the tiles of these cells may reach into, and whose tiles may reach into these.
pub(super) fn reached_from(cells: Area, tiles: &TileLayer, pass: &Pass<'_>) -> Area {
    let margin = margin(tiles, pass);
    let wider = Area {
        min: cells.min.saturating_sub(margin),
        max: cells.max.saturating_add(margin),
    };
    wider.intersection(Area::ALL)
}

/// How many cells a tile may reach beyond its own, along each axis.
fn margin(tiles: &TileLayer, pass: &Pass<'_>) -> IVec2 {
    let size = pass.grid.cell_size.as_vec2();
    let reach = pass.pictures.reach;
    // The reach counts from the cell's bottom left corner.
    let before = -reach.min - size.with_x(0.0);
    let after = reach.max - size.with_y(0.0);
    let pixels = before.max(after).max(Vec2::ZERO) + tiles.farthest_offset();
    (pixels / size).ceil().as_ivec2()
}

pub(super) fn cells_under(pixels: Rect, grid: &Grid) -> Area {
    let size = grid.cell_size.as_vec2();
    let cells = Area {
        min: (pixels.min / size).floor().as_ivec2(),
        max: (pixels.max / size).ceil().as_ivec2(),
    };
    cells.intersection(Area::ALL)
}

/// The pieces that lie on the cells of `area`, each with its row, in drawing order.
pub(super) fn cut(area: Area, tiles: &TileLayer, pass: &Pass<'_>) -> Vec<(i32, Piece)> {
    let mut near: Vec<(IVec2, StackedTile)> = Vec::new();
    tiles.for_each_within(reached_from(area, tiles, pass), |cell, tile| {
        near.push((cell, tile));
    });
    let turn = |&(cell, tile): &(IVec2, StackedTile)| (tile.order, cell.y, cell.x);
    kelapa_core::sort_by(&mut near, |one, other| turn(one).cmp(&turn(other)));

    let mut pieces = Vec::new();
    for (cell, stacked) in near {
        let Some(tile) = pass.map.tile(stacked.gid) else {
            continue;
        };
        let foot = pass.grid.cell_foot(cell) + stacked.shift().as_vec2();
        if !pass.map.is_animated(tile) {
            let color = Color::WHITE.with_alpha(stacked.alpha);
            let placed = Placed { tile, foot, color };
            placed.cut(area, tiles.clip(), pass, &mut pieces);
        } else if area.contains(cell) {
            pieces.push((cell.y, Piece::Animated(tile, foot)));
        }
    }
    kelapa_core::sort_by(&mut pieces, |(one, _), (other, _)| one.cmp(other));
    pieces
}

struct Placed {
    tile: Tile,
    foot: Vec2,
    color: Color,
}

impl Placed {
    fn cut(&self, area: Area, clip: Option<Rect>, pass: &Pass<'_>, pieces: &mut Vec<(i32, Piece)>) {
        let Some(picture) = pass.pictures.tile(pass.map, self.tile) else {
            return;
        };
        let standing = pass.map.standing_transform(self.tile, picture.size);
        let transform = Affine2::from_translation(self.foot) * standing;
        let covered = picture.stored().bounds(transform);
        let Some(shown) = covered.intersection(clip.unwrap_or(covered)) else {
            return;
        };
        let cells = cells_under(shown, &pass.grid).intersection(area);
        let cell_size = pass.grid.cell_size.as_vec2();
        for row in cells.min.y..cells.max.y {
            let strip = Rect {
                min: area.min.with_y(row).as_vec2() * cell_size,
                max: area.max.with_y(row + 1).as_vec2() * cell_size,
            };
            let quad = match shown.intersection(strip) {
                None => continue,
                Some(kept) if kept == covered => picture.quad(transform, self.color),
                Some(kept) => {
                    let part = kept.bounds(transform.inverse());
                    let to_layer = transform * Affine2::from_translation(part.min);
                    picture.part(part).quad(to_layer, self.color)
                }
            };
            pieces.push((row, Piece::Still(quad)));
        }
    }
}
