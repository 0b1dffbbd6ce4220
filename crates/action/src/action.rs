//! Actions, and when their parts start and end.

use crate::Easing;
use crate::mixer::Track;
use crate::tween::{Property, Span, Tween};
use alloc::{boxed::Box, vec::Vec};

/// Something that happens to a target over time. `C` is what its calls carry.
///
/// Times are in seconds; a negative or NaN time is 0. A `_to` action starts from the value that it finds, and of two
/// that run on one value, the one written or started last shows. A `_by` action adds to whatever else changes that
/// value meanwhile.
#[derive(Clone, Debug, PartialEq)]
#[must_use = "an action does nothing until it is given to `Actions`"]
pub struct Action<C = ()>(Kind<C>);

#[derive(Clone, Debug, PartialEq)]
enum Kind<C> {
    /// With no tween, it is a wait.
    Timed {
        tween: Option<Tween>,
        span: Span,
        state: State,
    },
    Call {
        value: C,
        is_made: bool,
    },
    Sequence {
        parts: Vec<Action<C>>,
        current: usize,
    },
    Parallel(Vec<Action<C>>),
    Repeat {
        body: Box<Action<C>>,
        times: Option<u32>,
        laps: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    Waiting,
    Running { track: usize },
    Done,
}

/// One update or skip of one target. Its times are seconds from its start.
pub(crate) struct Run<'a, C> {
    /// Parts that end by then are over. For a skip it is infinite, and endless repeats stop at the end of their lap.
    pub(crate) horizon: f64,
    /// The time that has passed, which is at least until the end of each part that is over.
    pub(crate) now: f64,
    /// How many more times a repeat may start over.
    pub(crate) laps_left: u32,
    pub(crate) tracks: &'a mut Vec<Track>,
    pub(crate) call: &'a mut dyn FnMut(f64, &C),
}

impl<C> Action<C> {
    /// Moves to a position.
    pub fn move_to(seconds: f32, position: impl Into<[f32; 2]>) -> Self {
        Self::timed(
            seconds,
            Some(Tween::to(Property::Position, position.into())),
        )
    }

    /// Moves by a distance.
    pub fn move_by(seconds: f32, distance: impl Into<[f32; 2]>) -> Self {
        Self::timed(
            seconds,
            Some(Tween::by(Property::Position, distance.into())),
        )
    }

    /// Scales to a factor on each axis.
    pub fn scale_to(seconds: f32, scale: impl Into<[f32; 2]>) -> Self {
        Self::timed(seconds, Some(Tween::to(Property::Scale, scale.into())))
    }

    /// Turns to an angle, through every angle between the two numbers.
    pub fn rotate_to(seconds: f32, radians: f32) -> Self {
        Self::timed(seconds, Some(Tween::to(Property::Rotation, [radians])))
    }

    /// Turns by an angle.
    pub fn rotate_by(seconds: f32, radians: f32) -> Self {
        Self::timed(seconds, Some(Tween::by(Property::Rotation, [radians])))
    }

    /// Fades to an opacity from 0 to 1.
    pub fn fade_to(seconds: f32, opacity: f32) -> Self {
        Self::timed(seconds, Some(Tween::to(Property::Opacity, [opacity])))
    }

    /// Tints to red, green and blue, each from 0 to 1.
    pub fn tint_to(seconds: f32, tint: [f32; 3]) -> Self {
        Self::timed(seconds, Some(Tween::to(Property::Tint, tint)))
    }

    /// Lets time pass.
    pub fn wait(seconds: f32) -> Self {
        Self::timed(seconds, None)
    }

    /// Hands `value` to [`Actions::next_call`](crate::Actions::next_call). It takes no time.
    pub fn call(value: C) -> Self {
        Self(Kind::Call {
            value,
            is_made: false,
        })
    }

    /// One after another.
    pub fn sequence(parts: impl IntoIterator<Item = Self>) -> Self {
        Self(Kind::Sequence {
            parts: parts.into_iter().collect(),
            current: 0,
        })
    }

    /// All at once, until the longest ends.
    pub fn parallel(parts: impl IntoIterator<Item = Self>) -> Self {
        Self(Kind::Parallel(parts.into_iter().collect()))
    }

    /// This action, and then another.
    pub fn then(mut self, next: Self) -> Self {
        let Kind::Sequence { parts, .. } = &mut self.0 else {
            return Self::sequence([self, next]);
        };
        parts.push(next);
        self
    }

    /// This action so many times in all.
    pub fn repeat(self, times: u32) -> Self {
        Self(Kind::Repeat {
            body: Box::new(self),
            times: Some(times),
            laps: 0,
        })
    }

