//! A draw list on an embedded-graphics display, a few rows at a time.
//!
//! A whole frame of 320 x 240 pixels would take 300 KiB. A strip of 16 rows takes 20.

use alloc::boxed::Box;
use core::error::Error;
use core::mem;
use embedded_graphics::pixelcolor::{Rgb565, Rgb888};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use kelapa_render_soft::SoftRenderer;
use kelapa_screens::kelapa_core::{Bitmap, BitmapError, Color, DrawList, Shapes, UVec2, Vec2};

const ROWS: u32 = 16;

pub struct Strips {
    renderer: SoftRenderer,
    strip: Bitmap,
    frame: Shapes,
}

impl Strips {
    pub fn new(display: Size) -> Result<Self, BitmapError> {
        Ok(Self {
            renderer: SoftRenderer::new(),
            strip: Bitmap::filled(UVec2::new(display.width, ROWS), Color::BLACK)?,
            frame: Shapes::new(),
        })
    }

    /// Shows a frame, and clears the list. The frame starts with `fill_target`.
    pub fn show<D>(&mut self, list: &mut DrawList, display: &mut D) -> Result<(), Box<dyn Error>>
    where
        D: DrawTarget<Color = Rgb565, Error: Error + 'static>,
    {
        // The frame is kept aside, and the list gets it again for each strip, moved up.
        mem::swap(&mut self.frame, &mut list.shapes);
        let size = display.bounding_box().size;
        for top in (0..size.height).step_by(ROWS as usize) {
            list.append_moved(&self.frame, Vec2::new(0.0, -(top as f32)), Color::WHITE);
            self.renderer.render(list, &mut self.strip)?;
            list.clear();

            let area = Rectangle::new(Point::new(0, top as i32), Size::new(size.width, ROWS));
            display.fill_contiguous(&area, self.strip.pixels().iter().copied().map(rgb565))?;
        }
        self.frame.clear();
        Ok(())
    }
}

pub fn rgb565([red, green, blue, _]: [u8; 4]) -> Rgb565 {
    Rgb888::new(red, green, blue).into()
}
