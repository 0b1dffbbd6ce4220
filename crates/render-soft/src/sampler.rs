//! Reading a texture within a source rectangle.

use crate::pixel::{Pixel, mix};
use kelapa_core::{Bitmap, Filter, IVec2, Rect, Vec2};

/// Reads the texels that a source rectangle touches, and no others.
pub(crate) struct Sampler<'a> {
    pixels: &'a [Pixel],
    width: usize,
    first: IVec2,
    last: IVec2,
    filter: Filter,
}

impl<'a> Sampler<'a> {
    /// There is none for an empty texture.
    pub(crate) fn new(texture: &'a Bitmap, source: Rect, filter: Filter) -> Option<Self> {
        let end = texture.size().min_element().checked_sub(1).map(|_| texture.size().as_ivec2() - 1)?;
        let first = source.min.floor().as_ivec2().min(end).max(IVec2::ZERO);
        let last = (source.max.ceil() - 1.0).as_ivec2().min(end).max(first);
        let filter = if first == last { Filter::Nearest } else { filter };
        Some(Self { pixels: texture.pixels(), width: texture.size().x as usize, first, last, filter })
    }

    #[inline]
    pub(crate) fn read(&self, texel: Vec2) -> Pixel {
        // In 256ths, rounded, so that float error cannot tip a sample that lies on a texel's border.
        let fine = (texel * 256.0 + 0.5).as_ivec2().max(IVec2::ZERO);
        if self.filter == Filter::Nearest {
            return self.at(fine >> 8);
        }
        let (corner, weight) = ((fine - 128) >> 8, (fine - 128) & 255);
        if weight == IVec2::ZERO {
            return self.at(corner);
        }
        let row = |start: IVec2| mix(self.at(start), self.at(start + IVec2::X), weight.x as u16);
        mix(row(corner), row(corner + IVec2::Y), weight.y as u16)
    }

    #[inline]
    fn at(&self, texel: IVec2) -> Pixel {
        let texel = texel.max(self.first).min(self.last);
        self.pixels[texel.y as usize * self.width + texel.x as usize]
    }
}
