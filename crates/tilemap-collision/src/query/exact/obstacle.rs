//! One collider, grown by a body's size.

use super::{Time, dot};
use crate::tile::Face;
use crate::{Collider, Kind, Layers, Shape, Side, TileSize};
use core::cmp::Ordering;
use kelapa_core::IVec2;

/// The positions at which a body overlaps one collider: the inside of a convex polygon.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Obstacle<'a> {
    pub(crate) cell: IVec2,
    pub(crate) min: IVec2,
    pub(crate) max: IVec2,
    pub(crate) kind: Kind,
    #[cfg_attr(
        not(feature = "alloc"),
        expect(dead_code, reason = "only triggers read it")
    )]
    pub(crate) layers: Layers,
    pub(super) shape: &'a Shape,
    /// Where the shape is measured from.
    pub(super) origin: IVec2,
    body_size: IVec2,
}

/// The normal of the face that a path enters by, twice; or the two normals, if it enters exactly at
/// a corner.
pub(crate) type Normals = [IVec2; 2];

/// When and where a path enters an obstacle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub(crate) time: Time,
    pub(crate) normals: Normals,
}

impl Entry {
    /// Keeps the later of two face crossings: a path is inside once it has crossed them all.
    #[inline(always)]
    pub(super) fn then_cross(earlier: Option<Self>, time: Time, normal: IVec2) -> Self {
        match earlier.map(|entry| (time.cmp(&entry.time), entry)) {
            Some((Ordering::Less, entry)) => entry,
            Some((Ordering::Equal, entry)) => Self {
                time,
                normals: [entry.normals[1], normal],
            },
            _ => Self {
                time,
                normals: [normal; 2],
            },
        }
    }
}

impl<'a> Obstacle<'a> {
    #[inline]
    pub(crate) fn of_tile(
        cell: IVec2,
        collider: &'a Collider,
        tile_size: TileSize,
        body_size: IVec2,
    ) -> Self {
        let origin = cell * tile_size.units();
        let shape = &collider.shape;
        let min = origin + shape.min.units().min(tile_size.units()) - body_size;
        let max = origin + shape.max.units().min(tile_size.units());
        Self {
            cell,
            min,
            max,
            kind: collider.kind,
            layers: collider.layers,
            shape,
            origin,
            body_size,
        }
    }

    /// An upright box that is in no cell.
    pub(crate) fn of_box(corner: IVec2, size: IVec2, kind: Kind, body_size: IVec2) -> Self {
        let min = corner - body_size;
        let max = corner + size;
        Self {
            cell: IVec2::MIN,
            min,
            max,
            kind,
            layers: Layers::ALL,
            shape: &Shape::FULL,
            origin: corner,
            body_size,
        }
    }

    pub(super) fn is_whole_tile(&self) -> bool {
        self.shape.is_full() && self.cell != IVec2::MIN
    }

    /// The slanted faces, moved out by the body's size.
    #[inline]
    pub(super) fn slopes(&self) -> impl Iterator<Item = Face> {
        self.shape.slopes().iter().map(|face| {
            // The body meets a face with the corner that is furthest against its normal.
            let normal = face.normal.units();
            let corner = IVec2::select(normal.cmplt(IVec2::ZERO), self.body_size, IVec2::ZERO);
            Face {
                offset: face.offset + dot(normal, self.origin - corner),
                ..*face
            }
        })
    }

    pub(super) fn faces(&self) -> impl Iterator<Item = Face> {
        let left = Face::square(IVec2::NEG_X, -self.min.x);
        let right = Face::square(IVec2::X, self.max.x);
        let top = Face::square(IVec2::NEG_Y, -self.min.y);
        let bottom = Face::square(IVec2::Y, self.max.y);
        [left, right, top, bottom].into_iter().chain(self.slopes())
    }

    /// Whether a body at any position from `min` to `max` overlaps the collider's bounding box.
    #[inline(always)]
    pub(super) fn reaches(&self, min: IVec2, max: IVec2) -> bool {
        self.min.cmplt(max).all() && min.cmplt(self.max).all()
    }

    /// Whether a body at `position` overlaps the collider.
    #[inline]
    pub(crate) fn holds(&self, position: IVec2) -> bool {
        self.reaches(position, position) && self.slopes().all(|face| face.clearance(position) < 0)
    }

