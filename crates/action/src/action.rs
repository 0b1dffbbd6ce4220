//! Actions, and how one runs.

use crate::{Easing, Lerp, Pose};
use alloc::{boxed::Box, vec::Vec};

/// Something that happens to a target over time. `C` is what its calls carry.
///
/// Times are in seconds; a negative or NaN time is 0. A `_to` action starts from the value that it finds. A `_by`
/// action adds to whatever else changes that value meanwhile.
#[derive(Clone, Debug, PartialEq)]
#[must_use = "an action does nothing until it is given to `Actions`"]
pub struct Action<C = ()>(Kind<C>);

#[derive(Clone, Debug, PartialEq)]
enum Kind<C> {
    Tween(Tween),
    Call { value: C, is_made: bool },
    Sequence { parts: Vec<Action<C>>, current: usize },
    Parallel(Vec<Action<C>>),
    Repeat { body: Box<Action<C>>, times: Option<u32>, laps: u32, has_waited: bool },
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Change {
    Nothing,
    MoveTo([f32; 2]),
    MoveBy([f32; 2]),
    ScaleTo([f32; 2]),
    RotateTo(f32),
    RotateBy(f32),
    FadeTo(f32),
    TintTo([f32; 3]),
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Tween {
    change: Change,
    duration: f64,
    easing: Easing,
    state: State,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    Waiting,
    Running { from: Pose, left: f64, shown: f32 },
    Done,
}

/// What an action works on while it starts and ends its parts.
pub(crate) struct Run<'a, C> {
    pub(crate) pose: &'a mut Pose,
    pub(crate) call: &'a mut dyn FnMut(&C),
    /// How many more times a repeat may start over.
    pub(crate) laps_left: &'a mut u32,
    /// Endless repeats stop at the end of their lap.
    pub(crate) is_skipping: bool,
}

impl<C> Action<C> {
    /// Moves to a position.
    pub fn move_to(seconds: f32, position: impl Into<[f32; 2]>) -> Self {
        Self::tween(seconds, Change::MoveTo(position.into()))
    }

    /// Moves by a distance.
    pub fn move_by(seconds: f32, distance: impl Into<[f32; 2]>) -> Self {
        Self::tween(seconds, Change::MoveBy(distance.into()))
    }

    /// Scales to a factor on each axis.
    pub fn scale_to(seconds: f32, scale: impl Into<[f32; 2]>) -> Self {
        Self::tween(seconds, Change::ScaleTo(scale.into()))
    }

    /// Turns to an angle, through every angle between the two numbers.
    pub fn rotate_to(seconds: f32, radians: f32) -> Self {
        Self::tween(seconds, Change::RotateTo(radians))
    }

    /// Turns by an angle.
    pub fn rotate_by(seconds: f32, radians: f32) -> Self {
        Self::tween(seconds, Change::RotateBy(radians))
    }

    /// Fades to an opacity from 0 to 1.
    pub fn fade_to(seconds: f32, opacity: f32) -> Self {
        Self::tween(seconds, Change::FadeTo(opacity))
    }

    /// Tints to red, green and blue, each from 0 to 1.
    pub fn tint_to(seconds: f32, tint: [f32; 3]) -> Self {
        Self::tween(seconds, Change::TintTo(tint))
    }

    /// Lets time pass.
    pub fn wait(seconds: f32) -> Self {
        Self::tween(seconds, Change::Nothing)
    }

    /// Hands `value` to [`Actions::next_call`](crate::Actions::next_call). It takes no time.
    pub fn call(value: C) -> Self {
        Self(Kind::Call { value, is_made: false })
    }

    /// One after another.
    pub fn sequence(parts: impl IntoIterator<Item = Self>) -> Self {
        Self(Kind::Sequence { parts: parts.into_iter().collect(), current: 0 })
    }

    /// All at once, until the longest ends.
    pub fn parallel(parts: impl IntoIterator<Item = Self>) -> Self {
        Self(Kind::Parallel(parts.into_iter().collect()))
    }

    /// This action, and then another.
    pub fn then(mut self, next: Self) -> Self {
        let Kind::Sequence { parts, .. } = &mut self.0 else { return Self::sequence([self, next]) };
        parts.push(next);
        self
    }

    /// This action so many times in all.
    pub fn repeat(self, times: u32) -> Self {
        Self(Kind::Repeat { body: Box::new(self), times: Some(times), laps: 0, has_waited: false })
    }

    /// This action until it is cancelled or skipped. An action that takes no time runs once.
    pub fn forever(self) -> Self {
        Self(Kind::Repeat { body: Box::new(self), times: None, laps: 0, has_waited: false })
    }

    /// Gives this easing to the action, or to each of its parts.
    pub fn eased(mut self, easing: Easing) -> Self {
        self.visit(&mut |kind| {
            if let Kind::Tween(tween) = kind {
                tween.easing = easing;
            }
        });
        self
    }

