//! A game with no display.

use super::runner::Runner;
use super::{Error, Flow, Game};
use crate::assets::save_png;
use kelapa_core::{Bitmap, Color, InputEvent, Key, KeyState, Phase, UVec2, Vec2};
use kelapa_render_soft::SoftRenderer;
use std::path::PathBuf;

/// Plays a game from a script or a test, and takes pictures of it.
#[derive(Debug)]
pub struct Headless<G> {
    /// Where [`shot`](Self::shot) saves, if anywhere.
    pub shots: Option<PathBuf>,
    runner: Runner<G>,
    renderer: SoftRenderer,
}

impl<G: Game> Headless<G> {
    /// Starts a game on a screen of this size.
    pub fn new(game: G, size: UVec2) -> Self {
        Self { shots: None, runner: Runner::new(game, size.as_vec2().into()), renderer: SoftRenderer::new() }
    }

    /// The game.
    pub fn game(&mut self) -> &mut G {
        &mut self.runner.game
    }

    /// Changes the screen's size.
    pub fn resize(&mut self, size: UVec2) {
        self.runner.surface.size = size.as_vec2();
    }

    /// Sends an event whose position is in pixels.
    pub fn input(&mut self, event: InputEvent) -> Result<(), Error> {
        self.runner.input(event)
    }

    /// Lets time pass.
    pub fn advance(&mut self, seconds: f32) -> Result<Flow, Error> {
        self.runner.advance(seconds.into())
    }

    /// Holds keys down while time passes.
    pub fn hold(&mut self, keys: &[Key], seconds: f32) -> Result<Flow, Error> {
        keys.iter().try_for_each(|key| self.input(InputEvent::key(*key, KeyState::Down)))?;
        let flow = self.advance(seconds)?;
        keys.iter().try_for_each(|key| self.input(InputEvent::key(*key, KeyState::Up))).map(|()| flow)
    }

    /// Clicks at a pixel.
    pub fn click(&mut self, pixel: Vec2) -> Result<(), Error> {
        [Phase::Move, Phase::Down, Phase::Up]
            .into_iter()
            .try_for_each(|phase| self.input(InputEvent::mouse(phase, pixel)))
    }

    /// Draws a frame.
    pub fn render(&mut self) -> Result<Bitmap, Error> {
        self.runner.draw();
        let mut screen = Bitmap::filled(self.runner.surface.size.as_uvec2(), Color::BLACK)?;
        let list = &mut self.runner.game.assets().list;
        self.renderer.render(list, &mut screen)?;
        list.clear();
        Ok(screen)
    }

    /// Draws a frame, and saves it as `NAME.png` if there is a folder for [`shots`](Self::shots).
    pub fn shot(&mut self, name: &str) -> Result<(), Error> {
        let screen = self.render()?;
        Ok(self.shots.as_ref().map_or(Ok(()), |folder| save_png(&folder.join(format!("{name}.png")), &screen))?)
    }
}
