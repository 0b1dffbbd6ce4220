//! The tiles of a Wang set, and which of them fits best.

use super::{Parts, WAYS};
use crate::{Gid, Map, Tile, WangSet};
use alloc::{collections::BTreeMap, vec, vec::Vec};
use kelapa_core::{Flip, IVec2};

/// The distance between terrains that no run of tiles joins.
const APART: u8 = u8::MAX;

#[derive(Clone, Debug)]
pub(super) struct Palette {
    /// Which of the eight parts the set uses: corners, edges or all.
    pub(super) uses: [bool; 8],
    /// By gid, with no flips.
    parts: BTreeMap<Gid, Parts>,
    /// The gids that show each arrangement of terrains, with their probabilities.
    choices: BTreeMap<Parts, Vec<(Gid, f32)>>,
    /// How many tiles it takes to get from one terrain to another.
    distances: Vec<Vec<u8>>,
}

/// What is asked of a cell's tile.
#[derive(Clone, Copy)]
pub(super) struct Wish {
    /// The terrains that it shows now.
    pub(super) now: Parts,
    /// Those that the paint or a neighbour has settled.
    pub(super) settled: [Option<u8>; 8],
}

impl Palette {
    pub(super) fn new(map: &Map, tileset: usize, set: &WangSet) -> Self {
        let mut known = BTreeMap::new();
        let mut choices = BTreeMap::from([([0; 8], vec![(Gid::EMPTY, 1.0)])]);
        let listed = set.tiles.iter().filter(|(_, parts)| **parts != [0; 8]);
        for (&id, &parts) in listed {
            let tile = Tile {
                tileset,
                id,
                ..Tile::default()
            };
            let Some(gid) = map.gid(tile) else { continue };
            known.insert(gid, parts);
            let probability = set
                .probabilities
                .get(&id)
                .map_or(1.0, |given| given.max(0.0));
            for &flip in [Flip::NONE].iter().chain(&set.flips) {
                let gids = choices.entry(flipped(parts, flip)).or_default();
                gids.push((gid.turned(flip, false), probability));
            }
        }
        let is_unflipped = |(gid, _): &(Gid, f32)| gid.flip() == Flip::NONE;
        for gids in choices.values_mut() {
            if set.prefers_unflipped && gids.iter().any(is_unflipped) {
                gids.retain(is_unflipped);
            }
        }
        let is_used = |first: usize| {
            let mut terrains = known
                .values()
                .flat_map(|parts| parts[first..].iter().step_by(2));
            terrains.any(|&terrain| terrain != 0)
        };
        let edges_and_corners = [is_used(0), is_used(1)];
        let uses = core::array::from_fn(|place| edges_and_corners[place % 2]);
        Self {
            uses,
            distances: distances(&known, uses),
            parts: known,
            choices,
        }
    }

    /// The terrains that a cell shows, unless its tile is of another set.
    pub(super) fn parts_of(&self, gid: Gid) -> Option<Parts> {
        if gid.is_empty() {
            return Some([0; 8]);
        }
        let parts = self.parts.get(&Gid(gid.number()))?;
        Some(flipped(*parts, gid.flip()))
    }

    /// The arrangement that breaks the fewest settled parts, and then changes the tile least.
    pub(super) fn best(&self, wish: Wish) -> Option<Parts> {
        let cost = |parts: &Parts| {
            let mut broken = 0;
            let mut change = 0;
            for place in (0..8).filter(|&place| self.uses[place]) {
                let distance = self.distance(wish.now[place], parts[place]);
                match wish.settled[place] {
                    Some(terrain) if terrain == parts[place] => continue,
                    Some(_) => broken += 1,
                    // Such a change would only move the misfit on to the next cell.
                    None if distance == APART => return None,
                    None => {}
                }
                change += u32::from(distance);
            }
            Some((broken, change, *parts))
        };
        let (_, _, parts) = self.choices.keys().filter_map(cost).min()?;
        Some(parts)
    }

    /// One of the gids that show these terrains. `luck` is from 0 up to 1.
    pub(super) fn pick(&self, parts: Parts, luck: f32) -> Gid {
        let gids = self.choices.get(&parts).map_or(&[][..], Vec::as_slice);
        let total: f32 = gids.iter().map(|&(_, probability)| probability).sum();
        let mut left = luck * total;
        for &(gid, probability) in gids {
            if left < probability {
                return gid;
            }
            left -= probability;
        }
        // None has any probability, and a tile is needed all the same.
        gids.first().map_or(Gid::EMPTY, |&(gid, _)| gid)
    }

    fn distance(&self, from: u8, to: u8) -> u8 {
        let row = self.distances.get(usize::from(from));
        row.and_then(|row| row.get(usize::from(to)))
            .copied()
            .unwrap_or(APART)
    }
}

/// The terrains that a tile shows once it is flipped.
fn flipped(parts: Parts, flip: Flip) -> Parts {
    // Each part shows what was at the place that the flips, undone in reverse, lead back to.
    let mirror = IVec2::select([flip.x, flip.y].into(), IVec2::NEG_ONE, IVec2::ONE);
    WAYS.map(|way| {
        let mut origin = way * mirror;
        if flip.diagonal {
            origin = IVec2::new(origin.y, origin.x);
        }
        let place = WAYS.iter().position(|&way| way == origin);
        parts[place.unwrap_or(0)]
    })
}

/// Two terrains that share a tile are one apart. Floyd and Warshall's method gives the rest.
fn distances(tiles: &BTreeMap<Gid, Parts>, uses: [bool; 8]) -> Vec<Vec<u8>> {
    let highest = tiles.values().flatten().copied().max().unwrap_or(0);
    let count = usize::from(highest) + 1;
    let mut table = vec![vec![APART; count]; count];
    for parts in tiles.values() {
        let shown = (0..8)
            .filter(|&place| uses[place])
            .map(|place| usize::from(parts[place]));
        for from in shown.clone() {
            for to in shown.clone() {
                table[from][to] = 1;
            }
        }
    }
    for via in 0..count {
        table[via][via] = 0;
        for from in 0..count {
            for to in 0..count {
                let detour = table[from][via].saturating_add(table[via][to]);
                table[from][to] = table[from][to].min(detour);
            }
        }
    }
    table
}
