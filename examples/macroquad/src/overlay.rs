//! Kelapa's screens over a macroquad frame. This file is all of the glue.

use kelapa_render_miniquad::{Input, Output, Renderer};
use kelapa_screens::Stage;
use kelapa_screens::kelapa_assets::Store;
use kelapa_screens::kelapa_core::{Bitmap, InputEvent, Key, Response, UVec2, Vec2};
use kelapa_screens::kelapa_gui_registry::{Registry, Value};
use kelapa_screens::kelapa_resolution::{Policy, Resolution};
use kelapa_screens::kelapa_source::{Diagnostic, MemoryFiles};
use kelapa_screens::kelapa_text::TrueTypeFont;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::prelude::{Image, get_internal_gl, miniquad};
use std::error::Error;

pub struct Overlay {
    pub screens: Registry<Stage<MemoryFiles>>,
    pub input: Input<Vec<InputEvent>>,
    stage: Stage<MemoryFiles>,
    renderer: Renderer,
    subscriber: usize,
}

impl Overlay {
    pub fn new() -> Result<Self, Box<dyn Error>> {
        let files = MemoryFiles::from([
            ("screens.csv", include_str!("../assets/screens.csv")),
            ("hud.json", include_str!("../assets/hud.json")),
            ("pause.json", include_str!("../assets/pause.json")),
        ]);
        let font = TrueTypeFont::new("Ubuntu", epaint_default_fonts::UBUNTU_LIGHT, 0)?;
        let mut stage = Stage::new(files, Store::new(decode), font);
        let mut screens = kelapa_screens::load("screens.csv", &mut stage)?;
        screens.open("hud", Value::NONE, &mut stage)?;
        // SAFETY: no other macroquad call runs while the context is borrowed.
        let renderer = Renderer::new(unsafe { get_internal_gl() }.quad_context)?;
        Ok(Self {
            screens,
            input: Input::new(Vec::new()),
            stage,
            renderer,
            subscriber: register_input_subscriber(),
        })
    }

    pub fn update(&mut self, seconds: f32) -> Result<(), Diagnostic> {
        let resolution = Resolution::new(crate::DESIGN.to_array().into(), Policy::EXPAND);
        self.stage.view = resolution.view(Vec2::from(miniquad::window::screen_size()));
        repeat_all_miniquad_input(&mut self.input, self.subscriber);
        for event in self.input.handler.drain(..) {
            let Some(view) = self.stage.view else { break };
            let event = event.transformed(view.to_design());
            let is_the_games = self.screens.input(event, &mut self.stage)? == Response::Passed;
            if is_the_games && event.is_press_of(Key::Escape) {
                self.screens.open("pause", Value::NONE, &mut self.stage)?;
            }
        }
        self.screens.update(seconds, &mut self.stage)
    }

    pub fn draw(&mut self) -> Result<(), Box<dyn Error>> {
        self.screens.draw(&mut self.stage);
        // SAFETY: no other macroquad call runs while the context is borrowed.
        let mut gl = unsafe { get_internal_gl() };
        // macroquad has only queued its shapes, which belong beneath.
        gl.flush();
        let stats = self
            .renderer
            .render(gl.quad_context, &self.stage.list, Output::Window);
        self.stage.list.clear();
        stats.error.map_or(Ok(()), |error| Err(error.into()))
    }
}

fn decode(path: &str, bytes: &[u8], _side_limit: u32) -> Result<Bitmap, Diagnostic> {
    let image = Image::from_file_with_format(bytes, None);
    let image = image.map_err(|error| Diagnostic::new(path, error))?;
    let size = UVec2::new(image.width.into(), image.height.into());
    Bitmap::new(size, image.bytes).map_err(|error| Diagnostic::new(path, error))
}
