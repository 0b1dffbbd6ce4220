//! The calls of [`Sound`](crate::sound::Sound) that load a file.

use super::Assets;
use crate::sound::{Play, Speaker, Voice};

impl Assets {
    /// Takes the platform's speaker, unless there is one already. A window does this for you.
    ///
    /// A browser always has one. A desktop needs the `audio` feature and a sound device, and
    /// otherwise stays silent.
    pub fn open_speaker(&mut self) {
        if !self.sound.has_speaker()
            && let Some(speaker) = platform_speaker()
        {
            self.set_speaker(speaker);
        }
    }

    /// Has `speaker` play from now on.
    pub fn set_speaker(&mut self, speaker: Box<dyn Speaker>) {
        self.sound.set_speaker(speaker, &mut loading!(self));
    }

    /// [`Sound::play`](crate::sound::Sound::play).
    pub fn play(&mut self, path: &str, play: Play) -> Voice {
        self.sound.play(path, play, &mut loading!(self))
    }

    /// Plays a sound once, as it is in its file.
    pub fn play_effect(&mut self, path: &str) {
        self.play(path, Play::effect());
    }

    /// Loops a piece in place of the last, or with `None` stops. A piece that is playing already
    /// goes on undisturbed.
    pub fn play_music(&mut self, path: Option<&str>) {
        self.cross_fade(path, 0.0);
    }

    /// [`Sound::cross_fade`](crate::sound::Sound::cross_fade).
    pub fn cross_fade(&mut self, path: Option<&str>, seconds: f32) {
        self.sound.cross_fade(path, seconds, &mut loading!(self));
    }

    /// The piece that is playing.
    pub fn music(&self) -> Option<&str> {
        self.sound.music()
    }

    /// Sets the loudness of everything, from 0 to 1.
    pub fn set_volume(&mut self, volume: f32) {
        self.sound.set_volume(volume);
    }

    /// [`Sound::update`](crate::sound::Sound::update).
    pub fn update_sound(&mut self) {
        self.sound.update(&mut loading!(self));
    }
}

fn platform_speaker() -> Option<Box<dyn Speaker>> {
    cfg_select! {
        target_arch = "wasm32" => { Some(Box::new(crate::web::WebAudio::default())) }
        feature = "sound-device" => { Some(Box::new(crate::sound::Mixer::open()?)) }
        _ => { None }
    }
}
