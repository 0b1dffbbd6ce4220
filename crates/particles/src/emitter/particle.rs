//! One particle: its birth and its steps.

use crate::dice::Dice;
use crate::turn::heading;
use crate::{Area, Effect, Motion};
use core::f32::consts::TAU;
use kelapa_core::{Color, Vec2};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Particle {
    /// Where the emitter was at its birth.
    pub(super) origin: Vec2,
    /// From there to its middle.
    pub(super) offset: Vec2,
    pub(super) path: Path,
    /// How much of its life has gone, from 0 to 1, and how much goes in a second.
    pub(super) age: f32,
    pub(super) ageing: f32,
    /// Each of these is at its birth and at its death.
    pub(super) size: [f32; 2],
    pub(super) rotation: [f32; 2],
    pub(super) color: [Color; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Path {
    Flight {
        velocity: Vec2,
        radial: f32,
        tangential: f32,
    },
    Orbit {
        angle: f32,
        turn: f32,
        radius: [f32; 2],
    },
}

/// What one update does to every particle in flight.
#[derive(Clone, Copy)]
pub(super) struct Forces {
    pub(super) dt: f32,
    gravity: Vec2,
    /// The part of the speed that is left after drag.
    kept: f32,
}

impl Forces {
    pub(super) fn new(effect: &Effect, dt: f32) -> Self {
        let (gravity, drag) = match effect.motion {
            Motion::Flight(flight) => (flight.gravity, flight.drag.max(0.0)),
            Motion::Orbit(_) => (Vec2::ZERO, 0.0),
        };
        Self {
            dt,
            gravity,
            kept: 1.0 / (1.0 + drag * dt),
        }
    }
}

impl Particle {
    /// `aim` is the emitter's rotation.
    pub(super) fn born(effect: &Effect, origin: Vec2, aim: f32, dice: &mut Dice) -> Self {
        let mut rotation = effect.rotation.ends(|spread| dice.roll(spread));
        let (offset, path) = match effect.motion {
            Motion::Flight(flight) => {
                let direction = aim + dice.roll(flight.direction);
                if flight.faces_direction {
                    rotation = rotation.map(|angle| angle + direction);
                }
                let path = Path::Flight {
                    velocity: heading(direction) * dice.roll(flight.speed),
                    radial: dice.roll(flight.radial),
                    tangential: dice.roll(flight.tangential),
                };
                (heading(aim).rotate(point_in(effect.area, dice)), path)
            }
            Motion::Orbit(orbit) => {
                let angle = aim + dice.roll(orbit.direction);
                let turn = dice.roll(orbit.turn);
                let radius = orbit.radius.ends(|spread| dice.roll(spread));
                (
                    heading(angle) * radius[0],
                    Path::Orbit {
                        angle,
                        turn,
                        radius,
                    },
                )
            }
        };
        Self {
            origin,
            offset,
            path,
            age: 0.0,
            ageing: 1.0 / dice.roll(effect.life).max(f32::MIN_POSITIVE),
            size: effect.size.ends(|spread| dice.roll(spread).max(0.0)),
            rotation,
            color: effect.color.ends(|spread| dice.roll_color(spread)),
        }
    }

    /// A value of its own at its present age.
    #[inline]
    pub(super) fn now(&self, [start, end]: [f32; 2]) -> f32 {
        start + (end - start) * self.age
    }

    /// Applies the forces, and gives the step that it wants to take.
    #[inline]
    pub(super) fn steer(&mut self, forces: Forces) -> Vec2 {
        let dt = forces.dt;
        match &mut self.path {
            Path::Flight {
                velocity,
                radial,
                tangential,
            } => {
                let mut pull = forces.gravity;
                if *radial != 0.0 || *tangential != 0.0 {
                    let outward = self.offset.normalize_or_zero();
                    pull += outward * *radial + outward.perp() * *tangential;
                }
                *velocity = (*velocity + pull * dt) * forces.kept;
                *velocity * dt
            }
            Path::Orbit {
                angle,
                turn,
                radius,
            } => {
                *angle += *turn * dt;
                let outward = heading(*angle);
                let radius = *radius;
                outward * self.now(radius) - self.offset
            }
        }
    }
}

fn point_in(area: Area, dice: &mut Dice) -> Vec2 {
    match area {
        Area::Point => Vec2::ZERO,
        Area::Box(size) => size * (Vec2::new(dice.fraction(), dice.fraction()) - 0.5),
        Area::Ring { inner, outer } => {
            // A circle has room in proportion to its radius. That is a mix of an even chance and
            // one that rises steadily, which the larger of two fractions has.
            let is_even = dice.fraction() * (inner + outer) < 2.0 * inner;
            let mut along = dice.fraction();
            if !is_even {
                along = along.max(dice.fraction());
            }
            heading(dice.fraction() * TAU) * (inner + (outer - inner) * along)
        }
    }
}
