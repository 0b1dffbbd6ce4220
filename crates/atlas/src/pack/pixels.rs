//! The work on pixels: trimming, copying onto a page, and bleeding.

use alloc::vec::Vec;
use core::hash::{Hash, Hasher};
use kelapa_core::{Bitmap, UVec2, glam::Vec2Swizzles};

/// So many rings of invisible pixels take a colour: one for smooth filtering, and the rest for two mipmap levels.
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

/// The corner and size of the part that is not wholly transparent. An invisible bitmap keeps one pixel.
pub(super) fn visible_part(bitmap: &Bitmap) -> (UVec2, UVec2) {
    let is_visible = |pixel: &[u8; 4]| pixel[3] > 0;
    let spans = (0..).zip(bitmap.rows()).filter_map(|(y, row)| {
        let (first, last) = (
            row.iter().position(is_visible)?,
            row.iter().rposition(is_visible)?,
        );
        Some((UVec2::new(first as u32, y), UVec2::new(last as u32, y)))
    });
    let (min, max) = spans
        .reduce(|all, span| (all.0.min(span.0), all.1.max(span.1)))
        .unwrap_or_default();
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
        self.pixels
            .iter_mut()
            .filter(|pixel| pixel[3] == 0)
            .for_each(|pixel| *pixel = [0; 4]);
    }

    /// Copies it onto a page, perhaps turned clockwise, inside a border that repeats its edge `extrude` times.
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

/// Gives invisible pixels the colour of their visible neighbours, so that filtering straight alpha leaves no dark rim.
pub(super) fn bleed(page: &mut Bitmap) {
    const UNREACHED: u8 = u8::MAX - 1;
    const OUTSIDE: u8 = u8::MAX;
    // The ring of each pixel, in a frame one pixel wide, so that every pixel has eight neighbours.
    let (width, stride) = (page.size().x as usize, page.size().x as usize + 2);
    let mut rings = alloc::vec![OUTSIDE; stride * (page.size().y as usize + 2)];
    for (rings, row) in rings.chunks_mut(stride).skip(1).zip(page.rows()) {
        rings[1..]
            .iter_mut()
            .zip(row)
            .for_each(|(ring, pixel)| *ring = if pixel[3] > 0 { 0 } else { UNREACHED });
    }
    let pixels = page.pixels_mut();
    let mut nearest = alloc::vec![0; width];
    for ring in 1..=BLEED_RINGS {
        for y in 0..pixels.len() / width.max(1) {
            nearest.fill(OUTSIDE);
            for (down, across) in NEIGHBOURS {
                let others = &rings[(y + down) * stride + across..];
                nearest
                    .iter_mut()
                    .zip(others)
                    .for_each(|(nearest, &other)| *nearest = other.min(*nearest));
            }
            let own = (y + 1) * stride + 1;
            nearest
                .iter_mut()
                .zip(&rings[own..])
                .for_each(|(nearest, &own)| {
                    *nearest = if own == UNREACHED { *nearest } else { OUTSIDE }
                });
            for x in (0..width).filter(|&x| nearest[x] < ring) {
                let (mut sum, mut count) = ([0u16; 4], 0);
                for (down, across) in NEIGHBOURS {
                    if rings[(y + down) * stride + x + across] < ring {
                        let nearer = pixels[(y + down - 1) * width + x + across - 1];
                        (sum, count) = (
                            core::array::from_fn(|at| sum[at] + u16::from(nearer[at])),
                            count + 1,
                        );
                    }
                }
                let [r, g, b, _] = sum.map(|sum| (sum / count) as u8);
                (pixels[y * width + x], rings[own + x]) = ([r, g, b, 0], ring);
            }
        }
    }
}
