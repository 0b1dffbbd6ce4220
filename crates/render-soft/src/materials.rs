//! What each material does to a pixel.

use crate::pixel::{self, Pixel};
use alloc::collections::BTreeMap;
use kelapa_core::{Blend, Filter, MaterialId, Style};

/// A material in software. It gets a tinted pixel and the material's numbers, and gives the pixel
/// to blend.
///
/// A pixel is red, green and blue multiplied by the opacity, then the opacity.
pub type Shader = fn([u8; 4], [f32; 4]) -> [u8; 4];

/// A style, with its material looked up.
#[derive(Clone, Copy)]
pub(crate) struct Brush {
    pub(crate) blend: Blend,
    pub(crate) filter: Filter,
    pub(crate) shader: Option<Shader>,
    pub(crate) numbers: [f32; 4],
}

#[derive(Clone, Debug)]
pub(crate) struct Materials(pub(crate) BTreeMap<MaterialId, Shader>);

impl Default for Materials {
    fn default() -> Self {
        Self([(MaterialId::GREY, grey as Shader)].into())
    }
}

impl Materials {
    pub(crate) fn brush(&self, style: Style) -> Brush {
        let shader = self.0.get(&style.material.id).copied();
        Brush {
            blend: style.blend,
            filter: style.filter,
            shader,
            numbers: style.material.numbers(),
        }
    }
}

fn grey(color: Pixel, [amount, ..]: [f32; 4]) -> Pixel {
    let [r, g, b, _] = color.map(u16::from);
    // The eye's weights for red, green and blue, in 256ths.
    let brightness = ((77 * r + 150 * g + 29 * b + 128) >> 8) as u8;
    let weight = (amount.clamp(0.0, 1.0) * 256.0) as u16;
    pixel::mix(
        color,
        [brightness, brightness, brightness, color[3]],
        weight,
    )
}
