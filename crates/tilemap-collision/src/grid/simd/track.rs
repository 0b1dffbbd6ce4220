//! Long moves on one axis, and a scan of the cells ahead of them.

use super::frame::{Frame, Ruler};
use super::lanes::{EXPONENT_BIAS, Int, IntLanes, Lanes, Mask, splat};
use fearless_simd::prelude::*;

/// The cells that one read holds, from a body's rear on. They fit a load at any byte, and an
/// `f32`'s digits.
pub(super) const WINDOW: i32 = 23;

/// The longest move, in cells: the body itself may take two.
pub(super) const REACH: i32 = WINDOW - 2;

/// A move on one axis, for a vector of bodies at most one cell long.
#[derive(Clone, Copy)]
pub(super) struct Track<S: Simd> {
    /// The rearmost line that the body is in.
    pub(super) rear: Int<S>,
    /// The distance to move before entering that line: never positive.
    pub(super) gap: Int<S>,
    pub(super) length: Int<S>,
    /// All ones for a move towards smaller coordinates.
    pub(super) is_back: Int<S>,
    pub(super) tile: Int<S>,
    /// The distance from entering a line to leaving it.
    pub(super) span: Int<S>,
}

impl<S: Simd> Track<S> {
    /// `last_unit` is one less than the size.
    #[inline(always)]
    pub(super) fn new(ruler: &Ruler, local: Int<S>, last_unit: Int<S>, delta: Int<S>) -> Self {
        let is_back = delta >> 31;
        let tile = splat(local.token(), ruler.tile);
        let (rear, inset) = ruler.place::<S>(local + (last_unit & is_back), is_back);
        Self {
            rear,
            gap: !inset - last_unit,
            length: delta.abs(),
            is_back,
            tile,
            span: last_unit + (ruler.tile + 1),
        }
    }

    /// Negative where a move starts outside the map, is longer than `longest`, or leaves a map with
    /// no walls.
    #[inline(always)]
    pub(super) fn unfit(
        frame: &Frame<'_>,
        axis: usize,
        local: Int<S>,
        delta: Int<S>,
        longest: i32,
    ) -> Int<S> {
        let ruler = &frame.rulers[axis];
        let unfit = ruler.outside::<S>(local) | (splat(local.token(), longest) - delta.abs());
        if frame.is_open {
            unfit | ruler.outside::<S>(local + delta)
        } else {
            unfit
        }
    }

    /// `self` where `mask` is set, and `other` elsewhere.
    #[inline(always)]
    pub(super) fn or(self, mask: Mask<S>, other: Self) -> Self {
        Self {
            rear: mask.select(self.rear, other.rear),
            gap: mask.select(self.gap, other.gap),
            length: mask.select(self.length, other.length),
            is_back: mask.select(self.is_back, other.is_back),
            tile: mask.select(self.tile, other.tile),
            span: mask.select(self.span, other.span),
        }
    }

    /// The line `steps` on from the rearmost.
    #[inline(always)]
    pub(super) fn line(&self, steps: Int<S>) -> Int<S> {
        self.rear + steps.negated_by(self.is_back)
    }

    /// The distance to move before entering that line.
    #[inline(always)]
    pub(super) fn gap_to(&self, steps: Int<S>) -> Int<S> {
        self.gap + steps * self.tile
    }

    /// The same move, less its `steps` rearmost lines.
    #[inline(always)]
    pub(super) fn skip(self, steps: Int<S>) -> Self {
        Self {
            rear: self.line(steps),
            gap: self.gap_to(steps),
            ..self
        }
    }

    /// The lowest of `count` lines from the rearmost on.
    #[inline(always)]
    pub(super) fn lowest(&self, count: i32) -> Int<S> {
        self.rear - (self.is_back & (count - 1))
    }

    /// The steps from the rearmost line to the first that is set in `cells`, as read for the lowest
    /// of a window. With none, [`WINDOW`] or more.
    #[inline(always)]
    pub(super) fn steps_to_first(&self, cells: Int<S>) -> Int<S> {
        let cells = (cells >> (self.lowest(WINDOW) & 7)) | (1 << WINDOW);
        // Forwards this keeps the lowest bit. Backwards it may keep none, whose exponent is as good
        // as a distant cell's.
        let simd = cells.token();
        let is_back = self.is_back.is_negative();
        let exponent = (cells & is_back.select(splat(simd, (1 << WINDOW) - 1), -cells)).exponent();
        // Remove the exponent's bias, and going back count from the window's other end.
        let correction = is_back.select(
            splat(simd, WINDOW + EXPONENT_BIAS),
            splat(simd, -EXPONENT_BIAS),
        );
        (exponent ^ self.is_back) + correction
    }
}

/// A [`Track`] for each body of a block, kept from one stage to the next.
#[derive(Default)]
pub(super) struct Tracks([Lanes; 6]);

impl Tracks {
    #[inline(always)]
    pub(super) fn set<S: Simd>(&mut self, at: usize, track: Track<S>) {
        let [rear, gap, length, is_back, tile, span] = &mut self.0;
        rear.set(at, track.rear);
        gap.set(at, track.gap);
        length.set(at, track.length);
        is_back.set(at, track.is_back);
        tile.set(at, track.tile);
        span.set(at, track.span);
    }

    #[inline(always)]
    pub(super) fn get<S: Simd>(&self, simd: S, at: usize) -> Track<S> {
        let [rear, gap, length, is_back, tile, span] = &self.0;
        Track {
            rear: rear.get(simd, at),
            gap: gap.get(simd, at),
            length: length.get(simd, at),
            is_back: is_back.get(simd, at),
            tile: tile.get(simd, at),
            span: span.get(simd, at),
        }
    }
}
