//! The cells near a long straight path.

use crate::query::quick::Track;
use core::hint::select_unpredictable as select;

/// The bits of fraction in a path's slope.
const FRACTION: u32 = 32;

/// Takes the lines across a path's longer axis in turn.
pub(crate) struct Corridor {
    along: Track,
    across: Track,
    /// The distance across for each unit along, rounded down.
    slope: i64,
    line: i32,
    gap: i32,
}

/// The part of one line that a body may be in.
pub(crate) struct Slice {
    pub(crate) line: i32,
    /// The first and last coordinate on the other axis.
    pub(crate) within: [i32; 2],
}

impl Corridor {
    /// It starts at `line`. The path has some length.
    #[inline(always)]
    pub(crate) fn new(along: Track, across: Track, line: i32) -> Self {
        let slope = (u64::from(across.length as u32) << FRACTION) / u64::from(along.length as u32);
        Self {
            along,
            across,
            slope: slope as i64,
            line,
            gap: along.gap(line),
        }
    }

    /// Ends the path after these distances, so that later slices leave out what lies beyond.
    #[inline(always)]
    pub(crate) fn cut_at(&mut self, along: i32, across: i32) {
        self.along.length = self.along.length.min(along);
        self.across.length = self.across.length.min(across);
    }
}

impl Iterator for Corridor {
    type Item = Slice;

    #[inline(always)]
    fn next(&mut self) -> Option<Slice> {
        let Self {
            along,
            across,
            slope,
            line,
            gap,
        } = *self;
        if gap >= along.length {
            return None;
        }
        self.line += along.signed(1);
        self.gap += along.tile;
        let across_after = |distance: i32| ((i64::from(distance) * slope) >> FRACTION) as i32;
        let enters = across_after(gap.max(0)).min(across.length);
        // Two more units cover the rounding of the slope and of the product.
        let leaves = (across_after(gap + along.span()) + 2).min(across.length);
        let first = across.start + select(across.is_forward(), enters, -leaves);
        let last = first + leaves - enters + across.size - 1;
        Some(Slice {
            line,
            within: [first, last],
        })
    }
}
