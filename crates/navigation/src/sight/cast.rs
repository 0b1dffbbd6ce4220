//! Symmetric shadowcasting (Albert Ford), a line of cells at a time.
//!
//! Each quarter of the view is a wedge that widens line by line from the eye. A wall is seen if the
//! wedge covers any of it, and a floor if the wedge covers its middle. Each run of floor in a line
//! lets a narrower wedge through to the next.
//!
//! ```text
//! depth 3   \ . . . | # # | . /      two wedges go on
//! depth 2     \ . . . . . . /
//! depth 1       \ . . . . /
//! ```

use super::window::Window;
use crate::space::{LOADED, Plane};
use alloc::vec::Vec;

/// Slopes are cells sideways for each line, with this many bits of fraction.
const FRACTION: u32 = 32;
const ONE: i64 = 1 << FRACTION;

/// More than the rounding of a slope can add up to within the largest radius, and less than the gap
/// between any two slopes that differ. With it, an exact tie always falls the same way.
const NUDGE: i64 = 1 << 15;

#[derive(Clone, Copy, Debug)]
pub(super) struct Wedge {
    depth: i64,
    first_slope: i64,
    last_slope: i64,
}

/// The two quarters of a view whose lines are those of one plane.
pub(super) struct Caster<'a> {
    pub(super) walls: &'a Plane,
    /// The eye's bit in `walls`.
    pub(super) eye: usize,
    /// How far the circle reaches sideways at each depth. The eye is as many lines and places into
    /// the window as the greatest depth.
    pub(super) half_widths: &'a [u16],
    pub(super) window: &'a mut Window,
    pub(super) wedges: &'a mut Vec<Wedge>,
}

impl Caster<'_> {
    /// Casts the quarter towards the next lines (1) or the earlier ones (-1).
    #[inline(always)]
    pub(super) fn cast(&mut self, toward: i64) {
        let mut next = Some(Wedge {
            depth: 1,
            first_slope: -ONE,
            last_slope: ONE,
        });
        while let Some(wedge) = next {
            next = self.cross_line(wedge, toward).or_else(|| self.wedges.pop());
        }
    }

    /// Marks what `wedge` sees of its line. Returns one wedge that goes on, and stacks any others.
    #[inline(always)]
    fn cross_line(&mut self, mut wedge: Wedge, toward: i64) -> Option<Wedge> {
        let depth = wedge.depth;
        let half_width = i64::from(*self.half_widths.get(depth as usize)?);
        let first_edge = wedge.first_slope * depth;
        let first = ((first_edge + ONE / 2 + NUDGE) >> FRACTION).max(-half_width);
        let mut last_edge = wedge.last_slope * depth;
        let mut last = ((last_edge + ONE / 2 - NUDGE) >> FRACTION).min(half_width);
        if last < first {
            return None;
        }
        if last - first >= LOADED as i64 {
            // It is too wide for one load, so it is split between two cells.
            last = first + LOADED as i64 / 2;
            wedge.last_slope = self.split(wedge, last + 1);
            last_edge = wedge.last_slope * depth;
        }

        let line = depth * toward;
        let bit = self.eye as i64 + line * self.walls.stride as i64 + first;
        let last_bit = 1_u64 << (last - first);
        let covered = 2 * last_bit - 1;
        let walls = self.walls.starting_at(bit as usize) & covered;

        // Only the two cells at the ends can have their middles outside the wedge.
        let misses_first = first * ONE < first_edge - NUDGE;
        let misses_last = last * ONE > last_edge + NUDGE;
        let missed = u64::from(misses_first) | (u64::from(misses_last) * last_bit);
        let seen = walls | covered & !missed;
        let middle = self.half_widths.len() as i64 - 1;
        self.window
            .mark((middle + line) as usize, (middle + first) as usize, seen);

        wedge.depth += 1;
        if walls == 0 {
            return Some(wedge);
        }
        let mut floors = covered & !walls;
        while floors != 0 {
            // Adding a run's lowest bit carries through the run, to the bit just past its end.
            let lowest = floors & floors.wrapping_neg();
            let carried = floors + lowest;
            let start = first + i64::from(floors.trailing_zeros());
            let end = first + i64::from(carried.trailing_zeros());
            floors &= carried;

            let mut narrower = wedge;
            if start > first {
                narrower.first_slope = slope_before(start, depth);
            }
            if end <= last {
                narrower.last_slope = slope_before(end, depth);
            }
            if floors == 0 {
                return Some(narrower);
            }
            self.wedges.push(narrower);
        }
        None
    }

    /// Stacks the part of `wedge` from the cell at `place` on, and returns the slope of the cut.
    fn split(&mut self, wedge: Wedge, place: i64) -> i64 {
        let cut = slope_before(place, wedge.depth);
        self.wedges.push(Wedge {
            first_slope: cut,
            ..wedge
        });
        cut
    }
}

/// The slope to the border between the cell at `place` and the one before it.
#[inline(always)]
fn slope_before(place: i64, depth: i64) -> i64 {
    (place * ONE - ONE / 2) / depth
}
