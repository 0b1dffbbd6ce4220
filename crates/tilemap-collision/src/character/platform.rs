//! Moving platforms.

use crate::query::exact::Obstacle;
use crate::{Body, Filter, FixedVec, Kind, Layers, Rect, Side, Vec2};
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

    /// As [`move_to`](Self::move_to), with a position in pixels.
    pub fn move_to_pixels(&mut self, position: Vec2) {
        self.move_to(FixedVec::from_vec2(position));
    }

    /// Its rectangle in pixels, for drawing.
    pub fn rect(&self) -> Rect {
        Body::new(self.position, self.size).rect()
    }

    /// Its rectangle `blend` of the way, from 0 to 1, through its last motion.
    pub fn blended_rect(&self, blend: f32) -> Rect {
        self.rect()
            .translated(self.motion.to_vec2() * (blend - 1.0))
    }

    pub(super) fn blocks(&self, filter: Filter) -> bool {
        filter.is_blocked_by_kind(self.kind, self.layers)
            && Body::new(self.position, self.size).is_valid()
            && self.motion.is_in_range()
    }

    pub(super) fn before_motion(&self) -> Self {
        Self {
            position: self.position - self.motion,
            ..*self
        }
    }

    /// Whether the box that its motion spans touches the one from `min` to `max`. The sums wrap only
    /// for a platform that is out of range, and that blocks nothing.
    #[inline(always)]
    pub(super) fn has_touched(&self, min: IVec2, max: IVec2) -> bool {
        let now = self.position.units();
        let before = now.wrapping_sub(self.motion.units());
        let far_corner = now.max(before).wrapping_add(self.size.units());
        // A negative overlap sets the sign bit, so each axis takes one branch, which is seldom taken.
        let overlaps = max.wrapping_sub(now.min(before)) | far_corner.wrapping_sub(min);
        overlaps.x >= 0 && overlaps.y >= 0
    }

    pub(super) fn obstacle(&self, body: Body) -> Obstacle<'static> {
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

impl From<Rect> for Platform {
    /// A solid platform at rest, from a rectangle in pixels.
    fn from(rect: Rect) -> Self {
        let body = Body::from(rect);
        Self::new(body.position, body.size)
    }
}
