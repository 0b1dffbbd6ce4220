//! The ordered commands of one frame.

use super::{Mesh, Polygon, Quad, TextureId, Textures, Triangle};
use crate::{Color, Paint, Rect, Style};
use alloc::vec::Vec;
use core::ops::Range;
use glam::{Affine2, Vec2};

/// One step of a frame. Positions are pixels of the current target, from its top left.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// Draws a run of [`DrawList::quads`].
    Quads {
        /// Which ones.
        range: Range<usize>,
        /// How.
        style: Style,
    },
    /// Draws a run of [`DrawList::triangles`].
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
}

/// A run of commands that draw into one target. It starts with no clip.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pass<'a> {
    /// The texture to draw into, or `None` for the screen. Shapes that read this same texture draw nothing.
    pub target: Option<TextureId>,
    /// What to draw.
    pub commands: &'a [Command],
}

/// One frame as plain data: texture changes, then commands in order.
///
/// Keep one list for the life of its renderer, and [`clear`](Self::clear) it after each frame. Once it has grown to
/// the size of a frame it allocates no more.
#[derive(Clone, Debug, Default)]
pub struct DrawList {
    /// The textures' ids and changes.
    pub textures: Textures,
    commands: Vec<Command>,
    /// Each change of target, with the number of commands before it.
    targets: Vec<(usize, Option<TextureId>)>,
    quads: Vec<Quad>,
    triangles: Vec<Triangle>,
    /// Room in which to crop a picture's outline.
    pub(crate) polygon: Polygon,
}

impl DrawList {
    /// An empty list.
    pub fn new() -> Self {
        Self::default()
    }

    /// Forgets a frame that the renderer has drawn.
    pub fn clear(&mut self) {
        self.textures.clear_changes();
        self.discard_commands();
    }

    /// Forgets a frame that was not drawn. Texture changes wait for the next one.
    pub fn discard_commands(&mut self) {
        self.textures.frame += 1;
        self.commands.clear();
        self.targets.clear();
        self.quads.clear();
        self.triangles.clear();
    }

    /// The commands in order, by target.
    pub fn passes(&self) -> impl Iterator<Item = Pass<'_>> {
        let starts = [(0, None)].into_iter().chain(self.targets.iter().copied());
        let ends = self
            .targets
            .iter()
            .map(|(start, _)| *start)
            .chain([self.commands.len()]);
        let passes = starts.zip(ends).map(|((start, target), end)| Pass {
            target,
            commands: &self.commands[start..end],
        });
        passes.filter(|pass| !pass.commands.is_empty())
    }

    /// The commands of every pass, in order.
    pub fn commands(&self) -> &[Command] {
        &self.commands
    }

    /// The quads that [`Command::Quads`] refers to.
    pub fn quads(&self) -> &[Quad] {
        &self.quads
    }

    /// The triangles that [`Command::Triangles`] refers to.
    pub fn triangles(&self) -> &[Triangle] {
        &self.triangles
    }

    /// Draws a quad.
    #[inline(always)]
    pub fn add_quad(&mut self, quad: Quad, style: Style) {
        self.quads.push(quad);
        self.extend_quad_run(1, style);
    }

    /// Draws quads.
    #[inline]
    pub fn add_quads(&mut self, quads: impl IntoIterator<Item = Quad>, style: Style) {
        let added = append(&mut self.quads, quads);
        self.extend_quad_run(added.len(), style);
    }

    /// Draws triangles.
    #[inline]
    pub fn add_triangles(&mut self, triangles: impl IntoIterator<Item = Triangle>, style: Style) {
        let added = append(&mut self.triangles, triangles);
        match self.last_in_pass() {
            Some(Command::Triangles { range, style: last }) if *last == style => {
                range.end = added.end
            }
            _ if added.is_empty() => {}
            _ => self.commands.push(Command::Triangles {
                range: added,
                style,
            }),
        }
    }

    /// Draws a retained mesh.
    pub fn add_mesh(&mut self, mesh: &Mesh, transform: Affine2, paint: Paint) {
        self.commands.push(Command::Mesh {
            mesh: mesh.clone(),
            transform,
            paint,
        });
    }

    /// Repeats the commands of a list that was kept from an earlier frame. Its textures and targets are left out.
    #[inline]
    pub fn append(&mut self, kept: &Self) {
        for command in &kept.commands {
            match command {
                Command::Quads { range, style } => match &kept.quads[range.clone()] {
                    [only] => self.add_quad(*only, *style),
                    quads => {
                        self.quads.extend_from_slice(quads);
                        self.extend_quad_run(quads.len(), *style);
                    }
                },
                Command::Triangles { range, style } => {
                    self.add_triangles(kept.triangles[range.clone()].iter().copied(), *style);
                }
                other => self.commands.push(other.clone()),
            }
        }
    }

    /// Draws a rectangle in a plain colour.
    #[inline]
    pub fn add_rect(&mut self, rect: Rect, transform: Affine2, paint: impl Into<Paint>) {
        let paint = paint.into();
        self.add_quad(
            Quad::solid(rect.transformed(transform), paint.color),
            paint.style,
        );
    }

    /// Limits drawing to a convex quad, until the matching [`pop_clip`](Self::pop_clip).
    pub fn push_clip(&mut self, corners: [Vec2; 4]) {
        self.commands.push(Command::PushClip(corners));
    }

    /// Ends the last clip.
    pub fn pop_clip(&mut self) {
        self.commands.push(Command::PopClip);
    }

    /// Draws into a texture from [`Textures::create_blank`], or with `None` into the screen again.
    pub fn set_target(&mut self, target: Option<TextureId>) {
        self.targets.push((self.commands.len(), target));
    }

    /// Overwrites the whole target with a colour.
    pub fn fill_target(&mut self, color: Color) {
        self.commands.push(Command::Clear(color));
    }

    #[inline(always)]
    fn extend_quad_run(&mut self, added: usize, style: Style) {
        let end = self.quads.len();
        match self.last_in_pass() {
            Some(Command::Quads { range, style: last }) if *last == style => range.end = end,
            _ => self.start_quad_run(end - added..end, style),
        }
    }

    #[cold]
    fn start_quad_run(&mut self, range: Range<usize>, style: Style) {
        self.commands
            .extend((!range.is_empty()).then_some(Command::Quads { range, style }));
    }

    #[inline]
    fn last_in_pass(&mut self) -> Option<&mut Command> {
        let start = self.targets.last().map_or(0, |(start, _)| *start);
        self.commands[start..].last_mut()
    }
}

#[inline]
fn append<T>(to: &mut Vec<T>, items: impl IntoIterator<Item = T>) -> Range<usize> {
    let start = to.len();
    to.extend(items);
    start..to.len()
}
