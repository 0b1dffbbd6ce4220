//! A step with nothing unusual about it, which a map may have a quicker way to make.

use super::{Character, CharacterState, View};
use crate::query::exact::unit_vector;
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

    /// Ends a step that met nothing but ground.
    #[inline(always)]
    pub(crate) fn arrive(&mut self, position: IVec2, stance: &Stance) {
        self.body.position = FixedVec::from_units(position);
        self.ground = stance.normal;
        self.state = CharacterState::default();
        self.state.ground = stance.unit_normal;
    }
}
