//! Moving platforms.

use super::View;
use crate::query::exact::{Obstacle, Scene};
use crate::{Body, Filter, FixedVec, Kind, Layers, Side, TileSource};
use kelapa_core::IVec2;

/// A box that the game moves: it carries what stands on it, and pushes what is in its way. Tiles do
/// not stop it.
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

    /// Makes this step's motion. Call it every step, with the same position while the platform
    /// rests.
    pub fn move_to(&mut self, position: FixedVec) {
        self.motion = position - self.position;
        self.position = position;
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
        if !self.blocks(body.filter) {
            return false;
        }
        let down = Side::Bottom.outward();
        self.obstacle(body)
            .entry(body.position.units(), down)
            .is_some()
    }
}

/// Where the platforms' motion leaves `body`, and whether one of them crushed it.
///
/// The platforms move one at a time, so the body meets those before the current one in their new
/// places and the rest in their old ones.
pub(super) fn carry_and_push(
    map: &(impl TileSource + ?Sized),
    body: Body,
    platforms: &[Platform],
    view: View,
) -> (IVec2, bool) {
    let mut position = body.position.units();
    let mut carried = IVec2::ZERO;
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
        let scene = Scene::new(map, body).with_boxes(Some(&others));
        let start = position;
        let motion = platform.motion.units();
        if view == View::Platformer && platform.before_motion().supports(body) {
            // A body that stands on two platforms gets the motion of one.
            position = scene.slide(start, motion - carried, |_| ());
            carried += position - start;
        }
        let old = platform.before_motion().obstacle(body);
        let new = platform.obstacle(body);
        // Seen from the platform, the body moves the other way. If that takes it inside, it is
        // pushed until it is flush with the face that it met.
        if let Some(entry) = old.entry(start, position - start - motion) {
            let normal = old.blocking(entry.normals)[1];
            let face = if normal.element_sum() < 0 {
                new.min
            } else {
                new.max
            };
            let flush = position + (face - position) * normal.abs();
            position = scene.advance(position, flush - position, |_| ());
            // It is crushed if something stopped the push while the platform is still upon it.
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
