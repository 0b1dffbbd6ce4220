//! Actions, and when their parts start and end.

use crate::change::{Change, Mix, Property, Span};
use crate::mixer::Track;
use crate::sine::Sine;
use crate::{Easing, Pose};
use alloc::{boxed::Box, vec::Vec};

/// Something that happens to a target over time. `C` is what its calls carry.
///
/// Times are in seconds; a negative or NaN time is 0. A `_to` action starts from the value that it
/// finds, and of two that run on one value, the one written or started last shows. A `_by` action
/// adds to whatever else changes that value meanwhile.
///
/// ```
/// use kelapa_action::Action;
///
/// let blink: Action = Action::fade_to(0.1, 0.0).then(Action::fade_to(0.1, 1.0)).repeat(3);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use = "an action does nothing until it is given to `Actions`"]
pub struct Action<C = ()>(pub(crate) Kind<C>);

#[derive(Clone, Debug, PartialEq)]
// A plain tag is quicker to read than one that hides in a field.
#[repr(u8)]
pub(crate) enum Kind<C> {
    /// With no change, it is a wait.
    Timed {
        change: Option<Change>,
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
pub(crate) enum State {
    Waiting,
    /// `track` is its place among the tracks of the present update.
    Running {
        track: usize,
    },
    Done,
}

/// One update or skip of one target. Its times are seconds from its start.
pub(crate) struct Run<'a, C> {
    /// Parts that end by then are over. For a skip it is infinite, and endless repeats stop at the
    /// end of their lap.
    pub(crate) horizon: f64,
    /// The time that has passed, which is at least until the end of each part that is over.
    pub(crate) now: f64,
    /// How many more times a repeat may start over.
    pub(crate) laps_left: u32,
    pub(crate) tracks: &'a mut Vec<Track>,
    pub(crate) call: &'a mut dyn FnMut(f64, &C),
}

/// What the only running part of a target does, in an update in which it neither starts nor ends.
/// That is the usual case, and it has nothing to be ordered or mixed with.
pub(crate) enum Coast<'a> {
    Wait,
    Change {
        change: &'a mut Change,
        progress: f32,
    },
}

impl<'a> Coast<'a> {
    /// `share` is the part of the change's time that has passed at the end of the update.
    #[inline]
    fn of(change: &'a mut Change, share: f32) -> Self {
        let progress = change.easing.progress(share, Sine::Libm);
        Self::Change { change, progress }
    }

    /// Says whether the pose has changed.
    #[inline]
    pub(crate) fn apply(self, pose: &mut Pose) -> bool {
        let Self::Change { change, progress } = self else {
            return false;
        };
        change.property.edit(
            pose,
            #[inline(always)]
            |value| {
                let mut mix = Mix::new(value);
                change.apply(progress, &mut mix);
                mix.value
            },
        )
    }
}

impl<C> Action<C> {
    /// Moves to a position.
    pub fn move_to(seconds: f32, position: impl Into<[f32; 2]>) -> Self {
        let change = Change::to(Property::Position, position.into());
        Self::timed(seconds, Some(change))
    }

    /// Moves by a distance.
    pub fn move_by(seconds: f32, distance: impl Into<[f32; 2]>) -> Self {
        let change = Change::by(Property::Position, distance.into());
        Self::timed(seconds, Some(change))
    }

    /// Scales to a factor on each axis.
    pub fn scale_to(seconds: f32, scale: impl Into<[f32; 2]>) -> Self {
        Self::timed(seconds, Some(Change::to(Property::Scale, scale.into())))
    }

    /// Turns to an angle, through every angle between the two numbers.
    pub fn rotate_to(seconds: f32, radians: f32) -> Self {
        Self::timed(seconds, Some(Change::to(Property::Rotation, [radians])))
    }

    /// Turns by an angle.
    pub fn rotate_by(seconds: f32, radians: f32) -> Self {
        Self::timed(seconds, Some(Change::by(Property::Rotation, [radians])))
    }

    /// Fades to an opacity from 0 to 1.
    pub fn fade_to(seconds: f32, opacity: f32) -> Self {
        Self::timed(seconds, Some(Change::to(Property::Opacity, [opacity])))
    }

