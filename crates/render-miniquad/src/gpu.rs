//! Passes and draw calls.

use crate::Output;
use crate::pipelines::{Kind, Pipelines, Uniforms};
use crate::textures::Textures;
use kelapa_core::batch::{Corner, DrawCall, EXTRA_SLOT, Geometry, Gpu, Mixing, SLOTS, Stats};
use kelapa_core::glam::Vec4;
use kelapa_core::{Callback, Color, Filter, Quad, Rect, TextureId, UVec2, Vec2};
use miniquad::{
    BufferId, BufferSource, BufferType, BufferUsage, PassAction, RenderingBackend, ShaderError,
    UniformsSource,
};

/// Shapes a draw call. WebGL1 has only 16-bit indices.
const CAPACITY: usize = 16_384;

pub(crate) type CallBack<'a> = dyn FnMut(&mut dyn RenderingBackend, &Callback, Rect) + 'a;

/// What the renderer keeps on the GPU, apart from meshes.
#[derive(Debug)]
pub(crate) struct Objects {
    pub(crate) pipelines: Pipelines,
    pub(crate) textures: Textures,
    corners: BufferId,
    quad_indices: BufferId,
    triangle_indices: BufferId,
    stream: BufferId,
}

impl Objects {
    pub(crate) fn new(context: &mut dyn RenderingBackend) -> Result<Self, ShaderError> {
        let pipelines = Pipelines::new(context)?;
        let corners = Vec4::AXES.map(|corner| corner.to_array());
        let quad_indices: [u16; 6] = [0, 1, 2, 0, 2, 3];
        let triangle_indices: Vec<u16> = (0..).take(3 * CAPACITY).collect();
        let room = BufferSource::empty::<[Corner; 3]>(CAPACITY);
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
            textures: Textures::new(context),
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
        let size = match pass {
            Some(pass) => {
                UVec2::from(context.texture_size(context.render_pass_texture(pass))).as_vec2()
            }
            None => miniquad::window::screen_size().into(),
        };
        context.begin_pass(pass, PassAction::Nothing);
        Some(size)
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

/// A pass in progress.
pub(crate) struct Pass<'a> {
    pub(crate) context: &'a mut dyn RenderingBackend,
    pub(crate) objects: &'a mut Objects,
    pub(crate) target: Option<TextureId>,
    pub(crate) size: Vec2,
    pub(crate) stats: &'a mut Stats,
    pub(crate) call_back: &'a mut CallBack<'a>,
}

impl Pass<'_> {
    fn stream<T>(&mut self, shapes: &[T]) -> BufferId {
        self.context
            .buffer_update(self.objects.stream, BufferSource::slice(shapes));
        self.stats.bytes_uploaded += size_of_val(shapes);
        self.objects.stream
    }

    fn apply_scissor(&mut self, scissor: Rect) {
        let first_row = match self.target {
            Some(_) => scissor.min.y,
            None => self.size.y - scissor.max.y,
        };
        let size = scissor.size().as_ivec2();
        self.context
            .apply_scissor_rect(scissor.min.x as i32, first_row as i32, size.x, size.y);
    }

    /// The uniforms and the textures of a draw call.
    fn bindings(&self, call: &DrawCall) -> (Uniforms, [miniquad::TextureId; SLOTS]) {
        // A texture's first row is its top, and the screen's is its bottom.
        let y_sign = if self.target.is_some() { 1.0 } else { -1.0 };
        // A texture cannot be read while it is drawn into.
        let readable = |id| {
            self.objects
                .textures
                .get(id)
                .filter(|_| Some(id) != self.target)
        };
        let textures = call.textures.map(readable);
        // The shader knows a texture by the two halves of its id, which floats hold exactly.
        let slots = std::array::from_fn(|slot| {
            let [a, b, c, d] = call.textures[slot].to_bits().to_ne_bytes();
            let [first, second] = [[a, b], [c, d]].map(|half| f32::from(u16::from_ne_bytes(half)));
            textures[slot].map_or([-1.0; 4], |texture| {
                [first, second, texture.size.x as f32, texture.size.y as f32]
            })
        });
        let style = call.paint.style;
        let extra_size = textures[EXTRA_SLOT].map_or(Vec2::ONE, |extra| extra.size.as_vec2());
        let uniforms = Uniforms {
            transform: call.transform.to_cols_array(),
            to_clip: [2.0 / self.size.x, 2.0 * y_sign / self.size.y, -1.0, -y_sign],
            tint: fractions(call.paint.color.to_array()).into(),
            slots,
            material_numbers: style.material.numbers(),
            is_nearest: f32::from(style.filter == Filter::Nearest),
            has_margin: f32::from(style.material.margin > 0),
            extra_size: extra_size.into(),
        };
        let stand_in = self.objects.textures.stand_in;
        let handles = textures.map(|texture| texture.map_or(stand_in, |texture| texture.handle));
        (uniforms, handles)
    }
}

impl Gpu for Pass<'_> {
    type Buffer = BufferId;

    const CAPACITY: usize = CAPACITY;

    fn upload(&mut self, quads: &[Quad]) -> BufferId {
        self.stats.bytes_uploaded += size_of_val(quads);
        let source = BufferSource::slice(quads);
        self.context
            .new_buffer(BufferType::VertexBuffer, BufferUsage::Immutable, source)
    }

    fn draw(&mut self, geometry: Geometry<'_, BufferId>, call: &DrawCall) {
        let (kind, shapes, count) = match geometry {
            Geometry::Quads(quads) => (Kind::Quad, self.stream(quads), quads.len()),
            Geometry::Triangles(triangles) => {
                (Kind::Triangle, self.stream(triangles), triangles.len())
            }
            Geometry::Kept { buffer, count } => (Kind::Quad, *buffer, count),
        };
        let (uniforms, handles) = self.bindings(call);
        let style = call.paint.style;
        for &mixing in Mixing::steps(style.blend) {
            let pipeline =
                self.objects
                    .pipelines
                    .get(self.context, style.material.id, kind, mixing);
            self.context.apply_pipeline(&pipeline);
            self.apply_scissor(call.scissor);
            let Self {
                context, objects, ..
            } = self;
            context.apply_uniforms(UniformsSource::table(&uniforms));
            match kind {
                Kind::Quad => {
                    context.apply_bindings_from_slice(
                        &[objects.corners, shapes],
                        objects.quad_indices,
                        &handles,
                    );
                    context.draw(0, 6, count as i32);
                }
                Kind::Triangle => {
                    context.apply_bindings_from_slice(
                        &[shapes],
                        objects.triangle_indices,
                        &handles,
                    );
                    context.draw(0, 3 * count as i32, 1);
                }
            }
            self.stats.draw_calls += 1;
        }
    }

    fn clear(&mut self, color: Color) {
        self.apply_scissor(Rect::from_size(self.size));
        self.context
            .clear(Some(fractions(color.premultiplied()).into()), None, None);
    }

    fn call_back(&mut self, callback: &Callback, scissor: Rect) {
        self.apply_scissor(scissor);
        (self.call_back)(self.context, callback, scissor);
    }
}

fn fractions(channels: [u8; 4]) -> Vec4 {
    Vec4::from(channels.map(f32::from)) / 255.0
}
