//! The work on pixels: trimming, copying onto a page, and bleeding.

use alloc::vec::Vec;
use kelapa_core::{Bitmap, IVec2, UVec2, glam::Vec2Swizzles};

/// So many rings of invisible pixels take a colour: one for smooth filtering, and the rest for two mipmap levels.
const BLEED_RINGS: u8 = 4;

/// A rectangle of pixels that can be compared with others.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Patch {
    pub(super) size: UVec2,
    pixels: Vec<[u8; 4]>,
}

/// The corner and size of the part that is not wholly transparent. An invisible bitmap keeps one pixel.
pub(super) fn visible_part(bitmap: &Bitmap) -> (UVec2, UVec2) {
    let is_visible = |pixel: &[u8; 4]| pixel[3] > 0;
    let spans = (0..).zip(bitmap.rows()).filter_map(|(y, row)| {
        let (first, last) = (row.iter().position(is_visible)?, row.iter().rposition(is_visible)?);
        Some((UVec2::new(first as u32, y), UVec2::new(last as u32, y)))
    });
    let (min, max) = spans.reduce(|all, span| (all.0.min(span.0), all.1.max(span.1))).unwrap_or_default();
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
        self.pixels.iter_mut().filter(|pixel| pixel[3] == 0).for_each(|pixel| *pixel = [0; 4]);
    }

    /// Copies it onto a page, perhaps turned clockwise, inside a border that repeats its edge `extrude` times.
    pub(super) fn paint(&self, page: &mut Bitmap, corner: UVec2, is_rotated: bool, extrude: u32) {
        let stored = if is_rotated { self.size.yx() } else { self.size };
        let outer = stored + 2 * extrude;
        let page_width = page.size().x as usize;
        let rows = page.pixels_mut().chunks_exact_mut(page_width).skip(corner.y as usize);
        for (y, row) in (0..outer.y).zip(rows) {
            for (x, pixel) in (0..outer.x).zip(&mut row[corner.x as usize..]) {
                let at = UVec2::new(x, y).saturating_sub(UVec2::splat(extrude)).min(stored - 1);
                let upright = if is_rotated { UVec2::new(at.y, stored.x - 1 - at.x) } else { at };
                *pixel = self.pixels[upright.y as usize * self.size.x as usize + upright.x as usize];
            }
        }
    }
}

/// Gives invisible pixels the colour of their visible neighbours, so that filtering straight alpha leaves no dark rim.
pub(super) fn bleed(page: &mut Bitmap) {
    const UNREACHED: u8 = u8::MAX;
    let size = page.size().as_ivec2();
    let pixels = page.pixels_mut();
    let neighbours = |index: usize| {
        let at = IVec2::new(index as i32 % size.x, index as i32 / size.x);
        let (min, max) = ((at - 1).max(IVec2::ZERO), (at + 2).min(size));
        (min.y..max.y).flat_map(move |y| (y * size.x + min.x) as usize..(y * size.x + max.x) as usize)
    };
    let mut rings: Vec<u8> = pixels.iter().map(|pixel| if pixel[3] > 0 { 0 } else { UNREACHED }).collect();
    // Only pixels beside a change from visible to invisible can start the first ring.
    let is_edge = |index: usize| {
        [1, size.x as usize].iter().any(|step| rings.get(index + step).is_some_and(|&ring| ring != rings[index]))
    };
    let edges = (0..rings.len()).filter(|&index| is_edge(index)).flat_map(neighbours);
    let mut front: Vec<usize> = edges.filter(|&index| rings[index] == 0).collect();
    for ring in 1..=BLEED_RINGS {
        let reached = front.iter().flat_map(|&index| neighbours(index)).filter(|&index| {
            let is_new = rings[index] == UNREACHED;
            rings[index] = rings[index].min(ring);
            is_new
        });
        front = reached.collect();
        for &index in &front {
            let (mut sum, mut count) = ([0; 3], 0);
            for nearer in neighbours(index).filter(|&other| rings[other] < ring) {
                sum.iter_mut().zip(pixels[nearer]).for_each(|(sum, channel)| *sum += u32::from(channel));
                count += 1;
            }
            let [r, g, b] = sum.map(|sum| (sum / count) as u8);
            pixels[index] = [r, g, b, 0];
        }
    }
}
