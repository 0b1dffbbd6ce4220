//! From file to quads.

#[cfg(feature = "collision")]
mod bouncing;
mod emitting;
mod json;
mod plist;

use kelapa_particles::Emitter;
use kelapa_particles::kelapa_core::{Affine2, DrawList, Quad};
use proptest::prelude::ProptestConfig;

/// A power of two, so that sums of steps are exact.
const STEP: f32 = 1.0 / 64.0;

fn seeded() -> ProptestConfig {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    ProptestConfig {
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}

fn run(emitter: &mut Emitter, seconds: f32) {
    for _ in 0..(seconds / STEP) as u32 {
        emitter.update(STEP);
    }
}

fn quads(emitter: &Emitter) -> Vec<Quad> {
    let mut list = DrawList::new();
    emitter.draw(&mut list, Affine2::IDENTITY);
    list.quads().to_vec()
}
