//! Moves for one body that are quicker than the exact rules, and need no heap.
//!
//! Each knows only some kinds of tile. It returns `None` when it meets another, and the caller then
//! asks the exact rules.

mod cells;
mod run;
mod track;
mod walk;

pub(crate) use cells::{Cells, Tiles};
use run::Run;
pub(crate) use track::Track;
pub(crate) use walk::{glide, is_pressed, walk};
#[cfg(feature = "alloc")]
pub(crate) use {cells::Role, walk::Stop};

use crate::query::exact::{Scene, Stride};
use crate::{Body, Contacts, FixedVec, Moved, TileSize, TileSource};
use core::hint::select_unpredictable as select;
use kelapa_core::IVec2;

/// Where a move ends, and what it met.
pub(crate) type Arrival = (IVec2, Contacts);

/// A move on any map.
#[inline(always)]
pub(crate) fn make_move<S: TileSource + ?Sized>(
    map: &S,
    body: Body,
    delta: FixedVec,
    stride: Stride,
) -> Moved {
    let arrival = match among_whole_tiles(map, body, delta, stride) {
        Some(arrival) => arrival,
        None => move_exactly(map, body.position, body.size, body.filter, delta, stride),
    };
    Moved::new(body, delta, stride, arrival)
}

#[inline(always)]
fn among_whole_tiles<S: TileSource + ?Sized>(
    map: &S,
    body: Body,
    delta: FixedVec,
    stride: Stride,
) -> Option<Arrival> {
    if !body.is_valid() {
        return None;
    }
    let tiles = Tiles {
        map,
        filter: body.filter,
    };
    let from = body.position.units();
    let size = body.size.units();
    let delta = delta.units();
    if is_short(map.tile_size(), delta)
        && let Some(arrival) = glide(tiles, from, size, delta, stride)
    {
        return Some(arrival);
    }
    if !FixedVec::from_units(delta).is_in_range() {
        return None;
    }
    walk(tiles, from, size, delta, stride)
}

/// It takes a body in parts, which stay in registers. Handing over the whole would make every quick
/// call store it.
#[cold]
#[inline(never)]
pub(crate) fn move_exactly<S: TileSource + ?Sized>(
    map: &S,
    position: FixedVec,
    size: FixedVec,
    filter: crate::Filter,
    delta: FixedVec,
    stride: Stride,
) -> Arrival {
    let body = Body {
        position,
        size,
        filter,
    };
    Scene::new(map, body).travel(body, delta, stride, |_| ())
}

/// Whether a step is at most a tile on each axis.
#[inline(always)]
pub(crate) fn is_short(tile_size: TileSize, delta: IVec2) -> bool {
    let tile = tile_size.units();
    // A step below the range wraps to a huge one, so one comparison checks both ends.
    let shifted = delta.wrapping_add(tile).as_uvec2();
    shifted.x <= 2 * tile.x as u32 && shifted.y <= 2 * tile.y as u32
}

/// The contacts of a move by `delta` that was blocked on these axes.
#[inline(always)]
fn contacts_of(delta: IVec2, [x, y]: [bool; 2]) -> Contacts {
    // Each axis has two bits: 1 for its backward side, and 2 for its forward one.
    let side = |is_blocked, delta: i32| select(is_blocked, 2 + (delta >> 31), 0);
    Contacts((side(x, delta.x) + 4 * side(y, delta.y)) as u8)
}
