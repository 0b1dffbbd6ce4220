//! Moving platforms.

use super::View;
use crate::exact::{Obstacle, Scene};
use crate::{Body, Filter, FixedVec, Kind, Layers, Side, TileSource};
use kelapa_core::IVec2;

/// A box that the game moves: it carries what stands on it, and pushes what is in its way. Tiles do not stop it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Platform {
    /// The top-left corner, after this step's motion.
    pub position: FixedVec,
    /// The width and height.
    pub size: FixedVec,
    /// How far it came in this step. Set it to zero when the platform rests.
    pub motion: FixedVec,
    /// Solid, or one-way. A one-way platform never crushes.
    pub kind: Kind,
    /// The layers that it is on.
    pub layers: Layers,
}

impl Platform {
    /// A solid platform at rest.
    pub const fn new(position: FixedVec, size: FixedVec) -> Self {
        Self {
            position,
            size,
            motion: FixedVec::ZERO,
            kind: Kind::Solid,
            layers: Layers::DEFAULT,
        }
    }

    /// Makes this step's motion. Call it every step, with the same position while the platform rests.
    pub fn move_to(&mut self, position: FixedVec) {
        (self.motion, self.position) = (position - self.position, position);
    }

    fn blocks(&self, filter: Filter) -> bool {
        filter.is_blocked_by_kind(self.kind, self.layers)
            && Body::new(self.position, self.size).is_valid()
            && self.motion.is_in_range()
    }

    fn before_motion(&self) -> Self {
        Self {
            position: self.position - self.motion,
            ..*self
        }
    }

    fn obstacle(&self, body: Body) -> Obstacle<'static> {
        Obstacle::of_box(
            self.position.units(),
            self.size.units(),
            self.kind,
            body.size.units(),
        )
    }

    /// Hands this platform to a scene, if it blocks bodies with this filter.
    pub(super) fn offer(&self, filter: Filter, visit: &mut dyn FnMut(IVec2, IVec2, Kind)) {
        if self.blocks(filter) {
            visit(self.position.units(), self.size.units(), self.kind);
        }
    }

    /// Whether `body` stands on it.
    pub(super) fn supports(&self, body: Body) -> bool {
        self.blocks(body.filter)
            && self
                .obstacle(body)
                .entry(body.position.units(), Side::Bottom.outward())
                .is_some()
    }
}

/// Where the platforms' motion leaves `body`, and whether one of them crushed it.
///
/// The platforms move one at a time, so the body meets those before the current one in their new places and the rest
/// in their old ones.
pub(super) fn carry_and_push(
    map: &(impl TileSource + ?Sized),
    body: Body,
    platforms: &[Platform],
    view: View,
) -> (IVec2, bool) {
    let (mut position, mut carried, mut is_crushed) = (body.position.units(), IVec2::ZERO, false);
    for (index, platform) in platforms.iter().enumerate() {
        if platform.motion == FixedVec::ZERO || !platform.blocks(body.filter) {
            continue;
        }
        let others = |visit: &mut dyn FnMut(_, _, _)| {
            platforms[..index]
                .iter()
                .for_each(|other| other.offer(body.filter, visit));
            platforms[index + 1..]
                .iter()
                .for_each(|other| other.before_motion().offer(body.filter, visit));
        };
        let (scene, start, motion) = (
            Scene::new(map, body).with_boxes(Some(&others)),
            position,
            platform.motion.units(),
        );
        if view == View::Platformer && platform.before_motion().supports(body) {
            // A body that stands on two platforms gets the motion of one.
            position = scene.slide(start, motion - carried, |_| ());
            carried += position - start;
        }
        let (old, new) = (
            platform.before_motion().obstacle(body),
            platform.obstacle(body),
        );
        if let Some(entry) = old.entry(start, position - start - motion) {
            let normal = old.blocking(entry.normals)[1];
            let face = if normal.element_sum() < 0 {
                new.min
            } else {
                new.max
            };
            let flush = position + (face - position) * normal.abs();
            position = scene.advance(position, flush - position, |_| ());
            let across = usize::from(normal.x != 0);
            let is_in_line =
                new.min[across] < position[across] && position[across] < new.max[across];
            is_crushed |= platform.kind == Kind::Solid && position != flush && is_in_line;
        }
        if !FixedVec::from_units(position).is_in_range() {
            break;
        }
    }
    (position, is_crushed)
}
