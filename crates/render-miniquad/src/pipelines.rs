//! The shaders, and a pipeline for each material, shape and blend.

use crate::materials;
use kelapa_core::MaterialId;
use kelapa_core::batch::{Mixing, SLOTS};
use miniquad::{
    BlendFactor, BlendState, BlendValue, BufferLayout, Equation, Pipeline, PipelineParams,
    RenderingBackend, ShaderError, ShaderId, ShaderMeta, ShaderSource, UniformBlockLayout,
    UniformDesc, UniformType, VertexAttribute, VertexFormat, VertexStep,
};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Kind {
    Quad,
    Triangle,
}

/// The fewest vertex attributes that WebGL1 promises.
const MOST_ATTRIBUTES: usize = 8;

/// The fields of a `Quad`, in memory order.
const QUAD: &[(&str, VertexFormat)] = &[
    ("top_corners", VertexFormat::Float4),
    ("bottom_corners", VertexFormat::Float4),
    ("source", VertexFormat::Float4),
    ("quad_color", VertexFormat::Byte4),
    ("texture_id", VertexFormat::Short2),
];

/// The fields of a `Corner`, in memory order.
const CORNER: &[(&str, VertexFormat)] = &[
    ("vertex", VertexFormat::Float4),
    ("vertex_color", VertexFormat::Byte4),
    ("source", VertexFormat::Float4),
    ("texture_id", VertexFormat::Short2),
    ("vertex_numbers", VertexFormat::Float4),
];

// A quad has one more attribute, which says which of its corners a vertex is.
const _: () = assert!(QUAD.len() < MOST_ATTRIBUTES && CORNER.len() <= MOST_ATTRIBUTES);

/// The shaders' uniforms, in the order of [`Uniforms::layout`].
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct Uniforms {
    /// The two axes, then the translation.
    pub(crate) transform: [f32; 6],
    pub(crate) to_clip: [f32; 4],
    pub(crate) tint: [f32; 4],
    pub(crate) slots: [[f32; 4]; SLOTS],
    pub(crate) material_numbers: [f32; 4],
    pub(crate) is_nearest: f32,
    pub(crate) has_margin: f32,
    pub(crate) extra_size: [f32; 2],
}

impl Uniforms {
    fn layout() -> UniformBlockLayout {
        let uniforms = vec![
            UniformDesc::new("axes", UniformType::Float4),
            UniformDesc::new("translation", UniformType::Float2),
            UniformDesc::new("to_clip", UniformType::Float4),
            UniformDesc::new("call_tint", UniformType::Float4),
            UniformDesc::new("slots", UniformType::Float4).array(SLOTS),
            UniformDesc::new("material_numbers", UniformType::Float4),
            UniformDesc::new("k_settings", UniformType::Float4),
        ];
        UniformBlockLayout { uniforms }
    }
}

fn params(mixing: Mixing) -> PipelineParams {
    use BlendFactor::{One, OneMinusValue, Value, Zero};
    let sum = |over: BlendFactor, under: BlendFactor| BlendState::new(Equation::Add, over, under);
    let uncovered = OneMinusValue(BlendValue::SourceAlpha);
    let color = match mixing {
        Mixing::Normal => sum(One, uncovered),
        Mixing::Add => sum(One, One),
        Mixing::Screen => sum(One, OneMinusValue(BlendValue::SourceColor)),
        Mixing::Replace => sum(One, Zero),
        Mixing::Darken => sum(Value(BlendValue::DestinationColor), uncovered),
        Mixing::Behind => sum(OneMinusValue(BlendValue::DestinationAlpha), One),
    };
    PipelineParams {
        color_blend: Some(color),
        ..Default::default()
    }
}

/// One shape's shader, with a pipeline for each [`Mixing`].
#[derive(Debug)]
struct Program {
    shader: ShaderId,
    pipelines: [Pipeline; Mixing::ALL.len()],
}

