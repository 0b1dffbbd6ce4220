//! Sound through Web Audio, which decodes and mixes it.

use super::{Answer, give, take_text};
use crate::sound::decoded::Decoded;
use crate::sound::{Bus, Play, Speaker, Tone, Voice};
use kelapa_source::{Diagnostic, Warnings};
use std::sync::Arc;

#[link(wasm_import_module = "env")]
unsafe extern "C" {
    safe fn kelapa_sound_add() -> u32;
    safe fn kelapa_sound_remove(sound: u32);
    safe fn kelapa_voice_start(voice: u32, sound: u32, bus: u32, is_looped: bool);
    safe fn kelapa_voice_set_volume(voice: u32, volume: f32, seconds: f32);
    safe fn kelapa_voice_set_pitch_and_pan(voice: u32, pitch: f32, pan: f32, seconds: f32);
    safe fn kelapa_voice_stop(voice: u32, seconds: f32);
    safe fn kelapa_voice_is_playing(voice: u32) -> bool;
    safe fn kelapa_bus_set_volume(bus: u32, volume: f32);
    safe fn kelapa_sound_set_paused(is_paused: bool);
    safe fn kelapa_sound_next_failure() -> u32;
}

/// The speaker of a browser. It plays every format that the browser knows, and is silent while the
/// page is hidden.
#[derive(Debug)]
pub struct WebAudio {
    sounds: Decoded<HeldSound>,
}

/// The number of a sound file that JavaScript holds.
#[derive(Debug)]
struct HeldSound(u32);

impl Drop for HeldSound {
    fn drop(&mut self) {
        kelapa_sound_remove(self.0);
    }
}

impl Default for WebAudio {
    fn default() -> Self {
        Self {
            sounds: Decoded::new(),
        }
    }
}

impl Speaker for WebAudio {
    fn start(
        &mut self,
        voice: Voice,
        path: &str,
        file: &Arc<[u8]>,
        play: &Play,
    ) -> Result<(), Diagnostic> {
        let sound = self.sounds.get_or_decode(file, || {
            give(path);
            give(file);
            Ok(HeldSound(kelapa_sound_add()))
        })?;
        let voice = voice.number();
        kelapa_voice_start(voice, sound.0, play.bus as u32, play.is_looped);
        kelapa_voice_set_volume(voice, play.tone.volume, play.fade_in);
        kelapa_voice_set_pitch_and_pan(voice, play.tone.pitch, play.tone.pan, 0.0);
        Ok(())
    }

    fn set_tone(&mut self, voice: Voice, tone: Tone, seconds: f32) {
        kelapa_voice_set_volume(voice.number(), tone.volume, seconds);
        kelapa_voice_set_pitch_and_pan(voice.number(), tone.pitch, tone.pan, seconds);
    }

    fn stop(&mut self, voice: Voice, seconds: f32) {
        kelapa_voice_stop(voice.number(), seconds);
    }

    fn is_playing(&self, voice: Voice) -> bool {
        kelapa_voice_is_playing(voice.number())
    }

    fn set_volume(&mut self, bus: Bus, volume: f32) {
        kelapa_bus_set_volume(bus as u32, volume);
    }

    fn set_paused(&mut self, is_paused: bool) {
        kelapa_sound_set_paused(is_paused);
    }

    fn report(&mut self, warnings: &mut Warnings) {
        while Answer::from(kelapa_sound_next_failure()) == Answer::Done {
            let path = take_text();
            warnings.add(|| Diagnostic::new(&path, "the browser cannot decode the sound"));
        }
        self.sounds.forget_released();
    }
}
