//! A frame's shapes and uniforms on their way to the GPU.

use kelapa_core::Quad;
use kelapa_core::batch::{Corner, SLOTS};
use wgpu::{BindGroup, BindGroupLayout, Buffer, BufferSize, BufferUsages, Device, Queue};

/// The bytes of the first buffer for shapes.
const LEAST_ROOM: u64 = 1 << 16;

/// A texture of a draw call, as `k_Slot` in the shader.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct SlotUniform {
    pub(crate) size: [f32; 2],
    pub(crate) id: u32,
    pub(crate) reads_linear_light: u32,
}

/// A draw call's settings, as `k_Call` in the shader.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct Uniforms {
    /// The two axes, then the translation.
    pub(crate) transform: [f32; 6],
    pub(crate) target_size: [f32; 2],
    pub(crate) tint: [f32; 4],
    pub(crate) numbers: [f32; 4],
    pub(crate) is_nearest: u32,
    pub(crate) has_margin: u32,
    pub(crate) writes_linear_light: u32,
    pub(crate) padding: u32,
    pub(crate) slots: [SlotUniform; SLOTS],
}

impl Uniforms {
    pub(crate) const SIZE: Option<BufferSize> = BufferSize::new(size_of::<Self>() as u64);
}

/// A type that is made of numbers alone, with no padding between them.
pub(crate) trait Plain: Copy {}

impl Plain for Quad {}
impl Plain for [Corner; 3] {}
impl Plain for Uniforms {}

#[allow(
    unsafe_code,
    reason = "the core crate forbids the unsafe traits that would do this"
)]
pub(crate) fn bytes<T: Plain>(values: &[T]) -> &[u8] {
    // SAFETY: every byte of a `Plain` type is initialised, and the result borrows `values`.
    unsafe { std::slice::from_raw_parts(values.as_ptr().cast(), size_of_val(values)) }
}

fn writable(device: &Device, size: u64, usage: BufferUsages) -> Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("kelapa"),
        size,
        usage: usage | BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}

/// Room for the shapes of one frame.
#[derive(Debug)]
pub(crate) struct ShapeStream {
    buffer: Buffer,
    used: u64,
}

impl ShapeStream {
    pub(crate) fn new(device: &Device) -> Self {
        Self {
            buffer: writable(device, LEAST_ROOM, BufferUsages::VERTEX),
            used: 0,
        }
    }

    pub(crate) fn rewind(&mut self) {
        self.used = 0;
    }

    /// Sends the shapes of one draw call, and gives their buffer and their offset in it.
    pub(crate) fn write(&mut self, device: &Device, queue: &Queue, shapes: &[u8]) -> (Buffer, u64) {
        let size = shapes.len() as u64;
        if self.used + size > self.buffer.size() {
            // The frame's earlier draw calls keep the old buffer.
            let room = (self.used + size)
                .next_power_of_two()
                .min(device.limits().max_buffer_size);
            self.buffer = writable(device, room, BufferUsages::VERTEX);
            self.used = 0;
        }
        let offset = self.used;
        queue.write_buffer(&self.buffer, offset, shapes);
        self.used += size;
        (self.buffer.clone(), offset)
    }
}

/// The uniforms of one frame's draw calls. They go to the GPU together.
#[derive(Debug)]
pub(crate) struct UniformStream {
    waiting: Vec<u8>,
    alignment: usize,
    sampler: wgpu::Sampler,
    layout: BindGroupLayout,
    buffer: Buffer,
    pub(crate) group: BindGroup,
}

impl UniformStream {
    pub(crate) fn new(device: &Device, layout: &BindGroupLayout) -> Self {
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        let buffer = writable(device, 1 << 14, BufferUsages::UNIFORM);
        Self {
            waiting: Vec::new(),
            alignment: device.limits().min_uniform_buffer_offset_alignment as usize,
            group: bind(device, layout, &buffer, &sampler),
            layout: layout.clone(),
            sampler,
            buffer,
        }
    }

    /// Gives the offset to bind them at.
    pub(crate) fn add(&mut self, uniforms: Uniforms) -> u32 {
        let offset = self.waiting.len().next_multiple_of(self.alignment);
        self.waiting.resize(offset, 0);
        self.waiting.extend_from_slice(bytes(&[uniforms]));
        offset as u32
    }

    pub(crate) fn send(&mut self, device: &Device, queue: &Queue) {
        let size = self.waiting.len() as u64;
        if size > self.buffer.size() {
            self.buffer = writable(device, size.next_power_of_two(), BufferUsages::UNIFORM);
            self.group = bind(device, &self.layout, &self.buffer, &self.sampler);
        }
        queue.write_buffer(&self.buffer, 0, &self.waiting);
        self.waiting.clear();
    }
}

fn bind(
    device: &Device,
    layout: &BindGroupLayout,
    buffer: &Buffer,
    sampler: &wgpu::Sampler,
) -> BindGroup {
    let uniforms = wgpu::BindingResource::Buffer(wgpu::BufferBinding {
        buffer,
        offset: 0,
        size: Uniforms::SIZE,
    });
    bind_group(
        device,
        layout,
        [uniforms, wgpu::BindingResource::Sampler(sampler)],
    )
}

/// Binds resources to the numbers from 0 up.
pub(crate) fn bind_group<const N: usize>(
    device: &Device,
    layout: &BindGroupLayout,
    resources: [wgpu::BindingResource<'_>; N],
) -> BindGroup {
    let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
    let entries: Vec<_> = (0..).zip(resources).map(entry).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: Some("kelapa"),
        layout,
        entries: &entries,
    })
}
