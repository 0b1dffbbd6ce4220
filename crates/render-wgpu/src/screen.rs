//! What kind of pass is drawn into.

use wgpu::TextureFormat;

/// The attachments of the pass that a list's screen is drawn into. A plain format converts into
/// one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Screen {
    /// The format of its one colour attachment.
    pub format: TextureFormat,
    /// The format of its depth attachment, if it has one. That is neither tested nor written.
    pub depth: Option<TextureFormat>,
    /// The samples of each pixel.
    pub samples: u32,
}

impl Screen {
    /// The list's own textures. They hold sRGB's numbers as they are, and so blend as the other
    /// renderers do.
    pub(crate) const TEXTURE: Self = Self {
        format: TextureFormat::Rgba8Unorm,
        depth: None,
        samples: 1,
    };
}

impl From<TextureFormat> for Screen {
    fn from(format: TextureFormat) -> Self {
        Self {
            format,
            ..Self::TEXTURE
        }
    }
}

/// Whether shaders read and write a format in linear light, and not in sRGB's numbers.
pub(crate) fn is_linear_light(format: TextureFormat) -> bool {
    use TextureFormat::{Rg11b10Ufloat, Rgba16Float, Rgba32Float};
    format.has_srgb_suffix() || matches!(format, Rgba16Float | Rgba32Float | Rg11b10Ufloat)
}
