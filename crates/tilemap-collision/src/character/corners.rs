//! Getting past a corner that only just blocks the way.

use super::{Footing, units};
use crate::exact::Scene;
use crate::{Fixed, Side, TileSource};
use kelapa_core::IVec2;

/// The shortest sideways shift, up to `limit` and never against `delta`, after which `side` is no longer blocked.
pub(super) fn shift_to_pass<S: TileSource + ?Sized>(
    scene: &Scene<'_, S>,
    from: IVec2,
    side: Side,
    delta: IVec2,
    limit: Fixed,
) -> Option<IVec2> {
    let (ahead, sideways) = (from + side.outward(), usize::from(side.outward().x != 0));
    let shift_towards = |sign: i32| {
        (sign != -delta[sideways].signum()).then_some(())?;
        let is_near = |position: IVec2| (position - ahead)[sideways].abs() <= units(limit);
        let shift = scene.first_free_along(ahead, side.outward(), sign, is_near)? - ahead;
        (shift != IVec2::ZERO && scene.advance(from, shift, |_| ()) == from + shift)
            .then_some(shift)
    };
    match (shift_towards(-1), shift_towards(1)) {
        (Some(back), Some(forth)) if back == -forth => None,
        (back, forth) => back
            .into_iter()
            .chain(forth)
            .min_by_key(|shift| shift[sideways].abs()),
    }
}

/// A step seen from above. What a corner takes from it is spent on going round, so the pace stays the same.
pub(super) fn ease<S: TileSource + ?Sized>(
    scene: &Scene<'_, S>,
    from: IVec2,
    delta: IVec2,
    limit: Fixed,
) -> Footing {
    let (heading, mut wall) = (Side::towards(delta), None);
    let mut is_head_on = false;
    let mut position = scene.slide(from, delta, |stop| {
        is_head_on |= stop.normal == -heading.outward();
        wall = Some(stop.side);
    });
    let is_mostly_straight = delta.abs().max_element() > 2 * delta.abs().min_element();
    let corner = (is_head_on && is_mostly_straight)
        .then(|| shift_to_pass(scene, position, heading, delta, limit));
    if let Some(shift) = corner.flatten() {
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
