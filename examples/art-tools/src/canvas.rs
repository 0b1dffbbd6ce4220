//! A few ways to put pixels down.

use crate::palette;
use kelapa::{Bitmap, Color, IVec2, Vec2};

/// A picture that is being painted.
#[derive(Clone, Debug, PartialEq)]
pub struct Canvas {
    /// Its pixels.
    pub bitmap: Bitmap,
}

/// A fixed pseudo-random number below 1 for a place.
pub fn speckle(at: IVec2, seed: u32) -> f32 {
    let mixed = (at.x as u32).wrapping_mul(0x9E37_79B1)
        ^ (at.y as u32).wrapping_mul(0x85EB_CA77)
        ^ seed.wrapping_mul(0xC2B2_AE3D);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x2C1B_3C6D);
    ((mixed ^ mixed >> 13).wrapping_mul(0x297A_2D39) >> 16) as f32 / 65536.0
}

/// Every place of an area, row by row.
pub fn points(size: IVec2) -> impl Iterator<Item = IVec2> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| IVec2::new(x, y)))
}

impl Canvas {
    /// A clear one.
    pub fn new(width: i32, height: i32) -> Self {
        Self {
            bitmap: Bitmap::filled(IVec2::new(width, height).as_uvec2(), Color::TRANSPARENT)
                .expect("the pictures are small"),
        }
    }

    /// A picture from rows of the palette's letters.
    pub fn drawn(rows: &[&str]) -> Self {
        let mut canvas = Self::new(rows[0].len() as i32, rows.len() as i32);
        canvas.shade(|at| palette::of_letter(rows[at.y as usize].as_bytes()[at.x as usize].into()));
        canvas
    }

    /// Asks for the colour of each pixel; `None` leaves it.
    pub fn shade(&mut self, color: impl Fn(IVec2) -> Option<Color>) -> &mut Self {
        let size = self.bitmap.size().as_ivec2();
        for at in points(size) {
            if let Some(color) = color(at) {
                self.bitmap.set(at.as_uvec2(), color);
            }
        }
        self
    }

    /// Fills a rectangle.
    pub fn rect(&mut self, [left, top, width, height]: [i32; 4], color: Color) -> &mut Self {
        self.shade(|at| {
            ((left..left + width).contains(&at.x) && (top..top + height).contains(&at.y))
                .then_some(color)
        })
    }

    /// Fills an oval.
    pub fn oval(
        &mut self,
        center: impl Into<Vec2>,
        radii: impl Into<Vec2>,
        color: Color,
    ) -> &mut Self {
        let center = center.into();
        let radii = radii.into();
        self.shade(|at| (((at.as_vec2() + 0.5 - center) / radii).length() <= 1.0).then_some(color))
    }

    /// Copies what another picture shows, with its top-left corner at `corner`.
    pub fn stamp(&mut self, other: &Self, corner: IVec2) -> &mut Self {
        let size = other.bitmap.size().as_ivec2();
        for at in points(size) {
            if let Some(color) = other.bitmap.get(at.as_uvec2()).filter(|color| color.a > 0) {
                self.bitmap.set((corner + at).as_uvec2(), color);
            }
        }
        self
    }

    /// Replaces one colour with another.
    pub fn recolor(&mut self, from: Color, to: Color) -> &mut Self {
        let before = self.bitmap.clone();
        self.shade(|at| (before.get(at.as_uvec2()) == Some(from)).then_some(to))
    }

    /// Draws a line round all that is opaque.
    pub fn outline(&mut self, color: Color) -> &mut Self {
        let before = self.bitmap.clone();
        let is_opaque = |at: IVec2| {
            before
                .get(at.as_uvec2())
                .is_some_and(|pixel| pixel.a == 255)
        };
        self.shade(|at| {
            (!is_opaque(at)
                && [IVec2::X, IVec2::Y, -IVec2::X, -IVec2::Y]
                    .iter()
                    .any(|step| is_opaque(at + step)))
            .then_some(color)
        })
    }
}
