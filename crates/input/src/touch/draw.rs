//! What the controls on a touch screen look like.

use super::Touch;
use kelapa_core::{Affine2, Canvas, Color, DrawList, Vec2};

/// A knob's part of its stick's radius.
const KNOB: f32 = 0.45;
/// A rim's part of the radius.
const RIM: f32 = 0.07;
/// The longer side of an icon, in radii.
const ICON: f32 = 1.2;

const RESTING: u8 = 50;
const HELD: u8 = 130;
const RIM_OPACITY: u8 = 170;

impl<A: Copy + PartialEq> Touch<A> {
    /// Draws the controls, if they are [shown](Self::is_shown). `to_target` goes from the units of
    /// the area to pixels, as a view's `to_screen` does.
    pub fn draw(&self, list: &mut DrawList, to_target: Affine2) {
        if !self.is_shown {
            return;
        }
        let canvas = &mut Canvas::new(list, to_target);
        canvas.style.filter = self.filter;
        for (index, control) in self.controls.iter().enumerate() {
            let tilt = self.tilt(index).filter(|tilt| tilt.is_finite());
            let mut center = control.center(self.area);
            let mut radius = control.radius;
            if control.is_stick() {
                self.draw_disc(canvas, center, radius, RESTING);
                center += tilt.unwrap_or_default().clamp_length_max(1.0) * radius;
                radius *= KNOB;
            }
            self.draw_disc(
                canvas,
                center,
                radius,
                if tilt.is_some() { HELD } else { RESTING },
            );
            if let Some(icon) = &control.icon {
                let scale = ICON * radius / icon.size.max_element();
                canvas.sprite(icon).at(center).centered().scale(scale);
            }
        }
    }

    /// A dark disc beneath sets it off from a bright scene.
    fn draw_disc(&self, canvas: &mut Canvas<'_>, center: Vec2, radius: f32, opacity: u8) {
        let rim = RIM * radius;
        let shade = Color::BLACK.with_alpha(RESTING);
        canvas.circle(center, radius + rim, self.color * shade);
        canvas.circle(
            center,
            radius,
            self.color * Color::WHITE.with_alpha(opacity),
        );
        canvas.circle_outline(
            center,
            radius,
            rim,
            self.color * Color::WHITE.with_alpha(RIM_OPACITY),
        );
    }
}
