//! The shapes of a draw list. Their layout is fixed and has no padding, so a GPU can read them as
//! they lie.

use super::TextureId;
use crate::sync::Arc;
use crate::{Color, Rect};
use glam::{Affine2, Vec2};

/// A rectangle of a texture, drawn on four corners.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Quad {
    /// Where the corners of `source` go, in the order of [`Rect::corners`].
    pub corners: [Vec2; 4],
    /// The texels to draw. No filter reads a texel that this rectangle does not touch.
    pub source: Rect,
    /// The tint.
    pub color: Color,
    /// The texture.
    pub texture: TextureId,
}

impl Quad {
    /// A plain colour on four corners.
    #[inline]
    pub const fn solid(corners: [Vec2; 4], color: Color) -> Self {
        Self {
            corners,
            source: Rect::from_size(Vec2::ONE),
            color,
            texture: TextureId::WHITE,
        }
    }

    /// The same quad, moved and tinted.
    #[inline]
    pub fn placed(self, transform: Affine2, tint: Color) -> Self {
        Self {
            corners: self
                .corners
                .map(|corner| transform.transform_point2(corner)),
            color: self.color * tint,
            ..self
        }
    }

    /// The corners with their texels and colour.
    #[inline]
    pub fn vertices(&self) -> [Vertex; 4] {
        let texels = self.source.corners();
        core::array::from_fn(|at| Vertex {
            position: self.corners[at],
            texel: texels[at],
            color: self.color,
        })
    }

    /// The two triangles that a renderer draws.
    #[inline]
    pub fn triangles(&self) -> [Triangle; 2] {
        let [a, b, c, d] = self.vertices();
        [[a, b, c], [a, c, d]].map(|vertices| Triangle {
            vertices,
            source: self.source,
            texture: self.texture,
        })
    }
}

/// A corner of a triangle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Vertex {
    /// Where it is.
    pub position: Vec2,
    /// The place in the texture, in texels.
    pub texel: Vec2,
    /// The tint, which blends across the triangle.
    pub color: Color,
}

/// A textured triangle, of either winding.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Triangle {
    /// The corners.
    pub vertices: [Vertex; 3],
    /// The texels that it may read.
    pub source: Rect,
    /// The texture.
    pub texture: TextureId,
}

impl Triangle {
    /// The triangles of a convex polygon.
    pub fn fan(polygon: &[Vertex], source: Rect, texture: TextureId) -> impl Iterator<Item = Self> {
        polygon.windows(2).skip(1).map(move |edge| Self {
            vertices: [polygon[0], edge[0], edge[1]],
            source,
            texture,
        })
    }
}

/// Quads that stay the same from frame to frame, such as a chunk of a map.
///
/// The allocation is the mesh's identity: a renderer uploads it once, keeps a `Weak` to it, and
/// frees its copy when the owner has dropped the mesh. To change a mesh, make a new one.
pub type Mesh = Arc<[Quad]>;
