//! The shaders, and a pipeline for each shape and blend.

use crate::batch::{Kind, SLOTS};
use kelapa_core::Blend;
use miniquad::{
    BlendFactor, BlendState, BlendValue, BufferLayout, Equation, Pipeline, PipelineParams, RenderingBackend,
    ShaderError, ShaderId, ShaderMeta, ShaderSource, UniformBlockLayout, UniformDesc, UniformType, VertexAttribute,
    VertexFormat, VertexStep,
};

const BLENDS: [Blend; 5] = [Blend::Normal, Blend::Add, Blend::Multiply, Blend::Screen, Blend::Replace];

/// The fields of a `Quad`, in memory order.
const QUAD: &[(&str, VertexFormat)] = &[
    ("top_corners", VertexFormat::Float4),
    ("bottom_corners", VertexFormat::Float4),
    ("source", VertexFormat::Float4),
    ("quad_color", VertexFormat::Byte4),
    ("texture_id", VertexFormat::Short2),
];

/// The fields of a `Triangle`, in memory order.
const TRIANGLE: &[(&str, VertexFormat)] = &[
    ("vertex_a", VertexFormat::Float4),
    ("color_a", VertexFormat::Byte4),
    ("vertex_b", VertexFormat::Float4),
    ("color_b", VertexFormat::Byte4),
    ("vertex_c", VertexFormat::Float4),
    ("color_c", VertexFormat::Byte4),
    ("source", VertexFormat::Float4),
    ("texture_id", VertexFormat::Short2),
];

const _: () = assert!(size_of::<kelapa_core::Quad>() == 56 && size_of::<kelapa_core::Triangle>() == 80);

/// The shaders' uniforms, in the order of [`Uniforms::layout`].
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct Uniforms {
    /// The two axes, then the translation.
    pub(crate) transform: [f32; 6],
    pub(crate) to_clip: [f32; 4],
    pub(crate) tint: [f32; 4],
    pub(crate) slots: [[f32; 4]; SLOTS],
    pub(crate) nearest: f32,
    pub(crate) grey: f32,
}

impl Uniforms {
    fn layout() -> UniformBlockLayout {
        let uniforms = vec![
            UniformDesc::new("axes", UniformType::Float4),
            UniformDesc::new("translation", UniformType::Float2),
            UniformDesc::new("to_clip", UniformType::Float4),
            UniformDesc::new("tint", UniformType::Float4),
            UniformDesc::new("slots", UniformType::Float4).array(SLOTS),
            UniformDesc::new("nearest", UniformType::Float1),
            UniformDesc::new("grey", UniformType::Float1),
        ];
        UniformBlockLayout { uniforms }
    }
}

/// One shape's shader, with a pipeline for each of [`BLENDS`].
#[derive(Debug)]
struct Program {
    shader: ShaderId,
    pipelines: [Pipeline; BLENDS.len()],
}

impl Program {
    fn new(
        context: &mut dyn RenderingBackend,
        main: &str,
        fields: &[(&'static str, VertexFormat)],
    ) -> Result<Self, ShaderError> {
        let vertex = &[include_str!("shaders/common.vert"), main].concat();
        let source = ShaderSource::Glsl { vertex, fragment: include_str!("shaders/shape.frag") };
        let images = (0..SLOTS).map(|slot| format!("texture{slot}")).collect();
        let shader = context.new_shader(source, ShaderMeta { uniforms: Uniforms::layout(), images })?;

        let buffers =
            [BufferLayout::default(), BufferLayout { step_func: VertexStep::PerInstance, ..Default::default() }];
        let mut attributes = vec![VertexAttribute::with_buffer("corner", VertexFormat::Float4, 0)];
        attributes.extend(fields.iter().map(|&(name, format)| VertexAttribute::with_buffer(name, format, 1)));
        let pipelines = BLENDS.map(|blend| {
            let params = PipelineParams { color_blend: Some(blend_state(blend)), ..Default::default() };
            context.new_pipeline(&buffers, &attributes, shader, params)
        });
        Ok(Self { shader, pipelines })
    }
}

fn blend_state(blend: Blend) -> BlendState {
    let uncovered = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);
    let (over, under) = match blend {
        Blend::Normal => (BlendFactor::One, uncovered),
        Blend::Add => (BlendFactor::One, BlendFactor::One),
        Blend::Multiply => (BlendFactor::Value(BlendValue::DestinationColor), uncovered),
        Blend::Screen => (BlendFactor::One, BlendFactor::OneMinusValue(BlendValue::SourceColor)),
        Blend::Replace => (BlendFactor::One, BlendFactor::Zero),
    };
    BlendState::new(Equation::Add, over, under)
}

#[derive(Debug)]
pub(crate) struct Pipelines([Program; 2]);

impl Pipelines {
    pub(crate) fn new(context: &mut dyn RenderingBackend) -> Result<Self, ShaderError> {
        let quad = Program::new(context, include_str!("shaders/quad.vert"), QUAD)?;
        Ok(Self([quad, Program::new(context, include_str!("shaders/triangle.vert"), TRIANGLE)?]))
    }

    pub(crate) fn get(&self, kind: Kind, blend: Blend) -> &Pipeline {
        &self.0[kind as usize].pipelines[BLENDS.iter().position(|known| *known == blend).unwrap_or(0)]
    }

    pub(crate) fn delete(self, context: &mut dyn RenderingBackend) {
        for program in self.0 {
            program.pipelines.into_iter().for_each(|pipeline| context.delete_pipeline(pipeline));
            context.delete_shader(program.shader);
        }
    }
}
