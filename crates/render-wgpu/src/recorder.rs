//! The batcher's draw calls, into steps.

use crate::buffers::{Plain, ShapeStream, UniformStream, Uniforms, bytes};
use crate::pipelines::{Key, Kind, Pipelines};
use crate::screen::{Screen, is_linear_light};
use crate::steps::{Draw, Recorded, Slot, Step};
use crate::textures::{Bound, Texture, Textures};
use kelapa_core::batch::{DrawCall, Geometry, Gpu, Mixing, SLOTS, Stats};
use kelapa_core::{Affine2, Blend, Callback, Color, Filter, Quad, Rect, Style, TextureId, Vec2};
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{Buffer, Device, Queue, TextureView};

/// What the renderer keeps on the GPU, apart from meshes, and the frame's steps.
#[derive(Debug)]
pub(crate) struct Objects {
    pub(crate) pipelines: Pipelines,
    pub(crate) textures: Textures,
    pub(crate) shapes: ShapeStream,
    pub(crate) uniforms: UniformStream,
    pub(crate) steps: Vec<Step>,
}

impl Objects {
    pub(crate) fn new(device: &Device, queue: &Queue) -> Self {
        let pipelines = Pipelines::new(device);
        Self {
            textures: Textures::new(device, queue, &pipelines.textures_layout),
            shapes: ShapeStream::new(device),
            uniforms: UniformStream::new(device, &pipelines.call_layout),
            steps: Vec::new(),
            pipelines,
        }
    }
}

/// What a pass draws into.
#[derive(Clone)]
pub(crate) struct Target {
    /// The list's name for it, if it is a texture of the list's.
    pub(crate) id: Option<TextureId>,
    /// `None` for the caller's screen.
    pub(crate) view: Option<TextureView>,
    pub(crate) screen: Screen,
    pub(crate) size: Vec2,
}

impl Target {
    pub(crate) fn texture(id: Option<TextureId>, texture: &Texture) -> Self {
        Self {
            id,
            view: Some(texture.view.clone()),
            screen: Screen::TEXTURE,
            size: texture.size().as_vec2(),
        }
    }
}

/// A pass that is being recorded.
pub(crate) struct Recorder<'a> {
    device: &'a Device,
    queue: &'a Queue,
    objects: &'a mut Objects,
    stats: &'a mut Stats,
    target: Target,
    first_step: usize,
}

impl<'a> Recorder<'a> {
    pub(crate) fn new(
        device: &'a Device,
        queue: &'a Queue,
        objects: &'a mut Objects,
        stats: &'a mut Stats,
        target: Target,
    ) -> Self {
        Self {
            device,
            queue,
            first_step: objects.steps.len(),
            objects,
            stats,
            target,
        }
    }

    pub(crate) fn finish(self) -> Recorded {
        Recorded {
            texture: self.target.view,
            size: self.target.size,
            steps: self.first_step..self.objects.steps.len(),
        }
    }

    /// Overwrites the target with a texture of its own size.
    pub(crate) fn copy(&mut self, layer: &Texture) {
        // For this one draw call, the layer goes by the white texture's id.
        let textures = self
            .objects
            .textures
            .bind_afresh(self.device, [(TextureId::WHITE, Some(layer)); SLOTS]);
        let whole = Rect::from_size(self.target.size);
        let quad = Quad {
            source: whole,
            ..Quad::solid(whole.corners(), Color::WHITE)
        };
        self.record(Geometry::Quads(&[quad]), &self.overwriting(), textures);
    }

    fn overwriting(&self) -> DrawCall {
        let style = Style {
            blend: Blend::Replace,
            ..Filter::Nearest.into()
        };
        DrawCall {
            textures: [TextureId::WHITE; SLOTS],
            transform: Affine2::IDENTITY,
            paint: style.into(),
            scissor: Rect::from_size(self.target.size),
        }
    }

