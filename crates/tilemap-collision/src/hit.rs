//! What rays and moving boxes report.

use crate::fixed::round;
use crate::{Fixed, FixedVec, Ray, Side};
use core::hint::select_unpredictable;
use kelapa_core::{IVec2, Vec2};

/// A cell that blocked a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// The cell.
    pub cell: IVec2,
    /// The side of the body that met it.
    pub side: Side,
    /// The unit vector out of the surface.
    pub normal: Vec2,
}

/// The first thing that a swept box meets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SweepHit {
    /// The cell. If several are met at once, one of them.
    pub cell: IVec2,
    /// Where the box stops: against the surface, and never inside it.
    pub position: FixedVec,
    /// The unit vector out of the surface, or zero if the box starts inside a solid.
    pub normal: Vec2,
    /// How much of the step was made, from 0 to 1.
    pub fraction: f32,
}

/// The first thing that a ray meets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RayHit {
    /// The cell.
    pub cell: IVec2,
    /// The point: exactly on an upright or level surface, and as precise as an `f32` along it.
    pub point: FixedVec,
    /// The unit vector out of the surface, or zero if the ray starts inside a solid.
    pub normal: Vec2,
    /// From the ray's origin to the point, in pixels.
    pub distance: f32,
    /// The same as a part of the ray's length, from 0 to 1.
    pub fraction: f32,
}

impl RayHit {
    /// A hit after `fraction` of the ray.
    #[inline(always)]
    pub(crate) fn after(ray: Ray, fraction: f32, cell: IVec2, normal: Vec2) -> Self {
        let delta = ray.delta.units().as_vec2();
        let travelled = (delta * fraction).to_array();
        let rounded = IVec2::from(travelled.map(|units| round(units.into()) as i32));
        let distance = delta.length() * fraction / Fixed::PIXEL.0 as f32;
        Self {
            cell,
            point: FixedVec::from_units(ray.origin.units() + rounded),
            normal,
            distance,
            fraction,
        }
    }

    /// A hit on an upright or level face that lies `gap` units from the origin, measured along
    /// `normal`.
    #[inline(always)]
    pub(crate) fn on_face(ray: Ray, gap: i32, cell: IVec2, normal: IVec2) -> Self {
        let length = select_unpredictable(normal.x != 0, ray.delta.x, ray.delta.y)
            .0
            .abs();
        let fraction = gap as f32 / length as f32;
        let mut hit = Self::after(ray, fraction, cell, normal.as_vec2());
        // The coordinate across the face is known exactly, so only the one along it is rounded.
        let on_face = ray.origin.units() - normal * gap;
        let is_along_face = normal.cmpeq(IVec2::ZERO);
        let point = IVec2::select(is_along_face, hit.point.units(), on_face);
        hit.point = FixedVec::from_units(point);
        hit
    }
}
