//! Commands in order, with the quads and triangles that they draw.

use super::{Callback, Command, Mesh, Pass, Polygon, Quad, TextureId, Triangle};
use crate::{Color, MaterialId, Paint, Rect, Style};
use alloc::vec::Vec;
use core::borrow::Borrow;
use core::ops::Range;
use glam::{Affine2, Vec2};

/// Drawing that can be kept and repeated. It uses the textures of a [`DrawList`](crate::DrawList),
/// and makes none.
///
/// ```
/// use kelapa_core::{Affine2, Color, DrawList, Rect, Shapes};
///
/// let mut backdrop = Shapes::new();
/// backdrop.add_rect(Rect::new(0.0, 0.0, 320.0, 180.0), Affine2::IDENTITY, Color::BLACK);
///
/// let mut list = DrawList::new();
/// list.append(&backdrop); // On each frame.
/// assert_eq!(list.quads(), backdrop.quads());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Shapes {
    pub(super) commands: Vec<Command>,
    /// The target of the commands before the first change.
    pub(super) first_target: Option<TextureId>,
    /// Each change of target, with the number of commands before it.
    pub(super) targets: Vec<(usize, Option<TextureId>)>,
    /// The number of commands before the present pass.
    pub(super) pass_start: usize,
    pub(super) quads: Vec<Quad>,
    pub(super) triangles: Vec<Triangle>,
    /// Room in which to crop a picture's outline.
    pub(crate) polygon: Polygon,
}