    fn stream(&mut self, shapes: &[impl Plain]) -> (Buffer, u64) {
        self.objects
            .shapes
            .write(self.device, self.queue, bytes(shapes))
    }

    fn record(&mut self, geometry: Geometry<'_, Buffer>, call: &DrawCall, textures: Bound) {
        let (kind, count, (shapes, shapes_at)) = match geometry {
            Geometry::Quads(quads) => (Kind::Quad, quads.len(), self.stream(quads)),
            Geometry::Triangles(triangles) => {
                (Kind::Triangle, triangles.len(), self.stream(triangles))
            }
            Geometry::Kept { buffer, count } => (Kind::Quad, count, (buffer.clone(), 0)),
        };
        let (vertices, instances) = match kind {
            Kind::Quad => (4, count as u32),
            Kind::Triangle => (3 * count as u32, 1),
        };
        let style = call.paint.style;
        let uniforms_at = self.objects.uniforms.add(Uniforms {
            transform: call.transform.to_cols_array(),
            target_size: self.target.size.into(),
            tint: call
                .paint
                .color
                .to_array()
                .map(|channel| f32::from(channel) / 255.0),
            numbers: style.material.numbers(),
            is_nearest: (style.filter == Filter::Nearest).into(),
            has_margin: (style.material.margin > 0).into(),
            writes_linear_light: is_linear_light(self.target.screen.format).into(),
            padding: 0,
            slots: textures.slots,
        });
        for &mixing in Mixing::steps(style.blend) {
            let key = Key {
                material: style.material.id,
                kind,
                mixing,
                screen: self.target.screen,
            };
            self.objects.steps.push(Step::Draw(Draw {
                pipeline: self.objects.pipelines.get(self.device, key).clone(),
                textures: textures.group.clone(),
                uniforms_at,
                shapes: shapes.clone(),
                shapes_at,
                vertices,
                instances,
                scissor: call.scissor,
            }));
        }
    }
}

impl Gpu for Recorder<'_> {
    type Buffer = Buffer;

    /// So many triangles take 21 MiB, which is well within the size that a buffer may have.
    const CAPACITY: usize = 1 << 17;

    fn upload(&mut self, quads: &[Quad]) -> Buffer {
        self.stats.bytes_uploaded += size_of_val(quads);
        self.device.create_buffer_init(&BufferInitDescriptor {
            label: Some("kelapa"),
            contents: bytes(quads),
            usage: wgpu::BufferUsages::VERTEX,
        })
    }

    fn look_ahead(&mut self, coming: &[Quad], count: usize) {
        let size = size_of_val(&coming[..count]);
        self.objects
            .shapes
            .copy_ahead(self.device, self.queue, bytes(coming), size);
    }

    fn draw(&mut self, geometry: Geometry<'_, Buffer>, call: &DrawCall) {
        let textures = self
            .objects
            .textures
            .bind(self.device, call.textures, self.target.id);
        self.stats.bytes_uploaded += match geometry {
            Geometry::Quads(quads) => size_of_val(quads),
            Geometry::Triangles(triangles) => size_of_val(triangles),
            Geometry::Kept { .. } => 0,
        };
        self.stats.draw_calls += Mixing::steps(call.paint.style.blend).len();
        self.record(geometry, call, textures);
    }

    /// wgpu clears only at the start of a pass, so this draws a quad. The stats count only the
    /// list's own shapes, as in the other renderers.
    fn clear(&mut self, color: Color) {
        let quad = Quad::solid(Rect::from_size(self.target.size).corners(), color);
        let call = self.overwriting();
        let white = self.objects.textures.bind(self.device, call.textures, None);
        self.record(Geometry::Quads(&[quad]), &call, white);
    }

    fn call_back(&mut self, callback: &Callback, scissor: Rect) {
        self.objects.steps.push(Step::CallBack(Slot {
            callback: *callback,
            scissor,
            screen: self.target.screen,
        }));
    }
}
