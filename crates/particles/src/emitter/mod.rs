//! A running effect.

#[cfg(feature = "collision")]
mod bounce;
mod draw;
mod particle;

use crate::dice::Dice;
use crate::{Effect, Space};
use alloc::vec::Vec;
use kelapa_core::{Filter, Picture, Vec2};
use particle::{Forces, Particle};

/// An effect that runs, with its living particles. A clone goes on exactly as the original does.
///
/// ```
/// use kelapa_particles::{Effect, Emitter};
///
/// let mut smoke = Emitter::new(Effect { rate: 10.0, ..Effect::default() }, 1);
/// smoke.update(0.5);
/// assert_eq!(smoke.len(), 5);
/// smoke.stop();
/// smoke.update(0.5);
/// assert!(smoke.is_finished());
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Emitter {
    /// What it shows. A change applies to later births, but gravity, drag and the looks that all
    /// particles share change at once.
    pub effect: Effect,
    /// Where particles are born.
    pub position: Vec2,
    /// Turns the area and the direction of later births.
    pub rotation: f32,
    /// The frames that a particle shows. With none, it is a plain square.
    pub pictures: Vec<Picture>,
    /// How they are filtered.
    pub filter: Filter,
    particles: Vec<Particle>,
    dice: Dice,
    /// Seconds since the start, or `None` once births have ended.
    clock: Option<f64>,
    /// The part of a birth that the stream has saved up.
    owed: f32,
}

impl Emitter {
    /// An emitter at the origin that has just started. The same seed gives the same particles.
    pub fn new(effect: Effect, seed: u64) -> Self {
        Self {
            effect,
            position: Vec2::ZERO,
            rotation: 0.0,
            pictures: Vec::new(),
            filter: Filter::default(),
            particles: Vec::new(),
            dice: Dice(seed),
            clock: Some(0.0),
            owed: 0.0,
        }
    }

    /// Lets `dt` seconds pass. A `dt` that is not positive and finite does nothing.
    pub fn update(&mut self, dt: f32) {
        let Some(forces) = self.begin_update(dt) else {
            return;
        };
        for particle in &mut self.particles {
            let step = particle.steer(forces);
            particle.offset += step;
        }
    }

    /// Gives birth to `count` particles now, as far as there is room, even if it has stopped.
    pub fn burst(&mut self, count: u32) {
        for _ in 0..self.room().min(count as usize) {
            let particle =
                Particle::born(&self.effect, self.position, self.rotation, &mut self.dice);
            self.particles.push(particle);
        }
    }

    /// Ends the births. The living particles play out.
    pub fn stop(&mut self) {
        self.clock = None;
    }

    /// Starts the effect from its beginning. The living particles play out.
    pub fn restart(&mut self) {
        self.clock = Some(0.0);
        self.owed = 0.0;
    }

    /// Gives later births another seed, so that two clones of one emitter differ.
    pub fn reseed(&mut self, seed: u64) {
        self.dice = Dice(seed);
    }

    /// Removes the living particles.
    pub fn clear(&mut self) {
        self.particles.clear();
    }

    /// How many particles are alive.
    pub fn len(&self) -> usize {
        self.particles.len()
    }

    /// Whether none is alive.
    pub fn is_empty(&self) -> bool {
        self.particles.is_empty()
    }

    /// Whether none is alive and no more will come, so that it can be dropped.
    pub fn is_finished(&self) -> bool {
        let effect = &self.effect;
        let has_more = |clock: f64| {
            let is_to_come = |time: f32| effect.repeats || f64::from(time) >= clock;
            effect.rate > 0.0 || effect.bursts.iter().any(|burst| is_to_come(burst.time))
        };
        self.is_empty() && !self.clock.is_some_and(has_more)
    }

    /// The middle of each living particle.
    pub fn positions(&self) -> impl Iterator<Item = Vec2> {
        self.particles
            .iter()
            .map(|particle| self.middle_of(particle))
    }

    #[inline]
    fn middle_of(&self, particle: &Particle) -> Vec2 {
        match self.effect.space {
            Space::World => particle.origin + particle.offset,
            Space::Local => self.position + particle.offset,
        }
    }

    fn room(&self) -> usize {
        let capacity = self.effect.capacity.min(Effect::MAX_CAPACITY);
        (capacity as usize).saturating_sub(self.len())
    }

    /// Births and deaths. It gives the forces that the survivors are to be moved by.
    fn begin_update(&mut self, dt: f32) -> Option<Forces> {
        if !(dt > 0.0 && dt.is_finite()) {
            return None;
        }
        self.give_birth(dt);
        // The last particle takes a dead one's place.
        let mut at = 0;
        while let Some(particle) = self.particles.get_mut(at) {
            particle.age += particle.ageing * dt;
            if particle.age < 1.0 {
                at += 1;
            } else {
                self.particles.swap_remove(at);
            }
        }
        Some(Forces::new(&self.effect, dt))
    }

    fn give_birth(&mut self, dt: f32) {
        let Some(before) = self.clock else { return };
        let after = before + f64::from(dt);
        let mut count = self.bursts_between(before, after);
        // A full emitter saves up no births.
        if self.room() > 0 {
            self.owed = (self.owed + self.effect.rate.max(0.0) * dt).min(self.room() as f32);
            let streamed = self.owed as u32;
            self.owed -= streamed as f32;
            count = count.saturating_add(streamed);
        }
        self.clock = match self.effect.duration.map(f64::from) {
            Some(duration) if after > duration && self.effect.repeats && duration > 0.0 => {
                let into_next = after % duration;
                count = count.saturating_add(self.bursts_between(0.0, into_next));
                Some(into_next)
            }
            Some(duration) if after > duration => None,
            _ => Some(after),
        };
        self.burst(count);
    }

    fn bursts_between(&self, start: f64, end: f64) -> u32 {
        let bursts = self.effect.bursts.iter();
        let due = bursts.filter(|burst| (start..end).contains(&burst.time.into()));
        due.fold(0, |count, burst| count.saturating_add(burst.count))
    }
}
