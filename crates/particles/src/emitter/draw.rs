//! From particles to quads.

use super::Emitter;
use super::particle::Particle;
use crate::turn::heading;
use kelapa_core::{Affine2, Color, Paint, Picture, Quad, Shapes, Style, TextureId, Vec2};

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
        let quads = self.particles.iter().map(|particle| {
            let frame = match self.pictures.len() {
                0 | 1 => only_frame,
                _ => self.unit_quad(&self.pictures[self.frame_of(particle)]),
            };
            let angle = particle.now(particle.rotation);
            let facing = if angle == 0.0 {
                Vec2::X
            } else {
                heading(angle)
            };
            let right = facing * particle.now(particle.size);
            let place =
                transform * Affine2::from_cols(right, right.perp(), self.middle_of(particle));
            let mut color = self.color_of(particle);
            if paint.color != Color::WHITE {
                color = color * paint.color;
            }
            Quad {
                corners: frame.corners.map(|corner| place.transform_point2(corner)),
                color,
                ..frame
            }
        });
        shapes.add_quads(quads, style);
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
