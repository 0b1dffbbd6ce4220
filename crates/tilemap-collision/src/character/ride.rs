//! What moving platforms do to a character: they carry it, push it and crush it.

use super::{CharacterSettings, Platform, View, units};
use crate::query::exact::Obstacles;
use crate::query::exact::{Scene, follow};
use crate::{Body, FixedVec, Kind, Side, TileSource};
use kelapa_core::IVec2;

/// A pushed body slides along a slope that turns it aside by up to this much for each unit of the
/// push. A steeper one is a wall.
const STEEPEST_WEDGE: i64 = 4;

/// The index of the platform that `body` rides: the one under its middle. If its middle is over a
/// gap, it rides the nearest that holds it up, unless a tile does.
pub(super) fn carrier(
    map: &(impl TileSource + ?Sized),
    body: Body,
    platforms: impl Iterator<Item = Platform>,
) -> Option<usize> {
    let middle = body.position.x.0 + body.size.x.0 / 2;
    let gap_to = |platform: Platform| {
        let left = platform.position.x.0;
        (middle.clamp(left, left + platform.size.x.0 - 1) - middle).abs()
    };
    let supporting = platforms.enumerate().filter(|(_, it)| it.supports(body));
    let (gap, index) = supporting.map(|(index, it)| (gap_to(it), index)).min()?;
    let feet = body.position.units();
    let is_on_tile = || Scene::new(map, body).advance(feet, IVec2::Y, |_| ()) == feet;
    (gap == 0 || !is_on_tile()).then_some(index)
}

/// Where the platforms' motion leaves `body`, and whether one of them crushed it.
///
/// The platforms move one at a time, so the body meets those before the current one in their new
/// places and the rest in their old ones.
pub(super) fn carry_and_push(
    map: &(impl TileSource + ?Sized),
    body: Body,
    platforms: &[Platform],
    settings: &CharacterSettings,
) -> (IVec2, bool) {
    let ridden = match settings.view {
        View::Platformer => carrier(map, body, platforms.iter().map(Platform::before_motion)),
        View::TopDown => None,
    };
    let mut still_to_carry = ridden.map_or(IVec2::ZERO, |index| platforms[index].motion.units());
    let mut position = body.position.units();
    let mut is_crushed = false;
    for (index, platform) in platforms.iter().enumerate() {
        if platform.motion == FixedVec::ZERO || !platform.blocks(body.filter) {
            continue;
        }
        let others = |visit: &mut dyn FnMut(_, _, _)| {
            for other in &platforms[..index] {
                other.offer(body.filter, visit);
            }
            for other in &platforms[index + 1..] {
                other.before_motion().offer(body.filter, visit);
            }
        };
        let scene = &Scene::new(map, body).with_boxes(Some(&others));
        let start = position;
        if platform.before_motion().supports(body) {
            // A body across two platforms that sink together can only follow once both have gone.
            position = scene.slide(start, still_to_carry, |_| ());
            still_to_carry -= position - start;
        }
        // Seen from the platform, the body moves the other way. If that takes it inside, it is
        // pushed by the face that it met.
        let old = platform.before_motion().obstacle(body);
        if let Some(entry) = old.entry(start, position - start - platform.motion.units()) {
            let new = platform.obstacle(body);
            let push = Push {
                scene,
                settings,
                direction: old.blocking(entry.normals)[1],
                min: new.min,
                max: new.max,
                is_solid: platform.kind == Kind::Solid,
            };
            position = push.apply(position);
            is_crushed |= push.is_solid && push.is_upon(position);
        }
        if !FixedVec::from_units(position).is_in_range() {
            break;
        }
    }
    (position, is_crushed)
}

/// One face of a platform, against a body.
struct Push<'a, S: ?Sized> {
    /// All else that is in the way.
    scene: &'a Scene<'a, S>,
    settings: &'a CharacterSettings,
    direction: IVec2,
    /// The body overlaps the platform's new place at the positions between these.
    min: IVec2,
    max: IVec2,
    is_solid: bool,
}

impl<S: TileSource + ?Sized> Push<'_, S> {
    /// Where the body ends: clear of the platform, if there is a way.
    fn apply(&self, from: IVec2) -> IVec2 {
        let blocked = self.slide(from);
        if !self.is_upon(blocked) {
            return blocked;
        }
        let escapes = [-1, 1].map(|sign| self.dodge(blocked, sign));
        let distance = |escape: &IVec2| (escape - blocked)[self.across()].abs();
        let nearest = escapes.into_iter().flatten().min_by_key(distance);
        nearest.unwrap_or(blocked)
    }

    /// The axis that lies along the face.
    fn across(&self) -> usize {
        usize::from(self.direction.x != 0)
    }

    /// The step that would put a body at `position` flush with the face.
    fn rest(&self, position: IVec2) -> IVec2 {
        let face = if self.direction.element_sum() < 0 {
            self.min
        } else {
            self.max
        };
        (face - position) * self.direction.abs()
    }

    /// Whether the face has reached or passed a body at `position`.
    fn is_upon(&self, position: IVec2) -> bool {
        let across = self.across();
        let is_in_line = self.min[across] < position[across] && position[across] < self.max[across];
        is_in_line && self.rest(position) != IVec2::ZERO
    }

    /// Pushes as far as it can. Slopes turn the body aside, and take nothing from its pace.
    fn slide(&self, from: IVec2) -> IVec2 {
        let across = self.across();
        let along = 1 - across;
        let turn = |rest: IVec2, normal: IVec2| {
            let resistance = i64::from(normal[along]).abs();
            if resistance <= STEEPEST_WEDGE * i64::from(normal[across]).abs() {
                follow(normal, along, rest[along])
            } else {
                IVec2::ZERO
            }
        };
        self.scene.slide_with(from, self.rest(from), turn, |_| ())
    }

    /// The end of the push after a short step aside towards `sign`, if that frees the body: round
    /// the corner that blocks it, or off the end of a solid platform.
    fn dodge(&self, from: IVec2, sign: i32) -> Option<IVec2> {
        let across = self.across();
        let aside = IVec2::AXES[across] * sign;
        let is_a_step_up = self.settings.view == View::Platformer && aside == Side::Top.outward();
        let limit = units(if is_a_step_up {
            self.settings.step_up
        } else {
            self.settings.corner_correction
        });
        let farthest = self.scene.advance(from, aside * limit, |_| ());
        let room = (farthest - from).dot(aside);

        let is_near = |position: IVec2| (position - from).dot(aside) <= room;
        let ahead = from + self.direction;
        let gap = self
            .scene
            .first_free_along(ahead, self.direction, sign, is_near);
        let round_corner = gap.map(|gap| self.slide(gap - self.direction));

        let end = if sign < 0 { self.min } else { self.max };
        let off_the_end = from + aside * (end - from).dot(aside);
        let can_slip_off = self.is_solid && is_near(off_the_end);
        round_corner
            .filter(|&position| !self.is_upon(position))
            .or(can_slip_off.then_some(off_the_end))
    }
}
