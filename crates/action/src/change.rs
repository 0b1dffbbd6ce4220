//! One gradual change to one value of a pose.

use crate::keyframes::lerp_one;
use crate::{Easing, Pose};
use core::array;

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
    /// Replaces this value of a pose with what `edit` makes of it, and says whether that differs.
    #[inline(always)]
    pub(crate) fn edit(self, pose: &mut Pose, edit: impl FnOnce(Value) -> Value) -> bool {
        match self {
            Self::Position => edit_numbers(&mut pose.position, edit),
            Self::Scale => edit_numbers(&mut pose.scale, edit),
            Self::Rotation => edit_numbers(array::from_mut(&mut pose.rotation), edit),
            Self::Opacity => edit_numbers(array::from_mut(&mut pose.opacity), edit),
            Self::Tint => edit_numbers(&mut pose.tint, edit),
        }
    }
}

#[inline(always)]
fn edit_numbers<const N: usize>(numbers: &mut [f32; N], edit: impl FnOnce(Value) -> Value) -> bool {
    let edited = edit(padded(*numbers));
    let mut has_changed = false;
    for at in 0..N {
        has_changed |= numbers[at] != edited[at];
        numbers[at] = edited[at];
    }
    has_changed
}

#[inline]
fn padded<const N: usize>(numbers: [f32; N]) -> Value {
    array::from_fn(|at| numbers.get(at).copied().unwrap_or(0.0))
}

#[inline]
pub(crate) fn sum(one: Value, other: Value) -> Value {
    array::from_fn(|at| one[at] + other[at])
}

/// A value of a pose during an update.
pub(crate) struct Mix {
    pub(crate) value: Value,
    /// What `_by` actions have added in this update. Until its end, each drift leaves this out.
    pub(crate) added: Value,
}

impl Mix {
    #[inline]
    pub(crate) fn new(value: Value) -> Self {
        // Adding this zero changes no float, so the compiler can leave it out.
        let added = [-0.0; 3];
        Self { value, added }
    }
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

    /// The part of it that has passed by a time before its end.
    #[inline]
    pub(crate) fn share(self, time: f64) -> f32 {
        ((time - self.start) / self.duration) as f32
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

    /// Makes the change to a value as far as `progress`. A `_by` adds what it has gained since the
    /// last call, and a `_to` puts its own value in the place of that one.
    #[inline(always)]
    pub(crate) fn apply(&mut self, progress: f32, mix: &mut Mix) {
        if self.is_relative {
            let gained = progress - self.shown;
            let gain = self.amount.map(|amount| amount * gained);
            self.shown = progress;
            mix.value = sum(mix.value, gain);
            mix.added = sum(mix.added, gain);
        } else {
            let drift = sum(self.drift, mix.added);
            mix.value = sum(lerp_one(&self.from, &self.amount, progress), drift);
        }
    }
}
