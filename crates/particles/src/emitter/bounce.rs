//! Particles that rebound from a tile map.

use super::Emitter;
use super::particle::Path;
use crate::Space;
use kelapa_core::Vec2;
use kelapa_tilemap_collision::{
    Bounce, Bounces, Contacts, Filter, Fixed, FixedVec, Sizes, TileSource,
};

/// Particles that go through the map's batch together.
const CHUNK: usize = 256;

impl Emitter {
    /// The box that a particle collides as, whatever its picture. Prepare this size on a `Grid`.
    pub const BODY_SIZE: FixedVec = FixedVec::from_pixels(1, 1);

    /// As [`update`](Self::update), but particles in flight rebound from what `filter` sees of a
    /// map. Those in orbit pass through it.
    pub fn update_bouncing(
        &mut self,
        dt: f32,
        map: &(impl TileSource + ?Sized),
        bounce: Bounce,
        filter: Filter,
    ) {
        let Some(forces) = self.begin_update(dt) else {
            return;
        };
        let shared_origin = (self.effect.space == Space::Local).then_some(self.position);
        let to_corner = Self::BODY_SIZE.to_vec2() / -2.0;
        for particles in self.particles.chunks_mut(CHUNK) {
            let count = particles.len();
            let mut steps = [Vec2::ZERO; CHUNK];
            let [mut x, mut y, mut dx, mut dy] = [[Fixed::ZERO; CHUNK]; 4];
            let mut contacts = [Contacts::NONE; CHUNK];
            for (at, particle) in particles.iter_mut().enumerate() {
                steps[at] = particle.steer(forces);
                let middle = shared_origin.unwrap_or(particle.origin) + particle.offset;
                FixedVec { x: x[at], y: y[at] } = FixedVec::from_vec2(middle + to_corner);
                FixedVec {
                    x: dx[at],
                    y: dy[at],
                } = FixedVec::from_vec2(steps[at]);
            }
            let bodies = Bounces {
                x: &mut x[..count],
                y: &mut y[..count],
                dx: &mut dx[..count],
                dy: &mut dy[..count],
                sizes: Sizes::Same(Self::BODY_SIZE),
                filter,
                contacts: &mut contacts[..count],
            };
            // The arrays are of one length, so this cannot fail.
            _ = bounce.step_batch(map, bodies);

            for (at, particle) in particles.iter_mut().enumerate() {
                let Path::Flight { velocity, .. } = &mut particle.path else {
                    particle.offset += steps[at];
                    continue;
                };
                let middle = FixedVec::new(x[at], y[at]).to_vec2() - to_corner;
                particle.offset = middle - shared_origin.unwrap_or(particle.origin);
                if !contacts[at].is_empty() {
                    *velocity = FixedVec::new(dx[at], dy[at]).to_vec2() / forces.dt;
                }
            }
        }
    }
}
