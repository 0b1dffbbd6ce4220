//! Long moves on one axis: the lines that they cover, and a scan of those lines.

use super::frame::{Frame, Ruler};
use super::lanes::{Int, IntLanes, Lanes, Mask, splat};
use fearless_simd::prelude::*;

/// The longest move, in cells. With the body's own it covers 23, which fit one load and an `f32`'s digits.
pub(super) const REACH: i32 = 21;

/// A move on one axis, for a vector of bodies at most one cell long.
#[derive(Clone, Copy)]
pub(super) struct Track<S: Simd> {
    /// The first and last line that the move covers.
    pub(super) low: Int<S>,
    pub(super) high: Int<S>,
    /// The distance to move before entering the rearmost of those: never positive.
    pub(super) gap: Int<S>,
    pub(super) length: Int<S>,
    /// All ones for a move towards smaller coordinates.
    pub(super) is_back: Int<S>,
    pub(super) tile: Int<S>,
    pub(super) size: Int<S>,
}

impl<S: Simd> Track<S> {
    #[inline(always)]
    pub(super) fn new(ruler: &Ruler, local: Int<S>, size: Int<S>, delta: Int<S>) -> Self {
        let (is_back, tile) = (delta >> 31, splat(local.token(), ruler.tile));
        let low = ruler.line::<S>(local + (delta & is_back));
        let high = ruler.line::<S>(local + size - 1 + (delta & !is_back));
        let offset = ruler.border::<S>(delta.is_negative().select(high, low)) - local;
        let gap = delta.is_negative().select(-offset - tile, offset - size);
        Self { low, high, gap, length: delta.abs(), is_back, tile, size }
    }

    /// Negative where a move starts outside the map, is longer than `longest`, or leaves a map with no walls.
    #[inline(always)]
    pub(super) fn unfit(frame: &Frame<'_>, axis: usize, local: Int<S>, delta: Int<S>, longest: i32) -> Int<S> {
        let ruler = &frame.rulers[axis];
        let unfit = ruler.outside::<S>(local) | (splat(local.token(), longest) - delta.abs());
        if frame.is_open { unfit | ruler.outside::<S>(local + delta) } else { unfit }
    }

    /// `self` where `mask` is set, and `other` elsewhere.
    #[inline(always)]
    pub(super) fn or(self, mask: Mask<S>, other: Self) -> Self {
        Self {
            low: mask.select(self.low, other.low),
            high: mask.select(self.high, other.high),
            gap: mask.select(self.gap, other.gap),
            length: mask.select(self.length, other.length),
            is_back: mask.select(self.is_back, other.is_back),
            tile: mask.select(self.tile, other.tile),
            size: mask.select(self.size, other.size),
        }
    }

    /// The line `steps` on from the rearmost.
    #[inline(always)]
    pub(super) fn line(&self, steps: Int<S>) -> Int<S> {
        self.is_back.is_negative().select(self.high - steps, self.low + steps)
    }

    /// The distance to move before entering that line.
    #[inline(always)]
    pub(super) fn gap_to(&self, steps: Int<S>) -> Int<S> {
        self.gap + steps * self.tile
    }

    /// The same move, less its `steps` rearmost lines.
    #[inline(always)]
    pub(super) fn skip(self, steps: Int<S>) -> Self {
        let (low, high) = (self.low + (steps & !self.is_back), self.high - (steps & self.is_back));
        Self { low, high, gap: self.gap_to(steps), ..self }
    }

    /// The steps from the rearmost line to the first that is set in `cells`, as read for `low`; with none, to the
    /// line after the move's last.
    #[inline(always)]
    pub(super) fn steps_to_first(&self, cells: Int<S>) -> Int<S> {
        let count = self.high - self.low + 1;
        let (cells, end) = (cells >> (self.low & 7), splat(cells.token(), 1) << count);
        let is_back = self.is_back.is_negative();
        let edge = is_back.select(((cells & (end - 1)) << 1) | 1, (cells | end).lowest_bit()).top_bit_index();
        is_back.select(count - edge, edge)
    }
}

/// A [`Track`] for each body of a block, kept from one stage to the next.
#[derive(Default)]
pub(super) struct Tracks([Lanes; 7]);

impl Tracks {
    #[inline(always)]
    pub(super) fn set<S: Simd>(&mut self, at: usize, track: Track<S>) {
        let [low, high, gap, length, is_back, tile, size] = &mut self.0;
        low.set(at, track.low);
        high.set(at, track.high);
        gap.set(at, track.gap);
        length.set(at, track.length);
        is_back.set(at, track.is_back);
        tile.set(at, track.tile);
        size.set(at, track.size);
    }

    #[inline(always)]
    pub(super) fn get<S: Simd>(&self, simd: S, at: usize) -> Track<S> {
        let [low, high, gap, length, is_back, tile, size] = &self.0;
        Track {
            low: low.get(simd, at),
            high: high.get(simd, at),
            gap: gap.get(simd, at),
            length: length.get(simd, at),
            is_back: is_back.get(simd, at),
            tile: tile.get(simd, at),
            size: size.get(simd, at),
        }
    }
}
