//! The commonest steps, which need no search: through open air, or along whole tiles.

use super::walk::ROUNDING_GAP;
use super::{Character, CharacterState, Platform, View, units};
use crate::query::exact::unit_vector;
use crate::query::quick::{Cells, Tiles, is_pressed, is_short};
use crate::{Fixed, FixedVec, TileSource};
use kelapa_core::{IVec2, Vec2};

/// A reach that takes in every platform, and still leaves room for sums.
const EVERYWHERE: i64 = 4 * Fixed::LIMIT.0 as i64;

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
    /// A [`stroll`](Self::stroll) on any map.
    #[inline]
    pub(crate) fn stroll_on(&mut self, map: &(impl TileSource + ?Sized), delta: IVec2) -> bool {
        let filter = self.body.filter;
        let is_suited = self.body.is_valid() && is_short(map.tile_size(), delta);
        is_suited && self.stroll(Tiles { map, filter }, IVec2::ZERO, delta)
    }

    /// Makes a short step if it is one of these, and says so. The coordinates of `cells` start at
    /// `origin`.
    #[inline(always)]
    pub(crate) fn stroll(&mut self, cells: impl Cells, origin: IVec2, delta: IVec2) -> bool {
        if self.is_leaving_ground() {
            return false;
        }
        let position = self.body.position.units();
        let from = position - origin;
        let size = self.body.size.units();
        let has_gravity = self.settings.view == View::Platformer;
        let ground = self.ground.filter(|_| has_gravity && delta.y >= 0);
        let Some(ground) = ground else {
            // A fall looks one unit further, for ground that it only just reaches.
            let look_ahead = delta + IVec2::Y * i32::from(delta.y >= 0 && has_gravity);
            let is_free = !cells.is_swept_blocked(from, size, look_ahead, look_ahead.y > 0);
            if is_free {
                self.arrive(position + delta, &Stance::AIR);
            }
            return is_free;
        };
        let step = delta.with_y(0);
        let is_plain = ground == IVec2::NEG_Y
            && is_pressed(cells, 1, from + step, size, 1)
            && !cells.is_swept_blocked(from, size, step, false);
        if is_plain {
            self.arrive(position + step, &Stance::on(IVec2::NEG_Y));
        }
        is_plain
    }

    /// Whether it is about to drop through something, or is on its way through.
    #[inline(always)]
    pub(super) fn is_leaving_ground(&self) -> bool {
        self.is_dropping | (self.ground.is_some() != self.state.is_grounded())
    }

    /// Whether no platform comes within the [`reach`](Self::reach) of a step. Only such a step may
    /// take a quicker way than the rules, since those ways know of nothing but tiles.
    #[inline(always)]
    pub(crate) fn is_away_from(&self, platforms: &[Platform], delta: FixedVec) -> bool {
        if platforms.is_empty() {
            return true;
        }
        let reach = IVec2::splat(self.reach(delta.units()));
        let position = self.body.position.units();
        // These wrap only for a body that is out of range, which no quicker way takes.
        let min = position.wrapping_sub(reach);
        let max = position
            .wrapping_add(self.body.size.units())
            .wrapping_add(reach);
        !platforms.iter().any(|it| it.has_touched(min, max))
    }

    /// How far from its start a quicker way may look. That is enough to make the step, climb a
    /// slope on the way, and search for the ground below its end.
    #[inline(always)]
    pub(crate) fn reach(&self, delta: IVec2) -> i32 {
        let [across, down] = delta.to_array().map(|length| i64::from(length).abs());
        let steepest = i64::from(units(self.settings.max_slope));
        let descent = across * steepest / i64::from(Fixed::PIXEL.0);
        let allowances = units(self.settings.snap) + units(self.settings.step_up) + ROUNDING_GAP;
        let reach = across + down + descent + i64::from(allowances);
        reach.min(EVERYWHERE) as i32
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
