//! What a GPU is asked to do.

use super::SLOTS;
use crate::{Affine2, Blend, Callback, Color, Paint, Quad, Rect, TextureId, Triangle, Vertex};

/// One pass of a GPU, as a [`Batcher`](super::Batcher) sees it.
pub trait Gpu {
    /// Quads that the GPU keeps.
    type Buffer;

    /// The most shapes that a draw call takes. It is at least 1.
    const CAPACITY: usize;

    /// Keeps some quads of a mesh.
    fn upload(&mut self, quads: &[Quad]) -> Self::Buffer;

    /// Says that the next draw calls take the `coming` quads, in order, and that the batcher is
    /// about to read the textures of the first `count`. There are at most
    /// [`CAPACITY`](Self::CAPACITY) of them.
    ///
    /// A renderer that copies quads itself can copy these now. The batcher then finds them in the
    /// cache, so a long run comes from memory once and not twice.
    fn look_ahead(&mut self, coming: &[Quad], count: usize) {
        _ = (coming, count);
    }

    /// Draws up to [`CAPACITY`](Self::CAPACITY) shapes.
    fn draw(&mut self, geometry: Geometry<'_, Self::Buffer>, call: &DrawCall);

    /// Overwrites the whole target.
    fn clear(&mut self, color: Color);

    /// Lets the engine draw within a box of whole pixels.
    fn call_back(&mut self, callback: &Callback, scissor: Rect);
}

/// The shapes of one draw call.
#[derive(Debug)]
pub enum Geometry<'a, B> {
    /// Quads for this frame only.
    Quads(&'a [Quad]),
    /// Triangles for this frame only. They have their own numbers for the material.
    Triangles(&'a [[Corner; 3]]),
    /// Quads that were uploaded earlier.
    Kept {
        /// What [`Gpu::upload`] gave.
        buffer: &'a B,
        /// How many quads it holds.
        count: usize,
    },
}

/// How the shapes of one draw call are drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DrawCall {
    /// The textures that the shapes name. If the material has one, that is in the
    /// [`EXTRA_SLOT`](super::EXTRA_SLOT). Spare slots hold [`TextureId::WHITE`].
    pub textures: [TextureId; SLOTS],
    /// From the shapes' space to pixels.
    pub transform: Affine2,
    /// A further tint, and the style.
    pub paint: Paint,
    /// The whole pixels that may change. It lies within the target, and is not empty.
    pub scissor: Rect,
}

/// A corner of a triangle, as a GPU reads it. A whole triangle would take more than the eight
/// attributes that WebGL1 promises.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Corner {
    /// Its place, texel and tint.
    pub vertex: Vertex,
    /// The texels that the triangle may read.
    pub source: Rect,
    /// The triangle's texture.
    pub texture: TextureId,
    /// The material's numbers.
    pub numbers: [f32; 4],
}

// Neither has padding, so a GPU can read them as they lie.
const _: () = assert!(size_of::<Quad>() == 56 && size_of::<Corner>() == 56);

impl Corner {
    #[inline]
    pub(super) fn of(triangle: &Triangle, numbers: [f32; 4]) -> [Self; 3] {
        triangle.vertices.map(|vertex| Self {
            vertex,
            source: triangle.source,
            texture: triangle.texture,
            numbers,
        })
    }
}

/// One setting of a GPU's blender, for premultiplied colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Mixing {
    /// `over + under * (1 - over.a)`
    Normal,
    /// `over + under`
    Add,
    /// `over + under * (1 - over)`
    Screen,
    /// `over`
    Replace,
    /// `over * under + under * (1 - over.a)`
    Darken,
    /// `over * (1 - under.a) + under`
    Behind,
}

impl Mixing {
    /// Every setting, in order.
    pub const ALL: [Self; 6] = [
        Self::Normal,
        Self::Add,
        Self::Screen,
        Self::Replace,
        Self::Darken,
        Self::Behind,
    ];

    /// The draw calls that make a blend.
    pub fn steps(blend: Blend) -> &'static [Self] {
        match blend {
            Blend::Normal => &[Self::Normal],
            Blend::Add => &[Self::Add],
            Blend::Screen => &[Self::Screen],
            Blend::Replace => &[Self::Replace],
            // Its formula has three terms, and the blender takes two at a time.
            Blend::Multiply => &[Self::Darken, Self::Behind],
        }
    }
}