    /// Whether the face with this normal stops what enters by it.
    #[inline]
    pub(super) fn blocks_by(&self, normal: IVec2) -> bool {
        match self.kind {
            Kind::OneWay(side) if normal == side.outward() => !self.shape.is_joined_on(side),
            Kind::OneWay(side) => dot(side.outward(), normal) > 0,
            Kind::Solid | Kind::Trigger => true,
        }
    }

    /// Whether this is a one-way slope that goes on from the tip of the one-way slope `lower`.
    pub(super) fn continues(&self, lower: &Obstacle<'_>, side: Side) -> bool {
        let Some(tip) = lower.shape.tip(side) else {
            return false;
        };
        let tip = lower.origin + tip - self.origin;
        let has_tip = tip.cmpge(self.shape.min.units()).all()
            && tip.cmple(self.shape.max.units()).all()
            && self
                .shape
                .slopes()
                .iter()
                .all(|face| face.clearance(tip) <= 0);
        let leans_alike = self
            .leanings()
            .any(|own| lower.leanings().any(|its| its == own));
        self.kind == lower.kind && has_tip && leans_alike
    }

    /// The quadrant that each slope that blocks faces.
    fn leanings(&self) -> impl Iterator<Item = IVec2> {
        let normals = self.shape.slopes().iter().map(|face| face.normal.units());
        normals
            .filter(|&normal| self.blocks_by(normal))
            .map(IVec2::signum)
    }

    /// Whether either face of an entry blocks.
    #[inline]
    pub(super) fn stops(&self, entry: Entry) -> bool {
        entry.normals.iter().any(|&normal| self.blocks_by(normal))
    }
    /// `normals`, less one whose face lets bodies through.
    #[inline]
    pub(crate) fn blocking(&self, [a, b]: Normals) -> Normals {
        [
            if self.blocks_by(a) { a } else { b },
            if self.blocks_by(b) { b } else { a },
        ]
    }

    /// Where the path from `from` by `delta` first gets inside through a face that blocks.
    #[inline(always)]
    pub(crate) fn entry(&self, from: IVec2, delta: IVec2) -> Option<Entry> {
        let entry = enter([self.min, self.max], self.slopes(), from, delta)?;
        self.stops(entry).then_some(entry)
    }
}

/// Where a path gets inside the part of a box that is behind all of some `slopes`.
///
/// A point is inside a convex polygon while it is behind every face. So the path enters at the
/// last face that it passes inwards, if that comes before the first that it passes outwards.
#[inline(always)]
pub(crate) fn enter(
    [min, max]: [IVec2; 2],
    slopes: impl Iterator<Item = Face>,
    from: IVec2,
    delta: IVec2,
) -> Option<Entry> {
    let mut entry = None;
    let mut exit = None;
    let mut leave = |time: Time| exit = Some(exit.map_or(time, |exit: Time| exit.min(time)));
    for axis in 0..2 {
        let before = min[axis] - from[axis];
        let after = max[axis] - from[axis];
        // Mirror a backward move, so that the rest only has to handle forward ones.
        let (near, far) = if delta[axis] >= 0 {
            (before, after)
        } else {
            (-after, -before)
        };
        let length = delta[axis].abs();
        let is_out_of_reach = near >= length;
        let is_behind = far <= 0;
        if is_out_of_reach || is_behind {
            return None;
        }
        if near >= 0 {
            let normal = IVec2::AXES[axis] * -delta[axis].signum();
            let time = Time::new(near.into(), length.into());
            entry = Some(Entry::then_cross(entry, time, normal));
        }
        if far < length {
            leave(Time::new(far.into(), length.into()));
        }
    }
    for face in slopes {
        let normal = face.normal.units();
        let distance = face.clearance(from);
        let speed = -dot(normal, delta);
        if distance >= 0 {
            let stays_in_front = distance >= speed;
            if stays_in_front {
                return None;
            }
            entry = Some(Entry::then_cross(entry, Time::new(distance, speed), normal));
        } else if speed < distance {
            leave(Time::new(-distance, -speed));
        }
    }
    let entry = entry?;
    let gets_inside = exit.is_none_or(|exit| entry.time < exit);
    gets_inside.then_some(entry)
}
