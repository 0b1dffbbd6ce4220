//! Calls that wait to be taken.

use alloc::{collections::BinaryHeap, vec::Vec};
use core::cmp::Ordering;

/// Gives its calls back in order of time, and those of one microsecond in the order in which they
/// were made.
#[derive(Clone, Debug)]
pub(crate) struct Calls<T> {
    waiting: BinaryHeap<Call<T>>,
    made: u64,
    /// Seconds since none was waiting.
    pub(crate) clock: f64,
}

#[derive(Clone, Debug)]
struct Call<T> {
    /// Microseconds on the clock, then the order of making.
    due: (u64, u64),
    value: T,
}

impl<T> Calls<T> {
    pub(crate) fn new() -> Self {
        Self {
            waiting: BinaryHeap::new(),
            made: 0,
            clock: 0.0,
        }
    }

    pub(crate) fn push(&mut self, seconds_from_now: f64, value: T) {
        let microsecond = ((self.clock + seconds_from_now) * 1e6 + 0.5) as u64;
        self.push_due(microsecond, value);
    }

    pub(crate) fn push_due(&mut self, microsecond: u64, value: T) {
        self.made += 1;
        let due = (microsecond, self.made);
        self.waiting.push(Call { due, value });
    }

    /// The calls in the order in which they will be taken, each with its microsecond.
    pub(crate) fn in_order(&self) -> impl Iterator<Item = (u64, &T)> {
        let mut calls: Vec<_> = self.waiting.iter().collect();
        calls.sort_unstable_by_key(|call| call.due);
        calls.into_iter().map(|call| (call.due.0, &call.value))
    }

    /// Moves the clock on. It starts over whenever no call waits, so it never loses precision.
    pub(crate) fn pass(&mut self, seconds: f64) {
        self.clock = if self.waiting.is_empty() {
            0.0
        } else {
            self.clock + seconds
        };
    }

    pub(crate) fn pop(&mut self) -> Option<T> {
        let call = self.waiting.pop();
        self.pass(0.0);
        call.map(|call| call.value)
    }
}

/// The earliest call is the greatest, and so the first out of the heap.
impl<T> Ord for Call<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        other.due.cmp(&self.due)
    }
}

impl<T> PartialOrd for Call<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> PartialEq for Call<T> {
    fn eq(&self, other: &Self) -> bool {
        self.due == other.due
    }
}

impl<T> Eq for Call<T> {}
