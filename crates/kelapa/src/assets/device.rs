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
    _stream: Option<MixerDeviceSink>,
}

impl SoundDevice {
    /// The default device, if the machine has one.
    pub fn open() -> Option<Self> {
        let mut stream = DeviceSinkBuilder::open_default_sink().ok()?;
        stream.log_on_drop(false);
        Some(Self { mixer: stream.mixer().clone(), music: None, volume: 1.0, _stream: Some(stream) })
    }
}

fn unreadable(path: &str, error: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(path, format_args!("cannot decode the sound: {error}"))
}

impl Speaker for SoundDevice {
    fn play_effect(&mut self, path: &str, file: &Arc<[u8]>) -> Result<(), Diagnostic> {
        let sound = Decoder::new(Cursor::new(file.clone())).map_err(|error| unreadable(path, error))?;
        self.mixer.add(sound.amplify(self.volume));
        Ok(())
    }

    fn play_music(&mut self, path: &str, file: &Arc<[u8]>) -> Result<(), Diagnostic> {
        let piece = Decoder::new(Cursor::new(file.clone())).map_err(|error| unreadable(path, error))?;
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
        self.music.iter().for_each(|player| player.set_volume(volume));
    }
}

impl std::fmt::Debug for SoundDevice {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("SoundDevice").field("volume", &self.volume).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::num::NonZero;

    /// 100 samples at half of full scale.
    fn wav() -> Arc<[u8]> {
        let words = |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
        let format = words(&[16, 0x0001_0001, 8000, 16_000, 0x0010_0002]);
        [&b"RIFF"[..], &words(&[236]), b"WAVEfmt ", &format, b"data", &words(&[200]), &words(&[0x4000_4000; 50])]
            .concat()
            .into()
    }

    #[test]
    fn effects_end_and_music_loops_until_stopped() {
        let (mixer, mut heard) = rodio::mixer::mixer(NonZero::<u16>::MIN, NonZero::new(8000).unwrap());
        let mut device = SoundDevice { mixer, music: None, volume: 0.5, _stream: None };
        let mut loud_samples =
            || (0..4000).filter(|_| heard.next().is_some_and(|sample| (sample - 0.25).abs() < 0.01)).count();
        device.play_effect("a.wav", &wav()).unwrap();
        assert_eq!(loud_samples(), 100);
        device.play_music("a.wav", &wav()).unwrap();
        assert!(loud_samples() > 3000);
        device.stop_music();
        loud_samples();
        assert_eq!(loud_samples(), 0);
        assert!(device.play_effect("a.txt", &b"words"[..].into()).unwrap_err().message().starts_with("cannot decode"));
    }
}
