//! A glyph into pixels.

use super::TrueTypeFont;
use super::outline::Outline;
use crate::Emphasis;
use crate::fonts::{BOLD_GAIN, SLANT};
use alloc::{vec, vec::Vec};
use kelapa_core::{Affine2, Bitmap, Insets, Rect, Vec2, glam::Mat2};
use zeno::{Fill, Join, Mask, Stroke, Style};

/// A damaged font can claim a glyph of any size. The widest real ones are about ten ems.
const LONGEST_SIDE: f32 = 12.0 * super::cache::LARGEST_SIZE;

/// Lengths are in pixels.
#[derive(Clone, Copy)]
pub(super) struct Request {
    pub(super) glyph: u16,
    pub(super) size: f32,
    /// If it is not 0, the picture is of a band this wide on each side of the glyph's edge.
    pub(super) stroke: f32,
    /// How far to the right of a pixel's edge the pen is.
    pub(super) shift: f32,
    pub(super) imitated: Emphasis,
}

pub(super) struct Raster {
    pub(super) bitmap: Bitmap,
    /// From the pen to the top-left corner.
    pub(super) corner: Vec2,
    pub(super) has_own_colors: bool,
}

#[derive(Default)]
pub(super) struct Rasteriser {
    outline: Outline,
    #[cfg(feature = "opentype")]
    opentype: super::opentype::OpenType,
}

impl Rasteriser {
    /// A blank or damaged glyph has no picture.
    pub(super) fn rasterise(&mut self, font: &TrueTypeFont, request: Request) -> Option<Raster> {
        // Imitated bold is a stroke round the glyph, which then has to start that much later.
        let thickening = if request.imitated.bold {
            BOLD_GAIN / 2.0 * request.size
        } else {
            0.0
        };
        let slant = if request.imitated.italic { SLANT } else { 0.0 };
        // Fonts have y up.
        let shape = Mat2::from_cols(Vec2::X, Vec2::new(slant, -1.0));
        let start = Vec2::X * (request.shift + thickening);
        self.outline
            .restart(Affine2::from_mat2_translation(shape, start));
        self.outline.add_truetype(font, request.glyph, request.size);
        #[cfg(feature = "opentype")]
        if self.outline.path().is_empty() {
            self.opentype.add_outline(font, request, &mut self.outline);
        }

        let reach = request.stroke + thickening;
        let area = self
            .outline
            .bounds()
            .map(|bounds| bounds.inset(Insets::all(-reach)));
        if area.is_some_and(|area| area.size().max_element() > LONGEST_SIDE) {
            return None;
        }
        #[cfg(feature = "opentype")]
        if font.has_colors
            && request.stroke == 0.0
            && let Some(colored) = self.opentype.colored(font, request, slant)
        {
            return Some(colored);
        }

        let area = area?;
        let pixels = Rect {
            min: area.min.floor(),
            max: area.max.ceil(),
        };
        let edge = Style::from(*Stroke::new(2.0 * reach).join(Join::Round));
        let is_band = request.stroke > 0.0;
        let mut coverage = self.cover(pixels, if is_band { edge } else { Fill::NonZero.into() })?;
        if request.imitated.bold && !is_band {
            for (inside, on_edge) in coverage.iter_mut().zip(self.cover(pixels, edge)?) {
                *inside = on_edge.max(*inside);
            }
        }
        let white = coverage.iter().flat_map(|&alpha| [255, 255, 255, alpha]);
        Some(Raster {
            bitmap: Bitmap::new(pixels.size().as_uvec2(), white.collect()).ok()?,
            corner: pixels.min,
            has_own_colors: false,
        })
    }

    /// How much of each pixel the outline covers.
    fn cover(&self, pixels: Rect, style: Style<'_>) -> Option<Vec<u8>> {
        let size = pixels.size().as_uvec2();
        if size.min_element() == 0 {
            return None;
        }
        let mut coverage = vec![0; size.element_product() as usize];
        Mask::new(self.outline.path())
            .style(style)
            .size(size.x, size.y)
            .offset([-pixels.min.x, -pixels.min.y])
            .render_into(&mut coverage, None);
        Some(coverage)
    }
}

#[cfg(all(test, feature = "std", feature = "opentype"))]
mod tests {
    extern crate std;

    use super::*;
    use swash::scale::{Render, ScaleContext, Source};

    /// The reference is swash's own way from a glyph to pixels.
    fn agrees_with_swash(bytes: Vec<u8>) {
        let font = TrueTypeFont::new("font", bytes, 0).unwrap();
        let mut context = ScaleContext::new();
        let mut scaler = context.builder(font.as_ref()).size(20.0).build();
        for letter in "AgQ@é&j".chars() {
            let glyph = font.glyph(letter);
            let expected = Render::new(&[Source::Outline])
                .render(&mut scaler, glyph)
                .unwrap();
            let request = Request {
                glyph,
                size: 20.0,
                stroke: 0.0,
                shift: 0.0,
                imitated: Emphasis::REGULAR,
            };
            let raster = Rasteriser::default().rasterise(&font, request).unwrap();
            let place = expected.placement;
            for (index, &alpha) in expected.data.iter().enumerate() {
                let x = place.left + (index as u32 % place.width) as i32;
                let y = (index as u32 / place.width) as i32 - place.top;
                let texel = Vec2::new(x as f32, y as f32) - raster.corner;
                let found = raster.bitmap.get(texel.as_uvec2()).unwrap().a;
                // Curves are cut into lines at other places, since our y points down.
                assert!(
                    found.abs_diff(alpha) <= 24,
                    "{letter} at {x}, {y}: {found}, not {alpha}"
                );
            }
        }
    }

    #[test]
    fn truetype_outlines_agree_with_swash() {
        agrees_with_swash(epaint_default_fonts::UBUNTU_LIGHT.into());
    }

    #[test]
    #[ignore = "needs Debian's fonts-urw-base35"]
    fn cff_outlines_agree_with_swash() {
        let path = "/usr/share/fonts/opentype/urw-base35/URWBookman-Light.otf";
        agrees_with_swash(std::fs::read(path).unwrap());
    }
}
