//! A game that goes wrong when asked to, for `test_page.py` to see what a browser then shows.
//!
//! 1 panics, 2 returns an error, 3 plays a sound that is missing, and 4 makes a picture that no GPU
//! takes.

use kelapa::app::{Error, Flow, Game, Window, launch};
use kelapa::resolution::{Policy, Resolution, View};
use kelapa::source::MemoryFiles;
use kelapa::{Assets, InputEvent, UVec2, Vec2};

struct Faults(Assets);

impl Game for Faults {
    fn assets(&mut self) -> &mut Assets {
        &mut self.0
    }

    fn resolution(&self) -> Resolution {
        Resolution::new(Vec2::new(480.0, 270.0), Policy::EXPAND)
    }

    fn input(&mut self, event: InputEvent) -> Result<(), Error> {
        match event {
            InputEvent::Text('1') => panic!("the <b>bridge</b> gave way"),
            InputEvent::Text('2') => return Err("the map has no door".into()),
            InputEvent::Text('3') => self.0.play_effect("gone.wav"),
            InputEvent::Text('4') => _ = self.0.list.textures.create_blank(UVec2::new(1 << 20, 1)),
            _ => {}
        }
        Ok(())
    }

    fn update(&mut self, _: f32) -> Result<Flow, Error> {
        Ok(Flow::Continue)
    }

    fn draw(&mut self, _: &View, _: f32) {}
}

fn main() -> std::process::ExitCode {
    let start = || Ok(Faults(Assets::new(MemoryFiles::new())));
    launch(Window::new("Faults", UVec2::new(480, 270)), start, |_| {
        Ok(())
    })
}
