//! One axis of a move.

use super::Cells;
use core::hint::select_unpredictable as select;
use kelapa_core::IVec2;

/// A body's move on one axis. Distances are measured in its direction of travel.
#[derive(Clone, Copy)]
pub(crate) struct Track {
    pub(crate) axis: usize,
    pub(crate) start: i32,
    pub(crate) size: i32,
    pub(crate) tile: i32,
    /// All ones towards smaller coordinates, or else zero. The compiler turns a `bool` into
    /// branches, which miss.
    pub(crate) back: i32,
    pub(crate) length: i32,
}

impl Track {
    #[inline(always)]
    pub(crate) fn new(tile: IVec2, axis: usize, from: IVec2, size: IVec2, delta: IVec2) -> Self {
        let pick = |vector: IVec2| select(axis == 0, vector.x, vector.y);
        Self {
            axis,
            start: pick(from),
            size: pick(size),
            tile: pick(tile),
            back: pick(delta) >> 31,
            length: pick(delta).abs(),
        }
    }

    /// A move's longer axis and its shorter one. A branch here would miss half of the time.
    #[inline(always)]
    pub(crate) fn longer_first(
        tile: IVec2,
        from: IVec2,
        size: IVec2,
        delta: IVec2,
    ) -> (Self, Self) {
        let is_steep = delta.y.abs() > delta.x.abs();
        let longer = Self::new(tile, usize::from(is_steep), from, size, delta);
        let shorter = Self::new(tile, usize::from(!is_steep), from, size, delta);
        (longer, shorter)
    }

    /// `self` if `is_self`, with no branch.
    #[inline(always)]
    pub(crate) fn or(self, is_self: bool, other: Self) -> Self {
        Self {
            axis: select(is_self, self.axis, other.axis),
            start: select(is_self, self.start, other.start),
            size: select(is_self, self.size, other.size),
            tile: select(is_self, self.tile, other.tile),
            back: select(is_self, self.back, other.back),
            length: select(is_self, self.length, other.length),
        }
    }

    #[inline(always)]
    pub(crate) fn is_forward(&self) -> bool {
        self.back == 0
    }

    /// Whether ledges stop it.
    #[inline(always)]
    pub(crate) fn is_falling(&self) -> bool {
        (self.axis == 1) & self.is_forward()
    }

    #[inline(always)]
    pub(crate) fn signed(&self, distance: i32) -> i32 {
        (distance ^ self.back) - self.back
    }

    /// What is left of the move after `distance`.
    #[inline(always)]
    pub(crate) fn after(self, distance: i32) -> Self {
        Self {
            start: self.start + self.signed(distance),
            length: self.length - distance,
            ..self
        }
    }

    /// What is left of the move when `other` has gone `distance`, rounded towards its start.
    #[inline(always)]
    pub(crate) fn when(self, other: &Self, distance: i32) -> Self {
        let product = u64::from(distance as u32) * u64::from(self.length as u32);
        self.after((product / u64::from(other.length as u32)) as i32)
    }

    /// The body's rearmost unit at the start.
    #[inline(always)]
    pub(crate) fn rear_edge(&self) -> i32 {
        self.start + ((self.size - 1) & self.back)
    }

    /// The rearmost line that the body starts in.
    #[inline(always)]
    pub(crate) fn rear(&self, cells: impl Cells) -> i32 {
        cells.line(self.axis, self.rear_edge())
    }

    /// The foremost line that the body starts in.
    #[inline(always)]
    pub(crate) fn front(&self, cells: impl Cells) -> i32 {
        cells.line(self.axis, self.start + ((self.size - 1) & !self.back))
    }

    /// The first line that the body would enter.
    #[inline(always)]
    pub(crate) fn next(&self, cells: impl Cells) -> i32 {
        self.front(cells) + self.signed(1)
    }

    /// The most lines that the body can cover behind one that it is in, or is about to enter.
    #[inline(always)]
    pub(crate) fn most_lines_behind(&self, cells: impl Cells) -> i32 {
        cells.line(self.axis, self.size + self.tile - 1)
    }

    /// The lines that the body starts in.
    #[inline(always)]
    pub(crate) fn lines(&self, cells: impl Cells) -> [i32; 2] {
        cells.lines(self.axis, self.start, self.size)
    }

    /// The distance to move before the body enters `line`: negative if it is in or past it.
    #[inline(always)]
    pub(crate) fn gap(&self, line: i32) -> i32 {
        let offset = line * self.tile - self.start;
        select(self.is_forward(), offset - self.size, -offset - self.tile)
    }

    /// The distance from entering a line to leaving it.
    #[inline(always)]
    pub(crate) fn span(&self) -> i32 {
        self.tile + self.size
    }

    /// Whether moving `distance` takes less time than `other` takes to move `other_distance`.
    #[cfg(feature = "alloc")]
    #[inline(always)]
    pub(crate) fn is_sooner(&self, distance: i32, other: &Self, other_distance: i32) -> bool {
        i64::from(distance) * i64::from(other.length)
            < i64::from(other_distance) * i64::from(self.length)
    }
}
