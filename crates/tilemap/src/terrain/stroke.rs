//! One edit, which spreads from its cell until the tiles fit again.
//!
//! Cells are counted in steps from the painted one. A part of a cell is at twice that step plus the
//! way to the part, so cells that share an edge or a corner name it alike.

use super::palette::Wish;
use super::{Parts, TerrainBrush, WAYS};
use crate::{Axis, EditError, LayerId, Map, Stagger, TileLayer};
use alloc::collections::{BTreeMap, BTreeSet, VecDeque};
use kelapa_core::IVec2;

pub(super) struct Stroke<'a> {
    brush: &'a TerrainBrush,
    tiles: &'a mut TileLayer,
    stagger: Option<Stagger>,
    origin: IVec2,
    /// The terrain of each part that may change no more.
    settled: BTreeMap<[i32; 2], u8>,
    /// The parts that were painted or have changed. A misfit anywhere else was there before, and
    /// is left as its designer made it.
    touched: BTreeSet<[i32; 2]>,
}

impl<'a> Stroke<'a> {
    pub(super) fn new(
        brush: &'a TerrainBrush,
        map: &'a mut Map,
        layer: LayerId,
        cell: IVec2,
    ) -> Result<Self, EditError> {
        let stagger = map.layer_grid(layer).orientation.stagger();
        let tiles = map.tiles_mut(layer)?;
        let extent = tiles.extent();
        if !extent.contains(cell) {
            return Err(EditError::Outside { cell, extent });
        }
        Ok(Self {
            brush,
            tiles,
            stagger,
            origin: cell,
            settled: BTreeMap::new(),
            touched: BTreeSet::from(WAYS.map(|way| way.to_array())),
        })
    }

    /// The terrains of a cell, unless it is outside the layer or has a tile of another set.
    pub(super) fn parts_at(&self, step: IVec2) -> Option<Parts> {
        let cell = self.cell(step);
        if !self.tiles.extent().contains(cell) {
            return None;
        }
        self.brush.palette.parts_of(self.tiles.get(cell))
    }

    /// Gives the painted cell these terrains, and then mends each cell that no longer fits.
    pub(super) fn apply(mut self, painted: Parts) -> Result<(), EditError> {
        let wish = Wish {
            now: self.parts_at(IVec2::ZERO).unwrap_or_default(),
            settled: painted.map(Some),
        };
        self.place(IVec2::ZERO, wish)?;
        let mut done = BTreeSet::from([[0, 0]]);
        let mut waiting = VecDeque::from_iter(neighbours(IVec2::ZERO));
        while let Some(step) = waiting.pop_front() {
            let is_near = step.abs().max_element() <= TerrainBrush::REACH;
            if is_near
                && !done.contains(&step.to_array())
                && let Some(wish) = self.unmet_wish(step)
            {
                self.place(step, wish)?;
                done.insert(step.to_array());
                waiting.extend(neighbours(step));
            }
        }
        Ok(())
    }

    /// What is asked of a cell, if its tile differs from a part that has been touched.
    fn unmet_wish(&self, step: IVec2) -> Option<Wish> {
        let now = self.parts_at(step)?;
        let settled = core::array::from_fn(|place| {
            let part = (2 * step + WAYS[place]).to_array();
            let terrain = *self.settled.get(&part)?;
            Some(if self.touched.contains(&part) {
                terrain
            } else {
                now[place]
            })
        });
        let is_unmet = |place: usize| settled[place].is_some_and(|terrain| terrain != now[place]);
        (0..8).any(is_unmet).then_some(Wish { now, settled })
    }

    /// Gives a cell the tile that fits best, and settles the parts of that tile.
    fn place(&mut self, step: IVec2, wish: Wish) -> Result<(), EditError> {
        let palette = &self.brush.palette;
        let Some(parts) = palette.best(wish) else {
            return Ok(());
        };
        if self.parts_at(step) != Some(parts) {
            let cell = self.cell(step);
            let gid = palette.pick(parts, luck(self.brush.seed, cell));
            self.tiles.set(cell, gid)?;
        }
        for (place, way) in WAYS.into_iter().enumerate() {
            if palette.uses[place] {
                let part = (2 * step + way).to_array();
                self.settled.entry(part).or_insert(parts[place]);
                if parts[place] != wish.now[place] {
                    self.touched.insert(part);
                }
            }
        }
        Ok(())
    }

    fn cell(&self, step: IVec2) -> IVec2 {
        let Some(stagger) = self.stagger else {
            return self.origin + step;
        };
        // As on an isometric map, x runs down to the right and y down to the left. This is the
        // step on the screen, in half cells.
        let halves = IVec2::new(step.x - step.y, step.x + step.y);
        let IVec2 { x, y } = self.origin;
        match stagger.axis {
            Axis::X => {
                let down = stagger.shift(x) + halves.y - stagger.shift(x + halves.x);
                IVec2::new(x + halves.x, y + down / 2)
            }
            Axis::Y => {
                let across = stagger.shift(y) + halves.x - stagger.shift(y + halves.y);
                IVec2::new(x + across / 2, y + halves.y)
            }
        }
    }
}

/// Those that share an edge come first, since more of their parts are settled.
fn neighbours(step: IVec2) -> impl Iterator<Item = IVec2> {
    let places = [0, 2, 4, 6, 1, 3, 5, 7];
    places.into_iter().map(move |place| step + WAYS[place])
}

/// A number from 0 up to 1, which the seed and the cell decide. The mixing is SplitMix64's.
fn luck(seed: u64, cell: IVec2) -> f32 {
    let place = u64::from(cell.x.cast_unsigned()) << 32 | u64::from(cell.y.cast_unsigned());
    let mut bits = seed.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ place;
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    (bits >> 40) as f32 / (1 << 24) as f32
}
