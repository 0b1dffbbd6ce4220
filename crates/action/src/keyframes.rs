//! Values over time.

use crate::Easing;
use alloc::vec::Vec;
use core::hint::{cold_path, select_unpredictable};

/// A value that can be blended.
pub trait Lerp {
    /// The value at `t` on the way to `other`: `self` at 0 and `other` at 1. Easing may take `t`
    /// past both.
    fn lerp(&self, other: &Self, t: f32) -> Self;
}

impl Lerp for f32 {
    #[inline]
    fn lerp(&self, other: &Self, t: f32) -> Self {
        // The sum may round, and the end has to be exact.
        select_unpredictable(is_end(t), *other, self + (other - self) * t)
    }
}

impl<T: Lerp, const N: usize> Lerp for [T; N] {
    #[inline]
    fn lerp(&self, other: &Self, t: f32) -> Self {
        core::array::from_fn(|index| self[index].lerp(&other[index], t))
    }
}

#[cfg(feature = "glam")]
impl Lerp for glam::Vec2 {
    #[inline]
    fn lerp(&self, other: &Self, t: f32) -> Self {
        Self::new(self.x.lerp(&other.x, t), self.y.lerp(&other.y, t))
    }
}

/// [`Lerp::lerp`] for a caller that blends one value at a time.
///
/// A blend of floats picks its exact end without a branch, so that a loop of them becomes vectors.
/// For a single value a branch is quicker, and after this one the compiler drops that pick.
#[inline(always)]
pub(crate) fn lerp_one<V: Lerp>(from: &V, to: &V, t: f32) -> V {
    if is_end(t) {
        cold_path();
        return from.lerp(to, 1.0);
    }
    from.lerp(to, t)
}

/// Whether `t` is 1. Comparing the bits saves a second branch, for NaN.
#[inline]
fn is_end(t: f32) -> bool {
    t.to_bits() == 1.0_f32.to_bits()
}

/// A value at a time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Keyframe<V> {
    /// When, in any unit.
    pub time: f32,
    /// The value then.
    pub value: V,
    /// How it travels from here to the next key.
    pub easing: Easing,
}

/// Keys in order of time. The first value holds before them and the last one after. Of keys that
/// share a time, the last one counts from that time on.
///
/// ```
/// use kelapa_action::{Easing, Keyframe, Keyframes};
///
/// let key = |time, value: f32| Keyframe { time, value, easing: Easing::Linear };
/// let height = Keyframes::from_iter([key(0.0, 10.0), key(2.0, 30.0)]);
/// assert_eq!(height.sample(1.0), Some(20.0));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Keyframes<V>(Vec<Keyframe<V>>);

impl<V> Keyframes<V> {
    /// The keys, in order of time.
    pub fn keys(&self) -> &[Keyframe<V>] {
        &self.0
    }

    /// The keys up to and including `time`.
    pub fn reached(&self, time: f32) -> &[Keyframe<V>] {
        &self.0[..self.0.partition_point(|key| key.time <= time)]
    }

    /// The value that holds at `time`, with no blending. There is none only if there are no keys.
    pub fn held(&self, time: f32) -> Option<&V> {
        let key = self.reached(time).last().or(self.0.first())?;
        Some(&key.value)
    }

    /// The value at `time`, blended between its two keys.
    pub fn sample(&self, time: f32) -> Option<V>
    where
        V: Lerp + Clone,
    {
        self.sample_with(time, V::lerp)
    }

    /// As [`Keyframes::sample`], for a type that has no [`Lerp`].
    pub fn sample_with(&self, time: f32, blend: impl FnOnce(&V, &V, f32) -> V) -> Option<V>
    where
        V: Clone,
    {
        let reached = self.reached(time);
        match (reached.last(), self.0.get(reached.len())) {
            (Some(from), Some(to)) => {
                let share = (time - from.time) / (to.time - from.time);
                Some(blend(&from.value, &to.value, from.easing.apply(share)))
            }
            (last, first) => last.or(first).map(|key| key.value.clone()),
        }
    }
}

impl<V> Default for Keyframes<V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

/// The keys may come in any order.
impl<V> FromIterator<Keyframe<V>> for Keyframes<V> {
    fn from_iter<I: IntoIterator<Item = Keyframe<V>>>(keys: I) -> Self {
        let keys: Vec<_> = keys.into_iter().collect();
        let order = order_of(keys.iter().map(|key| key.time).collect());
        let mut unplaced: Vec<_> = keys.into_iter().map(Some).collect();
        Self(
            order
                .into_iter()
                .filter_map(|index| unplaced[index].take())
                .collect(),
        )
    }
}

/// The indexes of some times, from the earliest on. Sorting the keys themselves would compile a
/// sort for each type of value.
fn order_of(times: Vec<f32>) -> Vec<usize> {
    let mut order: Vec<usize> = (0..times.len()).collect();
    order.sort_by(|&one, &other| times[one].total_cmp(&times[other]));
    order
}
