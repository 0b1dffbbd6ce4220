//! The map as a body of one size sees it.

use super::strips::Strips;
use super::{GridError, zeroed};
use crate::CellRect;
use alloc::vec::Vec;
use kelapa_core::IVec2;

/// The most cells that a prepared body spans: its smeared bits must come from one word.
pub(super) const MAX_SPAN: i32 = 32;

/// In a band's byte: one of its cells depends on a tile that is not plain.
pub(super) const BAND_SPECIAL: u8 = 0x80;

/// One prepared size.
#[derive(Clone, Copy, Debug)]
pub(super) struct Class {
    /// The body's size in cells, rounded up.
    pub(super) span: IVec2,
    pub(super) first_word: i32,
    pub(super) first_band: i32,
}

/// For each class, a map in which a cell is set if any cell of the class's span, starting there, is
/// blocked. Against that map the body shrinks to at most one cell, so that its size drops out of
/// the kernels.
#[derive(Clone, Debug)]
pub(super) struct Prepared {
    pub(super) classes: Vec<Class>,
    pub(super) strips: Strips,
    /// The same bits for short moves. A byte holds six rows of a column, and a band of them starts
    /// every four rows, so that one 32-bit load has any 3 x 3 cells.
    pub(super) bands: Vec<u8>,
}

impl Prepared {
    pub(super) fn new(size: IVec2) -> Self {
        Self {
            classes: Vec::new(),
            strips: Strips::new(size, 2),
            bands: Vec::new(),
        }
    }

    pub(super) fn add(
        &mut self,
        span: IVec2,
        blocked: &Strips,
        special: Option<&Strips>,
    ) -> Result<(), GridError> {
        let size = blocked.size;
        let first_band = self.bands.len() as i32;
        // The four spare bytes let a 32-bit load start at the last column.
        let band_count = (size.y as usize).div_ceil(4);
        zeroed(&mut self.bands, size.x as usize * band_count + 4)?;
        let first_word = self
            .strips
            .add_plane()
            .inspect_err(|_| self.bands.truncate(first_band as usize))?;
        let class = Class {
            span,
            first_word,
            first_band,
        };
        self.classes.push(class);
        let whole_map = CellRect {
            min: IVec2::ZERO,
            max: size,
        };
        self.refresh(class, whole_map, blocked, special);
        Ok(())
    }

    /// Brings every class up to date after an edit of `cell`.
    pub(super) fn edited(&mut self, cell: IVec2, blocked: &Strips, special: Option<&Strips>) {
        for index in 0..self.classes.len() {
            let class = self.classes[index];
            let stale = CellRect {
                min: (cell + 1 - class.span).max(IVec2::ZERO),
                max: cell + 1,
            };
            self.refresh(class, stale, blocked, special);
        }
    }

    /// Works out a block of one class's map anew: first its strips, and from those its bands.
    fn refresh(
        &mut self,
        class: Class,
        CellRect { min, max }: CellRect,
        blocked: &Strips,
        special: Option<&Strips>,
    ) {
        let span = class.span;
        let size = blocked.size;
        for (axis, across) in [(0, 1), (1, 0)] {
            for at in (min[axis] & !31..max[axis]).step_by(32) {
                for line in min[across]..max[across] {
                    let last_line = (line + span[across]).min(size[across]) - 1;
                    let merged = blocked.merged(axis, at, line, last_line);
                    let cells = smear(merged, span[axis]);
                    self.strips.write(class.first_word, axis, at, line, cells);
                }
            }
        }
        // Bands overlap by two rows, so a changed row may be in the band above too.
        for top in ((min.y - 2).max(0) & !3..max.y).step_by(4) {
            for x in min.x..max.x {
                let index = class.first_word + self.strips.index(1, top, x);
                let column = self.strips.word(index) >> (top & 31);
                let rows = column as u8 & 0b11_1111;
                let sources = CellRect {
                    min: IVec2::new(x, top),
                    max: IVec2::new(x, top + 5) + span,
                };
                let is_special = rows != 0 && special.is_some_and(|special| special.any(sources));
                let flag = if is_special { BAND_SPECIAL } else { 0 };
                let band = class.first_band + top / 4 * size.x;
                self.bands[(band + x) as usize] = rows | flag;
            }
        }
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.strips.heap_bytes() + self.bands.capacity()
    }
}

/// Sets each of the low 32 bits if any of the `span` bits from it upwards is set.
fn smear(bits: u64, span: i32) -> u32 {
    (0..span).fold(0, |all, shift| all | (bits >> shift) as u32)
}
