//! What a renderer is told to do.

use super::{Mesh, TextureId};
use crate::{Color, Paint, Style};
use core::ops::Range;
use glam::{Affine2, Vec2};

/// One step of a frame. Positions are pixels of the current target, from its top left.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// Draws a run of [`Shapes::quads`](crate::Shapes::quads).
    Quads {
        /// Which ones.
        range: Range<usize>,
        /// How.
        style: Style,
    },
    /// Draws a run of [`Shapes::triangles`](crate::Shapes::triangles).
    Triangles {
        /// Which ones.
        range: Range<usize>,
        /// How.
        style: Style,
    },
    /// Draws retained quads.
    Mesh {
        /// The quads.
        mesh: Mesh,
        /// From the mesh's space to the target's.
        transform: Affine2,
        /// A further tint, and the style.
        paint: Paint,
    },
    /// Limits drawing to a convex quad, within the clips before it.
    PushClip([Vec2; 4]),
    /// Ends the last clip.
    PopClip,
    /// Overwrites the whole target, whatever the clip.
    Clear(Color),
    /// Lets the engine draw something of its own at this point of the list.
    Callback(Callback),
}

/// A place in a frame for an engine's own drawing, such as a 3D model in a shop window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Callback {
    /// Tells the engine what to draw.
    pub id: u64,
    /// Where it goes, in the order of [`Rect::corners`](crate::Rect::corners).
    pub corners: [Vec2; 4],
}

/// A run of commands that draw into one target. It starts with no clip.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pass<'a> {
    /// The texture to draw into, or `None` for the screen. Shapes that read this same texture draw
    /// nothing.
    pub target: Option<TextureId>,
    /// What to draw.
    pub commands: &'a [Command],
}
