//! The machine's sound device, through rodio.

use super::Speaker;
use kelapa_source::Diagnostic;
use rodio::{Decoder, DeviceSinkBuilder, MixerDeviceSink, Player, Source, mixer::Mixer};
use std::io::Cursor;
use std::sync::Arc;

/// Plays WAV and Ogg Vorbis files.
pub struct SoundDevice {
    mixer: Mixer,
    music: Option<Player>,
    volume: f32,
    _stream: MixerDeviceSink,
}

impl SoundDevice {
    /// The default device, if the machine has one.
    pub fn open() -> Option<Self> {
        let mut stream = DeviceSinkBuilder::open_default_sink().ok()?;
        stream.log_on_drop(false);
        Some(Self {
            mixer: stream.mixer().clone(),
            music: None,
            volume: 1.0,
            _stream: stream,
        })
    }
}

fn unreadable(path: &str, error: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(path, format_args!("cannot decode the sound: {error}"))
}

impl Speaker for SoundDevice {
    fn play_effect(&mut self, path: &str, file: &Arc<[u8]>) -> Result<(), Diagnostic> {
        let sound =
            Decoder::new(Cursor::new(file.clone())).map_err(|error| unreadable(path, error))?;
        self.mixer.add(sound.amplify(self.volume));
        Ok(())
    }

    fn play_music(&mut self, path: &str, file: &Arc<[u8]>) -> Result<(), Diagnostic> {
        let piece =
            Decoder::new(Cursor::new(file.clone())).map_err(|error| unreadable(path, error))?;
        let player = self.music.insert(Player::connect_new(&self.mixer));
        player.set_volume(self.volume);
        player.append(piece.repeat_infinite());
        Ok(())
    }

    fn stop_music(&mut self) {
        self.music = None;
    }

    fn set_volume(&mut self, volume: f32) {
        self.volume = volume;
        if let Some(player) = &self.music {
            player.set_volume(volume);
        }
    }
}

impl std::fmt::Debug for SoundDevice {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("SoundDevice")
            .field("volume", &self.volume)
            .finish_non_exhaustive()
    }
}
