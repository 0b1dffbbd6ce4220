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

/// A terrain's walls, floors and special tiles.
type Sources<'a> = (&'a Strips, Option<&'a Strips>, Option<&'a Strips>);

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
///
/// If there are ledges, a second map follows the first. A cell is also set there if the bottom row
/// of its span has a ledge.
#[derive(Clone, Debug)]
pub(super) struct Prepared {
    pub(super) classes: Vec<Class>,
    pub(super) strips: Strips,
    /// The same bits for short moves. A byte holds six rows of a column, and a band of them starts
    /// every four rows, so that one 32-bit load has any 3 x 3 cells.
    pub(super) bands: Vec<u8>,
    /// The words and the bytes from a class's first map to its second, or zero if it has only one.
    pub(super) words_to_floors: i32,
    pub(super) bands_to_floors: i32,
}

impl Prepared {
    pub(super) fn new(size: IVec2, has_ledges: bool) -> Self {
        let strips = Strips::new(size);
        Self {
            classes: Vec::new(),
            words_to_floors: if has_ledges { strips.plane_len } else { 0 },
            bands_to_floors: if has_ledges {
                band_bytes(size) as i32
            } else {
                0
            },
            strips,
            bands: Vec::new(),
        }
    }

    pub(super) fn add(&mut self, span: IVec2, sources: Sources<'_>) -> Result<(), GridError> {
        let size = self.strips.size;
        let maps = if self.words_to_floors > 0 { 2 } else { 1 };
        let first_band = self.bands.len() as i32;
        zeroed(&mut self.bands, maps * band_bytes(size))?;
        let first_word = self
            .strips
            .add_planes(maps)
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
        self.refresh(class, whole_map, sources);
        Ok(())
    }

    /// Brings every class up to date after an edit of `cell`.
    #[inline]
    pub(super) fn edited(&mut self, cell: IVec2, sources: Sources<'_>) {
        for index in 0..self.classes.len() {
            let class = self.classes[index];
            let stale = CellRect {
                min: (cell + 1 - class.span).max(IVec2::ZERO),
                max: cell + 1,
            };
            self.refresh(class, stale, sources);
        }
    }

    /// Works out a block of one class's maps anew: first their strips, and from those their bands.
    fn refresh(&mut self, class: Class, block: CellRect, (walls, floors, special): Sources<'_>) {
        let CellRect { min, max } = block;
        let span = class.span;
        let floor_class = Class {
            span,
            first_word: class.first_word + self.words_to_floors,
            first_band: class.first_band + self.bands_to_floors,
        };
        for (axis, across) in [(0, 1), (1, 0)] {
            for at in (min[axis] & !31..max[axis]).step_by(32) {
                for line in min[across]..max[across] {
                    let last_line = (line + span[across]).min(walls.size[across]) - 1;
                    let cells = smear(walls.merged(axis, at, line, last_line), span[axis]);
                    self.strips.write(class.first_word, axis, at, line, cells);
                    let Some(floors) = floors else { continue };
                    let underfoot = if axis == 0 {
                        smear(floors.line(0, at, last_line), span.x)
                    } else {
                        (floors.merged(1, at, line, last_line) >> (span.y - 1)) as u32
                    };
                    self.strips
                        .write(floor_class.first_word, axis, at, line, cells | underfoot);
                }
            }
        }
        self.refresh_bands(class, block, special);
        if floors.is_some() {
            self.refresh_bands(floor_class, block, None);
        }
    }

    fn refresh_bands(
        &mut self,
        class: Class,
        CellRect { min, max }: CellRect,
        special: Option<&Strips>,
    ) {
        // Bands overlap by two rows, so a changed row may be in the band above too.
        for top in ((min.y - 2).max(0) & !3..max.y).step_by(4) {
            for x in min.x..max.x {
                let index = class.first_word + self.strips.index(1, top, x);
                let column = self.strips.word(index) >> (top & 31);
                let rows = column as u8 & 0b11_1111;
                let sources = CellRect {
                    min: IVec2::new(x, top),
                    max: IVec2::new(x, top + 5) + class.span,
                };
                let is_special = rows != 0 && special.is_some_and(|special| special.any(sources));
                let flag = if is_special { BAND_SPECIAL } else { 0 };
                let band = class.first_band + top / 4 * self.strips.size.x;
                self.bands[(band + x) as usize] = rows | flag;
            }
        }
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.strips.heap_bytes() + self.bands.capacity()
    }
}

/// The bytes of one map's bands. The four spare ones let a 32-bit load start at the last column.
fn band_bytes(size: IVec2) -> usize {
    size.x as usize * (size.y as usize).div_ceil(4) + 4
}

/// Sets each of the low 32 bits if any of the `span` bits from it upwards is set.
fn smear(bits: u64, span: i32) -> u32 {
    (0..span).fold(0, |all, shift| all | (bits >> shift) as u32)
}
