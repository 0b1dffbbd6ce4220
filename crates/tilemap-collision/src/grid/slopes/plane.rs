//! One body's short slide on a single straight surface.
//!
//! If every column nearby lies behind one surface or below the body, only that surface counts. The
//! exact rules then stop and turn the body with no search.
//!
//! ```text
//!           . /######
//!   [body] ./########
//!   [____]./#########
//! ######. ###########
//! ```

use super::Shafts;
use super::shafts::bits;
use crate::grid::strips::prefetch;
use crate::query::exact::{Time, deflect, stop_position};
use crate::query::quick::Arrival;
use crate::{Contacts, Fixed, TileSize};
use core::hint::select_unpredictable as select;
use kelapa_core::IVec2;

/// The longest side of a step, up to which no product below overflows.
const MAX_STEP: i32 = 16 * Fixed::PIXEL.0;

impl Shafts {
    /// Asks the cache for the shafts under a body's feet, while quicker ways are tried.
    #[inline(always)]
    pub(in crate::grid) fn prefetch(
        &self,
        tile_size: &TileSize,
        from: IVec2,
        size: IVec2,
        delta: IVec2,
    ) {
        let row = highest_row(tile_size, from.y + size.y, delta);
        let column = tile_size.line_of_positive(0, from.x);
        prefetch(&self.cells, (row * self.columns + column) as usize);
    }

    /// The slide of a body that is in the map, in local coordinates.
    #[inline(never)]
    pub(in crate::grid) fn slide(
        &self,
        tile_size: &TileSize,
        from: IVec2,
        size: IVec2,
        delta: IVec2,
    ) -> Option<Arrival> {
        self.slide_on_plane(tile_size, from, size, delta)
            .or_else(|| self.slide_by_rules(tile_size, from, size, delta))
    }

    #[inline(always)]
    fn slide_on_plane(
        &self,
        tile_size: &TileSize,
        from: IVec2,
        size: IVec2,
        delta: IVec2,
    ) -> Option<Arrival> {
        let longest = delta.x.unsigned_abs().max(delta.y.unsigned_abs());
        if longest > MAX_STEP.min(tile_size.units().y) as u32 {
            return None;
        }
        let tile = tile_size.units();
        let [run, grain] = [self.scale.run, self.scale.grain];
        let row = highest_row(tile_size, from.y + size.y, delta);
        let column_of = |x: i32| tile_size.line_of_positive(0, x);
        let shaft_at = |column: i32| self.get(row * self.columns + column);
        // How far a shaft's level and its slope are below the body, the slope times the run.
        let level_of = |shaft: i32| row * tile.y + bits::depth(shaft) * grain - from.y - size.y;
        let past_peak = |column: i32, fall: i32| {
            from.x - column * tile.x + select(fall < 0, size.x - tile.x, 0)
        };

        // A body meets a slope with the corner that is further uphill.
        let [left, right] = [column_of(from.x), column_of(from.x + size.x - 1)];
        let [left_shaft, right_shaft] = [shaft_at(left), shaft_at(right)];
        let is_right =
            (bits::fall(right_shaft) < 0) | (level_of(right_shaft) < level_of(left_shaft));
        let (column, shaft) = select(is_right, (right, right_shaft), (left, left_shaft));
        // Once that corner has passed the peak, the body is on the level.
        let under_peak = bits::fall(shaft) * past_peak(column, bits::fall(shaft));
        let fall = select(under_peak < 0, 0, bits::fall(shaft));
        let distance = level_of(shaft) * run + under_peak.max(0);
        if distance < 0 {
            return None;
        }

        let approach = |step: IVec2| run * step.y - fall * step.x;
        let is_met = distance < approach(delta);
        let mut stop = delta;
        let mut end = delta;
        if is_met {
            let contact = Time::new(distance.into(), approach(delta).into());
            let is_outside = |position| approach(position) <= distance;
            stop = stop_position(IVec2::ZERO, delta, contact, is_outside);
            end = stop + deflect(delta - stop, self.normals[fall as usize % 64], delta);
        }

        // A top ends or bends only where one of the body's edges is at a border.
        let is_within = |edge: i32, column: i32| {
            let inset = edge + stop.x - column * tile.x;
            (1 < inset) & (inset < tile.x - 1)
        };
        let is_on_top = is_within(from.x, left) & is_within(from.x + size.x, right);
        let is_known = shaft & bits::UNKNOWN_TOP == 0;
        let is_clean = !is_met | is_on_top & is_known;

        let min = stop.min(end).min(IVec2::ZERO) - 1;
        let max = stop.max(end).max(IVec2::ZERO) + IVec2::new(1, i32::from(fall != 0));
        let first = column_of(from.x + min.x);
        let last = column_of(from.x + max.x + size.x - 1);
        let rows_above = row - tile_size.line_of_positive(1, from.y + min.y);
        let depth = bits::depth(shaft);
        let is_harmless = |other: i32| {
            let shaft = shaft_at(other);
            let is_parallel = (fall != 0) & (bits::fall(shaft) == fall);
            let is_behind = is_parallel & (bits::depth(shaft) >= depth + fall * (other - column));
            (is_behind | (level_of(shaft) >= max.y)) & (shaft & bits::HEADROOM >= rows_above)
        };
        let middle = (first + last) >> 1;
        let is_alone =
            (last - first < 3) & is_harmless(first) & is_harmless(middle) & is_harmless(last);
        let contacts = select(is_met, Contacts::BOTTOM, Contacts::NONE);
        (is_clean & is_alone).then_some((from + end, contacts))
    }
}

/// The highest row that a body's `feet` may reach, since a slope can turn a step into a climb.
#[inline(always)]
fn highest_row(tile_size: &TileSize, feet: i32, delta: IVec2) -> i32 {
    let climb = delta.y.min(-delta.x.abs());
    tile_size.line_of_positive(1, feet - 1 + climb)
}
