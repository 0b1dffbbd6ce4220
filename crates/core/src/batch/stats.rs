//! What a GPU renderer reports.

use crate::{TextureId, UVec2};
use alloc::string::String;
use core::fmt;

/// What one frame cost, and what it could not draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Draw calls.
    pub draw_calls: usize,
    /// Bytes of shapes and texels sent to the GPU.
    pub bytes_uploaded: usize,
    /// Meshes that the GPU holds afterwards.
    pub meshes: usize,
    /// The first new texture that the GPU could not take.
    pub error: Option<TextureTooLarge>,
}

/// A texture that the GPU cannot hold. Shapes that use it draw nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextureTooLarge {
    /// The texture.
    pub id: TextureId,
    /// Its size in texels.
    pub size: UVec2,
    /// The longest side that this GPU takes.
    pub side_limit: u32,
}

impl fmt::Display for TextureTooLarge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "the picture is {} x {}, past this GPU's limit of {} pixels a side",
            self.size.x, self.size.y, self.side_limit
        )
    }
}

impl core::error::Error for TextureTooLarge {}

/// Why a material's shader did not compile.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MaterialError {
    /// The line of the material's own source, from 1, if the compiler names one.
    pub line: Option<u32>,
    /// What the compiler said.
    pub message: String,
}

impl fmt::Display for MaterialError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

impl core::error::Error for MaterialError {}
