//! Particle effects.

use super::{Assets, ParticleLoader};
use kelapa_particles::Emitter;
use kelapa_source::Diagnostic;

impl Assets {
    /// A new emitter for a particle file, which is read only once. A missing picture is a warning.
    ///
    /// # Errors
    /// Fails if the file is missing, wrong, past a limit or still loading.
    pub fn particles(&mut self, path: &str, seed: u64) -> Result<Emitter, Diagnostic> {
        let mut emitter = self.loading().load(&ParticleLoader, path)?.clone();
        emitter.reseed(seed);
        emitter.filter = self.filter;
        Ok(emitter)
    }
}
