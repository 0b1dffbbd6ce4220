//! What the window and the headless loop share.

use super::{Error, Flow, Game, STEP};
use kelapa_core::{Color, InputEvent};
use kelapa_resolution::Surface;

/// Frame times are rounded, so a step that is this nearly due is taken.
const SLACK: f64 = 1e-6;

#[derive(Debug)]
pub(super) struct Runner<G> {
    pub(super) game: G,
    pub(super) surface: Surface,
    /// Seconds that no update has used yet.
    unspent: f64,
}

impl<G: Game> Runner<G> {
    pub(super) fn new(game: G, surface: Surface) -> Self {
        let mut runner = Self { game, surface, unspent: 0.0 };
        runner.fit();
        runner
    }

    /// Says whether anything can be seen. While nothing can, the game keeps its last view.
    fn fit(&mut self) -> bool {
        let view = self.game.resolution().view(self.surface);
        let kept = &mut self.game.assets().view;
        *kept = view.or(*kept);
        view.is_some()
    }

    /// Takes an event in pixels.
    pub(super) fn input(&mut self, event: InputEvent) -> Result<(), Error> {
        self.fit();
        let Some(view) = self.game.assets().view else { return Ok(()) };
        let is_on_a_bar = match event {
            InputEvent::Pointer(pointer) => {
                pointer.phase == kelapa_core::Phase::Down && view.pick(pointer.position).is_none()
            }
            _ => false,
        };
        if is_on_a_bar { Ok(()) } else { self.game.input(event.transformed(view.to_design())) }
    }

    pub(super) fn advance(&mut self, seconds: f64) -> Result<Flow, Error> {
        self.fit();
        self.unspent += if seconds.is_finite() { seconds.max(0.0) } else { 0.0 };
        while self.unspent + SLACK >= f64::from(STEP) {
            self.unspent -= 1.0 / 60.0;
            if self.game.update(STEP)? == Flow::Quit {
                return Ok(Flow::Quit);
            }
        }
        Ok(Flow::Continue)
    }

    /// Fills the list, for the caller to render and clear.
    pub(super) fn draw(&mut self) {
        let is_visible = self.fit();
        let assets = self.game.assets();
        let Some(view) = assets.view.filter(|_| is_visible) else { return };
        assets.list.fill_target(Color::BLACK);
        assets.list.push_clip(view.clip().corners());
        self.game.draw(&view, (self.unspent as f32 / STEP).clamp(0.0, 1.0));
        self.game.assets().list.pop_clip();
    }
}
