//! Frames in time.

use crate::{Direction, FrameId};
use alloc::vec::Vec;
use core::hash::{Hash, Hasher};
use core::num::NonZeroU32;
use kelapa_core::sync::Arc;

/// One or more frames, each with a duration. Clones share the frames.
///
/// ```
/// use kelapa_atlas::kelapa_core::{Picture, TextureId, Vec2};
/// use kelapa_atlas::{Atlas, Clip, Direction};
///
/// let mut atlas = Atlas::new();
/// let picture = Picture::whole(TextureId::WHITE, Vec2::ONE);
/// let [open, shut] = ["open", "shut"].map(|name| atlas.add_picture(name, picture.clone()));
/// let blink = Clip::new([(open, 2.0), (shut, 0.25)], Direction::Forward).unwrap();
/// assert_eq!(blink.frame_at(2.1), shut);
/// assert_eq!(blink.once().seconds(), Some(2.25));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Clip {
    /// One cycle: each frame, and the time at which it ends.
    #[cfg_attr(feature = "serde", serde(with = "saved_steps"))]
    steps: Arc<[(FrameId, f64)]>,
    is_ping_pong: bool,
    passes: Option<NonZeroU32>,
}

impl Clip {
    /// Loops through frames, each with its seconds. There is no clip of no frames.
    pub fn new(
        frames: impl IntoIterator<Item = (FrameId, f32)>,
        direction: Direction,
    ) -> Option<Self> {
        let mut frames: Vec<_> = frames.into_iter().collect();
        if frames.is_empty() {
            return None;
        }
        if let Direction::Reverse | Direction::PingPongReverse = direction {
            frames.reverse();
        }
        let is_ping_pong = matches!(direction, Direction::PingPong | Direction::PingPongReverse)
            && frames.len() > 1;
        if is_ping_pong {
            // The way back leaves out both ends, so that each shows once.
            let way_out = frames.len();
            frames.extend_from_within(1..way_out - 1);
            frames[way_out..].reverse();
        }
        let mut steps = Vec::with_capacity(frames.len());
        let mut end = 0.0;
        for (frame, seconds) in frames {
            if seconds.is_finite() {
                end += f64::from(seconds.max(0.0));
            }
            steps.push((frame, end));
        }
        Some(Self {
            steps: steps.into(),
            is_ping_pong,
            passes: None,
        })
    }

    /// The same clip, stopping on its last frame after so many passes or, with `None`, never.
    pub fn with_passes(self, passes: Option<NonZeroU32>) -> Self {
        Self { passes, ..self }
    }

    /// The same clip, stopping after one pass.
    pub fn once(self) -> Self {
        self.with_passes(Some(NonZeroU32::MIN))
    }

    /// The frames of one cycle, in the order that they show.
    pub fn frames(&self) -> impl ExactSizeIterator<Item = FrameId> {
        self.steps.iter().map(|&(frame, _)| frame)
    }

    /// The seconds until it stops, if it does.
    pub fn seconds(&self) -> Option<f64> {
        let (cycles, step) = self.last_step()?;
        Some(cycles as f64 * self.cycle_seconds() + self.steps[step].1)
    }

    /// The frame that shows so many seconds after the start.
    pub fn frame_at(&self, seconds: f64) -> FrameId {
        let step = match self.last_step() {
            Some((_, last)) if self.seconds().is_some_and(|end| seconds >= end) => last,
            _ => {
                let within = seconds.max(0.0) % self.cycle_seconds();
                self.steps.partition_point(|&(_, end)| end <= within)
            }
        };
        self.steps[step.min(self.steps.len() - 1)].0
    }

    fn cycle_seconds(&self) -> f64 {
        self.steps.last().map_or(0.0, |&(_, end)| end)
    }

    /// The whole cycles before it stops, and the step that it stops on.
    fn last_step(&self) -> Option<(u64, usize)> {
        let passes = u64::from(self.passes?.get());
        let cycle = self.steps.len() as u64;
        // A pass of a ping-pong is half a cycle, and ends on the step that the next pass starts on.
        let last = if self.is_ping_pong {
            passes * (cycle / 2)
        } else {
            passes * cycle - 1
        };
        Some((last / cycle, (last % cycle) as usize))
    }
}

/// A clip that is being played. A saved one shows the same frames in another run, as its
/// [`FrameId`]s do.
///
/// ```
/// # use kelapa_atlas::{Atlas, Clip, Player};
/// # fn each_frame(player: &mut Player, walk: &Clip, atlas: &Atlas, dt: f32) {
/// player.play(walk);
/// player.advance(dt);
/// let picture = atlas.picture(player.frame());
/// # }
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Player {
    /// How fast time passes: 1 is as drawn, and 0 pauses.
    pub speed: f32,
    clip: Clip,
    time: f64,
}

impl Player {
    /// Starts a clip.
    pub fn new(clip: Clip) -> Self {
        Self {
            speed: 1.0,
            clip,
            time: 0.0,
        }
    }

    /// Starts another clip. The one that is already playing just goes on, so this can be called
    /// every frame.
    pub fn play(&mut self, clip: &Clip) {
        if self.clip != *clip {
            self.time = 0.0;
        }
        // An equal clip may be of a sheet that has been loaded again, whose ids are the ones that
        // find pictures.
        self.clip = clip.clone();
    }

    /// Goes back to the first frame.
    pub fn restart(&mut self) {
        self.time = 0.0;
    }

    /// Moves on by `dt` seconds.
    pub fn advance(&mut self, dt: f32) {
        let step = f64::from(dt) * f64::from(self.speed);
        if step.is_finite() {
            self.time = (self.time + step).max(0.0);
        }
    }

    /// The frame to show.
    pub fn frame(&self) -> FrameId {
        self.clip.frame_at(self.time)
    }

    /// Whether the clip has stopped on its last frame.
    pub fn is_finished(&self) -> bool {
        self.clip.seconds().is_some_and(|end| self.time >= end)
    }
}

impl Hash for Clip {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.steps.len() as u64, self.is_ping_pong, self.passes).hash(state);
        for &(frame, end) in self.steps.iter() {
            (frame, bits(end)).hash(state);
        }
    }
}

impl Hash for Player {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.clip, bits(self.speed.into()), bits(self.time)).hash(state);
    }
}

/// A number as it is hashed. Adding zero turns -0 into 0, which it equals.
fn bits(number: f64) -> u64 {
    (number + 0.0).to_bits()
}

/// The steps of a clip as a plain list, which must not be empty.
#[cfg(feature = "serde")]
mod saved_steps {
    use super::{Arc, FrameId, Vec};
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    type Steps = Arc<[(FrameId, f64)]>;

    pub(super) fn serialize<S: Serializer>(
        steps: &Steps,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(steps.iter())
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Steps, D::Error> {
        let steps = Vec::deserialize(deserializer)?;
        if steps.is_empty() {
            return Err(D::Error::invalid_length(0, &"a clip of one or more frames"));
        }
        Ok(steps.into())
    }
}
