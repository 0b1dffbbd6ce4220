//! Music and effects.

use super::Assets;
use kelapa_assets::{Loader, Loading};
use kelapa_source::{Diagnostic, Files};
use std::sync::Arc;

/// Makes sounds heard. It gets the bytes of a whole sound file.
pub trait Speaker: std::fmt::Debug {
    /// Plays a sound once, over whatever else is playing.
    ///
    /// # Errors
    /// The file cannot be decoded.
    fn play_effect(&mut self, path: &str, file: &Arc<[u8]>) -> Result<(), Diagnostic>;

    /// Loops a piece, in place of the last.
    ///
    /// # Errors
    /// The file cannot be decoded.
    fn play_music(&mut self, path: &str, file: &Arc<[u8]>) -> Result<(), Diagnostic>;

    /// Stops the music.
    fn stop_music(&mut self);

    /// Sets the loudness of the music and of later effects, from 0 to 1.
    fn set_volume(&mut self, volume: f32);
}

/// The music that is playing, and how loud. Until it has a [`Speaker`], sounds are loaded and not
/// heard.
#[derive(Debug)]
pub struct Sound {
    speaker: Option<Box<dyn Speaker>>,
    music: Option<String>,
    volume: f32,
}

impl Default for Sound {
    fn default() -> Self {
        Self {
            speaker: None,
            music: None,
            volume: 1.0,
        }
    }
}

impl Sound {
    /// Gives the game a voice, and starts the music that should be playing.
    pub fn set_speaker(&mut self, mut speaker: Box<dyn Speaker>, loading: &mut Loading<'_>) {
        speaker.set_volume(self.volume);
        self.speaker = Some(speaker);
        let music = self.music.take();
        self.play_music(music.as_deref(), loading);
    }

    /// Plays a sound once. A file that is missing or damaged is a warning.
    pub fn play_effect(&mut self, path: &str, loading: &mut Loading<'_>) {
        self.play(path, loading, |speaker, file| {
            speaker.play_effect(path, file)
        });
    }

    /// Loops a piece, or with `None` stops. The piece that is playing goes on undisturbed.
    pub fn play_music(&mut self, path: Option<&str>, loading: &mut Loading<'_>) {
        if self.music() == path {
            return;
        }
        self.music = path.map(String::from);
        if let Some(speaker) = &mut self.speaker {
            speaker.stop_music();
        }
        if let Some(path) = path {
            self.play(path, loading, |speaker, file| {
                speaker.play_music(path, file)
            });
        }
    }

    /// The piece that is playing.
    pub fn music(&self) -> Option<&str> {
        self.music.as_deref()
    }

    /// Sets the loudness, from 0 to 1.
    pub fn set_volume(&mut self, volume: f32) {
        self.volume = if volume > 0.0 { volume.min(1.0) } else { 0.0 };
        if let Some(speaker) = &mut self.speaker {
            speaker.set_volume(self.volume);
        }
    }

    fn play(
        &mut self,
        path: &str,
        loading: &mut Loading<'_>,
        start: impl FnOnce(&mut dyn Speaker, &Arc<[u8]>) -> Result<(), Diagnostic>,
    ) {
        let played =
            loading
                .load(&SoundLoader, path)
                .and_then(|file| match self.speaker.as_deref_mut() {
                    Some(speaker) => start(speaker, file),
                    None => Ok(()),
                });
        // A sound that is still on its way would come too late.
        _ = loading.tolerate(played);
    }
}

/// Keeps the bytes of a sound file. The speaker decodes them.
#[derive(Clone, PartialEq)]
struct SoundLoader;

impl Loader for SoundLoader {
    type Asset = Arc<[u8]>;

    fn load(&self, path: &str, loading: &mut Loading<'_>) -> Result<Arc<[u8]>, Diagnostic> {
        loading.bytes(path).map(Arc::from)
    }
}

impl Assets {
    /// [`Sound::set_speaker`]. With the `audio` feature, a window does this if the machine has a
    /// sound device.
    pub fn set_speaker(&mut self, speaker: Box<dyn Speaker>) {
        self.sound.set_speaker(speaker, &mut loading!(self));
    }

    /// [`Sound::play_effect`].
    pub fn play_effect(&mut self, path: &str) {
        self.sound.play_effect(path, &mut loading!(self));
    }

    /// [`Sound::play_music`].
    pub fn play_music(&mut self, path: Option<&str>) {
        self.sound.play_music(path, &mut loading!(self));
    }

    /// [`Sound::music`].
    pub fn music(&self) -> Option<&str> {
        self.sound.music()
    }

    /// [`Sound::set_volume`].
    pub fn set_volume(&mut self, volume: f32) {
        self.sound.set_volume(volume);
    }
}
