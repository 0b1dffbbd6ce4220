//! The work on pixels: trimming, copying onto a page, and bleeding.

use alloc::vec::Vec;
use core::hash::{Hash, Hasher};
use kelapa_core::{Bitmap, UVec2, glam::Vec2Swizzles};

/// So many rings of invisible pixels take a colour: one for smooth filtering, and the rest for two
/// mipmap levels.
const BLEED_RINGS: u8 = 4;

/// Rows and columns from the neighbour at the top left.
const NEIGHBOURS: [(usize, usize); 8] = [
    (0, 0),
    (0, 1),
    (0, 2),
    (1, 0),
    (1, 2),
    (2, 0),
    (2, 1),
    (2, 2),
];

/// A rectangle of pixels that can be compared with others.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Patch {
    pub(super) size: UVec2,
    pixels: Vec<[u8; 4]>,
}

/// All the bytes at once, where a derived hash would take a pixel at a time.
impl Hash for Patch {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.size, self.pixels.as_flattened()).hash(state);
    }
}

/// The corner and size of the part that is not wholly transparent. An invisible bitmap keeps one
/// pixel.
pub(super) fn visible_part(bitmap: &Bitmap) -> (UVec2, UVec2) {
    let is_visible = |pixel: &[u8; 4]| pixel[3] > 0;
    let mut min = UVec2::MAX;
    let mut max = UVec2::ZERO;
    for (y, row) in (0..).zip(bitmap.rows()) {
        if let Some(first) = row.iter().position(is_visible)
            && let Some(last) = row.iter().rposition(is_visible)
        {
            min = min.min(UVec2::new(first as u32, y));
            max = max.max(UVec2::new(last as u32, y));
        }
    }
    // With nothing visible, this leaves the first pixel.
    let min = min.min(max);
    (min, max - min + 1)
}

impl Patch {
    pub(super) fn cut(bitmap: &Bitmap, min: UVec2, size: UVec2) -> Self {
        let mut pixels = Vec::with_capacity(size.x as usize * size.y as usize);
        for row in bitmap.rows().skip(min.y as usize).take(size.y as usize) {
            pixels.extend_from_slice(&row[min.x as usize..][..size.x as usize]);
        }
        Self { size, pixels }
    }

    /// Drops the colours that cannot be seen, so that they keep no two patches apart.
    pub(super) fn clear_invisible(&mut self) {
        for pixel in &mut self.pixels {
            if pixel[3] == 0 {
                *pixel = [0; 4];
            }
        }
    }

    /// Copies it onto a page, perhaps turned clockwise, inside a border that repeats its edge
    /// `extrude` times.
    pub(super) fn paint(&self, page: &mut Bitmap, corner: UVec2, is_rotated: bool, extrude: u32) {
        let stored = if is_rotated {
            self.size.yx()
        } else {
            self.size
        };
        let outer = stored + 2 * extrude;
        let page_width = page.size().x as usize;
        let rows = page
            .pixels_mut()
            .chunks_exact_mut(page_width)
            .skip(corner.y as usize);
        for (y, row) in (0..outer.y).zip(rows) {
            for (x, pixel) in (0..outer.x).zip(&mut row[corner.x as usize..]) {
                // A pixel of the border repeats the nearest one inside it.
                let at = UVec2::new(x, y)
                    .saturating_sub(UVec2::splat(extrude))
                    .min(stored - 1);
                let upright = if is_rotated {
                    UVec2::new(at.y, stored.x - 1 - at.x)
                } else {
                    at
                };
                *pixel =
                    self.pixels[upright.y as usize * self.size.x as usize + upright.x as usize];
            }
        }
    }
}

/// Gives invisible pixels the colour of their visible neighbours, so that filtering straight alpha
/// leaves no dark rim.
///
/// The colour spreads a ring at a time. Visible pixels are ring 0, and each pixel of the next ring
/// takes the mean of its neighbours in the rings before.
pub(super) fn bleed(page: &mut Bitmap) {
    let mut rings = Rings::of(page);
    let width = page.size().x as usize;
    let height = page.size().y as usize;
    let pixels = page.pixels_mut();
    let mut nearest = alloc::vec![0; width];
    for ring in 1..=BLEED_RINGS {
        for y in 0..height {
            rings.find_nearest(y, &mut nearest);
            for x in (0..width).filter(|&x| nearest[x] < ring) {
                let mut sum = [0u16; 4];
                let mut count = 0;
                for (down, across) in NEIGHBOURS {
                    if rings.cells[(y + down) * rings.stride + x + across] < ring {
                        let nearer = pixels[(y + down - 1) * width + x + across - 1];
                        sum = core::array::from_fn(|at| sum[at] + u16::from(nearer[at]));
                        count += 1;
                    }
                }
                let [r, g, b, _] = sum.map(|sum| (sum / count) as u8);
                pixels[y * width + x] = [r, g, b, 0];
                rings.cells[(y + 1) * rings.stride + x + 1] = ring;
            }
        }
    }
}

/// The ring of each pixel, in a frame one pixel wide, so that every pixel has eight neighbours.
struct Rings {
    cells: Vec<u8>,
    stride: usize,
}

impl Rings {
    const UNREACHED: u8 = u8::MAX - 1;
    const OUTSIDE: u8 = u8::MAX;

    fn of(page: &Bitmap) -> Self {
        let stride = page.size().x as usize + 2;
        let mut cells = alloc::vec![Self::OUTSIDE; stride * (page.size().y as usize + 2)];
        for (rings, row) in cells.chunks_mut(stride).skip(1).zip(page.rows()) {
            for (ring, pixel) in rings[1..].iter_mut().zip(row) {
                *ring = if pixel[3] > 0 { 0 } else { Self::UNREACHED };
            }
        }
        Self { cells, stride }
    }

    /// For each unreached pixel of a row, the lowest ring among its neighbours. Working on whole
    /// rows with no branch lets the compiler take many pixels at once.
    fn find_nearest(&self, y: usize, nearest: &mut [u8]) {
        nearest.fill(Self::OUTSIDE);
        for (down, across) in NEIGHBOURS {
            let others = &self.cells[(y + down) * self.stride + across..];
            for (nearest, &other) in nearest.iter_mut().zip(others) {
                *nearest = other.min(*nearest);
            }
        }
        let own_row = &self.cells[(y + 1) * self.stride + 1..];
        for (nearest, &own) in nearest.iter_mut().zip(own_row) {
            *nearest = if own == Self::UNREACHED {
                *nearest
            } else {
                Self::OUTSIDE
            };
        }
    }
}