    /// This action until it is cancelled or skipped. An action that takes no time runs once.
    pub fn forever(self) -> Self {
        if self.takes_time() {
            Self(Kind::Repeat {
                body: Box::new(self),
                times: None,
                laps: 0,
            })
        } else {
            self
        }
    }

    /// Gives this easing to the action, or to each of its parts.
    pub fn eased(mut self, easing: Easing) -> Self {
        self.visit(&mut |kind| {
            if let Kind::Timed {
                tween: Some(tween), ..
            } = kind
            {
                tween.easing = easing;
            }
        });
        self
    }

    fn timed(seconds: f32, tween: Option<Tween>) -> Self {
        let span = Span {
            start: 0.0,
            duration: f64::from(seconds.max(0.0)),
        };
        Self(Kind::Timed {
            tween,
            span,
            state: State::Waiting,
        })
    }

    fn takes_time(&self) -> bool {
        match &self.0 {
            Kind::Timed { span, .. } => span.duration > 0.0,
            Kind::Call { .. } => false,
            Kind::Sequence { parts, .. } | Kind::Parallel(parts) => {
                parts.iter().any(Self::takes_time)
            }
            Kind::Repeat { body, times, .. } => *times != Some(0) && body.takes_time(),
        }
    }

    fn visit(&mut self, visitor: &mut impl FnMut(&mut Kind<C>)) {
        visitor(&mut self.0);
        match &mut self.0 {
            Kind::Timed { .. } | Kind::Call { .. } => {}
            Kind::Sequence { parts, .. } | Kind::Parallel(parts) => {
                parts.iter_mut().for_each(|part| part.visit(visitor));
            }
            Kind::Repeat { body, .. } => body.visit(visitor),
        }
    }

    fn rewind(&mut self) {
        self.visit(&mut |kind| match kind {
            Kind::Timed { state, .. } => *state = State::Waiting,
            Kind::Call { is_made, .. } => *is_made = false,
            Kind::Sequence { current, .. } => *current = 0,
            Kind::Parallel(_) => {}
            Kind::Repeat { laps, .. } => *laps = 0,
        });
    }

    /// Makes the calls and lists the tweens from `start` to the horizon. Gives the time at which it ends, if it does.
    pub(crate) fn play(&mut self, mut start: f64, run: &mut Run<'_, C>) -> Option<f64> {
        match &mut self.0 {
            Kind::Timed {
                state: State::Done, ..
            }
            | Kind::Call { is_made: true, .. } => Some(start),
            Kind::Timed { tween, span, state } => {
                let (is_new, track) = (*state == State::Waiting, run.tracks.len());
                if is_new {
                    span.start = start;
                }
                run.tracks.extend(tween.map(|tween| Track {
                    tween,
                    span: *span,
                    is_new,
                }));
                if span.end() > run.horizon {
                    *state = State::Running { track };
                    return None;
                }
                (*state, run.now) = (State::Done, run.now.max(span.end()));
                Some(span.end().max(start))
            }
            Kind::Call { value, is_made } => {
                *is_made = true;
                (run.call)(start, value);
                Some(start)
            }
            Kind::Sequence { parts, current } => {
                while let Some(part) = parts.get_mut(*current) {
                    start = part.play(start, run)?;
                    *current += 1;
                }
                Some(start)
            }
            Kind::Parallel(parts) => {
                let mut end = Some(start);
                for part in parts {
                    end = part
                        .play(start, run)
                        .zip(end)
                        .map(|(one, other)| one.max(other));
                }
                end
            }
            Kind::Repeat { body, times, laps } => {
                while Some(*laps) != *times {
                    start = body.play(start, run)?;
                    if times.map_or(run.horizon.is_infinite(), |times| *laps + 1 == times) {
                        break;
                    }
                    run.laps_left = run.laps_left.checked_sub(1)?;
                    *laps = laps.wrapping_add(1);
                    body.rewind();
                }
                Some(start)
            }
        }
    }

    /// Has the running parts keep what the mixer found, and count their time from `now`.
    pub(crate) fn carry_over(&mut self, tracks: &[Track], now: f64) {
        match &mut self.0 {
            Kind::Timed {
                tween,
                span,
                state: State::Running { track },
            } => {
                span.start -= now;
                if let Some(tween) = tween {
                    *tween = tracks[*track].tween;
                }
            }
            Kind::Timed { .. } | Kind::Call { .. } => {}
            Kind::Sequence { parts, current } => {
                if let Some(part) = parts.get_mut(*current) {
                    part.carry_over(tracks, now);
                }
            }
            Kind::Parallel(parts) => parts
                .iter_mut()
                .for_each(|part| part.carry_over(tracks, now)),
            Kind::Repeat { body, .. } => body.carry_over(tracks, now),
        }
    }
}
