//! Music and effects.
//!
//! [`Sound`] knows what should be heard, and a [`Speaker`] makes it heard. A window brings the
//! speaker: a `Mixer` on the machine's sound device, or Web Audio in a browser.

#[cfg(any(feature = "mixer", target_arch = "wasm32"))]
pub(crate) mod decoded;
#[cfg(all(feature = "mixer", not(target_arch = "wasm32")))]
mod mixer;
mod play;
mod speaker;

#[cfg(all(feature = "mixer", not(target_arch = "wasm32")))]
pub use mixer::{Mixer, MixerOutput};
pub use play::{Bus, Play, Tone};
pub use speaker::{Speaker, Voice};

use kelapa_assets::{Loading, SoundLoader};
use play::{bounded, fade_seconds};
use std::collections::BTreeMap;

/// The sounds that are playing, and how loud. Until it has a [`Speaker`], sounds are loaded and not
/// heard.
///
/// ```
/// use kelapa::sound::{Bus, Play};
/// use kelapa::{Assets, assets::Disk};
///
/// let mut assets = Assets::new(Disk::new("assets"));
/// let rain = assets.play("rain.ogg", Play::effect().volume(0.5).looped());
/// assets.sound.set_bus_volume(Bus::Effects, 0.8);
/// assets.sound.stop(rain, 2.0); // It fades out over two seconds.
/// ```
#[derive(Debug)]
pub struct Sound {
    speaker: Option<Box<dyn Speaker>>,
    voices: BTreeMap<Voice, Playing>,
    last_voice: Voice,
    music: Option<(String, Voice)>,
    volume: f32,
    bus_volumes: [f32; Bus::ALL.len()],
    is_paused: bool,
}

#[derive(Debug)]
struct Playing {
    play: Play,
    /// A loop's file. A loop outlasts a wait for its file or for a speaker, and then starts.
    looped_path: Option<String>,
    has_started: bool,
}

impl Default for Sound {
    fn default() -> Self {
        Self {
            speaker: None,
            voices: BTreeMap::new(),
            last_voice: Voice::default(),
            music: None,
            volume: 1.0,
            bus_volumes: [1.0; Bus::ALL.len()],
            is_paused: false,
        }
    }
}

impl Sound {
    /// Has `speaker` play from now on, and starts the loops that should be playing.
    pub fn set_speaker(&mut self, mut speaker: Box<dyn Speaker>, loading: &mut Loading<'_>) {
        speaker.set_paused(self.is_paused);
        self.speaker = Some(speaker);
        self.send_volumes();
        self.voices.retain(|_, playing| playing.play.is_looped);
        for playing in self.voices.values_mut() {
            playing.has_started = false;
        }
        self.update(loading);
    }

    /// Whether there is a speaker.
    pub fn has_speaker(&self) -> bool {
        self.speaker.is_some()
    }

    /// Plays a sound over whatever else is playing. A file that is missing or damaged is a warning.
    ///
    /// If the file is still on its way, a loop starts when it arrives. Any other sound is left out,
    /// because it would come too late.
    pub fn play(&mut self, path: &str, play: Play, loading: &mut Loading<'_>) -> Voice {
        self.last_voice = self.last_voice.next();
        let voice = self.last_voice;
        let play = play.within_bounds();
        let start = start(&mut self.speaker, voice, path, &play, loading);
        if start == Start::Now || (start == Start::Later && play.is_looped) {
            let playing = Playing {
                play,
                looped_path: play.is_looped.then(|| path.into()),
                has_started: start == Start::Now,
            };
            self.voices.insert(voice, playing);
        }
        voice
    }

    /// Loops a piece on the music bus, or with `None` stops. The last piece fades out while this
    /// one fades in, over `seconds`. A piece that is playing already goes on undisturbed.
    pub fn cross_fade(&mut self, path: Option<&str>, seconds: f32, loading: &mut Loading<'_>) {
        if self.music() == path {
            return;
        }
        if let Some((_, last)) = self.music.take() {
            self.stop(last, seconds);
        }
        if let Some(path) = path {
            let voice = self.play(path, Play::music().fade_in(seconds), loading);
            self.music = Some((path.into(), voice));
        }
    }

    /// The piece that is playing.
    pub fn music(&self) -> Option<&str> {
        let (path, _) = self.music.as_ref()?;
        Some(path)
    }

    /// The voice of the piece that is playing.
    pub fn music_voice(&self) -> Option<Voice> {
        let (_, voice) = self.music.as_ref()?;
        Some(*voice)
    }

