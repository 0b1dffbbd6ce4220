//! The shaders, and a pipeline for each use that they are put to.

use crate::buffers::Uniforms;
use crate::{Screen, materials};
use kelapa_core::batch::{Corner, MaterialError, Mixing, SLOTS};
use kelapa_core::{MaterialId, Quad};
use std::collections::HashMap;
use wgpu::{
    BindGroupLayout, BindingType, BlendFactor, Device, RenderPipeline, ShaderModule, ShaderStages,
};

/// The fields of a [`Quad`], in memory order.
const QUAD: [wgpu::VertexAttribute; 5] = wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Unorm8x4, 4 => Uint32];
/// The fields of a [`Corner`], in memory order.
const CORNER: [wgpu::VertexAttribute; 5] = wgpu::vertex_attr_array![0 => Float32x4, 1 => Unorm8x4, 2 => Float32x4, 3 => Uint32, 4 => Float32x4];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Quad,
    Triangle,
}

/// All that tells one pipeline from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    pub(crate) material: MaterialId,
    pub(crate) kind: Kind,
    pub(crate) mixing: Mixing,
    pub(crate) screen: Screen,
}

/// Each pipeline is made when it is first used.
#[derive(Debug)]
pub(crate) struct Pipelines {
    pub(crate) call_layout: BindGroupLayout,
    pub(crate) textures_layout: BindGroupLayout,
    layout: wgpu::PipelineLayout,
    shaders: HashMap<MaterialId, ShaderModule>,
    made: HashMap<Key, RenderPipeline>,
}

impl Pipelines {
    pub(crate) fn new(device: &Device) -> Self {
        let uniforms = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: true,
            min_binding_size: Uniforms::SIZE,
        };
        let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let texture = BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let call_layout = group_layout(device, &[uniforms, sampler]);
        let textures_layout = group_layout(device, &[texture; SLOTS]);
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some("kelapa"),
            bind_group_layouts: &[Some(&call_layout), Some(&textures_layout)],
            immediate_size: 0,
        });
        Self {
            call_layout,
            textures_layout,
            layout,
            shaders: HashMap::new(),
            made: HashMap::new(),
        }
    }

    pub(crate) fn set_material(
        &mut self,
        device: &Device,
        id: MaterialId,
        source: &str,
    ) -> Result<(), MaterialError> {
        let shader = materials::whole_shader(source);
        materials::check(&shader)?;
        self.shaders.insert(id, compile(device, shader));
        self.made.retain(|key, _| key.material != id);
        Ok(())
    }

    pub(crate) fn get(&mut self, device: &Device, key: Key) -> &RenderPipeline {
        self.made.entry(key).or_insert_with(|| {
            let built_in = || {
                compile(
                    device,
                    materials::whole_shader(materials::built_in(key.material)),
                )
            };
            let shader = self.shaders.entry(key.material).or_insert_with(built_in);
            pipeline(device, &self.layout, shader, key)
        })
    }
}

fn group_layout(device: &Device, bindings: &[BindingType]) -> BindGroupLayout {
    let entry = |(binding, &ty): (u32, &BindingType)| wgpu::BindGroupLayoutEntry {
        binding,
        visibility: match ty {
            BindingType::Buffer { .. } => ShaderStages::VERTEX_FRAGMENT,
            _ => ShaderStages::FRAGMENT,
        },
        ty,
        count: None,
    };
    let entries: Vec<_> = (0..).zip(bindings).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: Some("kelapa"),
        entries: &entries,
    })
}

fn compile(device: &Device, shader: String) -> ShaderModule {
    device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: Some("kelapa"),
        source: wgpu::ShaderSource::Wgsl(shader.into()),
    })
}

fn pipeline(
    device: &Device,
    layout: &wgpu::PipelineLayout,
    shader: &ShaderModule,
    key: Key,
) -> RenderPipeline {
    let (entry_point, topology, buffer) = match key.kind {
        Kind::Quad => (
            "k_quad",
            wgpu::PrimitiveTopology::TriangleStrip,
            wgpu::VertexBufferLayout {
                array_stride: size_of::<Quad>() as u64,
                step_mode: wgpu::VertexStepMode::Instance,
                attributes: &QUAD,
            },
        ),
        Kind::Triangle => (
            "k_triangle",
            wgpu::PrimitiveTopology::TriangleList,
            wgpu::VertexBufferLayout {
                array_stride: size_of::<Corner>() as u64,
                step_mode: wgpu::VertexStepMode::Vertex,
                attributes: &CORNER,
            },
        ),
    };
    let untouched_depth = |format| wgpu::DepthStencilState {
        format,
        depth_write_enabled: Some(false),
        depth_compare: Some(wgpu::CompareFunction::Always),
        stencil: Default::default(),
        bias: Default::default(),
    };
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("kelapa"),
        layout: Some(layout),
        vertex: wgpu::VertexState {
            module: shader,
            entry_point: Some(entry_point),
            compilation_options: Default::default(),
            buffers: &[Some(buffer)],
        },
        fragment: Some(wgpu::FragmentState {
            module: shader,
            entry_point: Some("k_fragment"),
            compilation_options: Default::default(),
            targets: &[Some(wgpu::ColorTargetState {
                blend: Some(blend_state(key.mixing)),
                ..key.screen.format.into()
            })],
        }),
        primitive: wgpu::PrimitiveState {
            topology,
            ..Default::default()
        },
        depth_stencil: key.screen.depth.map(untouched_depth),
        multisample: wgpu::MultisampleState {
            count: key.screen.samples,
            ..Default::default()
        },
        multiview_mask: None,
        cache: None,
    })
}

fn blend_state(mixing: Mixing) -> wgpu::BlendState {
    use BlendFactor::{Dst, One, OneMinusDstAlpha, OneMinusSrc, OneMinusSrcAlpha, Zero};
    let (src_factor, dst_factor) = match mixing {
        Mixing::Normal => (One, OneMinusSrcAlpha),
        Mixing::Add => (One, One),
        Mixing::Screen => (One, OneMinusSrc),
        Mixing::Replace => (One, Zero),
        Mixing::Darken => (Dst, OneMinusSrcAlpha),
        Mixing::Behind => (OneMinusDstAlpha, One),
    };
    let sum = wgpu::BlendComponent {
        src_factor,
        dst_factor,
        operation: wgpu::BlendOperation::Add,
    };
    wgpu::BlendState {
        color: sum,
        alpha: sum,
    }
}
