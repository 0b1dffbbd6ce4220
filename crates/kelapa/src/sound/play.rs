//! How a sound is to be played.

use std::ops::RangeInclusive;

const LOUDEST: f32 = 4.0;
const PITCHES: RangeInclusive<f32> = 0.0625..=16.0;
const LONGEST_FADE: f32 = 3600.0;

/// A group of sounds with one volume.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bus {
    /// Music.
    Music,
    /// Everything else.
    Effects,
}

impl Bus {
    /// Every bus.
    pub const ALL: [Self; 2] = [Self::Music, Self::Effects];
}

/// What can change while a sound plays. A value out of range counts as the nearest one in range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tone {
    /// From 0 for silence to 4. The file's own loudness is 1.
    pub volume: f32,
    /// The speed, from 1/16 to 16. At 2, a sound is an octave higher and half as long.
    pub pitch: f32,
    /// From -1 on the left to 1 on the right.
    pub pan: f32,
}

impl Tone {
    /// The sound as it is in its file.
    pub const PLAIN: Self = Self {
        volume: 1.0,
        pitch: 1.0,
        pan: 0.0,
    };

    pub(super) fn within_bounds(self) -> Self {
        Self {
            volume: bounded(self.volume, 0.0..=LOUDEST, 0.0),
            pitch: bounded(self.pitch, PITCHES, 1.0),
            pan: bounded(self.pan, -1.0..=1.0, 0.0),
        }
    }
}

/// How a sound starts.
///
/// ```
/// let far_left = kelapa::sound::Play::effect().volume(0.3).pan(-1.0);
/// assert_eq!(far_left.tone.pitch, 1.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Play {
    /// The bus that it plays on.
    pub bus: Bus,
    /// Its volume, pitch and pan.
    pub tone: Tone,
    /// Whether it repeats until it is stopped.
    pub is_looped: bool,
    /// The seconds that it takes to rise from silence.
    pub fade_in: f32,
}

impl Play {
    /// Once, on the bus of effects.
    pub const fn effect() -> Self {
        Self {
            bus: Bus::Effects,
            tone: Tone::PLAIN,
            is_looped: false,
            fade_in: 0.0,
        }
    }

    /// In a loop, on the bus of music.
    pub const fn music() -> Self {
        Self {
            bus: Bus::Music,
            is_looped: true,
            ..Self::effect()
        }
    }

    /// With this [volume](Tone::volume).
    pub const fn volume(mut self, volume: f32) -> Self {
        self.tone.volume = volume;
        self
    }

    /// With this [pitch](Tone::pitch).
    pub const fn pitch(mut self, pitch: f32) -> Self {
        self.tone.pitch = pitch;
        self
    }

    /// With this [pan](Tone::pan).
    pub const fn pan(mut self, pan: f32) -> Self {
        self.tone.pan = pan;
        self
    }

    /// Repeating until it is stopped.
    pub const fn looped(mut self) -> Self {
        self.is_looped = true;
        self
    }

    /// Played only once.
    pub const fn once(mut self) -> Self {
        self.is_looped = false;
        self
    }

    /// Rising from silence over `seconds`.
    pub const fn fade_in(mut self, seconds: f32) -> Self {
        self.fade_in = seconds;
        self
    }

    pub(super) fn within_bounds(self) -> Self {
        Self {
            tone: self.tone.within_bounds(),
            fade_in: fade_seconds(self.fade_in),
            ..self
        }
    }
}

pub(super) fn fade_seconds(seconds: f32) -> f32 {
    bounded(seconds, 0.0..=LONGEST_FADE, 0.0)
}

pub(super) fn bounded(value: f32, range: RangeInclusive<f32>, for_nan: f32) -> f32 {
    if value.is_nan() {
        return for_nan;
    }
    value.clamp(*range.start(), *range.end())
}
