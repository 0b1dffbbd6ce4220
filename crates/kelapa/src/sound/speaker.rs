//! What a platform does for sound.

use super::{Bus, Play, Tone};
use kelapa_source::{Diagnostic, Warnings};
use std::sync::Arc;

/// One playing of a sound. Once that has ended, the voice finds nothing, and so does the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Voice(u32);

impl Voice {
    /// A number that tells it from the other voices of its [`Sound`](super::Sound).
    pub fn number(self) -> u32 {
        self.0
    }

    pub(super) fn next(self) -> Self {
        Self(self.0.wrapping_add(1))
    }
}

/// Makes sounds heard. Every number that it gets is finite and in range, and it ignores a voice
/// that it does not know.
pub trait Speaker: std::fmt::Debug {
    /// Starts a voice from the bytes of a whole sound file. Until the file is loaded again, each
    /// call for a path gets the same `Arc`.
    ///
    /// # Errors
    /// The file cannot be decoded.
    fn start(
        &mut self,
        voice: Voice,
        path: &str,
        file: &Arc<[u8]>,
        play: &Play,
    ) -> Result<(), Diagnostic>;

    /// Changes a voice's volume, pitch and pan over `seconds`.
    fn set_tone(&mut self, voice: Voice, tone: Tone, seconds: f32);

    /// Fades a voice out over `seconds`, and ends it.
    fn stop(&mut self, voice: Voice, seconds: f32);

    /// Whether a voice has yet to reach its end.
    fn is_playing(&self, voice: Voice) -> bool;

    /// Sets the loudness of all that plays on a bus.
    fn set_volume(&mut self, bus: Bus, volume: f32);

    /// Holds every sound where it is, or lets them go on.
    fn set_paused(&mut self, is_paused: bool);

    /// Adds what has gone wrong since the last call, such as damage in the middle of a long piece.
    fn report(&mut self, _warnings: &mut Warnings) {}
}
