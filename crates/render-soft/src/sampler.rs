//! Reading a texture within a source rectangle.

use crate::pixel::{Pixel, mix};
use kelapa_core::{Bitmap, Filter, IVec2, Rect, Vec2};

/// Reads the texels that a source rectangle touches, and no others.
#[derive(Debug)]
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
        if texture.size().min_element() == 0 {
            return None;
        }
        let end = texture.size().as_ivec2() - 1;
        let first = source.min.floor().as_ivec2().min(end).max(IVec2::ZERO);
        let last = (source.max.ceil() - 1.0).as_ivec2().min(end).max(first);
        let filter = if first == last {
            Filter::Nearest
        } else {
            filter
        };
        Some(Self {
            pixels: texture.pixels(),
            width: texture.size().x as usize,
            first,
            last,
            filter,
        })
    }

    /// What every read gives, if there is only one texel.
    pub(crate) fn only_pixel(&self) -> Option<Pixel> {
        (self.first == self.last).then(|| self.at(self.first))
    }

    /// What `length` reads give from `texel` on, each a texel to the right, if that needs no
    /// filtering or clamping.
    #[inline]
    pub(crate) fn run(&self, texel: Vec2, length: usize) -> Option<&'a [Pixel]> {
        let fine = fine(texel);
        let start: IVec2 = fine >> 8;
        let is_plain = self.filter == Filter::Nearest || fine & 255 == IVec2::splat(128);
        let is_inside = texel.x >= 0.0
            && start.cmpge(self.first).all()
            && start.cmple(self.last).all()
            && length <= (self.last.x - start.x) as usize + 1;
        (is_plain && is_inside)
            .then(|| &self.pixels[start.y as usize * self.width + start.x as usize..][..length])
    }

    #[inline]
    pub(crate) fn read(&self, texel: Vec2) -> Pixel {
        let fine = fine(texel);
        if self.filter == Filter::Nearest {
            return self.at(fine >> 8);
        }
        // Counted from the first texel's centre, the whole part is the nearest texel up and left,
        // and the rest is the weight of the next.
        let from_center: IVec2 = fine - 128;
        let corner: IVec2 = from_center >> 8;
        let weight: IVec2 = from_center & 255;
        if weight == IVec2::ZERO {
            return self.at(corner);
        }
        let [near, far] = [corner, corner + 1].map(|texel| texel.max(self.first).min(self.last));
        let row = |y: i32| {
            let start = y as usize * self.width;
            mix(
                self.pixels[start + near.x as usize],
                self.pixels[start + far.x as usize],
                weight.x as u16,
            )
        };
        mix(row(near.y), row(far.y), weight.y as u16)
    }

    #[inline]
    fn at(&self, texel: IVec2) -> Pixel {
        let texel = texel.max(self.first).min(self.last);
        self.pixels[texel.y as usize * self.width + texel.x as usize]
    }
}

/// In 256ths, rounded, so that float error cannot tip a sample that lies on a texel's border.
#[inline]
fn fine(texel: Vec2) -> IVec2 {
    (texel * 256.0 + 0.5).as_ivec2().max(IVec2::ZERO)
}
