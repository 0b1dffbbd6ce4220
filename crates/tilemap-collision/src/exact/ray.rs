//! Rays against any colliders.

use super::obstacle::Entry;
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

struct Caster<'a, S: ?Sized> {
    scene: Scene<'a, S>,
    from: IVec2,
    delta: IVec2,
}

/// A ray is stopped where there is something on both sides of it: one collider that it enters, or two that it would
/// have to squeeze between. The first `clear` units along its longer axis are known to be free.
pub(crate) fn cast_ray(map: &(impl TileSource + ?Sized), ray: Ray, clear: i32) -> Option<RayHit> {
    ray.is_valid().then_some(())?;
    let (from, delta) = (ray.origin.units(), ray.delta.units());
    let inside = |cell| RayHit::after(ray, 0.0, cell, Vec2::ZERO);
    if delta == IVec2::ZERO {
        return map
            .contains(ray.origin, ray.filter)
            .then(|| inside(map.tile_size().cell_of(from)));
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
    let (mut until, mut first) = (Time::END, None);
    caster.scene.visit_along(from, delta, clear, |obstacle| {
        if let Some(touch) = caster
            .touch(obstacle)
            .filter(|touch| touch.start() <= until)
        {
            let is_entered = touch.flanks == [true; 2];
            let rank = Some((touch.start() < until, is_entered));
            let is_better = rank > first.map(|(was_entered, _, _)| (false, was_entered));
            if is_better && (is_entered || caster.is_squeezed(&touch)) {
                let normals = touch.entry.map(|entry| obstacle.blocking(entry.normals));
                (until, first) = (touch.start(), Some((is_entered, obstacle.cell, normals)));
            }
        }
        until
    });
    let (_, cell, normals) = first?;
    let Some([a, b]) = normals else {
        return Some(inside(cell));
    };
    let rank = |normal| (!caster.is_seam(until, normal), precedence(normal));
    let normal = if a == b || rank(a) >= rank(b) { a } else { b };
    Some(if normal.x == 0 || normal.y == 0 {
        RayHit::on_face(ray, until.of(-dot(normal, delta) as i32).0, cell, normal)
    } else {
        RayHit::after(ray, until.fraction(), cell, unit_vector(normal))
    })
}

impl<S: TileSource + ?Sized> Caster<'_, S> {
    fn touch(&self, obstacle: &Obstacle<'_>) -> Option<Touch> {
        let (mut entry, mut exit) = (None, Time::END);
        for face in obstacle.faces() {
            let (distance, speed) = (
                face.clearance(self.from),
                -dot(face.normal.units(), self.delta),
            );
            if speed > 0 && distance >= 0 {
                entry = Some(Entry::then_cross(
                    entry,
                    Time { distance, speed },
                    face.normal.units(),
                ));
            } else if speed < 0 {
                exit = exit.min(Time {
                    distance: -distance,
                    speed: -speed,
                });
            } else if distance > 0 {
                return None;
            }
        }
        let mut touch = Touch {
            entry,
            exit,
            flanks: [false; 2],
        };
        let blocks = entry.map_or(obstacle.kind == Kind::Solid, |entry| {
            entry
                .normals
                .iter()
                .any(|&normal| obstacle.blocks_by(normal))
        });
        (blocks && touch.start() <= exit && touch.start() < Time::END && exit > Time::START)
            .then_some(())?;
        for corner in obstacle.shape.corners(self.scene.tile_size) {
            let side = cross(self.delta, obstacle.origin + corner.units() - self.from);
            touch.flanks = [touch.flanks[0] || side < 0, touch.flanks[1] || side > 0];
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
            let clearances = || {
                obstacle.faces().map(|face| {
                    let change = i128::from(dot(face.normal.units(), self.delta))
                        * i128::from(time.distance);
                    (
                        face.normal.units(),
                        i128::from(face.clearance(self.from)) * i128::from(time.speed) + change,
                    )
                })
            };
            obstacle.kind == Kind::Solid
                && clearances().all(|(_, clearance)| clearance <= 0)
                && clearances().any(|face| face == (-normal, 0))
        })
    }
}
