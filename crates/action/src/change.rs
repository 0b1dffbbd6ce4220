//! One gradual change to one value of a pose.

use crate::{Easing, Lerp, Pose};

/// Times within this many seconds of each other are the same, whatever rounding has done.
pub(crate) const TOGETHER: f64 = 1e-9;

/// A value of a pose, with zeros after its numbers.
pub(crate) type Value = [f32; 3];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Property {
    Position,
    Scale,
    Rotation,
    Opacity,
    Tint,
}

impl Property {
    #[inline]
    pub(crate) fn get(self, pose: &Pose) -> Value {
        match self {
            Self::Position => padded(pose.position),
            Self::Scale => padded(pose.scale),
            Self::Rotation => padded([pose.rotation]),
            Self::Opacity => padded([pose.opacity]),
            Self::Tint => pose.tint,
        }
    }

    #[inline]
    pub(crate) fn set(self, pose: &mut Pose, [x, y, z]: Value) {
        match self {
            Self::Position => pose.position = [x, y],
            Self::Scale => pose.scale = [x, y],
            Self::Rotation => pose.rotation = x,
            Self::Opacity => pose.opacity = x,
            Self::Tint => pose.tint = [x, y, z],
        }
    }
}

#[inline]
fn padded<const N: usize>(numbers: [f32; N]) -> Value {
    core::array::from_fn(|at| numbers.get(at).copied().unwrap_or(0.0))
}

/// Seconds from the start of the present update.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Span {
    pub(crate) start: f64,
    pub(crate) duration: f64,
}

impl Span {
    #[inline]
    pub(crate) fn end(self) -> f64 {
        self.start + self.duration
    }

    #[inline]
    pub(crate) fn is_over(self, time: f64) -> bool {
        self.end() <= time + TOGETHER
    }
}

/// What a `_to` or `_by` action does, and what it has to remember.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Change {
    pub(crate) property: Property,
    /// Where to, or by how much.
    pub(crate) amount: Value,
    pub(crate) is_relative: bool,
    pub(crate) easing: Easing,
    /// Of a `_by`: the progress that it has added so far.
    pub(crate) shown: f32,
    /// Of a `_to`: the value that it found.
    pub(crate) from: Value,
    /// Of a `_to`: what `_by` actions have added since.
    pub(crate) drift: Value,
}

impl Change {
    pub(crate) fn to<const N: usize>(property: Property, value: [f32; N]) -> Self {
        let amount = padded(value);
        let easing = Easing::Linear;
        Self {
            property,
            amount,
            is_relative: false,
            easing,
            shown: 0.0,
            from: [0.0; 3],
            drift: [0.0; 3],
        }
    }

    pub(crate) fn by<const N: usize>(property: Property, amount: [f32; N]) -> Self {
        Self {
            is_relative: true,
            ..Self::to(property, amount)
        }
    }

    /// What a `_by` has gained since the last call.
    #[inline]
    pub(crate) fn gain(&mut self, span: Span, time: f64) -> Value {
        let progress = self.progress(span, time);
        let gained = progress - self.shown;
        self.shown = progress;
        self.amount.map(|amount| amount * gained)
    }

    /// Where a `_to` is, without its drift.
    #[inline]
    pub(crate) fn value(&self, span: Span, time: f64) -> Value {
        self.from.lerp(&self.amount, self.progress(span, time))
    }

    #[inline]
    fn progress(&self, span: Span, time: f64) -> f32 {
        if span.is_over(time) {
            return 1.0;
        }
        let share = (time - span.start) / span.duration;
        self.easing.apply(share as f32)
    }
}
