//! A miniquad program that keeps its own loop and passes, and draws a Kelapa list between them.

use kelapa_core::{Affine2, Color, DrawList, InputEvent, Rect, Vec2};
use kelapa_render_miniquad::{Handler, Input, Output, Renderer};
use miniquad::*;

struct Stage {
    context: Box<dyn RenderingBackend>,
    renderer: Renderer,
    list: DrawList,
    pointer: Vec2,
    triangle: (Pipeline, Bindings),
}

impl Handler for Stage {
    fn event(&mut self, event: InputEvent) {
        if let InputEvent::Pointer(pointer) = event {
            self.pointer = pointer.position;
        }
    }

    fn frame(&mut self) {
        self.context.begin_default_pass(PassAction::clear_color(0.1, 0.2, 0.3, 1.0));
        self.context.end_render_pass();

        let turn = Affine2::from_angle_translation(date::now().fract() as f32 * 90f32.to_radians(), self.pointer);
        self.list.add_rect(Rect::new(-60.0, -60.0, 120.0, 120.0), turn, Color::rgb(240, 180, 60));
        self.renderer.render(&mut *self.context, &self.list, Output::Window);
        self.list.clear();

        self.context.begin_default_pass(PassAction::Nothing);
        self.context.apply_pipeline(&self.triangle.0);
        self.context.apply_bindings(&self.triangle.1);
        self.context.draw(0, 3, 1);
        self.context.end_render_pass();
        self.context.commit_frame();
    }
}

/// What the program draws itself, over what Kelapa drew.
fn own_triangle(context: &mut dyn RenderingBackend) -> (Pipeline, Bindings) {
    let source = ShaderSource::Glsl {
        vertex: "#version 100\nattribute vec2 corner; void main() { gl_Position = vec4(corner, 0.0, 1.0); }",
        fragment: "#version 100\nvoid main() { gl_FragColor = vec4(0.8, 0.2, 0.3, 1.0); }",
    };
    let meta = ShaderMeta { images: Vec::new(), uniforms: UniformBlockLayout { uniforms: Vec::new() } };
    let shader = context.new_shader(source, meta).expect("the shader compiles");
    let corner = VertexAttribute::new("corner", VertexFormat::Float2);
    let pipeline = context.new_pipeline(&[BufferLayout::default()], &[corner], shader, PipelineParams::default());

    let corners: [f32; 6] = [-0.5, 0.35, 0.5, 0.35, 0.0, -0.6];
    let vertices = context.new_buffer(BufferType::VertexBuffer, BufferUsage::Immutable, BufferSource::slice(&corners));
    let index_buffer =
        context.new_buffer(BufferType::IndexBuffer, BufferUsage::Immutable, BufferSource::slice(&[0u16, 1, 2]));
    (pipeline, Bindings { vertex_buffers: vec![vertices], index_buffer, images: Vec::new() })
}

fn main() {
    start(conf::Conf::default(), || {
        let mut context = window::new_rendering_backend();
        let renderer = Renderer::new(&mut *context).expect("the shaders compile");
        let triangle = own_triangle(&mut *context);
        Box::new(Input::new(Stage { context, renderer, list: DrawList::new(), pointer: Vec2::splat(200.0), triangle }))
    });
}