impl Program {
    fn new(
        context: &mut dyn RenderingBackend,
        kind: Kind,
        material: &str,
    ) -> Result<Self, ShaderError> {
        let in_buffer = |fields: &'static [(&str, VertexFormat)], buffer: usize| {
            fields
                .iter()
                .map(move |&(name, format)| VertexAttribute::with_buffer(name, format, buffer))
        };
        let per_vertex = BufferLayout::default();
        let per_instance = BufferLayout {
            step_func: VertexStep::PerInstance,
            ..Default::default()
        };
        let (main, buffers, attributes): (_, _, Vec<_>) = match kind {
            Kind::Quad => {
                let corner = in_buffer(&[("corner", VertexFormat::Float4)], 0);
                let attributes = corner.chain(in_buffer(QUAD, 1)).collect();
                (
                    include_str!("shaders/quad.vert"),
                    vec![per_vertex, per_instance],
                    attributes,
                )
            }
            Kind::Triangle => (
                include_str!("shaders/triangle.vert"),
                vec![per_vertex],
                in_buffer(CORNER, 0).collect(),
            ),
        };

        let vertex = &[include_str!("shaders/common.vert"), main].concat();
        // A compiler's message then counts the material's own lines.
        let fragment = &[include_str!("shaders/shape.frag"), "#line 1\n", material].concat();
        let source = ShaderSource::Glsl { vertex, fragment };
        let images = (0..SLOTS).map(|slot| format!("k_texture{slot}")).collect();
        let shader = context.new_shader(
            source,
            ShaderMeta {
                uniforms: Uniforms::layout(),
                images,
            },
        )?;
        let pipelines = Mixing::ALL
            .map(|mixing| context.new_pipeline(&buffers, &attributes, shader, params(mixing)));
        Ok(Self { shader, pipelines })
    }

    fn delete(self, context: &mut dyn RenderingBackend) {
        for pipeline in self.pipelines {
            context.delete_pipeline(pipeline);
        }
        context.delete_shader(self.shader);
    }
}

/// A material's programs.
#[derive(Debug)]
struct Compiled {
    /// Kept for the day that the context is lost.
    source: String,
    quads: Program,
    triangles: Program,
}

impl Compiled {
    fn delete(self, context: &mut dyn RenderingBackend) {
        self.quads.delete(context);
        self.triangles.delete(context);
    }
}

/// It always has the plain material.
#[derive(Debug)]
pub(crate) struct Pipelines(BTreeMap<MaterialId, Compiled>);

impl Pipelines {
    pub(crate) fn new(context: &mut dyn RenderingBackend) -> Result<Self, ShaderError> {
        let mut pipelines = Self(BTreeMap::new());
        pipelines.set_material(context, MaterialId::PLAIN, materials::PLAIN)?;
        Ok(pipelines)
    }

    pub(crate) fn set_material(
        &mut self,
        context: &mut dyn RenderingBackend,
        id: MaterialId,
        source: &str,
    ) -> Result<(), ShaderError> {
        let quads = Program::new(context, Kind::Quad, source)?;
        let triangles = Program::new(context, Kind::Triangle, source)?;
        if let Some(replaced) = self.0.insert(
            id,
            Compiled {
                source: source.into(),
                quads,
                triangles,
            },
        ) {
            replaced.delete(context);
        }
        Ok(())
    }

    /// Compiles the materials of a context that has been lost.
    pub(crate) fn take_over(
        &mut self,
        context: &mut dyn RenderingBackend,
        lost: &Self,
    ) -> Result<(), ShaderError> {
        lost.0
            .iter()
            .try_for_each(|(&id, compiled)| self.set_material(context, id, &compiled.source))
    }

    /// A built-in material is compiled when it is first used, so that a game starts sooner.
    pub(crate) fn get(
        &mut self,
        context: &mut dyn RenderingBackend,
        material: MaterialId,
        kind: Kind,
        mixing: Mixing,
    ) -> Pipeline {
        if !self.0.contains_key(&material)
            && let Some(source) = materials::built_in(material)
            && self.set_material(context, material, source).is_err()
        {
            // A GPU that refuses it draws it plain, and is not asked again.
            _ = self.set_material(context, material, materials::PLAIN);
        }
        let compiled = self
            .0
            .get(&material)
            .unwrap_or_else(|| &self.0[&MaterialId::PLAIN]);
        let program = match kind {
            Kind::Quad => &compiled.quads,
            Kind::Triangle => &compiled.triangles,
        };
        program.pipelines[mixing as usize]
    }

    pub(crate) fn delete(self, context: &mut dyn RenderingBackend) {
        for compiled in self.0.into_values() {
            compiled.delete(context);
        }
    }
}
