//! Queries for one body or ray, on a terrain's bits.
//!
//! Each returns `None` when the bits cannot settle it, and the caller then asks the exact rules.

mod bits;
mod course;
mod ray;
mod window;

use super::terrain::Terrain;
use crate::query::exact::{Corridor, Stride};
use crate::query::quick::{Arrival, Cells, Track, glide, is_short, walk};
use crate::{Body, Character, FixedVec, Outside};
use bits::Bits;
use kelapa_core::IVec2;

/// The longest side, in cells, of a body that these queries take. Its lines then end within the
/// stored margin.
pub(super) const MAX_SPAN: i32 = 20;

impl Terrain {
    #[inline(always)]
    fn bits(&self, drop_through: bool) -> Bits<'_> {
        Bits {
            terrain: self,
            sees_ledges: !drop_through,
        }
    }

    #[inline(always)]
    fn is_in_map(&self, position: IVec2) -> bool {
        // A negative offset wraps to a huge one, so one comparison checks both ends.
        let offset = position.wrapping_sub(self.extent.corner).as_uvec2();
        offset.x < self.extent.size.x as u32 && offset.y < self.extent.size.y as u32
    }

    /// The local position of a body that is in the map, and of a usual size.
    #[inline(always)]
    fn localize(&self, body: Body) -> Option<IVec2> {
        let size = body.size.units().wrapping_sub(IVec2::ONE).as_uvec2();
        let largest = self.extent.largest_body.as_uvec2();
        let is_usual = size.x < largest.x && size.y < largest.y;
        (is_usual && self.is_in_map(body.position.units()))
            .then(|| body.position.units() - self.extent.origin)
    }

    /// Whether a move from within the map stays within the stored cells.
    #[inline(always)]
    fn stays_near(&self, from: IVec2, delta: IVec2) -> bool {
        self.outside == Outside::Solid || self.is_in_map(from.wrapping_add(delta))
    }

    /// The bits settle an overlap, unless one of the cells under the body is special.
    #[inline(always)]
    pub(super) fn quick_overlap(&self, body: Body) -> Option<bool> {
        let corner = self.localize(body)?;
        let columns = self.bits(true).lines(0, corner.x, body.size.x.0);
        let rows = self.bits(true).lines(1, corner.y, body.size.y.0);
        let is_special = self
            .special
            .as_ref()
            .is_some_and(|special| special.any_in_block(columns, rows));
        (!is_special).then(|| self.walls.any_in_block(columns, rows))
    }

    /// How far along its longer axis a body's path is surely free, or `None` if all of it is.
    pub(super) fn clear_distance(&self, body: Body, delta: IVec2) -> Option<i32> {
        let is_usual = delta != IVec2::ZERO
            && FixedVec::from_units(delta).is_in_range()
            && self.stays_near(body.position.units(), delta);
        let Some(from) = self.localize(body).filter(|_| is_usual) else {
            return Some(0);
        };
        let bits = self.bits(body.filter.drop_through);
        let (along, across) = Track::longer_first(bits.tile(), from, body.size.units(), delta);
        // A long body may drift so far across while it is in one line that the slices say little.
        let drifts_far = across.is_sooner(4 * across.tile, &along, along.span());
        if drifts_far {
            return Some(0);
        }
        let is_falling = delta.y > 0;
        let blocked = Corridor::new(along, across, along.rear(bits)).find(|slice| {
            let within = slice.within.map(|edge| bits.line(across.axis, edge));
            bits.is_line_blocked(along.axis, slice.line, within, is_falling)
        })?;
        Some(along.gap(blocked.line).max(0))
    }

    /// Runs a move in local coordinates. The cheapest ways are tried first.
    #[inline(always)]
    pub(super) fn quick_move(&self, body: Body, delta: IVec2, stride: Stride) -> Option<Arrival> {
        let from = self.localize(body)?;
        let size = body.size.units();
        if !self.stays_near(body.position.units(), delta) {
            return None;
        }
        let bits = self.bits(body.filter.drop_through);
        let is_short = is_short(self.tile_size, delta);
        let shafts = self
            .shafts_for(body.filter)
            .filter(|_| stride == Stride::Slide);
        let tile_size = &self.tile_size;
        if let Some(shafts) = shafts {
            shafts.prefetch(tile_size, from + IVec2::new(0, size.y - 1));
        }
        let mut arrival = None;
        if is_short {
            arrival = match shafts {
                Some(shafts) if shafts.is_hilly() => shafts.glide(tile_size, from, size, delta),
                _ => glide(bits, from, size, delta, stride),
            };
            if let (None, Some(shafts)) = (arrival, shafts) {
                arrival = shafts.slide_on_plane(tile_size, from, size, delta);
            }
        }
        if arrival.is_none() && FixedVec::from_units(delta).is_in_range() {
            arrival = match stride {
                Stride::Axes => walk(bits, from, size, delta, stride),
                Stride::Slide if is_short => bits.slide_by_borders(from, size, delta),
                Stride::Slide => bits.slide_long(from, size, delta),
            };
            if let (None, Some(shafts)) = (arrival, shafts) {
                arrival = shafts.slide(tile_size, from, size, delta);
            }
        }
        let (end, contacts) = arrival?;
        Some((end + self.extent.origin, contacts))
    }

    /// Makes a character's short step, among whole tiles or shafts.
    #[inline(always)]
    pub(super) fn quick_step(&self, character: &mut Character, delta: IVec2) -> bool {
        let filter = character.body.filter;
        if self.localize(character.body).is_none() || !is_short(self.tile_size, delta) {
            return false;
        }
        let bits = self.bits(filter.drop_through);
        if character.stroll(bits, self.extent.origin, delta) {
            return true;
        }
        let shafts = self.shafts_for(filter);
        shafts.is_some_and(|shafts| shafts.step(&self.tile_size, character, delta).is_some())
    }
}

impl Bits<'_> {
    #[inline(never)]
    fn slide_by_borders(self, from: IVec2, size: IVec2, delta: IVec2) -> Option<Arrival> {
        walk(self, from, size, delta, Stride::Slide)
    }
}