    /// Tints to red, green and blue, each from 0 to 1.
    pub fn tint_to(seconds: f32, tint: [f32; 3]) -> Self {
        Self::timed(seconds, Some(Change::to(Property::Tint, tint)))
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

    /// Runs the parts one after another.
    pub fn sequence(parts: impl IntoIterator<Item = Self>) -> Self {
        Self(Kind::Sequence {
            parts: parts.into_iter().collect(),
            current: 0,
        })
    }

    /// Runs the parts all at once, until the longest ends.
    pub fn parallel(parts: impl IntoIterator<Item = Self>) -> Self {
        Self(Kind::Parallel(parts.into_iter().collect()))
    }

    /// Runs this action, and then another.
    pub fn then(mut self, next: Self) -> Self {
        let Kind::Sequence { parts, .. } = &mut self.0 else {
            return Self::sequence([self, next]);
        };
        parts.push(next);
        self
    }

    /// Runs this action so many times in all.
    pub fn repeat(self, times: u32) -> Self {
        Self(Kind::Repeat {
            body: Box::new(self),
            times: Some(times),
            laps: 0,
        })
    }

    /// Repeats this action until it is cancelled or skipped. An action that takes no time runs
    /// once.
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
                change: Some(change),
                ..
            } = kind
            {
                change.easing = easing;
            }
        });
        self
    }

    fn timed(seconds: f32, change: Option<Change>) -> Self {
        let span = Span {
            start: 0.0,
            duration: f64::from(seconds.max(0.0)),
        };
        Self(Kind::Timed {
            change,
            span,
            state: State::Waiting,
        })
    }

    /// The actions that are directly inside this one.
    pub(crate) fn parts(&self) -> &[Self] {
        match &self.0 {
            Kind::Timed { .. } | Kind::Call { .. } => &[],
            Kind::Sequence { parts, .. } | Kind::Parallel(parts) => parts,
            Kind::Repeat { body, .. } => core::slice::from_ref(body),
        }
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
                for part in parts {
                    part.visit(visitor);
                }
            }
            Kind::Repeat { body, .. } => body.visit(visitor),
        }
    }

    pub(crate) fn rewind(&mut self) {
        self.visit(&mut |kind| match kind {
            Kind::Timed { state, .. } => *state = State::Waiting,
            Kind::Call { is_made, .. } => *is_made = false,
            Kind::Sequence { current, .. } => *current = 0,
            Kind::Parallel(_) => {}
            Kind::Repeat { laps, .. } => *laps = 0,
        });
    }

    /// Makes the calls and lists the changes from `start` to the horizon. Gives the time at which
    /// it ends, if it does.
    pub(crate) fn play(&mut self, mut start: f64, run: &mut Run<'_, C>) -> Option<f64> {
        match &mut self.0 {
            Kind::Timed {
                state: State::Done, ..
            }
            | Kind::Call { is_made: true, .. } => Some(start),
            Kind::Timed {
                change,
                span,
                state,
            } => {
                let is_new = *state == State::Waiting;
                let track = run.tracks.len();
                if is_new {
                    span.start = start;
                }
                if let Some(change) = *change {
                    let span = *span;
                    run.tracks.push(Track {
                        change,
                        span,
                        is_new,
                    });
                }
                if span.end() > run.horizon {
                    *state = State::Running { track };
                    return None;
                }
                *state = State::Done;
                run.now = run.now.max(span.end());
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
                    // Every part is played, and the whole ends only when all of them have.
                    let part_end = part.play(start, run);
                    end = end.zip(part_end).map(|(one, other)| one.max(other));
                }
                end
            }
            Kind::Repeat { body, times, laps } => {
                while Some(*laps) != *times {
                    start = body.play(start, run)?;
                    let is_last_lap = match *times {
                        Some(times) => *laps + 1 == times,
                        None => run.horizon.is_infinite(),
                    };
                    if is_last_lap {
                        break;
                    }
                    // At the lap limit, the repeat stays unfinished until the next update.
                    run.laps_left = run.laps_left.checked_sub(1)?;
                    *laps = laps.wrapping_add(1);
                    body.rewind();
                }
                Some(start)
            }
        }
    }

    /// Lets `dt` seconds pass, if just one part runs and that one goes on past `horizon`.
    #[inline(always)]
    pub(crate) fn coast(&mut self, dt: f64, horizon: f64) -> Option<Coast<'_>> {
        let (change, span) = self.lone_part()?;
        if span.end() <= horizon {
            return None;
        }
        let share = span.share(dt);
        span.start -= dt;
        Some(match change {
            Some(change) => Coast::of(change, share),
            None => Coast::Wait,
        })
    }

    /// The part that has started and not ended, unless several run side by side.
    #[inline]
    fn lone_part(&mut self) -> Option<(Option<&mut Change>, &mut Span)> {
        let mut action = self;
        while !matches!(action.0, Kind::Timed { .. }) {
            action = match &mut action.0 {
                Kind::Sequence { parts, current } => parts.get_mut(*current)?,
                Kind::Repeat { body, .. } => body,
                _ => return None,
            };
        }
        match &mut action.0 {
            Kind::Timed {
                change,
                span,
                state: State::Running { .. },
            } => Some((change.as_mut(), span)),
            _ => None,
        }
    }

    /// Has the running parts keep what the mixer found, and count their time from `now`.
    pub(crate) fn carry_over(&mut self, tracks: &[Track], now: f64) {
        match &mut self.0 {
            Kind::Timed {
                change,
                span,
                state: State::Running { track },
            } => {
                span.start -= now;
                if let Some(change) = change {
                    *change = tracks[*track].change;
                }
            }
            Kind::Timed { .. } | Kind::Call { .. } => {}
            Kind::Sequence { parts, current } => {
                if let Some(part) = parts.get_mut(*current) {
                    part.carry_over(tracks, now);
                }
            }
            Kind::Parallel(parts) => {
                for part in parts {
                    part.carry_over(tracks, now);
                }
            }
            Kind::Repeat { body, .. } => body.carry_over(tracks, now),
        }
    }
}
