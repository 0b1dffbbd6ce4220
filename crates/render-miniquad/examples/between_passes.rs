//! A miniquad program that keeps its own loop and passes, and draws a Kelapa list between them.

use kelapa_core::{Affine2, Color, DrawList, InputEvent, Rect, Vec2};
use kelapa_render_miniquad::{Handler, Input, Output, Renderer};
use miniquad::*;

/// All that a frame needs but the context.
pub(crate) struct Scene {
    renderer: Renderer,
    list: DrawList,
    triangle: (Pipeline, Bindings),
}

impl Scene {
    pub(crate) fn new(context: &mut dyn RenderingBackend) -> Self {
        let renderer = Renderer::new(context).expect("the shaders compile");
        Self {
            renderer,
            list: DrawList::new(),
            triangle: own_triangle(context),
        }
    }

    /// Draws into a pass, or with `None` into the window.
    pub(crate) fn draw(
        &mut self,
        context: &mut dyn RenderingBackend,
        pass: Option<RenderPass>,
        square: Affine2,
    ) {
        context.begin_pass(pass, PassAction::clear_color(0.2, 0.2, 0.4, 1.0));
        context.end_render_pass();

        self.list.add_rect(
            Rect::new(-60.0, -60.0, 120.0, 120.0),
            square,
            Color::rgb(240, 180, 60),
        );
        let stats = self.renderer.render(
            context,
            &self.list,
            pass.map_or(Output::Window, Output::Pass),
        );
        if let Some(error) = stats.error {
            eprintln!("error: {error}");
        }
        self.list.clear();

        context.begin_pass(pass, PassAction::Nothing);
        context.apply_pipeline(&self.triangle.0);
        context.apply_bindings(&self.triangle.1);
        context.draw(0, 3, 1);
        context.end_render_pass();
        context.commit_frame();
    }
}

struct Stage {
    context: Box<dyn RenderingBackend>,
    scene: Scene,
    pointer: Vec2,
}

impl Handler for Stage {
    fn event(&mut self, event: InputEvent) {
        if let InputEvent::Pointer(pointer) = event {
            self.pointer = pointer.position;
        }
    }

    fn frame(&mut self) {
        let angle = date::now().fract() as f32 * 90f32.to_radians();
        self.scene.draw(
            &mut *self.context,
            None,
            Affine2::from_angle_translation(angle, self.pointer),
        );
    }
}

/// What the program draws itself, over what Kelapa drew.
fn own_triangle(context: &mut dyn RenderingBackend) -> (Pipeline, Bindings) {
    let source = ShaderSource::Glsl {
        vertex: "#version 100\nattribute vec2 corner; void main() { gl_Position = vec4(corner, 0.0, 1.0); }",
        fragment: "#version 100\nvoid main() { gl_FragColor = vec4(0.8, 0.2, 0.4, 1.0); }",
    };
    let meta = ShaderMeta {
        images: Vec::new(),
        uniforms: UniformBlockLayout {
            uniforms: Vec::new(),
        },
    };
    let shader = context
        .new_shader(source, meta)
        .expect("the shader compiles");
    let corner = VertexAttribute::new("corner", VertexFormat::Float2);
    let pipeline = context.new_pipeline(
        &[BufferLayout::default()],
        &[corner],
        shader,
        PipelineParams::default(),
    );

    let corners: [f32; 6] = [-0.5, 0.35, 0.5, 0.35, 0.0, -0.6];
    let vertices = context.new_buffer(
        BufferType::VertexBuffer,
        BufferUsage::Immutable,
        BufferSource::slice(&corners),
    );
    let index_buffer = context.new_buffer(
        BufferType::IndexBuffer,
        BufferUsage::Immutable,
        BufferSource::slice(&[0u16, 1, 2]),
    );
    (
        pipeline,
        Bindings {
            vertex_buffers: vec![vertices],
            index_buffer,
            images: Vec::new(),
        },
    )
}

fn main() {
    start(conf::Conf::default(), || {
        let mut context = window::new_rendering_backend();
        let scene = Scene::new(&mut *context);
        Box::new(Input::new(Stage {
            context,
            scene,
            pointer: Vec2::splat(200.0),
        }))
    });
}
