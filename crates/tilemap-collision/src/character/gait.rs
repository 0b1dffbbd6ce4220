//! What a map needs of a character, to make its step over slopes in a quicker way.

use super::walk::Walker;
use super::{Character, Stance, View};
use crate::Fixed;
use crate::query::exact::Obstacles;
use kelapa_core::IVec2;

/// What such a step needs to know of a character, besides its body.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gait {
    /// The normal of the ground that it stands on, or zero.
    pub(crate) ground: IVec2,
    pub(crate) max_slope: Fixed,
    pub(crate) snap: Fixed,
    pub(crate) step_up: Fixed,
}

impl Character {
    /// `None` if it is seen from above, or is dropping through something.
    #[inline(always)]
    pub(crate) fn gait(&self) -> Option<Gait> {
        let is_usual = (self.settings.view == View::Platformer) & !self.is_leaving_ground();
        is_usual.then_some(Gait {
            // Choosing between references needs no branch.
            ground: *self.ground.as_ref().unwrap_or(&IVec2::ZERO),
            max_slope: self.settings.max_slope,
            snap: self.settings.snap,
            step_up: self.settings.step_up,
        })
    }

    /// Makes a step among `obstacles`, whose coordinates start at `origin`, unless they are then in
    /// doubt. It has a [`gait`](Self::gait), and starts in the open.
    #[inline(always)]
    pub(crate) fn walk_among(
        &mut self,
        obstacles: &impl Obstacles,
        origin: IVec2,
        delta: IVec2,
        is_in_doubt: impl Fn() -> bool,
    ) -> Option<()> {
        let walker = Walker {
            scene: obstacles,
            settings: &self.settings,
        };
        let footing = walker.step(self.body.position.units() - origin, delta, self.ground);
        if is_in_doubt() {
            return None;
        }
        let stance = footing.ground.map_or(Stance::AIR, Stance::on);
        self.arrive(footing.position + origin, &stance);
        self.state.wall = footing.wall;
        self.state.hit_ceiling = footing.hit_ceiling;
        Some(())
    }
}
