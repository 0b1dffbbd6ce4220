//! The speaker of the desktop, on kira.

use super::decoded::Decoded;
use super::{Bus, Play, Speaker, Tone, Voice};
use kelapa_source::{Diagnostic, Warnings};
use kira::backend::{Backend, Renderer};
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::sound::streaming::{StreamingSoundData, StreamingSoundHandle};
use kira::sound::{FromFileError, PlaybackState};
use kira::track::{TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Easing, PlaybackRate, Tween};
use std::any::Any;
use std::collections::BTreeMap;
use std::convert::Infallible;
use std::fmt;
use std::io::Cursor;
use std::panic;
use std::sync::Arc;
use std::time::Duration;

/// A sound of more frames than this is decoded as it plays, so that it takes little memory. That is
/// about five seconds.
const MOST_KEPT_FRAMES: usize = 1 << 18;
/// A change that is any quicker can be heard as a click.
const SHORTEST_CHANGE: f32 = 0.005;

/// Mixes the sounds, for the machine's sound device or into a buffer.
///
/// ```
/// use kelapa::{Assets, assets::Disk, sound::Mixer};
///
/// let (mixer, mut output) = Mixer::into_buffer(48_000);
/// let mut assets = Assets::new(Disk::new("assets"));
/// assets.set_speaker(Box::new(mixer));
/// let mut one_second = vec![0.0; 2 * 48_000];
/// output.fill(&mut one_second);
/// ```
pub struct Mixer {
    buses: Vec<TrackHandle>,
    voices: BTreeMap<Voice, Sounding>,
    /// `None` stands for a sound that is too long to keep.
    short_sounds: Decoded<Option<StaticSoundData>>,
    /// Dropping it closes the device.
    _manager: Box<dyn Any>,
}

struct Sounding {
    handle: Handle,
    volume: f32,
}

enum Handle {
    Kept(StaticSoundHandle),
    Streamed(StreamingSoundHandle<FromFileError>, String),
}

/// kira's two kinds of handle have the same methods, but share no trait.
macro_rules! on_either {
    ($either:expr, $handle:ident => $work:expr) => {
        match $either {
            Handle::Kept($handle) => $work,
            Handle::Streamed($handle, _) => $work,
        }
    };
}

/// The same goes for its two kinds of sound.
macro_rules! set_up {
    ($sound:expr, $play:expr) => {{
        let rise = ($play.fade_in > 0.0).then(|| fade($play.fade_in, 0.0, 1.0));
        let sound = $sound
            .volume(decibels($play.tone.volume))
            .playback_rate(PlaybackRate($play.tone.pitch.into()))
            .panning($play.tone.pan)
            .fade_in_tween(rise);
        if $play.is_looped {
            sound.loop_region(..)
        } else {
            sound
        }
    }};
}

impl Mixer {
    /// A mixer that plays on the default sound device, if the machine has one.
    #[cfg(feature = "sound-device")]
    pub fn open() -> Option<Self> {
        let manager: AudioManager = AudioManager::new(AudioManagerSettings::default()).ok()?;
        Some(Self::new(manager))
    }

    /// A mixer that you take samples from, for a test or for a device of your own.
    pub fn into_buffer(frames_a_second: u32) -> (Self, MixerOutput) {
        let settings = AudioManagerSettings::<Unplugged> {
            backend_settings: frames_a_second.max(1),
            ..AudioManagerSettings::default()
        };
        let Ok(mut manager) = AudioManager::new(settings);
        let output = MixerOutput(manager.backend_mut().0.take());
        (Self::new(manager), output)
    }

    fn new<B: Backend + 'static>(mut manager: AudioManager<B>) -> Self {
        let tracks = Bus::ALL.map(|_| manager.add_sub_track(TrackBuilder::new()));
        Self {
            // A new manager has room for 128 tracks.
            buses: tracks.into_iter().flatten().collect(),
            voices: BTreeMap::new(),
            short_sounds: Decoded::new(),
            _manager: Box::new(manager),
        }
    }
}

impl Speaker for Mixer {
    fn start(
        &mut self,
        voice: Voice,
        path: &str,
        file: &Arc<[u8]>,
        play: &Play,
    ) -> Result<(), Diagnostic> {
        let short = self
            .short_sounds
            .get_or_decode(file, || decode_if_short(path, file))?;
        let bus = &mut self.buses[play.bus as usize];
        let refused = |error: &dyn fmt::Display| {
            Diagnostic::new(path, format_args!("cannot play the sound: {error}"))
        };
        let handle = match short {
            Some(sound) => {
                let handle = bus.play(set_up!(sound, play));
                Handle::Kept(handle.map_err(|error| refused(&error))?)
            }
            None => {
                let handle = bus.play(set_up!(stream(path, file)?, play));
                Handle::Streamed(handle.map_err(|error| refused(&error))?, path.into())
            }
        };
        let volume = play.tone.volume;
        self.voices.insert(voice, Sounding { handle, volume });
        Ok(())
    }

