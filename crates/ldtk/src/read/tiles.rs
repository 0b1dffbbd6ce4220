//! The tiles and the IntGrid cells of a layer, which are most of any project.
//!
//! The editor writes them all alike. That form is matched directly, and any other is read as JSON.

use super::{json::Json, scan::small_int};
use crate::Result;
use alloc::vec::Vec;
use kelapa_core::IVec2;

#[derive(Clone, Copy, Debug)]
pub(crate) struct SavedTile {
    pub(crate) position: IVec2,
    /// Its top left in the picture. It is negative if the editor had no picture.
    pub(crate) source: IVec2,
    pub(crate) id: u32,
    /// For a tile from a rule: the rule's uid, and the number of the cell that matched.
    pub(crate) origin: Option<[i32; 2]>,
    pub(crate) flips: u8,
    pub(crate) alpha: u8,
}

pub(super) fn values(json: &mut Json<'_>) -> Result<Vec<u32>> {
    let mut values = Vec::new();
    json.each(|json| {
        json.shortcut(|rest| {
            while let [digit @ b'0'..=b'9', b',', after @ ..] = *rest {
                values.push(u32::from(digit - b'0'));
                *rest = after;
            }
            Some(())
        });
        values.push(json.int()?.max(0).cast_unsigned());
        Ok(())
    })?;
    Ok(values)
}

pub(super) fn tiles(json: &mut Json<'_>) -> Result<Vec<SavedTile>> {
    let mut tiles = Vec::new();
    json.each(|json| {
        match json.shortcut(usual_tile) {
            Some(tile) => tiles.push(tile),
            None => tiles.push(any_tile(json)?),
        }
        Ok(())
    })?;
    Ok(tiles)
}

/// Matches `{ "px": [8,0], "src": [0,16], "f": 0, "t": 9, "d": [4,1], "a": 1 }`, with or without
/// the spaces, the second number of `d`, and `a`.
#[inline(always)]
fn usual_tile(rest: &mut &[u8]) -> Option<SavedTile> {
    pass(rest, b"{")?;
    pass(rest, b"\"px\":")?;
    let position = pair(rest)?;
    pass(rest, b",")?;
    pass(rest, b"\"src\":")?;
    let source = pair(rest)?;
    pass(rest, b",")?;
    pass(rest, b"\"f\":")?;
    let flips = small_int(rest)? as u8;
    pass(rest, b",")?;
    pass(rest, b"\"t\":")?;
    let id = small_int(rest)?.cast_unsigned();
    pass(rest, b",")?;
    pass(rest, b"\"d\":")?;
    pass(rest, b"[")?;
    let mut origin = [small_int(rest)?, 0];
    if pass(rest, b",").is_some() {
        origin[1] = small_int(rest)?;
    }
    pass(rest, b"]")?;
    if pass(rest, b",").is_some() {
        pass(rest, b"\"a\":")?;
        pass(rest, b"1")?;
    }
    pass(rest, b"}")?;
    Some(SavedTile {
        position,
        source,
        id,
        origin: Some(origin),
        flips,
        alpha: u8::MAX,
    })
}

#[inline(always)]
fn pair(rest: &mut &[u8]) -> Option<IVec2> {
    *rest = rest.strip_prefix(b"[")?;
    let x = small_int(rest)?;
    *rest = rest.strip_prefix(b",")?;
    let y = small_int(rest)?;
    *rest = rest.strip_prefix(b"]")?;
    Some(IVec2::new(x, y))
}

/// Passes these bytes, and a space if one follows them.
#[inline(always)]
fn pass<const N: usize>(rest: &mut &[u8], bytes: &[u8; N]) -> Option<()> {
    let after = rest.strip_prefix(bytes)?;
    *rest = after.strip_prefix(b" ").unwrap_or(after);
    Some(())
}

#[inline(never)]
fn any_tile(json: &mut Json<'_>) -> Result<SavedTile> {
    let start = *json;
    let mut position = None;
    let mut source = None;
    let mut id = None;
    let mut origin = None;
    let mut flips = 0;
    let mut alpha = u8::MAX;
    json.each_entry(|json, key| {
        match key {
            "px" => position = Some(json.array(Json::int)?),
            "src" => source = Some(json.array(Json::int)?),
            "f" => flips = json.int()? as u8,
            "t" => id = Some(json.int()?.max(0).cast_unsigned()),
            "d" => origin = Some(json.array(Json::int)?),
            "a" => alpha = (json.float()? * 255.0 + 0.5) as u8,
            _ => json.skip()?,
        }
        Ok(())
    })?;
    if source.is_none() && id.is_none() {
        return Err(start.fault("the tile has neither `src` nor `t`"));
    }
    Ok(SavedTile {
        position: start.require(position, "tile", "px")?.into(),
        source: source.map_or(IVec2::NEG_ONE, IVec2::from),
        id: id.unwrap_or(0),
        origin,
        flips,
        alpha,
    })
}
