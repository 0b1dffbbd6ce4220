//! The material of every shape.

use super::meshes::ATTRIBUTE_SOURCE;
use bevy_asset::{Asset, AssetPath, Handle, embedded_path};
use bevy_color::{ColorToComponents, LinearRgba, Srgba};
use bevy_image::Image;
use bevy_math::Vec4;
use bevy_mesh::{Mesh, MeshVertexBufferLayoutRef};
use bevy_reflect::TypePath;
use bevy_render::render_resource::{
    AsBindGroup, BlendComponent, BlendFactor, BlendOperation, BlendState, RenderPipelineDescriptor,
    SpecializedMeshPipelineError,
};
use bevy_shader::ShaderRef;
use bevy_sprite_render::{AlphaMode2d, Material2d, Material2dKey};
use kelapa_core::{Blend, Color, Filter, MaterialId, Paint};

use super::Space;

#[derive(Asset, TypePath, AsBindGroup, Clone, Debug)]
#[bind_group_data(Variant)]
pub(crate) struct ShapeMaterial {
    #[uniform(0)]
    tint: Vec4,
    /// A colour, and how far every pixel turns towards it.
    #[uniform(0)]
    flash: Vec4,
    #[uniform(0)]
    grey: f32,
    #[texture(1)]
    texture: Option<Handle<Image>>,
    variant: Variant,
}

/// What needs a pipeline of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Variant {
    blend: Blend,
    filter: Filter,
    space: Space,
}

impl From<&ShapeMaterial> for Variant {
    fn from(material: &ShapeMaterial) -> Self {
        material.variant
    }
}

impl ShapeMaterial {
    /// With no texture it is plain white.
    pub(super) fn new(texture: Option<Handle<Image>>, paint: Paint, space: Space) -> Self {
        let effect = paint.style.material;
        let numbers_of = |id| {
            if effect.id == id {
                effect.numbers()
            } else {
                [0.0; 4]
            }
        };
        let flash = Srgba::from_f32_array(numbers_of(MaterialId::FLASH));
        Self {
            tint: linear(paint.color).into(),
            flash: LinearRgba::from(flash).to_vec4(),
            grey: numbers_of(MaterialId::GREY)[0],
            texture,
            variant: Variant {
                blend: paint.style.blend,
                filter: paint.style.filter,
                space,
            },
        }
    }
}

pub(super) fn linear(color: Color) -> [f32; 4] {
    let srgb = Srgba::rgba_u8(color.r, color.g, color.b, color.a);
    LinearRgba::from(srgb).to_f32_array()
}

impl Material2d for ShapeMaterial {
    fn vertex_shader() -> ShaderRef {
        let path = AssetPath::from_path_buf(embedded_path!("shape.wgsl"));
        ShaderRef::Path(path.with_source("embedded"))
    }

    fn fragment_shader() -> ShaderRef {
        Self::vertex_shader()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }

    fn specialize(
        descriptor: &mut RenderPipelineDescriptor,
        layout: &MeshVertexBufferLayoutRef,
        key: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let variant = key.bind_group_data;
        descriptor.vertex.buffers = vec![layout.0.get_layout(&[
            Mesh::ATTRIBUTE_POSITION.at_shader_location(0),
            Mesh::ATTRIBUTE_UV_0.at_shader_location(1),
            Mesh::ATTRIBUTE_COLOR.at_shader_location(2),
            ATTRIBUTE_SOURCE.at_shader_location(3),
        ])?];
        let Some(fragment) = &mut descriptor.fragment else {
            return Ok(());
        };
        if variant.space == Space::Viewport {
            descriptor.vertex.shader_defs.push("ON_VIEWPORT".into());
            fragment.shader_defs.push("ON_VIEWPORT".into());
        }
        if variant.filter == Filter::Smooth {
            fragment.shader_defs.push("SMOOTH".into());
        }
        for target in fragment.targets.iter_mut().flatten() {
            target.blend = Some(blend_state(variant.blend));
        }
        Ok(())
    }
}

/// The shader's colours are premultiplied.
fn blend_state(blend: Blend) -> BlendState {
    use BlendFactor::{Dst, One, OneMinusSrc, OneMinusSrcAlpha, Zero};
    let (src_factor, dst_factor) = match blend {
        Blend::Normal => (One, OneMinusSrcAlpha),
        Blend::Add => (One, One),
        Blend::Multiply => (Dst, OneMinusSrcAlpha),
        Blend::Screen => (One, OneMinusSrc),
        Blend::Replace => (One, Zero),
    };
    let sum = BlendComponent {
        src_factor,
        dst_factor,
        operation: BlendOperation::Add,
    };
    BlendState {
        color: sum,
        alpha: sum,
    }
}
