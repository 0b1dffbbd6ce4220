//! Dropping through one-way ground.
//!
//! A slope or a lift can fall away faster than a character starts to fall. The character keeps up
//! with it until it is through, or it would come out on top again.

use super::Platform;
use crate::query::exact::Obstacles;
use crate::query::exact::{Scene, follow};
use crate::{Body, Filter, Fixed, Kind, TileSource};
use kelapa_core::IVec2;

/// Enough to get behind a surface, even a slope that rounding left the body just above.
const MARGIN: i32 = Fixed::PIXEL.0 / 16;

/// The fall that keeps a step of `dx` behind ground with this normal.
pub(super) fn least_fall(normal: IVec2, dx: i32) -> i32 {
    let descent = follow(normal, 0, dx).y;
    (descent.max(0) + MARGIN).min(Fixed::LIMIT.0)
}

/// Whether something in `scene` is just under a body at `position`.
pub(super) fn is_held<S: TileSource + ?Sized>(scene: &Scene<'_, S>, position: IVec2) -> bool {
    let probe = IVec2::new(0, MARGIN);
    scene.advance(position, probe, |_| ()) != position + probe
}

/// Takes `body` down from `position`, as far as the one-way platforms have sunk that it was on or
/// in.
pub(super) fn sink_with_platforms(
    map: &(impl TileSource + ?Sized),
    body: Body,
    position: IVec2,
    platforms: &[Platform],
) -> IVec2 {
    let just_below = body.position.units() + IVec2::Y;
    let had_it = |it: &&Platform| is_one_way_at(&it.before_motion(), body, just_below);
    let descents = platforms.iter().filter(had_it).map(|it| it.motion.y.0);
    let descent = descents.fold(0, i32::max);

    let only_solids = Filter {
        drop_through: true,
        ..body.filter
    };
    let boxes = |visit: &mut dyn FnMut(_, _, _)| {
        for platform in platforms {
            platform.offer(only_solids, visit);
        }
    };
    let scene = Scene::new(map, body).with_boxes(Some(&boxes));
    scene.advance(position, IVec2::new(0, descent), |_| ())
}

/// Whether `body` overlaps a one-way tile or platform.
pub(super) fn is_in_one_way(
    map: &(impl TileSource + ?Sized),
    body: Body,
    platforms: &[Platform],
) -> bool {
    let position = body.position.units();
    platforms.iter().any(|it| is_one_way_at(it, body, position))
        || Scene::new(map, body).is_in_one_way(position)
}

fn is_one_way_at(platform: &Platform, body: Body, position: IVec2) -> bool {
    matches!(platform.kind, Kind::OneWay(_))
        && platform.blocks(body.filter)
        && platform.obstacle(body).holds(position)
}
