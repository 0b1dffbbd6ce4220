//! Music and effects.

use super::Assets;
use kelapa_source::{Diagnostic, Files};
use std::collections::HashMap;
use std::sync::Arc;

/// Makes sounds heard. It gets the bytes of a whole sound file.
pub trait Speaker: std::fmt::Debug {
    /// Plays a sound once, over whatever else is playing.
    fn play_effect(&mut self, path: &str, file: &Arc<[u8]>) -> Result<(), Diagnostic>;

    /// Loops a piece, in place of the last.
    fn play_music(&mut self, path: &str, file: &Arc<[u8]>) -> Result<(), Diagnostic>;

    /// Stops the music.
    fn stop_music(&mut self);

    /// Sets the loudness of the music and of later effects, from 0 to 1.
    fn set_volume(&mut self, volume: f32);
}

#[derive(Debug)]
pub(super) struct Sound {
    speaker: Option<Box<dyn Speaker>>,
    pub(super) files: HashMap<String, Arc<[u8]>>,
    music: Option<String>,
    volume: f32,
}

impl Default for Sound {
    fn default() -> Self {
        Self {
            speaker: None,
            files: HashMap::new(),
            music: None,
            volume: 1.0,
        }
    }
}

impl Assets {
    /// Gives the game a voice. Until then, sounds are loaded and not heard. With the `audio` feature, a window does
    /// this if the machine has a sound device.
    pub fn set_speaker(&mut self, mut speaker: Box<dyn Speaker>) {
        speaker.set_volume(self.sound.volume);
        self.sound.speaker = Some(speaker);
        let music = self.sound.music.take();
        self.play_music(music.as_deref());
    }

    /// Plays a sound once. A file that is missing or damaged is a warning.
    pub fn play_effect(&mut self, path: &str) {
        self.play(path, |speaker, file| speaker.play_effect(path, file));
    }

    /// Loops a piece, or with `None` stops. The piece that is playing goes on undisturbed.
    pub fn play_music(&mut self, path: Option<&str>) {
        if self.music() != path {
            self.sound.music = path.map(String::from);
            self.sound
                .speaker
                .iter_mut()
                .for_each(|speaker| speaker.stop_music());
            path.into_iter()
                .for_each(|path| self.play(path, |speaker, file| speaker.play_music(path, file)));
        }
    }

    /// The piece that is playing.
    pub fn music(&self) -> Option<&str> {
        self.sound.music.as_deref()
    }

    /// Sets the loudness, from 0 to 1.
    pub fn set_volume(&mut self, volume: f32) {
        self.sound.volume = if volume > 0.0 { volume.min(1.0) } else { 0.0 };
        self.sound
            .speaker
            .iter_mut()
            .for_each(|speaker| speaker.set_volume(self.sound.volume));
    }

    fn play(
        &mut self,
        path: &str,
        start: impl FnOnce(&mut dyn Speaker, &Arc<[u8]>) -> Result<(), Diagnostic>,
    ) {
        let file = self
            .sound
            .files
            .get(path)
            .cloned()
            .map_or_else(|| self.files.bytes(path).map(Arc::from), Ok);
        let played = file.and_then(|file| {
            let file = self.sound.files.entry(path.into()).or_insert(file);
            self.sound
                .speaker
                .as_deref_mut()
                .map_or(Ok(()), |speaker| start(speaker, file))
        });
        _ = self.tolerate(played);
    }
}