    fn set_tone(&mut self, voice: Voice, tone: Tone, seconds: f32) {
        let Some(sounding) = self.voices.get_mut(&voice) else {
            return;
        };
        let last_volume = std::mem::replace(&mut sounding.volume, tone.volume);
        on_either!(&mut sounding.handle, handle => {
            handle.set_volume(decibels(tone.volume), fade(seconds, last_volume, tone.volume));
            handle.set_playback_rate(PlaybackRate(tone.pitch.into()), over(seconds));
            handle.set_panning(tone.pan, over(seconds));
        });
    }

    fn stop(&mut self, voice: Voice, seconds: f32) {
        if let Some(mut sounding) = self.voices.remove(&voice) {
            on_either!(&mut sounding.handle, handle => handle.stop(fade(seconds, 1.0, 0.0)));
        }
    }

    fn is_playing(&self, voice: Voice) -> bool {
        self.voices.get(&voice).is_some_and(Sounding::is_playing)
    }

    fn set_volume(&mut self, bus: Bus, volume: f32) {
        self.buses[bus as usize].set_volume(decibels(volume), over(0.0));
    }

    fn set_paused(&mut self, is_paused: bool) {
        for bus in &mut self.buses {
            if is_paused {
                bus.pause(over(0.0));
            } else {
                bus.resume(over(0.0));
            }
        }
    }

    fn report(&mut self, warnings: &mut Warnings) {
        self.voices.retain(|_, sounding| {
            // Asked first, so that a stream cannot fail between the two questions unnoticed.
            let is_playing = sounding.is_playing();
            if let Handle::Streamed(handle, path) = &mut sounding.handle
                && !is_playing
                && let Some(error) = handle.pop_error()
            {
                warnings.add(|| unreadable(path, error));
            }
            is_playing
        });
        self.short_sounds.forget_released();
    }
}

impl Sounding {
    fn is_playing(&self) -> bool {
        on_either!(&self.handle, handle => handle.state()) != PlaybackState::Stopped
    }
}

impl fmt::Debug for Mixer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mixer")
            .field("voices", &self.voices.keys())
            .finish_non_exhaustive()
    }
}

/// Where the samples of [`Mixer::into_buffer`] come out. It can be sent to another thread.
pub struct MixerOutput(Option<Renderer>);

impl MixerOutput {
    /// Mixes the next samples, left and right by turns.
    ///
    /// A long sound is decoded on a thread of its own, a third of a second ahead. If you take
    /// samples much faster than they would play, it can fall silent until that thread catches up.
    pub fn fill(&mut self, samples: &mut [f32]) {
        let whole_frames = samples.len() / 2 * 2;
        if let Some(renderer) = &mut self.0 {
            renderer.on_start_processing();
            renderer.process(&mut samples[..whole_frames], 2);
        }
    }
}

impl fmt::Debug for MixerOutput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MixerOutput").finish_non_exhaustive()
    }
}

/// A back end with no device. It only hands over kira's renderer.
struct Unplugged(Option<Renderer>);

impl Backend for Unplugged {
    type Settings = u32;
    type Error = Infallible;

    fn setup(frames_a_second: u32, _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), frames_a_second))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

fn unreadable(path: &str, error: impl fmt::Display) -> Diagnostic {
    Diagnostic::new(path, format_args!("cannot decode the sound: {error}"))
}

type Reader<T> = fn(Cursor<Arc<[u8]>>) -> Result<T, FromFileError>;

/// Runs one of kira's readers. With overflow checks on, symphonia panics on some damaged headers.
fn read<T>(path: &str, file: &Arc<[u8]>, reader: Reader<T>) -> Result<T, Diagnostic> {
    let outcome = panic::catch_unwind(|| reader(Cursor::new(file.clone())));
    let decoded = outcome.map_err(|_| unreadable(path, "the file is damaged"))?;
    decoded.map_err(|error| unreadable(path, error))
}

fn stream(path: &str, file: &Arc<[u8]>) -> Result<StreamingSoundData<FromFileError>, Diagnostic> {
    read(path, file, StreamingSoundData::from_cursor)
}

fn decode_if_short(path: &str, file: &Arc<[u8]>) -> Result<Option<StaticSoundData>, Diagnostic> {
    if stream(path, file)?.num_frames() > MOST_KEPT_FRAMES {
        return Ok(None);
    }
    let sound = read(path, file, StaticSoundData::from_cursor)?;
    // kira would never come to the end of a loop of no length.
    if sound.num_frames() == 0 {
        return Err(unreadable(path, "it has no samples"));
    }
    Ok(Some(sound))
}

fn decibels(volume: f32) -> Decibels {
    Decibels((20.0 * volume.log10()).max(Decibels::SILENCE.0))
}

fn over(seconds: f32) -> Tween {
    Tween {
        duration: Duration::from_secs_f32(seconds.max(SHORTEST_CHANGE)),
        ..Tween::default()
    }
}

/// kira fades in decibels, where an even pace is nearly silent for most of the way, and a
/// cross-fade has a hole in its middle. So a fade to or from silence lingers at its loud end.
fn fade(seconds: f32, from: f32, to: f32) -> Tween {
    let easing = if from == 0.0 {
        Easing::OutPowi(3)
    } else if to == 0.0 {
        Easing::InPowi(3)
    } else {
        Easing::Linear
    };
    Tween {
        easing,
        ..over(seconds)
    }
}
