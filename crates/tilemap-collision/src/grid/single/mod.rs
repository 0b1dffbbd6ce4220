//! Queries for one body or ray, on the grid's bits.
//!
//! Each returns `None` when the bits cannot settle it, and the caller then asks the exact rules.

mod axes;
mod path;
mod short;
mod track;
mod window;

pub(super) use short::{Nearby, blocked_axes};

use super::Grid;
use crate::query::exact::Stride;
use crate::{Body, Contacts, Layers, Outside};
use core::hint::select_unpredictable;
use kelapa_core::IVec2;

/// The longest side, in cells, of a body that these queries take. Its lines then end within the
/// stored margin.
pub(super) const MAX_SPAN: i32 = 20;

/// Where a move ends, in local coordinates, and what it met.
type Arrival = (IVec2, Contacts);

impl Grid {
    #[inline(always)]
    fn is_in_map(&self, position: IVec2) -> bool {
        // A negative offset wraps to a huge one, so one comparison checks both ends.
        let offset = position.wrapping_sub(self.extent.corner).as_uvec2();
        offset.x < self.extent.size.x as u32 && offset.y < self.extent.size.y as u32
    }

    /// The local position of a body that is in the map, of a usual size, and blocked by plain
    /// tiles.
    #[inline(always)]
    fn localize(&self, body: Body) -> Option<IVec2> {
        let size = body.size.units().wrapping_sub(IVec2::ONE).as_uvec2();
        let largest = self.extent.largest_body.as_uvec2();
        let is_usual = size.x < largest.x
            && size.y < largest.y
            && body.filter.mask.intersects(Layers::DEFAULT);
        (is_usual && self.is_in_map(body.position.units()))
            .then(|| body.position.units() - self.extent.origin)
    }

    /// Whether a move from within the map stays within the stored cells.
    #[inline(always)]
    fn stays_near(&self, from: IVec2, delta: IVec2) -> bool {
        self.outside == Outside::Solid || self.is_in_map(from.wrapping_add(delta))
    }

    #[inline(always)]
    fn line(&self, axis: usize, local: i32) -> i32 {
        self.tile_size.line_of_positive(axis, local)
    }

    /// The first and last line that a stretch covers.
    #[inline(always)]
    fn lines(&self, axis: usize, start: i32, length: i32) -> [i32; 2] {
        [self.line(axis, start), self.line(axis, start + length - 1)]
    }

    /// Whether a stretch of one `line` that runs along `axis` has a blocked cell.
    #[inline(always)]
    fn is_line_blocked(&self, axis: usize, line: i32, start: i32, length: i32) -> bool {
        let [first, last] = self.lines(axis, start, length);
        // The shift drops the cells after the last.
        self.blocked.line(axis, first, line) << (63 - (last - first)) != 0
    }

    /// Whether a box covers a blocked cell. Its rows are merged into one word, and tested at once.
    #[inline(always)]
    fn is_any_blocked(&self, min: IVec2, max: IVec2) -> bool {
        let [left, right] = [self.line(0, min.x), self.line(0, max.x - 1)];
        let [top, bottom] = [self.line(1, min.y), self.line(1, max.y - 1)];
        self.blocked.merged(0, left, top, bottom) << (63 - (right - left)) != 0
    }

    /// Whether anything is blocked in the box that a short move spans.
    #[inline(always)]
    fn is_swept_blocked(&self, from: IVec2, size: IVec2, delta: IVec2) -> bool {
        self.is_any_blocked(from.min(from + delta), from.max(from + delta) + size)
    }

    /// The bits settle an overlap, unless one of the cells under the body is special.
    #[inline(always)]
    pub(super) fn quick_overlap(&self, body: Body) -> Option<bool> {
        let corner = self.localize(body)?;
        let size = body.size.units();
        let is_blocked = self.is_any_blocked(corner, corner + size);
        let is_unsure = self.special_count > 0
            && is_blocked
            && self.special.any(self.tile_size.cells_of(corner, size));
        (!is_unsure).then_some(is_blocked)
    }

    /// Runs a move in local coordinates, and vouches for it unless it may have met a special tile.
    ///
    /// The cheapest tests come first: a short step through the open, then one along a surface.
    #[inline(always)]
    pub(super) fn quick_move(&self, body: Body, delta: IVec2, stride: Stride) -> Option<Arrival> {
        let from = self.localize(body)?;
        let size = body.size.units();
        if !self.stays_near(body.position.units(), delta) {
            return None;
        }
        let is_within_tile = |axis: usize| {
            let tile = self.tile_size.units()[axis];
            delta[axis].wrapping_add(tile) as u32 <= 2 * tile as u32
        };
        let is_short = is_within_tile(0) && is_within_tile(1);
        if is_short && !self.is_swept_blocked(from, size, delta) {
            return Some((body.position.units() + delta, Contacts::NONE));
        }
        let brushing = if is_short {
            self.brush(from, size, delta, stride)
        } else {
            None
        };
        let (end, contacts) = match (brushing, stride) {
            (Some(arrival), _) => arrival,
            (None, Stride::Axes) => self.move_axes_on_bits(from, size, delta)?,
            (None, Stride::Slide) => {
                let short_slide = if is_short {
                    self.slide_short(from, size, delta)
                } else {
                    None
                };
                match short_slide {
                    // It starts inside, and the exact rules free it.
                    Some((_, Contacts::STUCK)) => return None,
                    Some(arrival) => arrival,
                    None => self.slide_long(from, size, delta)?,
                }
            }
        };
        let is_unsure = self.special_count > 0
            && !contacts.is_empty()
            && self.met_special(from, end, size, contacts);
        (!is_unsure).then_some((end + self.extent.origin, contacts))
    }

    /// Whatever blocked a side lies in the line next to that side at the end, beside the way that
    /// the body came.
    fn met_special(&self, from: IVec2, end: IVec2, size: IVec2, contacts: Contacts) -> bool {
        let swept = self
            .tile_size
            .cells_of(from.min(end), size + (end - from).abs());
        let beside = |axis: usize, backwards: Contacts| {
            let line = if contacts.contains(backwards) {
                swept.min[axis] - 1
            } else {
                swept.max[axis]
            };
            let mut cells = swept;
            cells.min[axis] = line;
            cells.max[axis] = line + 1;
            self.special.any(cells)
        };
        contacts.intersects(Contacts::WALLS) && beside(0, Contacts::LEFT)
            || contacts.intersects(Contacts::TOP_OR_BOTTOM) && beside(1, Contacts::TOP)
    }
}

/// The contacts of a move by `delta` that was blocked on these axes.
#[inline(always)]
fn contacts_of(delta: IVec2, [x, y]: [bool; 2]) -> Contacts {
    // Each axis has two bits: 1 for its backward side, and 2 for its forward one.
    let side = |is_blocked, delta: i32| select_unpredictable(is_blocked, 2 + (delta >> 31), 0);
    Contacts((side(x, delta.x) + 4 * side(y, delta.y)) as u8)
}