    fn tween(seconds: f32, change: Change) -> Self {
        let duration = f64::from(seconds.max(0.0));
        Self(Kind::Tween(Tween { change, duration, easing: Easing::Linear, state: State::Waiting }))
    }

    fn visit(&mut self, visitor: &mut impl FnMut(&mut Kind<C>)) {
        visitor(&mut self.0);
        match &mut self.0 {
            Kind::Tween(_) | Kind::Call { .. } => {}
            Kind::Sequence { parts, .. } | Kind::Parallel(parts) => {
                parts.iter_mut().for_each(|part| part.visit(visitor));
            }
            Kind::Repeat { body, .. } => body.visit(visitor),
        }
    }

    fn rewind(&mut self) {
        self.visit(&mut |kind| match kind {
            Kind::Tween(tween) => tween.state = State::Waiting,
            Kind::Call { is_made, .. } => *is_made = false,
            Kind::Sequence { current, .. } => *current = 0,
            Kind::Parallel(_) => {}
            Kind::Repeat { laps, .. } => *laps = 0,
        });
    }

    /// Does all that takes no time, and starts what comes next. Gives the time until a part ends, or `None` when the
    /// whole action has.
    pub(crate) fn settle(&mut self, run: &mut Run<'_, C>) -> Option<f64> {
        match &mut self.0 {
            Kind::Tween(tween) => tween.settle(run.pose),
            Kind::Call { value, is_made } => {
                if !core::mem::replace(is_made, true) {
                    (run.call)(value);
                }
                None
            }
            Kind::Sequence { parts, current } => loop {
                match parts.get_mut(*current)?.settle(run) {
                    None => *current += 1,
                    left => return left,
                }
            },
            Kind::Parallel(parts) => parts.iter_mut().filter_map(|part| part.settle(run)).reduce(f64::min),
            Kind::Repeat { body, times, laps, has_waited } => {
                while Some(*laps) != *times {
                    if let Some(left) = body.settle(run) {
                        *has_waited = true;
                        return Some(left);
                    }
                    match times {
                        None if run.is_skipping || !*has_waited => break,
                        Some(times) if *laps + 1 == *times => break,
                        _ if *run.laps_left == 0 => return Some(0.0),
                        _ => *run.laps_left -= 1,
                    }
                    *laps = laps.wrapping_add(1);
                    body.rewind();
                }
                None
            }
        }
    }

    /// Moves the running parts on by no more than `settle` gave. Nothing starts, so that every part is up to date
    /// before another reads the pose.
    pub(crate) fn advance(&mut self, seconds: f64, pose: &mut Pose) {
        match &mut self.0 {
            Kind::Tween(tween) => tween.advance(seconds, pose),
            Kind::Call { .. } => {}
            Kind::Sequence { parts, current } => {
                if let Some(part) = parts.get_mut(*current) {
                    part.advance(seconds, pose);
                }
            }
            Kind::Parallel(parts) => parts.iter_mut().for_each(|part| part.advance(seconds, pose)),
            Kind::Repeat { body, .. } => body.advance(seconds, pose),
        }
    }
}

impl Tween {
    /// Parts that end within this many seconds of each other end together, whatever rounding has done.
    const TOGETHER: f64 = 1e-9;

    fn settle(&mut self, pose: &mut Pose) -> Option<f64> {
        if self.state == State::Waiting {
            self.state = State::Running { from: *pose, left: self.duration, shown: 0.0 };
            if self.duration == 0.0 {
                self.advance(0.0, pose);
            }
        }
        if let State::Running { left, .. } = self.state { Some(left) } else { None }
    }

    fn advance(&mut self, seconds: f64, pose: &mut Pose) {
        let State::Running { from, left, shown } = &mut self.state else { return };
        let is_over = *left <= seconds + Self::TOGETHER;
        *left -= seconds;
        let progress = if is_over { 1.0 } else { self.easing.apply((1.0 - *left / self.duration) as f32) };
        let gained = progress - core::mem::replace(shown, progress);
        match self.change {
            Change::Nothing => {}
            Change::MoveTo(to) => pose.position = from.position.lerp(&to, progress),
            Change::MoveBy([x, y]) => pose.position = [pose.position[0] + x * gained, pose.position[1] + y * gained],
            Change::ScaleTo(to) => pose.scale = from.scale.lerp(&to, progress),
            Change::RotateTo(to) => pose.rotation = Lerp::lerp(&from.rotation, &to, progress),
            Change::RotateBy(angle) => pose.rotation += angle * gained,
            Change::FadeTo(to) => pose.opacity = Lerp::lerp(&from.opacity, &to, progress),
            Change::TintTo(to) => pose.tint = from.tint.lerp(&to, progress),
        }
        if is_over {
            self.state = State::Done;
        }
    }
}
