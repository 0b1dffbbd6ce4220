//! Any text as a particle file, which is then run and drawn.
#![no_main]

use kelapa_core::{Affine2, DrawList};
use kelapa_particles::{EffectFile, Emitter};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(mut file) = EffectFile::read("a", text) else {
        return;
    };
    file.effect.capacity = file.effect.capacity.min(100);
    let mut emitter = Emitter::new(file.effect, 1);
    for dt in [0.01, 0.5, 100.0, 0.01] {
        emitter.update(dt);
        let mut list = DrawList::new();
        emitter.draw(&mut list, Affine2::IDENTITY);
        assert!(list.quads().len() <= 100);
    }
});
