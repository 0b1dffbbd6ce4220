//! Runs the commands of one pass.

use crate::{gpu::Gpu, meshes::Meshes};
use kelapa_core::{
    Affine2, Callback, ClipStack, Command, DrawList, Mesh, Paint, Quad, Rect, Style, Triangle,
};
use miniquad::RenderingBackend;

/// Cutting this many shapes costs about as much as a draw call.
const FEW: usize = 32;

/// Shapes that have been cut to their clips, so that those of many clips can share a draw call.
#[derive(Debug, Default)]
pub(crate) struct Cuttings {
    triangles: Vec<Triangle>,
    style: Style,
}

pub(crate) type CallBack<'a> = dyn FnMut(&mut dyn RenderingBackend, &Callback, Rect) + 'a;

pub(crate) struct Painter<'a> {
    pub(crate) context: &'a mut dyn RenderingBackend,
    pub(crate) gpu: &'a mut Gpu,
    pub(crate) clips: &'a mut ClipStack,
    pub(crate) cuttings: &'a mut Cuttings,
}

impl Painter<'_> {
    pub(crate) fn run(
        &mut self,
        list: &DrawList,
        commands: &[Command],
        meshes: &mut Meshes,
        call_back: &mut CallBack<'_>,
    ) {
        for (at, command) in commands.iter().enumerate() {
            let next = commands.get(at + 1);
            match command {
                Command::PushClip(corners) => self.clips.push(*corners),
                Command::PopClip => self.clips.pop(),
                Command::Clear(color) => {
                    self.cuttings.triangles.clear();
                    self.gpu.clear(self.context, *color);
                }
                _ if self.clips.pixels().is_empty() => {}
                Command::Quads { range, style } if self.is_cut(range.len(), *style, next) => {
                    self.cut(
                        list.quads()[range.clone()].iter().flat_map(Quad::triangles),
                        *style,
                    );
                }
                Command::Triangles { range, style } if self.is_cut(range.len(), *style, next) => {
                    self.cut(list.triangles()[range.clone()].iter().copied(), *style);
                }
                Command::Quads { range, style } => {
                    self.use_scissor();
                    self.gpu
                        .stream_quads(self.context, &list.quads()[range.clone()], *style);
                }
                Command::Triangles { range, style } => {
                    self.use_scissor();
                    self.gpu.stream_triangles(
                        self.context,
                        &list.triangles()[range.clone()],
                        *style,
                    );
                }
                Command::Mesh {
                    mesh,
                    transform,
                    paint,
                } => self.mesh(meshes, mesh, *transform, *paint),
                Command::Callback(callback) => {
                    self.use_scissor();
                    self.gpu.apply_scissor(self.context);
                    call_back(self.context, callback, self.clips.pixels());
                }
            }
        }
        self.draw_cuttings();
    }

    fn mesh(&mut self, meshes: &mut Meshes, mesh: &Mesh, transform: Affine2, paint: Paint) {
        let uploaded = meshes.get(self.context, mesh, &mut self.gpu.stats);
        let corners = uploaded.bounds.transformed(transform);
        if !Rect::around(corners).overlaps(self.clips.pixels()) {
            return;
        }
        if self.clips.spares(&corners) {
            self.use_scissor();
            for &(batch, buffer) in &uploaded.draws {
                self.gpu.draw(self.context, batch, buffer, transform, paint);
            }
        } else {
            self.cut(
                mesh.iter()
                    .flat_map(|quad| quad.placed(transform, paint.color).triangles()),
                paint.style,
            );
        }
    }

    /// Whether a run of shapes has to be cut, or is short and would get a draw call of its own for
    /// a clip's sake.
    fn is_cut(&self, count: usize, style: Style, next: Option<&Command>) -> bool {
        let joins = !self.cuttings.triangles.is_empty() && self.cuttings.style == style;
        self.clips.is_slanted()
            || (count <= FEW
                && (joins || matches!(next, Some(Command::PushClip(_) | Command::PopClip))))
    }

    fn cut(&mut self, triangles: impl Iterator<Item = Triangle>, style: Style) {
        if self.cuttings.style != style {
            self.draw_cuttings();
            self.cuttings.style = style;
        }
        for triangle in triangles {
            self.cuttings.triangles.extend(self.clips.cut(&triangle));
        }
    }

    fn use_scissor(&mut self) {
        self.draw_cuttings();
        self.gpu.scissor = self.clips.pixels();
    }

    fn draw_cuttings(&mut self) {
        self.gpu.scissor = Rect::from_size(self.gpu.size);
        self.gpu
            .stream_triangles(self.context, &self.cuttings.triangles, self.cuttings.style);
        self.cuttings.triangles.clear();
    }
}
