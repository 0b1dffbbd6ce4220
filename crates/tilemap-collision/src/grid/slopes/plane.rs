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
use crate::query::exact::{Time, deflect, stop_position};
use crate::query::quick::Arrival;
use crate::{Contacts, Fixed, TileSize};
use core::hint::select_unpredictable as select;
use kelapa_core::IVec2;

/// The longest side of a step, up to which no product below overflows.
const MAX_STEP: i32 = 16 * Fixed::PIXEL.0;

/// The bits of a shaft that say where its top lies.
const TOP: i32 = bits::FALLS | bits::DEPTH;

impl Shafts {
    /// The commonest case of a plane: a body that stands on whole tiles walks on along them. It is
    /// in the map, in local coordinates, and its step is short.
    #[inline(always)]
    pub(in crate::grid) fn glide(
        &self,
        tile_size: &TileSize,
        from: IVec2,
        size: IVec2,
        delta: IVec2,
    ) -> Option<Arrival> {
        let feet = from.y + size.y;
        let row = tile_size.line_of_positive(1, feet - 1);
        let is_pressed = ((row + 1) * tile_size.units().y == feet) & (delta.y > 0);
        if !is_pressed {
            return None;
        }
        let first = tile_size.line_of_positive(0, from.x + delta.x.min(0));
        let last = tile_size.line_of_positive(0, from.x + size.x - 1 + delta.x.max(0));
        let [left, middle, right] = [first, (first + last) >> 1, last].map(|it| self.at(it, row));
        let least = |mask: i32| (left & mask).min(middle & mask).min(right & mask);
        let next_row = self.scale.height << bits::DEPTH_SHIFT;
        let rows_above = row - tile_size.line_of_positive(1, from.y);
        let is_open = (least(bits::DEPTH) >= next_row) & (least(bits::HEADROOM) >= rows_above);
        let is_held = select(delta.x < 0, right, left) & TOP == next_row;

        // A body that leaves a peak with its front can be turned up that slope. Its front then
        // enters a new column, and its rear is in another, so the peak is in the middle one.
        let is_too_wide = last - first > i32::from(middle & bits::SLOPED == 0) + 1;
        let is_known = (left | middle | right) & bits::UNKNOWN_TOP == 0;
        let is_sure = is_open & is_held & is_known & !is_too_wide;
        is_sure.then_some((from + delta.with_y(0), Contacts::BOTTOM))
    }

    /// The same for any plane, and for a step that does not reach it.
    #[inline(never)]
    pub(in crate::grid) fn slide_on_plane(
        &self,
        tile_size: &TileSize,
        from: IVec2,
        size: IVec2,
        delta: IVec2,
    ) -> Option<Arrival> {
        let tile = tile_size.units();
        if delta.abs().max_element() > MAX_STEP.min(tile.y) {
            return None;
        }
        // A slope can turn a step into a climb, and half of a rise or a fall into a step to the
        // side. The extra units cover rounding.
        let climb = delta.y.min(-delta.x.abs()) - 1;
        let slip = delta.y.abs() / 2 + 2;
        let feet = from.y + size.y;
        let row = tile_size.line_of_positive(1, feet + climb);
        let rows_above = row - tile_size.line_of_positive(1, from.y + climb);
        let column_of = |x: i32| tile_size.line_of_positive(0, x);
        let first = column_of(from.x + delta.x.min(0) - slip);
        let last = column_of(from.x + size.x + delta.x.max(0) + slip);
        let below_feet = |depth: i32| row * tile.y - feet + depth * self.scale.grain;

        // A body meets a slope with the corner that is further uphill.
        let [left, right] = [column_of(from.x), column_of(from.x + size.x - 1)];
        let [left_shaft, right_shaft] = [self.at(left, row), self.at(right, row)];
        let is_higher = right_shaft & bits::DEPTH < left_shaft & bits::DEPTH;
        let is_right = is_higher | (bits::fall(right_shaft) < 0);
        let column = select(is_right, right, left);
        let shaft = select(is_right, right_shaft, left_shaft);
        // Once that corner has passed the peak, the body is on the level.
        let from_peak = select(bits::fall(shaft) < 0, size.x - tile.x, 0);
        let under_peak = bits::fall(shaft) * (from.x - column * tile.x + from_peak);
        let fall = select(under_peak < 0, 0, bits::fall(shaft));
        // This is how far the plane is below the body, times the run.
        let distance = below_feet(bits::depth(shaft)) * self.scale.run + under_peak.max(0);

        let mut headroom = bits::HEADROOM;
        let mut depth_of_others = bits::depth(bits::DEPTH);
        for other in [first, (first + last) >> 1, last] {
            let others = self.at(other, row);
            let is_behind = (fall != 0) & lies_behind(others, shaft, fall * (other - column));
            // Even to touch an unknown tile can turn a body, so it counts as a grain higher.
            let depth = bits::depth(others) - i32::from(others & bits::UNKNOWN_TOP != 0);
            depth_of_others = select(is_behind, depth_of_others, depth_of_others.min(depth));
            headroom = headroom.min(others & bits::HEADROOM);
        }
        if (distance < 0) | (last - first > 2) | (headroom < rows_above) {
            return None;
        }
        let room = below_feet(depth_of_others);

        let approach = |step: IVec2| self.scale.run * step.y - fall * step.x;
        if approach(delta) <= distance {
            return (room >= delta.y.max(0)).then_some((from + delta, Contacts::NONE));
        }
        let contact = Time::new(distance.into(), approach(delta).into());
        let is_outside = |position| approach(position) <= distance;
        let stop = stop_position(IVec2::ZERO, delta, contact, is_outside);
        let end = stop + deflect(delta - stop, self.normals[fall as usize % 64], delta);

        // A top ends or bends only where one of the body's edges is at a border.
        let is_within = |edge: i32, column: i32| {
            let inset = edge + stop.x - column * tile.x;
            (1 < inset) & (inset < tile.x - 1)
        };
        let is_on_top = is_within(from.x, left) & is_within(from.x + size.x, right);
        // On a slope, the contact may lie a unit below the stop.
        let lowest = stop.y.max(end.y).max(0) + i32::from(fall != 0);
        (is_on_top & (room >= lowest)).then_some((from + end, Contacts::BOTTOM))
    }
}

/// Whether a shaft's top has the same fall as that of `plane`, and is at least `drop` grains deeper.
///
/// The falls are the higher bits, so one subtraction compares both.
#[inline(always)]
fn lies_behind(shaft: i32, plane: i32, drop: i32) -> bool {
    let in_plane = (plane & TOP).wrapping_add(drop << bits::DEPTH_SHIFT);
    (0..2 * bits::DEPTH).contains(&(shaft & TOP).wrapping_sub(in_plane))
}
