//! Walking and jumping, seen from the side.

use super::corners::shift_to_pass;
use super::{CharacterSettings, Footing, units};
use crate::query::exact::{Obstacles, follow, project};
use crate::{Fixed, Side};
use kelapa_core::IVec2;

/// Rounding can leave a body this many units above the slope that it has just met.
pub(crate) const ROUNDING_GAP: i32 = 8;

pub(super) struct Walker<'a, O> {
    pub(super) scene: &'a O,
    pub(super) settings: &'a CharacterSettings,
}

/// Where a stretch of movement ended, and what it met.
#[derive(Clone, Copy, Default)]
struct Progress {
    position: IVec2,
    met_ground: bool,
    wall: Option<Side>,
    hit_ceiling: bool,
    /// Steep ground on the left, and on the right.
    slipped: [bool; 2],
}

impl<O: Obstacles> Walker<'_, O> {
    /// `ground` is the normal of what the character stood on after its last step.
    #[inline]
    pub(super) fn step(&self, from: IVec2, delta: IVec2, ground: Option<IVec2>) -> Footing {
        // Ground takes the fall out of a step, so a walker sets off along it.
        let ground = ground.filter(|&normal| delta.y >= 0 && self.is_ground(normal));
        let goal = from + delta;
        let is_walking = ground.is_some();
        let first_leg = ground.map_or(delta, |normal| follow(normal, 0, delta.x));
        let mut progress = self.go(from, first_leg, delta.y);
        if progress.hit_ceiling && delta.y < 0 {
            progress = self
                .round_ceiling(progress.position, goal, delta)
                .unwrap_or(progress);
        } else if progress.wall.is_some() && is_walking {
            progress = self.climb(progress.position, goal.x).unwrap_or(progress);
        }

        // How far down to look for ground: a walker is kept on any slope that it could walk down.
        let reach = match (is_walking || progress.met_ground, units(self.settings.snap)) {
            (false, _) => i32::from(delta.y >= 0),
            (true, 0) => ROUNDING_GAP,
            (true, snap) => {
                let descent = i64::from((progress.position.x - from.x).abs())
                    * i64::from(self.settings.max_slope.0);
                snap + (descent >> 8).clamp(0, Fixed::LIMIT.0.into()) as i32
            }
        };
        let mut landing = self.land(progress.position, reach);
        landing.take_if(|(position, _)| self.is_below_ledge(*position, from, progress.position));
        if landing.is_none() && is_walking && delta.y > 0 {
            // The ground has ended, or gone: the fall counts after all.
            let fall = self.go(progress.position, delta.with_x(0), delta.y);
            progress = Progress {
                wall: progress.wall.or(fall.wall),
                ..fall
            };
            landing = if fall.met_ground {
                self.land(fall.position, ROUNDING_GAP)
            } else {
                None
            };
        }
        // A body that is wedged between two steep slopes stands as if on level ground.
        let is_wedged = progress.slipped == [true; 2] && delta.y > 0;
        let (position, ground) = match landing {
            Some((position, normal)) => (position, Some(normal)),
            None => (progress.position, is_wedged.then_some(IVec2::NEG_Y)),
        };
        Footing {
            position,
            ground,
            wall: progress.wall,
            hit_ceiling: progress.hit_ceiling,
            was_stuck: false,
        }
    }

    fn is_ground(&self, normal: IVec2) -> bool {
        let rise = i64::from(normal.x).abs() * i64::from(Fixed::PIXEL.0);
        normal.y < 0 && rise <= i64::from(units(self.settings.max_slope)) * -i64::from(normal.y)
    }

    /// A slide in which ground keeps the pace along x and holds the body up, and walls cannot be
    /// run up: the body rises along one only as far as its own `fall`, if that is a jump.
    fn go(&self, from: IVec2, delta: IVec2, fall: i32) -> Progress {
        let turn = |rest: IVec2, normal: IVec2| {
            if self.is_ground(normal) {
                follow(normal, 0, rest.x)
            } else if normal.y > 0 {
                // A ceiling may deflect the body, but never turns it back.
                let step = project(rest, normal);
                let turns_back = step.x.signum() * delta.x.signum() < 0;
                if turns_back { IVec2::ZERO } else { step }
            } else if rest.y > 0 {
                // A push into steep ground is dropped, so that it cannot hold a falling body up.
                let moves_away = rest.x.signum() == normal.x.signum();
                let slip = if moves_away { rest } else { rest.with_x(0) };
                project(slip, normal)
            } else {
                IVec2::new(0, rest.y.max(fall).min(0))
            }
        };
        let mut progress = Progress::default();
        progress.position = self.scene.slide_with(from, delta, turn, |stop| {
            if self.is_ground(stop.normal) {
                progress.met_ground = true;
            } else if stop.side == Side::Top {
                progress.hit_ceiling = true;
            } else {
                progress.wall = Some(Side::towards(-stop.normal.with_y(0)));
                progress.slipped[usize::from(stop.normal.x < 0)] |= stop.normal.y < 0;
            }
        });
        progress
    }

    /// The position on the ground at most `reach` below, and the ground's normal.
    #[inline(always)]
    fn land(&self, from: IVec2, reach: i32) -> Option<(IVec2, IVec2)> {
        let mut ground = None;
        let position = self.scene.advance(from, IVec2::new(0, reach), |stop| {
            if ground.is_none() && self.is_ground(stop.normal) {
                ground = Some(stop.normal);
            }
        });
        Some((position, ground?))
    }

    /// Whether a walker that set off at `from` and is now `above` its `landing` has left a ledge.
    ///
    /// A fast walker is as far over a slope as over a ledge's foot. The difference is that it could
    /// walk back up the slope.
    fn is_below_ledge(&self, landing: IVec2, from: IVec2, above: IVec2) -> bool {
        let small_step = units(self.settings.snap.max(self.settings.step_up)).max(ROUNDING_GAP);
        if landing.y - above.y <= small_step {
            return false;
        }
        let mut back = self.go(landing, IVec2::new(from.x - landing.x, 0), 0);
        while back.wall.is_some()
            && let Some(climbed) = self.climb(back.position, from.x)
        {
            back = climbed;
        }
        back.wall.is_some() || back.position.y - from.y.max(above.y) > small_step
    }

    /// Up, on and down again, if that ends on ground beyond the wall.
    fn climb(&self, from: IVec2, goal_x: i32) -> Option<Progress> {
        let lift = IVec2::new(0, -units(self.settings.step_up));
        let raised = self.scene.advance(from, lift, |_| ());
        let progress = self.go(raised, IVec2::new(goal_x - from.x, 0), 0);
        if progress.position.x == from.x {
            return None;
        }
        let (position, _) = self.land(progress.position, from.y - raised.y + 1)?;
        Some(Progress {
            position,
            met_ground: true,
            ..progress
        })
    }

    /// The rest of a jump, from beside the corner that stopped it.
    fn round_ceiling(&self, from: IVec2, goal: IVec2, delta: IVec2) -> Option<Progress> {
        let limit = self.settings.corner_correction;
        let shift = shift_to_pass(self.scene, from, Side::Top, delta, limit)?;
        let rest_of_jump = IVec2::new(0, (goal.y - from.y).min(0));
        Some(self.go(from + shift, rest_of_jump, delta.y))
    }
}