    /// Whether a voice has neither ended nor been stopped.
    ///
    /// The answer depends on the sound device's clock, so a game that is to be replayed should not
    /// base its rules on it.
    pub fn is_playing(&self, voice: Voice) -> bool {
        let playing = self.voices.get(&voice);
        playing.is_some_and(|playing| !has_ended(self.speaker.as_deref(), voice, playing))
    }

    /// The volume, pitch and pan that a voice has, or is changing to.
    pub fn tone(&self, voice: Voice) -> Option<Tone> {
        Some(self.voices.get(&voice)?.play.tone)
    }

    /// Changes a voice's volume, pitch and pan over `seconds`.
    pub fn set_tone(&mut self, voice: Voice, tone: Tone, seconds: f32) {
        let Some(playing) = self.voices.get_mut(&voice) else {
            return;
        };
        playing.play.tone = tone.within_bounds();
        if let Some(speaker) = &mut self.speaker {
            speaker.set_tone(voice, playing.play.tone, fade_seconds(seconds));
        }
    }

    /// Changes only a voice's volume, over `seconds`.
    pub fn fade(&mut self, voice: Voice, volume: f32, seconds: f32) {
        if let Some(tone) = self.tone(voice) {
            self.set_tone(voice, Tone { volume, ..tone }, seconds);
        }
    }

    /// Fades a voice out over `seconds`, and ends it.
    pub fn stop(&mut self, voice: Voice, seconds: f32) {
        self.music.take_if(|(_, music)| *music == voice);
        let was_playing = self.voices.remove(&voice).is_some();
        if was_playing && let Some(speaker) = &mut self.speaker {
            speaker.stop(voice, fade_seconds(seconds));
        }
    }

    /// The loudness of everything.
    pub fn volume(&self) -> f32 {
        self.volume
    }

    /// Sets the loudness of everything, from 0 to 1.
    pub fn set_volume(&mut self, volume: f32) {
        self.volume = bounded(volume, 0.0..=1.0, 0.0);
        self.send_volumes();
    }

    /// The loudness of one bus.
    pub fn bus_volume(&self, bus: Bus) -> f32 {
        self.bus_volumes[bus as usize]
    }

    /// Sets the loudness of one bus, from 0 to 1. Sounds that are playing follow.
    pub fn set_bus_volume(&mut self, bus: Bus, volume: f32) {
        self.bus_volumes[bus as usize] = bounded(volume, 0.0..=1.0, 0.0);
        self.send_volumes();
    }

    /// Holds every sound where it is, or lets them go on.
    pub fn set_paused(&mut self, is_paused: bool) {
        let was_paused = std::mem::replace(&mut self.is_paused, is_paused);
        if was_paused != is_paused
            && let Some(speaker) = &mut self.speaker
        {
            speaker.set_paused(is_paused);
        }
    }

    /// Starts the loops whose files have arrived, and forgets the sounds that have ended. The app
    /// loop calls this on every frame, and a loop of your own should too.
    pub fn update(&mut self, loading: &mut Loading<'_>) {
        let speaker = &mut self.speaker;
        if speaker.is_none() {
            return;
        }
        self.voices.retain(|&voice, playing| {
            if !playing.has_started
                && let Some(path) = &playing.looped_path
            {
                let start = start(speaker, voice, path, &playing.play, loading);
                playing.has_started = start == Start::Now;
                return start != Start::Never;
            }
            !has_ended(speaker.as_deref(), voice, playing)
        });
        if let Some(speaker) = speaker {
            speaker.report(loading.warnings);
        }
    }

    fn send_volumes(&mut self) {
        let Some(speaker) = &mut self.speaker else {
            return;
        };
        for bus in Bus::ALL {
            speaker.set_volume(bus, self.volume * self.bus_volumes[bus as usize]);
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Start {
    Now,
    /// The file is on its way, or there is no speaker yet.
    Later,
    /// It failed, and there is a warning.
    Never,
}

fn start(
    speaker: &mut Option<Box<dyn Speaker>>,
    voice: Voice,
    path: &str,
    play: &Play,
    loading: &mut Loading<'_>,
) -> Start {
    let started = match (loading.load(&SoundLoader, path), speaker) {
        (Ok(file), Some(speaker)) => speaker.start(voice, path, file, play),
        (Ok(_), None) => return Start::Later,
        (Err(error), _) => Err(error),
    };
    match loading.tolerate(started) {
        Ok(Some(())) => Start::Now,
        Ok(None) => Start::Never,
        Err(_pending) => Start::Later,
    }
}

fn has_ended(speaker: Option<&dyn Speaker>, voice: Voice, playing: &Playing) -> bool {
    playing.has_started && speaker.is_some_and(|speaker| !speaker.is_playing(voice))
}
