//! One rule: where it matches, and what it places there.

use super::chance::{Noise, roll};
use crate::definitions::Laying;
use crate::{Area, Gid, TileLayer};
use alloc::{collections::BTreeMap, vec::Vec};
use kelapa_core::{IVec2, UVec2, Vec2};

/// In a pattern, this stands for any value. Other numbers from 1,000 stand for groups of values.
const ANYTHING: u32 = 1_000_001;

#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub(crate) uid: i32,
    pub(crate) is_active: bool,
    /// What each cell within the radius must hold, row by row. A negative number is what it must
    /// not hold, and 0 asks nothing.
    pub(crate) pattern: Vec<i32>,
    pub(crate) radius: i32,
    /// The value of the cells outside the layer. With none, a pattern cannot ask about them.
    pub(crate) outside: Option<u32>,
    /// The ways in which the pattern is tried mirrored too, as LDtk's bits.
    pub(crate) flips: u8,
    /// It is tried in every so many columns and rows, counted from `phase`.
    pub(crate) period: IVec2,
    pub(crate) phase: IVec2,
    pub(crate) checker: Checker,
    pub(crate) chance: f64,
    pub(crate) noise: Option<Noise>,
    pub(crate) stops_others: bool,
    /// The groups of tile ids, of which one is placed.
    pub(crate) choices: Vec<Vec<u32>>,
    /// Whether the tiles of a group lie as they do in the tileset, with `pivot` on the cell.
    pub(crate) is_stamp: bool,
    pub(crate) pivot: Vec2,
    pub(crate) offset: IVec2,
    pub(crate) least_jitter: IVec2,
    pub(crate) most_jitter: IVec2,
    pub(crate) alpha: f32,
}

/// Whether every other row or column of a rule's places is shifted by a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Checker {
    None,
    Horizontal,
    Vertical,
}

/// The values of an IntGrid.
pub(super) struct Values<'a> {
    pub(super) cells: &'a TileLayer,
    pub(super) first_gid: u32,
    pub(super) groups: &'a BTreeMap<u32, i32>,
    /// A cell that is read as if it held another gid.
    pub(super) replaced: Option<(IVec2, Gid)>,
}

impl Values<'_> {
    fn get(&self, cell: IVec2) -> Option<u32> {
        let gid = match self.replaced {
            Some((replaced, gid)) if replaced == cell => gid,
            _ if self.cells.extent().contains(cell) => self.cells.get(cell),
            _ => return None,
        };
        Some(gid.number().saturating_sub(self.first_gid))
    }

    fn is(&self, value: u32, wanted: u32) -> bool {
        match wanted {
            ANYTHING => value != 0,
            1000.. => self.groups.get(&value) == Some(&((wanted / 1000) as i32 - 1)),
            _ => value == wanted,
        }
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self {
            uid: 0,
            is_active: true,
            pattern: Vec::new(),
            radius: 0,
            outside: None,
            flips: 0,
            period: IVec2::ONE,
            phase: IVec2::ZERO,
            checker: Checker::None,
            chance: 1.0,
            noise: None,
            stops_others: false,
            choices: Vec::new(),
            is_stamp: false,
            pivot: Vec2::ZERO,
            offset: IVec2::ZERO,
            least_jitter: IVec2::ZERO,
            most_jitter: IVec2::ZERO,
            alpha: 1.0,
        }
    }
}

impl Rule {
    pub(super) fn matches(&self, values: &Values<'_>, cell: IVec2, flips: u8, seed: i32) -> bool {
        let is_lucky = || {
            let rolled = roll(self.own_seed(seed), cell, 100);
            self.chance >= 1.0 || (rolled as f64) < self.chance * 100.0
        };
        !self.choices.is_empty()
            && self.fits(values, cell, flips)
            && self.is_in_step(cell)
            && is_lucky()
            && self.noise.is_none_or(|noise| noise.is_high(seed, cell))
    }

    /// Whether an opaque tile of this rule hides all that is under it in its cell.
    pub(super) fn covers_its_cell(&self) -> bool {
        let shifts = [self.offset, self.least_jitter, self.most_jitter];
        self.alpha >= 1.0 && shifts == [IVec2::ZERO; 3]
    }

    /// The ids of the tiles that it places at a cell.
    pub(super) fn choice(&self, cell: IVec2, seed: i32, salt: u8) -> &[u32] {
        let count = self.choices.len() as i64;
        let rolled = roll(self.own_seed(seed) + i64::from(salt), cell, count);
        &self.choices[rolled as usize]
    }

    /// How many pixels it moves them, before mirroring.
    pub(super) fn shift(&self, cell: IVec2, seed: i32, flips: u8) -> IVec2 {
        let jitter = |axis: usize, salt: u8| {
            let least = i64::from(self.least_jitter[axis]);
            let count = i64::from(self.most_jitter[axis]) - least + 1;
            (least + roll(self.own_seed(seed) + i64::from(salt), cell, count)) as i32
        };
        // The editor salts the jitter down with 1, whatever the flips.
        self.offset
            .saturating_add(IVec2::new(jitter(0, flips), jitter(1, 1)))
    }

    /// Each of these tiles with its offset in pixels. The tileset has so many `columns`.
    pub(super) fn lay(
        &self,
        ids: &[u32],
        shift: IVec2,
        flips: u8,
        columns: u32,
        laying: Laying,
    ) -> impl Iterator<Item = (u32, IVec2)> {
        let place = move |id: u32| UVec2::new(id % columns, id / columns).as_ivec2();
        let stamp = Area::around(ids.iter().map(|&id| place(id)));
        let anchor = stamp.min.as_vec2() + self.pivot * (stamp.size().as_vec2() - 1.0);
        ids.iter().map(move |&id| {
            let mut offset = shift;
            if self.is_stamp {
                let cells = place(id).as_vec2() - anchor + laying.pivot;
                offset = offset.saturating_add((cells * laying.cell_size.as_vec2()).as_ivec2());
            }
            (id, offset.saturating_mul(mirror(flips)))
        })
    }

    fn own_seed(&self, layer_seed: i32) -> i64 {
        i64::from(layer_seed) + i64::from(self.uid)
    }

    fn fits(&self, values: &Values<'_>, cell: IVec2, flips: u8) -> bool {
        let side = 2 * self.radius + 1;
        let mut asked = (0..).zip(&self.pattern).filter(|&(_, &wanted)| wanted != 0);
        asked.all(|(place, &wanted): (i32, &i32)| {
            let step = IVec2::new(place % side, place / side) - self.radius;
            let value = values.get(cell + step * mirror(flips)).or(self.outside);
            value.is_some_and(|value| values.is(value, wanted.unsigned_abs()) == (wanted > 0))
        })
    }

    fn is_in_step(&self, cell: IVec2) -> bool {
        let mut counted = cell.wrapping_sub(self.phase);
        match self.checker {
            Checker::None => {}
            Checker::Horizontal => counted.x = cell.x + cell.y / self.period.y % 2,
            Checker::Vertical => counted.y = cell.y + cell.x / self.period.x % 2,
        }
        counted % self.period == IVec2::ZERO
    }
}

/// -1 along each axis that is mirrored, and 1 along the others.
fn mirror(flips: u8) -> IVec2 {
    IVec2::select(
        [flips & 1 != 0, flips & 2 != 0].into(),
        IVec2::NEG_ONE,
        IVec2::ONE,
    )
}
