//! Getting past a corner that only just blocks the way.

use super::{Footing, units};
use crate::query::exact::{Obstacles, Scene};
use crate::{Fixed, Side, TileSource};
use kelapa_core::IVec2;

/// The shortest sideways shift, up to `limit` and never against `delta`, after which `side` is no
/// longer blocked.
pub(super) fn shift_to_pass(
    scene: &impl Obstacles,
    from: IVec2,
    side: Side,
    delta: IVec2,
    limit: Fixed,
) -> Option<IVec2> {
    let ahead = from + side.outward();
    let sideways = usize::from(side.outward().x != 0);
    let is_near = |position: IVec2| (position - ahead)[sideways].abs() <= units(limit);
    let shift_towards = |sign: i32| {
        let is_against_step = sign == -delta[sideways].signum();
        if is_against_step {
            return None;
        }
        let shift = scene.first_free_along(ahead, side.outward(), sign, is_near)? - ahead;
        let can_get_there =
            shift != IVec2::ZERO && scene.advance(from, shift, |_| ()) == from + shift;
        can_get_there.then_some(shift)
    };
    match (shift_towards(-1), shift_towards(1)) {
        // Neither of two equal ways is taken, so that a mirrored scene gives a mirrored result.
        (Some(back), Some(forth)) if back == -forth => None,
        (Some(back), Some(forth)) if forth[sideways].abs() < back[sideways].abs() => Some(forth),
        (back, forth) => back.or(forth),
    }
}

/// A step seen from above. What a corner takes from it is spent on going round, so the pace stays
/// the same.
pub(super) fn ease<S: TileSource + ?Sized>(
    scene: &Scene<'_, S>,
    from: IVec2,
    delta: IVec2,
    limit: Fixed,
) -> Footing {
    let heading = Side::towards(delta);
    let mut wall = None;
    let mut is_head_on = false;
    let mut position = scene.slide(from, delta, |stop| {
        is_head_on |= stop.normal == -heading.outward();
        wall = Some(stop.side);
    });
    let is_mostly_straight = delta.abs().max_element() > 2 * delta.abs().min_element();
    if is_head_on
        && is_mostly_straight
        && let Some(shift) = shift_to_pass(scene, position, heading, delta, limit)
    {
        let lost = (from + delta - position).dot(heading.outward()).max(0);
        let spent = shift.abs().max_element().min(lost);
        wall = None;
        let rest = heading.outward() * (lost - spent);
        position = scene.slide(position + shift.signum() * spent, rest, |stop| {
            wall = Some(stop.side)
        });
    }
    Footing {
        position,
        wall,
        ..Footing::default()
    }
}
