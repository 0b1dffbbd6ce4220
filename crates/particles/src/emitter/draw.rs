//! From particles to quads.

use super::Emitter;
use super::particle::Particle;
use crate::turn::heading;
use kelapa_core::{Affine2, Color, Paint, Picture, Quad, Shapes, Style, TextureId, Vec2};

/// Particles that are drawn together.
const CHUNK: usize = 64;

impl Emitter {
    /// Adds a quad for each particle. `transform` goes from the emitter's world to the target.
    pub fn draw(&self, shapes: &mut Shapes, transform: Affine2) {
        self.draw_with(shapes, transform, Paint::default());
    }

    /// As [`draw`](Self::draw), with a tint and a material. The blend and the filter stay the
    /// emitter's.
    pub fn draw_with(&self, shapes: &mut Shapes, transform: Affine2, paint: Paint) {
        let style = Style {
            blend: self.effect.blend,
            filter: self.filter,
            ..paint.style
        };
        let plain = Picture::whole(TextureId::WHITE, Vec2::ONE);
        let only_frame = self.unit_quad(self.pictures.first().unwrap_or(&plain));
        for particles in self.particles.chunks(CHUNK) {
            // In a loop of their own, the sines and cosines of several are found at once.
            let mut angles = [0.0; CHUNK];
            for (angle, particle) in angles.iter_mut().zip(particles) {
                *angle = particle.now(particle.rotation);
            }
            let mut facings = [Vec2::ZERO; CHUNK];
            for (facing, angle) in facings.iter_mut().zip(&angles[..particles.len()]) {
                *facing = heading(*angle);
            }
            let placed = particles.iter().zip(&facings);
            if self.pictures.len() <= 1 {
                let quad = |(particle, facing)| {
                    self.quad(particle, facing, &only_frame, transform, paint.color)
                };
                shapes.add_quads(placed.map(quad), style);
            } else {
                let quad = |(particle, facing)| {
                    let frame = self.unit_quad(&self.pictures[self.frame_of(particle)]);
                    self.quad(particle, facing, &frame, transform, paint.color)
                };
                shapes.add_quads(placed.map(quad), style);
            }
        }
    }

    #[inline(always)]
    fn quad(
        &self,
        particle: &Particle,
        facing: &Vec2,
        frame: &Quad,
        transform: Affine2,
        tint: Color,
    ) -> Quad {
        let across = facing * particle.now(particle.size);
        let right = transform.transform_vector2(across);
        let down = transform.transform_vector2(across.perp());
        let middle = transform.transform_point2(self.middle_of(particle));
        let corner = |at: usize| middle + right * frame.corners[at].x + down * frame.corners[at].y;
        let color = self.color_of(particle);
        Quad {
            corners: [corner(0), corner(1), corner(2), corner(3)],
            color: if tint == Color::WHITE {
                color
            } else {
                color * tint
            },
            ..*frame
        }
    }

    /// A picture round the origin, at a size of 1.
    #[inline]
    fn unit_quad(&self, picture: &Picture) -> Quad {
        let sides = if self.effect.is_square {
            picture.size
        } else {
            Vec2::splat(picture.size.max_element())
        };
        let centred = Affine2::from_translation(-picture.size / 2.0);
        picture.quad(Affine2::from_scale(1.0 / sides) * centred, Color::WHITE)
    }

    fn frame_of(&self, particle: &Particle) -> usize {
        let count = self.pictures.len();
        let frames = match self.effect.frames_a_second {
            Some(pace) => particle.age / particle.ageing * pace,
            None => particle.age * count as f32,
        };
        frames as usize % count
    }

    #[inline]
    fn color_of(&self, particle: &Particle) -> Color {
        let mut color = mix(particle.color, particle.age);
        if particle.age < self.effect.fade_in {
            color.a = (f32::from(color.a) * particle.age / self.effect.fade_in) as u8;
        }
        color
    }
}

/// A colour from 0 to 1 of the way between two. Each channel gets 16 bits of one number, so that
/// all four are multiplied at once.
#[inline]
fn mix(colors: [Color; 2], along: f32) -> Color {
    const EVERY_OTHER_BYTE: u64 = 0x00ff_00ff_00ff_00ff;
    let [start, end] = colors.map(|color| {
        let bytes = u64::from(u32::from_le_bytes(color.to_array()));
        (bytes | bytes << 24) & EVERY_OTHER_BYTE
    });
    let weight = u64::from((along * 256.0) as u8);
    let mixed = (start * (256 - weight) + end * weight) >> 8 & EVERY_OTHER_BYTE;
    ((mixed | mixed >> 24) as u32).to_le_bytes().into()
}
