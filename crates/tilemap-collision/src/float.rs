//! Bodies kept in `f32` pixels.

use crate::{Body, Contacts, Filter, Fixed, FixedVec, Moved, Rect, TileSource};
use kelapa_core::{IVec2, Vec2, glam::BVec2};

/// A body in `f32` pixels, for games that keep their positions that way.
///
/// It moves in steps of 1/256 pixel. Rounding goes away from contact, so it never puts the body in
/// a solid, even far from the origin, where an `f32` is coarser than that. NaN and infinite values
/// are refused.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct FloatBody {
    /// The top-left corner.
    pub position: Vec2,
    /// The width and height.
    pub size: Vec2,
    /// What it collides with.
    pub filter: Filter,
}

/// A side in whole units, at least one. A negative or NaN side gives zero, which queries refuse.
fn round_up(side: f32) -> Fixed {
    if side < 0.0 || side.is_nan() {
        return Fixed::ZERO;
    }
    let mut rounded = Fixed::from_f32(side);
    if rounded.to_f32() < side {
        rounded += Fixed(1);
    }
    rounded.max(Fixed(1))
}
impl FloatBody {
    /// A body that collides with everything.
    pub const fn new(position: Vec2, size: Vec2) -> Self {
        Self {
            position,
            size,
            filter: Filter::ALL,
        }
    }

    /// Its rectangle.
    pub const fn rect(&self) -> Rect {
        Rect::at(self.position, self.size)
    }

    /// The fixed-point body that stands for this one on `map`, for any other query.
    ///
    /// Its size is rounded up. If rounding alone leaves it in a solid, it is put against that
    /// solid.
    pub fn to_body(&self, map: &(impl TileSource + ?Sized)) -> Body {
        let size = FixedVec::new(round_up(self.size.x), round_up(self.size.y));
        let body = Body {
            position: FixedVec::from_vec2(self.position),
            size,
            filter: self.filter,
        };
        if !map.overlaps(body) {
            return body;
        }
        // Rounding can be off by the spacing of `f32`s here, and by a unit at each conversion.
        let precision = (self.position.abs() + self.size).max_element() * f32::EPSILON;
        let reach = Fixed::from_f32(precision) + Fixed(3);
        body.at(map.push_out(body, reach).unwrap_or(body.position))
    }

    /// [`TileSource::overlaps`].
    pub fn overlaps(&self, map: &(impl TileSource + ?Sized)) -> bool {
        map.overlaps(self.to_body(map))
    }

    /// [`TileSource::slide`], and stores the new position.
    pub fn slide(&mut self, map: &(impl TileSource + ?Sized), delta: Vec2) -> Moved {
        let moved = map.slide(self.to_body(map), FixedVec::from_vec2(delta));
        self.arrive(map, moved)
    }

    /// [`TileSource::move_axes`], and stores the new position.
    pub fn move_axes(&mut self, map: &(impl TileSource + ?Sized), delta: Vec2) -> Moved {
        let moved = map.move_axes(self.to_body(map), FixedVec::from_vec2(delta));
        self.arrive(map, moved)
    }

    /// Stores an `f32` position next to the end of a move, at which the body is still free.
    fn arrive(&mut self, map: &(impl TileSource + ?Sized), moved: Moved) -> Moved {
        let is_still_stuck = moved.contacts.contains(Contacts::STUCK) && map.overlaps(moved.body());
        if is_still_stuck || moved.contacts.contains(Contacts::REFUSED) {
            return moved;
        }
        let nearest = moved.position.to_vec2();
        let error = FixedVec::from_vec2(nearest).units() - moved.position.units();
        if error == IVec2::ZERO {
            self.position = nearest;
            return moved;
        }
        // No `f32` is exactly there, so take the two on each axis that lie either side.
        let less = Vec2::select(
            error.cmpgt(IVec2::ZERO),
            nearest.map(f32::next_down),
            nearest,
        );
        let more = Vec2::select(error.cmplt(IVec2::ZERO), nearest.map(f32::next_up), nearest);
        // Upwards and leftwards unless something is there, so that feet do not sink into a one-way
        // floor.
        let away = BVec2::new(
            moved.contacts.contains(Contacts::LEFT),
            moved.contacts.contains(Contacts::TOP),
        );
        let flips = [
            BVec2::FALSE,
            BVec2::new(true, false),
            BVec2::new(false, true),
            BVec2::TRUE,
        ];
        let is_free =
            |&position: &Vec2| !map.overlaps(moved.body().at(FixedVec::from_vec2(position)));
        let free = flips
            .into_iter()
            .map(|flip| Vec2::select(away ^ flip, more, less))
            .find(is_free);
        self.position = free.unwrap_or(self.position);
        moved
    }
}
