//! Passes and draw calls.

use crate::batch::{self, Batch, Corner, Kind, batches};
use crate::pipelines::{Mixing, Pipelines, Uniforms};
use crate::textures::Textures;
use crate::{Output, Stats};
use kelapa_core::glam::Vec4;
use kelapa_core::{
    Affine2, Color, Filter, Paint, Quad, Rect, Style, TextureId, Triangle, UVec2, Vec2,
};
use miniquad::{
    BufferId, BufferSource, BufferType, BufferUsage, PassAction, RenderingBackend, ShaderError,
    UniformsSource,
};

/// The GPU's objects, and the pass in progress.
#[derive(Debug)]
pub(crate) struct Gpu {
    pub(crate) pipelines: Pipelines,
    pub(crate) textures: Textures,
    corners: BufferId,
    quad_indices: BufferId,
    triangle_indices: BufferId,
    stream: BufferId,
    /// Room in which to lay triangles out for the GPU.
    triangle_corners: Vec<[Corner; 3]>,
    target: Option<TextureId>,
    pub(crate) size: Vec2,
    pub(crate) scissor: Rect,
    pub(crate) stats: Stats,
}

impl Gpu {
    pub(crate) fn new(context: &mut dyn RenderingBackend) -> Result<Self, ShaderError> {
        let pipelines = Pipelines::new(context)?;
        let corners = Vec4::AXES.map(|corner| corner.to_array());
        let quad_indices: [u16; 6] = [0, 1, 2, 0, 2, 3];
        let triangle_indices: Vec<u16> = (0..).take(3 * batch::CAPACITY).collect();
        let room = BufferSource::empty::<[Corner; 3]>(batch::CAPACITY);
        let mut constant = |kind, source| context.new_buffer(kind, BufferUsage::Immutable, source);
        Ok(Self {
            pipelines,
            corners: constant(BufferType::VertexBuffer, BufferSource::slice(&corners)),
            quad_indices: constant(BufferType::IndexBuffer, BufferSource::slice(&quad_indices)),
            triangle_indices: constant(
                BufferType::IndexBuffer,
                BufferSource::slice(&triangle_indices),
            ),
            stream: context.new_buffer(BufferType::VertexBuffer, BufferUsage::Stream, room),
            triangle_corners: Vec::new(),
            textures: Textures::new(context),
            target: None,
            size: Vec2::ONE,
            scissor: Rect::ZERO,
            stats: Stats::default(),
        })
    }

    /// Starts a pass and returns its size, unless its texture is gone.
    pub(crate) fn begin(
        &mut self,
        context: &mut dyn RenderingBackend,
        target: Option<TextureId>,
        output: Output,
    ) -> Option<Vec2> {
        let pass = match (target, output) {
            (Some(id), _) => Some(self.textures.pass(context, id)?),
            (None, Output::Pass(pass)) => Some(pass),
            (None, Output::Window) => None,
        };
        self.target = target;
        self.size = match pass {
            Some(pass) => {
                UVec2::from(context.texture_size(context.render_pass_texture(pass))).as_vec2()
            }
            None => miniquad::window::screen_size().into(),
        };
        context.begin_pass(pass, PassAction::Nothing);
        Some(self.size)
    }

    pub(crate) fn stream_quads(
        &mut self,
        context: &mut dyn RenderingBackend,
        quads: &[Quad],
        style: Style,
    ) {
        for (batch, quads) in batches(quads) {
            context.buffer_update(self.stream, BufferSource::slice(quads));
            self.stats.bytes_uploaded += size_of_val(quads);
            self.draw(
                context,
                batch,
                self.stream,
                Affine2::IDENTITY,
                Paint {
                    color: Color::WHITE,
                    style,
                },
            );
        }
    }

