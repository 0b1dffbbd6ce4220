//! What the controls on a touch screen look like.

use super::Touch;
use kelapa_core::{Affine2, Color, Picture, Quad, Shapes, Style, Vec2};

/// A knob's part of its stick's radius.
const KNOB: f32 = 0.45;
/// A rim's part of the radius.
const RIM: f32 = 0.07;
/// The longer side of an icon, in radii.
const ICON: f32 = 1.2;

const RESTING: u8 = 60;
const HELD: u8 = 130;
const RIM_OPACITY: u8 = 170;

/// A disc has this many sides, and each is turned by this from the last.
const SIDES: usize = 48;
const TURN: Vec2 = Vec2::new(0.991_444_9, 0.130_526_19);

impl<A: Copy + PartialEq> Touch<A> {
    /// Draws the controls, if they are [shown](Self::is_shown). `to_target` goes from the units of
    /// the area to pixels, as a view's `to_screen` does.
    pub fn draw(&self, shapes: &mut Shapes, to_target: Affine2) {
        if !self.is_shown {
            return;
        }
        for (index, control) in self.controls.iter().enumerate() {
            let tilt = self.tilt(index).filter(|tilt| tilt.is_finite());
            let mut face = to_target * disc_at(control.center(self.area), control.radius);
            if control.is_stick() {
                self.draw_disc(shapes, face, RESTING);
                face *= disc_at(tilt.unwrap_or_default().clamp_length_max(1.0), KNOB);
            }
            self.draw_disc(shapes, face, if tilt.is_some() { HELD } else { RESTING });
            if let Some(icon) = &control.icon {
                draw_icon(shapes, icon, face);
            }
        }
    }

    /// Draws a disc of radius 1. A dark line round its rim sets it off from a bright scene.
    fn draw_disc(&self, shapes: &mut Shapes, to_target: Affine2, opacity: u8) {
        let faded = |color: Color, opacity| color * Color::WHITE.with_alpha(opacity);
        let shade = Color::BLACK.with_alpha(self.color.to_array()[3]);
        for (inner, outer, color) in [
            (0.0, 1.0 - RIM, faded(self.color, opacity)),
            (1.0 - RIM, 1.0, faded(self.color, RIM_OPACITY)),
            (1.0, 1.0 + RIM / 2.0, faded(shade, RESTING)),
        ] {
            let mut to = Vec2::X;
            let ring = (1..=SIDES).map(|side| {
                let from = to;
                to = if side == SIDES {
                    Vec2::X
                } else {
                    TURN.rotate(from)
                };
                let corners = [from * outer, to * outer, to * inner, from * inner];
                Quad::solid(
                    corners.map(|corner| to_target.transform_point2(corner)),
                    color,
                )
            });
            shapes.add_quads(ring, Style::default());
        }
    }
}

fn disc_at(center: Vec2, radius: f32) -> Affine2 {
    Affine2::from_translation(center) * Affine2::from_scale(Vec2::splat(radius))
}

fn draw_icon(shapes: &mut Shapes, icon: &Picture, face: Affine2) {
    let scale = ICON / icon.size.max_element();
    let fitted = disc_at(-icon.size * scale / 2.0, scale);
    icon.draw(shapes, face * fitted, Color::WHITE.into());
}
