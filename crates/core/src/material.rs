//! Changes to a shape's colours, which each renderer carries out in its own way.

use crate::{Color, TextureId};
use core::fmt;

/// Names a shader. A renderer knows the built-in ones, and is told of a game's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct MaterialId(u16);

impl MaterialId {
    /// Changes nothing.
    pub const PLAIN: Self = Self(0);
    /// The shader of [`Material::grey`].
    pub const GREY: Self = Self(1);
    /// The shader of [`Material::flash`].
    pub const FLASH: Self = Self(2);
    /// The shader of [`Material::outline`].
    pub const OUTLINE: Self = Self(3);
    /// The shader of [`Material::dissolve`].
    pub const DISSOLVE: Self = Self(4);
    /// The shader of [`Material::palette`].
    pub const PALETTE: Self = Self(5);

    /// One of a game's own materials. It is never a built-in one.
    pub const fn custom(number: u8) -> Self {
        Self(256 + number as u16)
    }

    /// This shader with four numbers for it.
    #[inline]
    pub const fn with(self, numbers: [f32; 4]) -> Material {
        Material::new(self, numbers)
    }
}

/// A change to a shape's colours: a shader, four numbers for it, and perhaps a second texture.
///
/// ```
/// use kelapa_core::{Color, Material, MaterialId, Style};
///
/// let hit = Style { material: Material::flash(Color::WHITE, 0.8), ..Style::default() };
/// assert_eq!(hit.material.numbers(), [1.0, 1.0, 1.0, 0.8]);
///
/// let water = MaterialId::custom(0).with([2.5, 0.0, 0.0, 0.0]);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Material {
    /// The shader.
    pub id: MaterialId,
    /// How many texels the shader may draw beyond each edge of a whole picture.
    pub margin: u8,
    /// The extra texture that the shader may read.
    pub texture: TextureId,
    /// As bits, so that a material always equals itself and its shapes share a command.
    numbers: [u32; 4],
}

impl Material {
    /// No change.
    pub const PLAIN: Self = Self::new(MaterialId::PLAIN, [0.0; 4]);
    /// Brightness only, as on a disabled button.
    pub const GREY: Self = Self::grey(1.0);

    /// A shader with its numbers.
    #[inline]
    pub const fn new(id: MaterialId, [a, b, c, d]: [f32; 4]) -> Self {
        Self {
            id,
            margin: 0,
            texture: TextureId::WHITE,
            numbers: [a.to_bits(), b.to_bits(), c.to_bits(), d.to_bits()],
        }
    }

    /// Takes the colour away, by an `amount` from 0 to 1.
    pub const fn grey(amount: f32) -> Self {
        Self::new(MaterialId::GREY, [amount, 0.0, 0.0, 0.0])
    }

    /// Turns every pixel towards a colour, by an `amount` from 0 to 1. The shape keeps its opacity.
    #[inline]
    pub const fn flash(color: Color, amount: f32) -> Self {
        Self::new(MaterialId::FLASH, color_and(color, amount))
    }

    /// Draws an opaque line round what a picture shows, `width` texels wide. The line is made of
    /// eight copies of the picture, so it has gaps round details that are thinner than itself.
    pub const fn outline(color: Color, width: u8) -> Self {
        Self::new(MaterialId::OUTLINE, color_and(color, width as f32)).with_margin(width)
    }

    /// Hides a share of the texels, from 0 to 1, in a fixed and scattered order.
    pub const fn dissolve(amount: f32) -> Self {
        Self::dissolve_in_blocks(amount, 1.0)
    }

    /// As [`dissolve`](Self::dissolve), in squares whose `side` is so many texels.
    pub const fn dissolve_in_blocks(amount: f32, side: f32) -> Self {
        Self::new(MaterialId::DISSOLVE, [amount, side, 0.0, 0.0])
    }

    /// Swaps colours. A texel that has one of the first 256 colours in the top row of `palette`
    /// gets the colour below it in `row`.
    pub const fn palette(palette: TextureId, row: u16) -> Self {
        Self::new(MaterialId::PALETTE, [row as f32, 0.0, 0.0, 0.0]).with_texture(palette)
    }

    /// The same material with an extra texture.
    pub const fn with_texture(self, texture: TextureId) -> Self {
        Self { texture, ..self }
    }

    /// The same material with room to draw round a picture, as a glow needs.
    pub const fn with_margin(self, margin: u8) -> Self {
        Self { margin, ..self }
    }

    /// The numbers for the shader.
    #[inline]
    pub fn numbers(&self) -> [f32; 4] {
        self.numbers.map(f32::from_bits)
    }
}

/// Red, green and blue from 0 to 1, and a fourth number.
#[inline]
const fn color_and(color: Color, last: f32) -> [f32; 4] {
    [
        color.r as f32 / 255.0,
        color.g as f32 / 255.0,
        color.b as f32 / 255.0,
        last,
    ]
}

impl Default for Material {
    #[inline]
    fn default() -> Self {
        Self::PLAIN
    }
}

impl From<MaterialId> for Material {
    fn from(id: MaterialId) -> Self {
        Self::new(id, [0.0; 4])
    }
}

impl fmt::Debug for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Material")
            .field("id", &self.id)
            .field("numbers", &self.numbers())
            .field("texture", &self.texture)
            .field("margin", &self.margin)
            .finish()
    }
}
