//! A miniquad program that keeps its own loop and passes, and draws a Kelapa list between them.

use kelapa_core::{Affine2, Color, DrawList, InputEvent, Rect, Vec2};
use kelapa_render_miniquad::{Handler, Input, Output, Renderer};
use miniquad::{PassAction, RenderingBackend};

struct Stage {
    context: Box<dyn RenderingBackend>,
    renderer: Renderer,
    list: DrawList,
    pointer: Vec2,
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

        let turn =
            Affine2::from_angle_translation(miniquad::date::now().fract() as f32 * 90f32.to_radians(), self.pointer);
        self.list.add_rect(Rect::new(-60.0, -60.0, 120.0, 120.0), turn, Color::rgb(240, 180, 60));
        self.renderer.render(&mut *self.context, &self.list, Output::Window);
        self.list.clear();

        // A bar of the program's own, over what Kelapa drew.
        self.context.begin_default_pass(PassAction::Nothing);
        self.context.apply_scissor_rect(0, 0, miniquad::window::screen_size().0 as i32, 40);
        self.context.clear(Some((0.0, 0.0, 0.0, 1.0)), None, None);
        self.context.end_render_pass();
        self.context.commit_frame();
    }
}

fn main() {
    miniquad::start(miniquad::conf::Conf::default(), || {
        let mut context = miniquad::window::new_rendering_backend();
        let renderer = Renderer::new(&mut *context).expect("the shaders compile");
        Box::new(Input::new(Stage { context, renderer, list: DrawList::new(), pointer: Vec2::splat(200.0) }))
    });
}
