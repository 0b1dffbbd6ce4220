//! A step with nothing unusual about it, which a map may have a quicker way to make.

use super::walk::Walker;
use super::{Character, CharacterState, View};
use crate::query::exact::{Obstacles, unit_vector};
use crate::{Fixed, FixedVec};
use kelapa_core::{IVec2, Vec2};

/// What such a step needs to know of a character, besides its body.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gait {
    /// The normal of the ground that it stands on, or zero.
    pub(crate) ground: IVec2,
    pub(crate) max_slope: Fixed,
    pub(crate) snap: Fixed,
    pub(crate) step_up: Fixed,
}

/// What a character stands on: its normal exactly, and as a unit vector.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stance {
    normal: Option<IVec2>,
    unit_normal: Option<Vec2>,
}

impl Stance {
    pub(crate) const AIR: Self = Self {
        normal: None,
        unit_normal: None,
    };

    #[inline]
    pub(crate) fn on(normal: IVec2) -> Self {
        Self {
            normal: Some(normal),
            unit_normal: Some(unit_vector(normal)),
        }
    }
}

impl Character {
    /// `None` if it is seen from above, or is dropping through something.
    #[inline(always)]
    pub(crate) fn gait(&self) -> Option<Gait> {
        let is_dropping = self.is_dropping | (self.ground.is_some() != self.state.is_grounded());
        let is_usual = (self.settings.view == View::Platformer) & !is_dropping;
        is_usual.then_some(Gait {
            // Choosing between references needs no branch.
            ground: *self.ground.as_ref().unwrap_or(&IVec2::ZERO),
            max_slope: self.settings.max_slope,
            snap: self.settings.snap,
            step_up: self.settings.step_up,
        })
    }

    /// The character after a step among `obstacles`, whose coordinates start at `origin`. It has a
    /// [`gait`](Self::gait), and starts in the open.
    #[inline(always)]
    pub(crate) fn walked(&self, obstacles: &impl Obstacles, origin: IVec2, delta: IVec2) -> Self {
        let walker = Walker {
            scene: obstacles,
            settings: &self.settings,
        };
        let footing = walker.step(self.body.position.units() - origin, delta, self.ground);
        let mut after = *self;
        after.arrive(
            footing.position + origin,
            &footing.ground.map_or(Stance::AIR, Stance::on),
        );
        after.state.wall = footing.wall;
        after.state.hit_ceiling = footing.hit_ceiling;
        after
    }

    /// Ends a step that met nothing but ground.
    #[inline(always)]
    pub(crate) fn arrive(&mut self, position: IVec2, stance: &Stance) {
        self.body.position = FixedVec::from_units(position);
        self.ground = stance.normal;
        self.state = CharacterState::default();
        self.state.ground = stance.unit_normal;
    }
}
