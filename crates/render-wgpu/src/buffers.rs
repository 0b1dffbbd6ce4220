//! A frame's shapes and uniforms on their way to the GPU.

use kelapa_core::Quad;
use kelapa_core::batch::{Corner, SLOTS};
use std::ops::Range;
use wgpu::{
    BindGroup, BindGroupLayout, Buffer, BufferSize, BufferUsages, Device, Queue,
    QueueWriteBufferView,
};

/// The fewest bytes of an upload of shapes.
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

/// The shapes of one frame's draw calls.
///
/// An upload has a high fixed cost in wgpu, so draw calls share one. It is made as large as the last
/// frame was, and further ones follow if that is too small.
#[derive(Debug)]
pub(crate) struct ShapeStream {
    buffer: Buffer,
    /// The part of the buffer that the upload has left.
    free: Range<u64>,
    /// How many bytes at the start of that part hold the next shapes already.
    copied: usize,
    upload: Option<QueueWriteBufferView>,
    frame_size: u64,
    last_frame_size: u64,
}

impl ShapeStream {
    pub(crate) fn new(device: &Device) -> Self {
        Self {
            buffer: writable(device, LEAST_ROOM, BufferUsages::VERTEX),
            free: 0..0,
            copied: 0,
            upload: None,
            frame_size: 0,
            last_frame_size: 0,
        }
    }

    /// Takes the shapes of one draw call, and gives their buffer and their offset in it.
    pub(crate) fn write(&mut self, device: &Device, queue: &Queue, shapes: &[u8]) -> (Buffer, u64) {
        self.copy_ahead(device, queue, shapes, shapes.len());
        let offset = self.free.start;
        self.copied -= shapes.len();
        self.free.start += shapes.len() as u64;
        self.frame_size += shapes.len() as u64;
        (self.buffer.clone(), offset)
    }

    /// Makes room for the shapes that will be written next, and copies them up to the byte `end`.
    pub(crate) fn copy_ahead(&mut self, device: &Device, queue: &Queue, coming: &[u8], end: usize) {
        let size = coming.len() as u64;
        if self.free.start + size > self.free.end {
            let expected = self.last_frame_size.saturating_sub(self.frame_size);
            self.start_upload(device, queue, size.max(expected).max(LEAST_ROOM));
        }
        if end <= self.copied {
            return;
        }
        // There is none if wgpu has refused it, and then wgpu has reported why.
        if let Some(upload) = &mut self.upload {
            let start = upload.len() - (self.free.end - self.free.start) as usize;
            upload
                .slice(start + self.copied..start + end)
                .copy_from_slice(&coming[self.copied..end]);
        }
        self.copied = end;
    }

    fn start_upload(&mut self, device: &Device, queue: &Queue, size: u64) {
        let limit = device.limits().max_buffer_size;
        let size = size.min(limit - limit % wgpu::COPY_BUFFER_ALIGNMENT);
        let mut start = self.free.end;
        if start + size > self.buffer.size() {
            // The frame's earlier draw calls keep the old buffer.
            let room = (start + size).next_power_of_two().min(limit);
            self.buffer = writable(device, room, BufferUsages::VERTEX);
            start = 0;
        }
        self.free = start..start + size;
        self.upload = BufferSize::new(size)
            .and_then(|size| queue.write_buffer_with(&self.buffer, start, size));
    }

    /// Ends the frame.
    pub(crate) fn send(&mut self) {
        // Dropping an upload hands it to the queue.
        self.upload = None;
        self.free = 0..0;
        self.last_frame_size = std::mem::take(&mut self.frame_size);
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
