//! Changes to a shape's colours, which each renderer carries out in its own way.

use core::fmt;

/// Names a shader. A renderer knows the built-in ones, and is told of a game's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct MaterialId(u16);

impl MaterialId {
    /// Changes nothing.
    pub const PLAIN: Self = Self(0);
    /// Leaves only the brightness. Its first number, from 0 to 1, says how far.
    pub const GREY: Self = Self(1);

    /// One of a game's own materials. It is never a built-in one.
    pub const fn custom(number: u8) -> Self {
        Self(256 + number as u16)
    }
}

/// A change to a shape's colours, made after its tint: a shader, and four numbers for it.
///
/// ```
/// use kelapa_core::{Material, MaterialId, Style};
///
/// let faded = Material::new(MaterialId::GREY, [0.5, 0.0, 0.0, 0.0]);
/// let style = Style { material: faded, ..Style::default() };
/// assert_eq!(style.material.numbers()[0], 0.5);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Material {
    /// The shader.
    pub id: MaterialId,
    /// As bits, so that a material always equals itself and its shapes share a draw call.
    numbers: [u32; 4],
}

impl Material {
    /// No change.
    pub const PLAIN: Self = Self::new(MaterialId::PLAIN, [0.0; 4]);
    /// Brightness only, as on a disabled button.
    pub const GREY: Self = Self::new(MaterialId::GREY, [1.0, 0.0, 0.0, 0.0]);

    /// A shader with its numbers.
    pub const fn new(id: MaterialId, [a, b, c, d]: [f32; 4]) -> Self {
        Self {
            id,
            numbers: [a.to_bits(), b.to_bits(), c.to_bits(), d.to_bits()],
        }
    }

    /// The numbers for the shader.
    pub fn numbers(&self) -> [f32; 4] {
        self.numbers.map(f32::from_bits)
    }
}

impl fmt::Debug for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Material")
            .field(&self.id)
            .field(&self.numbers())
            .finish()
    }
}