impl Shapes {
    /// No shapes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Forgets the shapes, and keeps their room.
    pub fn clear(&mut self) {
        self.commands.clear();
        self.first_target = None;
        self.targets.clear();
        self.pass_start = 0;
        self.quads.clear();
        self.triangles.clear();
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

    /// For adding quads to the last command, which must be one of quads. They are not drawn until
    /// [`cover_last_quads`](Self::cover_last_quads) is called.
    #[inline(always)]
    pub(crate) fn quads_mut(&mut self) -> &mut Vec<Quad> {
        &mut self.quads
    }

    /// Has the last command draw the quads that were added after it.
    pub(crate) fn cover_last_quads(&mut self) {
        if let Some(Command::Quads { range, .. }) = self.commands.last_mut() {
            range.end = self.quads.len();
        }
    }

    /// Draws quads.
    #[inline]
    pub fn add_quads(&mut self, quads: impl IntoIterator<Item = Quad>, style: Style) {
        let before = self.quads.len();
        self.quads.extend(quads);
        self.extend_quad_run(self.quads.len() - before, style);
    }

    /// Draws triangles.
    #[inline]
    pub fn add_triangles(&mut self, triangles: impl IntoIterator<Item = Triangle>, style: Style) {
        let before = self.triangles.len();
        self.triangles.extend(triangles);
        let added = before..self.triangles.len();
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

    /// Draws a rectangle in a plain colour.
    #[inline]
    pub fn add_rect(&mut self, rect: Rect, transform: Affine2, paint: impl Into<Paint>) {
        let paint = paint.into();
        self.add_quad(
            Quad::solid(rect.transformed(transform), paint.color),
            paint.style,
        );
    }

    /// Has the renderer call the engine back here, to draw what `id` stands for over `rect`.
    pub fn add_callback(&mut self, id: u64, rect: Rect, transform: Affine2) {
        let corners = rect.transformed(transform);
        self.commands
            .push(Command::Callback(Callback { id, corners }));
    }

    /// Repeats shapes that were kept from an earlier frame, into the present target.
    // With a plain `&Shapes`, a second `DrawList` would deref to it, and its textures would be
    // lost.
    #[inline]
    pub fn append(&mut self, kept: &impl Borrow<Self>) {
        let kept = kept.borrow();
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

    /// As [`append`](Self::append), with the shapes shifted by `offset` and multiplied by `tint`.
    pub fn append_moved(&mut self, kept: &impl Borrow<Self>, offset: Vec2, tint: Color) {
        let kept = kept.borrow();
        let shifted = |corners: [Vec2; 4]| corners.map(|corner| corner + offset);
        // Neighbours mostly share a colour, as the glyphs of a text do, so the last product is
        // kept.
        let mut last = (Color::WHITE, tint);
        let mut tinted = |color: Color| {
            if color != last.0 {
                last = (color, color * tint);
            }
            last.1
        };
        for command in &kept.commands {
            match command {
                Command::Quads { range, style } => {
                    let quads = kept.quads[range.clone()].iter().map(|quad| Quad {
                        corners: shifted(quad.corners),
                        color: tinted(quad.color),
                        ..*quad
                    });
                    self.add_quads(quads, *style);
                }
                Command::Triangles { range, style } => {
                    let triangles =
                        kept.triangles[range.clone()]
                            .iter()
                            .copied()
                            .map(|mut triangle| {
                                for vertex in &mut triangle.vertices {
                                    vertex.position += offset;
                                    vertex.color = tinted(vertex.color);
                                }
                                triangle
                            });
                    self.add_triangles(triangles, *style);
                }
                Command::Mesh {
                    mesh,
                    transform,
                    paint,
                } => {
                    let paint = Paint {
                        color: tinted(paint.color),
                        ..*paint
                    };
                    self.add_mesh(mesh, Affine2::from_translation(offset) * *transform, paint);
                }
                Command::PushClip(corners) => self.push_clip(shifted(*corners)),
                Command::Callback(callback) => {
                    let corners = shifted(callback.corners);
                    self.commands.push(Command::Callback(Callback {
                        corners,
                        ..*callback
                    }));
                }
                Command::PopClip | Command::Clear(_) => self.commands.push(command.clone()),
            }
        }
    }

    /// Limits drawing to a convex quad, until the matching [`pop_clip`](Self::pop_clip).
    pub fn push_clip(&mut self, corners: [Vec2; 4]) {
        self.commands.push(Command::PushClip(corners));
    }

    /// Ends the last clip.
    pub fn pop_clip(&mut self) {
        self.commands.push(Command::PopClip);
    }

    /// Overwrites the whole target with a colour.
    pub fn fill_target(&mut self, color: Color) {
        self.commands.push(Command::Clear(color));
    }

    pub(super) fn set_target(&mut self, target: Option<TextureId>) {
        self.pass_start = self.commands.len();
        self.targets.push((self.pass_start, target));
    }

    pub(super) fn passes(&self) -> impl Iterator<Item = Pass<'_>> {
        // Each change of target ends the pass before it.
        let starts = [(0, self.first_target)]
            .into_iter()
            .chain(self.targets.iter().copied());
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

    /// Gives the last `added` quads a command. They join the one before if that has their style.
    #[inline(always)]
    fn extend_quad_run(&mut self, added: usize, style: Style) {
        let end = self.quads.len();
        match self.last_in_pass() {
            Some(Command::Quads { range, style: last }) if draws_as(last, style) => range.end = end,
            _ => self.start_quad_run(end - added..end, style),
        }
    }

    #[cold]
    fn start_quad_run(&mut self, range: Range<usize>, style: Style) {
        if !range.is_empty() {
            self.commands.push(Command::Quads { range, style });
        }
    }

    #[inline]
    fn last_in_pass(&mut self) -> Option<&mut Command> {
        if self.commands.len() > self.pass_start {
            self.commands.last_mut()
        } else {
            None
        }
    }
}

/// Whether two styles draw alike. Most shapes are plain, and then the material's numbers need no
/// comparing.
#[inline(always)]
pub(crate) fn draws_as(last: &Style, style: Style) -> bool {
    let id = style.material.id;
    last.blend == style.blend
        && last.filter == style.filter
        && last.material.id == id
        && (id == MaterialId::PLAIN || last.material == style.material)
}
