//! Rays against any colliders.

use super::obstacle::{Entry, Normals};
use super::sweep::precedence;
use super::{Obstacle, Scene, Time, cross, dot, unit_vector};
use crate::{Body, FixedVec, Kind, Ray, RayHit, TileSource};
use kelapa_core::{IVec2, Vec2};

/// The stretch of a ray that is in or on one collider.
struct Touch {
    /// `None` if the ray starts there without coming through a face.
    entry: Option<Entry>,
    exit: Time,
    /// Whether the collider has a part on the left of the ray, and on its right.
    flanks: [bool; 2],
}

impl Touch {
    fn start(&self) -> Time {
        self.entry.map_or(Time::START, |entry| entry.time)
    }
}

/// A collider that stops a ray.
#[derive(Clone, Copy)]
struct Stopper {
    time: Time,
    cell: IVec2,
    /// `None` if the ray starts inside it.
    normals: Option<Normals>,
    /// Whether the ray goes into it, and is not only squeezed against it.
    is_entered: bool,
}
struct Caster<'a, S: ?Sized> {
    scene: Scene<'a, S>,
    from: IVec2,
    delta: IVec2,
}

/// A ray is stopped where there is something on both sides of it: one collider that it enters, or
/// two that it would have to squeeze between. The first `clear` units along its longer axis are
/// known to be free.
pub(crate) fn cast_ray(map: &(impl TileSource + ?Sized), ray: Ray, clear: i32) -> Option<RayHit> {
    if !ray.is_valid() {
        return None;
    }
    let from = ray.origin.units();
    let delta = ray.delta.units();
    let inside = |cell| RayHit::after(ray, 0.0, cell, Vec2::ZERO);
    if delta == IVec2::ZERO {
        let is_in_solid = map.contains(ray.origin, ray.filter);
        return is_in_solid.then(|| inside(map.tile_size().cell_of(from)));
    }
    let point = Body {
        position: ray.origin,
        size: FixedVec::ZERO,
        filter: ray.filter,
    };
    let caster = Caster {
        scene: Scene::new(map, point),
        from,
        delta,
    };
    let stopper = caster.first_stopper(clear)?;
    let Stopper { time, cell, .. } = stopper;
    let Some([a, b]) = stopper.normals else {
        return Some(inside(cell));
    };
    // At a corner, a face that is open to the air wins over one that lies against another solid.
    let rank = |normal| (!caster.is_seam(time, normal), precedence(normal));
    let normal = if a == b || rank(a) >= rank(b) { a } else { b };
    if normal.x == 0 || normal.y == 0 {
        let (gap, _) = time.of(-dot(normal, delta) as i32);
        Some(RayHit::on_face(ray, gap, cell, normal))
    } else {
        Some(RayHit::after(
            ray,
            time.fraction(),
            cell,
            unit_vector(normal),
        ))
    }
}

impl<S: TileSource + ?Sized> Caster<'_, S> {
    /// Of the colliders that stop the ray at the same moment, one that it enters comes first.
    #[inline(always)]
    fn first_stopper(&self, clear: i32) -> Option<Stopper> {
        let mut until = Time::END;
        let mut first: Option<Stopper> = None;
        let consider = |obstacle: &Obstacle<'_>| {
            let Some(touch) = self.touch(obstacle) else {
                return until;
            };
            let time = touch.start();
            if time > until {
                return until;
            }
            let is_entered = touch.flanks == [true; 2];
            let is_better =
                first.is_none_or(|first| time < until || (is_entered && !first.is_entered));
            if is_better && (is_entered || self.is_squeezed(&touch)) {
                until = time;
                first = Some(Stopper {
                    time,
                    cell: obstacle.cell,
                    normals: touch.entry.map(|entry| obstacle.blocking(entry.normals)),
                    is_entered,
                });
            }
            until
        };
        self.scene
            .visit_along(self.from, self.delta, clear, consider);
        first
    }

    /// Clips the ray by each face of the obstacle in turn, keeping what lies on a face too.
    fn touch(&self, obstacle: &Obstacle<'_>) -> Option<Touch> {
        let mut entry = None;
        let mut exit = Time::END;
        for face in obstacle.faces() {
            let normal = face.normal.units();
            let distance = face.clearance(self.from);
            let speed = -dot(normal, self.delta);
            if speed > 0 && distance >= 0 {
                entry = Some(Entry::then_cross(entry, Time::new(distance, speed), normal));
            } else if speed < 0 {
                exit = exit.min(Time::new(-distance, -speed));
            } else if distance > 0 {
                return None;
            }
        }
        let mut touch = Touch {
            entry,
            exit,
            flanks: [false; 2],
        };
        let blocks = match entry {
            Some(entry) => obstacle.stops(entry),
            None => obstacle.kind == Kind::Solid,
        };
        let start = touch.start();
        if !blocks || start > exit || start >= Time::END || exit <= Time::START {
            return None;
        }
        for corner in obstacle.shape.corners(self.scene.tile_size) {
            let side = cross(self.delta, obstacle.origin + corner.units() - self.from);
            touch.flanks[0] |= side < 0;
            touch.flanks[1] |= side > 0;
        }
        Some(touch)
    }

    /// Whether any collider near where the ray is at `time` passes `test`.
    fn any_at(&self, time: Time, test: impl Fn(&Obstacle<'_>) -> bool) -> bool {
        let mut found = false;
        let near = self.from + self.delta.map(|length| time.of(length).0);
        self.scene
            .visit_near(near, 2, |obstacle| found = found || test(obstacle));
        found
    }

    /// Whether the ray, as it starts to graze one collider, has another on its other side.
    fn is_squeezed(&self, graze: &Touch) -> bool {
        let time = graze.start();
        self.any_at(time, |obstacle| {
            self.touch(obstacle).is_some_and(|other| {
                (other.start()..=other.exit).contains(&time)
                    && (0..2).all(|side| graze.flanks[side] || other.flanks[side])
            })
        })
    }

    /// Whether the face that the ray meets at `time` lies against another solid there.
    fn is_seam(&self, time: Time, normal: IVec2) -> bool {
        self.any_at(time, |obstacle| {
            if obstacle.kind != Kind::Solid {
                return false;
            }
            let mut is_on_opposite_face = false;
            for face in obstacle.faces() {
                // This is the clearance at `time`, multiplied by that fraction's denominator.
                let at_start = i128::from(face.clearance(self.from)) * i128::from(time.speed);
                let change =
                    i128::from(dot(face.normal.units(), self.delta)) * i128::from(time.distance);
                let clearance = at_start + change;
                if clearance > 0 {
                    return false;
                }
                is_on_opposite_face |= clearance == 0 && face.normal.units() == -normal;
            }
            is_on_opposite_face
        })
    }
}
