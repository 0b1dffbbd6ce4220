//! Stands in for a display that has its own memory, as one on SPI has. That memory is a PPM file
//! on QEMU's host. On a real board, use your display's driver in its place.

use core::ffi::CStr;
use embedded_graphics::pixelcolor::{Rgb565, Rgb888};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use semihosting::fs::File;
use semihosting::io::{Error, Read, Seek, SeekFrom, Write};

const WIDTH: usize = 320;
const HEIGHT: usize = 240;
const HEADER: &[u8] = b"P6 320 240 255\n";

pub struct Panel(File);

impl Panel {
    pub fn new(path: &CStr) -> Result<Self, Error> {
        let mut options = File::options();
        options.read(true).write(true).create(true).truncate(true);
        let mut file = options.open(path)?;
        file.write_all(HEADER)?;
        Ok(Self(file))
    }

    pub fn pixel(&mut self, at: Point) -> Result<Rgb565, Error> {
        let mut channels = [0; 3];
        self.seek(at)?;
        self.0.read_exact(&mut channels)?;
        let [red, green, blue] = channels;
        Ok(Rgb888::new(red, green, blue).into())
    }

    fn seek(&mut self, at: Point) -> Result<u64, Error> {
        let index = at.y as usize * WIDTH + at.x as usize;
        self.0
            .seek(SeekFrom::Start((HEADER.len() + 3 * index) as u64))
    }
}

fn channels(color: Rgb565) -> [u8; 3] {
    let wide = Rgb888::from(color);
    [wide.r(), wide.g(), wide.b()]
}

impl OriginDimensions for Panel {
    fn size(&self) -> Size {
        Size::new(WIDTH as u32, HEIGHT as u32)
    }
}

impl DrawTarget for Panel {
    type Color = Rgb565;
    type Error = Error;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb565>>>(&mut self, pixels: I) -> Result<(), Error> {
        for Pixel(at, color) in pixels {
            if self.bounding_box().contains(at) {
                self.seek(at)?;
                self.0.write_all(&channels(color))?;
            }
        }
        Ok(())
    }

    /// Sends a row at a time, if all of the area is on the display.
    fn fill_contiguous<I>(&mut self, area: &Rectangle, colors: I) -> Result<(), Error>
    where
        I: IntoIterator<Item = Rgb565>,
    {
        if area.intersection(&self.bounding_box()) != *area {
            return self.draw_iter(
                area.points()
                    .zip(colors)
                    .map(|(at, color)| Pixel(at, color)),
            );
        }
        let mut colors = colors.into_iter();
        let row = &mut [[0; 3]; WIDTH][..area.size.width as usize];
        for y in area.rows() {
            for (pixel, color) in row.iter_mut().zip(&mut colors) {
                *pixel = channels(color);
            }
            self.seek(Point::new(area.top_left.x, y))?;
            self.0.write_all(row.as_flattened())?;
        }
        Ok(())
    }
}
