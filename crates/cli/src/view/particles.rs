//! An effect that plays again whenever it has ended.

use crate::show::PARTICLES_SIDE;
use kelapa::particles::Emitter;
use kelapa::resolution::View;
use kelapa::{Assets, InputEvent, Phase, Vec2};

pub(super) struct LiveParticles(Emitter);

impl LiveParticles {
    pub(super) fn new(mut emitter: Emitter) -> Self {
        emitter.position = Vec2::splat(PARTICLES_SIDE / 2.0);
        Self(emitter)
    }

    /// A click starts the effect there.
    pub(super) fn input(&mut self, event: InputEvent) {
        if let InputEvent::Pointer(pointer) = event
            && pointer.phase == Phase::Down
        {
            self.0.position = pointer.position;
            self.0.restart();
        }
    }

    pub(super) fn update(&mut self, dt: f32) {
        if self.0.is_finished() {
            self.0.restart();
        }
        self.0.update(dt);
    }

    pub(super) fn draw(&self, view: &View, assets: &mut Assets) {
        self.0.draw(&mut assets.list, view.to_screen());
    }
}
