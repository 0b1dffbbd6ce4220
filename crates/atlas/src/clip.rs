//! Frames in time.

use crate::{Direction, FrameId};
use alloc::{sync::Arc, vec::Vec};
use core::num::NonZeroU32;

/// One or more frames, each with a duration. Clones share the frames.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    /// One cycle: each frame, and the time at which it ends.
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
        if let Direction::Reverse | Direction::PingPongReverse = direction {
            frames.reverse();
        }
        let is_ping_pong = matches!(direction, Direction::PingPong | Direction::PingPongReverse)
            && frames.len() > 1;
        let way_back = if is_ping_pong {
            &frames[1..frames.len() - 1]
        } else {
            &[]
        };
        let mut end = 0.0;
        let steps = frames
            .iter()
            .chain(way_back.iter().rev())
            .map(|&(frame, seconds)| {
                end += if seconds.is_finite() {
                    f64::from(seconds.max(0.0))
                } else {
                    0.0
                };
                (frame, end)
            });
        (!frames.is_empty()).then_some(Self {
            steps: steps.collect(),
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
        let (passes, cycle) = (u64::from(self.passes?.get()), self.steps.len() as u64);
        let last = if self.is_ping_pong {
            passes * (cycle / 2)
        } else {
            passes * cycle - 1
        };
        Some((last / cycle, (last % cycle) as usize))
    }
}

/// A clip that is being played.
#[derive(Clone, Debug, PartialEq)]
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

    /// Starts another clip. The one that is already playing just goes on, so this can be called every frame.
    pub fn play(&mut self, clip: &Clip) {
        if self.clip != *clip {
            (self.clip, self.time) = (clip.clone(), 0.0);
        }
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
