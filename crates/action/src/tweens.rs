//! Many values on their way to others, with one easing.

use crate::tween::{length, share};
use crate::{Ease, Easing, Lerp};
use alloc::vec::Vec;

/// How many tweens are eased together.
const BLOCK: usize = 16;

/// A list of tweens that have one easing, and are advanced together.
///
/// Each has exactly the values that a [`Tween`](crate::Tween) would have, in about half the
/// time. A tween that is over stays in the list, at its last value, until you remove it.
///
/// ```
/// use kelapa_action::{Curve, Easing, Tweens};
///
/// let mut sparks = Tweens::new(Easing::In(Curve::Quad));
/// sparks.push(0.0, 100.0, 1.0);
/// sparks.push(0.0, 100.0, 2.0);
/// assert_eq!(sparks.advance(1.0), [100.0, 25.0]);
///
/// assert!(sparks.is_over(0));
/// sparks.swap_remove(0);
/// assert_eq!(sparks.values(), [25.0]);
/// ```
#[derive(Clone, Debug)]
pub struct Tweens<V> {
    easing: Easing,
    // The lists run side by side, so that vectors can work on the times.
    seconds: Vec<f32>,
    elapsed: Vec<f32>,
    ends: Vec<[V; 2]>,
    values: Vec<V>,
    /// Room to work in.
    progress: Vec<[f32; BLOCK]>,
}

impl<V: Lerp> Tweens<V> {
    /// An empty list.
    pub fn new(easing: Easing) -> Self {
        Self {
            easing,
            seconds: Vec::new(),
            elapsed: Vec::new(),
            ends: Vec::new(),
            values: Vec::new(),
            progress: Vec::new(),
        }
    }

    /// Starts a tween at the end of the list. A time that is negative or NaN counts as 0.
    pub fn push(&mut self, from: V, to: V, seconds: f32) {
        let seconds = length(seconds);
        let progress = self.easing.ease(share(0.0, seconds));
        self.seconds.push(seconds);
        self.elapsed.push(0.0);
        self.values.push(from.lerp(&to, progress));
        self.ends.push([from, to]);
    }

    /// Lets `dt` seconds pass, and gives the values then. A `dt` that is negative or NaN counts
    /// as 0.
    pub fn advance(&mut self, dt: f32) -> &[V] {
        let dt = dt.max(0.0);
        let blocks = self.values.len().div_ceil(BLOCK);
        self.progress.resize(blocks, [0.0; BLOCK]);

        let times = self.elapsed.iter_mut().zip(&self.seconds);
        for ((elapsed, seconds), progress) in times.zip(self.progress.as_flattened_mut()) {
            *elapsed += dt;
            *progress = share(*elapsed, *seconds);
        }
        for block in &mut self.progress {
            *block = self.easing.ease_each(*block);
        }
        let values = self.values.iter_mut().zip(&self.ends);
        for ((value, [from, to]), progress) in values.zip(self.progress.as_flattened()) {
            *value = from.lerp(to, *progress);
        }
        &self.values
    }

    /// The present values, in the order of the list.
    pub fn values(&self) -> &[V] {
        &self.values
    }

    /// Whether there is a tween at this index that has arrived.
    pub fn is_over(&self, index: usize) -> bool {
        let elapsed = self.elapsed.get(index);
        elapsed.is_some_and(|elapsed| *elapsed >= self.seconds[index])
    }

    /// Removes a tween, and gives its value. The last one takes its index, as in
    /// [`Vec::swap_remove`].
    pub fn swap_remove(&mut self, index: usize) -> Option<V> {
        if index >= self.values.len() {
            return None;
        }
        self.seconds.swap_remove(index);
        self.elapsed.swap_remove(index);
        self.ends.swap_remove(index);
        Some(self.values.swap_remove(index))
    }
}