    pub(crate) fn stream_triangles(
        &mut self,
        context: &mut dyn RenderingBackend,
        triangles: &[Triangle],
        style: Style,
    ) {
        for (batch, triangles) in batches(triangles) {
            self.triangle_corners.clear();
            self.triangle_corners
                .extend(triangles.iter().map(Corner::of));
            context.buffer_update(self.stream, BufferSource::slice(&self.triangle_corners));
            self.stats.bytes_uploaded += size_of_val(&*self.triangle_corners);
            self.draw(
                context,
                batch,
                self.stream,
                Affine2::IDENTITY,
                Paint {
                    color: Color::WHITE,
                    style,
                },
            );
        }
    }

    pub(crate) fn draw(
        &mut self,
        context: &mut dyn RenderingBackend,
        batch: Batch,
        shapes: BufferId,
        transform: Affine2,
        paint: Paint,
    ) {
        // A texture's first row is its top, and the screen's is its bottom.
        let y_sign = if self.target.is_some() { 1.0 } else { -1.0 };
        // A texture cannot be read while it is drawn into.
        let textures = batch
            .textures
            .map(|id| self.textures.get(id).filter(|_| Some(id) != self.target));
        // The shader knows a texture by the two halves of its id, which floats hold exactly.
        let slots = std::array::from_fn(|slot| {
            let [a, b, c, d] = batch.textures[slot].to_bits().to_ne_bytes();
            let [first, second] = [[a, b], [c, d]].map(|half| f32::from(u16::from_ne_bytes(half)));
            textures[slot].map_or([-1.0; 4], |texture| {
                [first, second, texture.size.x as f32, texture.size.y as f32]
            })
        });
        let uniforms = Uniforms {
            transform: transform.to_cols_array(),
            to_clip: [2.0 / self.size.x, 2.0 * y_sign / self.size.y, -1.0, -y_sign],
            tint: fractions(paint.color.to_array()).into(),
            slots,
            nearest: f32::from(paint.style.filter == Filter::Nearest),
            material_numbers: paint.style.material.numbers(),
        };
        let handles = textures
            .map(|texture| texture.map_or(self.textures.stand_in, |texture| texture.handle));
        let count = batch.count as i32;
        for &mixing in Mixing::steps(paint.style.blend) {
            context.apply_pipeline(
                self.pipelines
                    .get(paint.style.material.id, batch.kind, mixing),
            );
            self.apply_scissor(context);
            context.apply_uniforms(UniformsSource::table(&uniforms));
            match batch.kind {
                Kind::Quad => {
                    context.apply_bindings_from_slice(
                        &[self.corners, shapes],
                        self.quad_indices,
                        &handles,
                    );
                    context.draw(0, 6, count);
                }
                Kind::Triangle => {
                    context.apply_bindings_from_slice(&[shapes], self.triangle_indices, &handles);
                    context.draw(0, 3 * count, 1);
                }
            }
            self.stats.draw_calls += 1;
        }
    }

    pub(crate) fn apply_scissor(&self, context: &mut dyn RenderingBackend) {
        let first_row = if self.target.is_some() {
            self.scissor.min.y
        } else {
            self.size.y - self.scissor.max.y
        };
        let size = self.scissor.size().as_ivec2();
        context.apply_scissor_rect(self.scissor.min.x as i32, first_row as i32, size.x, size.y);
    }

    pub(crate) fn clear(&self, context: &mut dyn RenderingBackend, color: Color) {
        context.apply_scissor_rect(0, 0, self.size.x as i32, self.size.y as i32);
        context.clear(Some(fractions(color.premultiplied()).into()), None, None);
    }

    pub(crate) fn delete(self, context: &mut dyn RenderingBackend) {
        for buffer in [
            self.corners,
            self.quad_indices,
            self.triangle_indices,
            self.stream,
        ] {
            context.delete_buffer(buffer);
        }
        self.pipelines.delete(context);
        self.textures.delete(context);
    }
}

fn fractions(channels: [u8; 4]) -> Vec4 {
    Vec4::from(channels.map(f32::from)) / 255.0
}
