//! What the tweens of one update do to a pose together.
//!
//! Only the start of a `_to` reads the pose. So each value is worked out at those moments and at the end of the
//! update, and parts cost nothing to each other when they end.

use crate::Pose;
use crate::tween::{Span, TOGETHER, Tween, Value};
use alloc::{collections::BinaryHeap, vec::Vec};

/// A tween that runs for some of this update.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Track {
    pub(crate) tween: Tween,
    pub(crate) span: Span,
    /// It starts in this update.
    pub(crate) is_new: bool,
}

/// One target's tracks, and room to work that is kept from update to update.
#[derive(Clone, Debug, Default)]
pub(crate) struct Mixer {
    /// In the order in which they were written.
    pub(crate) tracks: Vec<Track>,
    order: Vec<usize>,
    adding: Vec<usize>,
    setting: BinaryHeap<usize>,
}

impl Mixer {
    /// Takes the pose, and each track's memory, to the time `now`.
    pub(crate) fn mix(&mut self, pose: &mut Pose, now: f64) {
        let Self {
            tracks,
            order,
            adding,
            setting,
        } = self;
        order.clear();
        order.extend(0..tracks.len());
        // No new track starts below 0, so the bits of their starts are in order.
        order.sort_unstable_by_key(|&at| {
            (
                tracks[at].tween.property,
                tracks[at].is_new.then_some(tracks[at].span.start.to_bits()),
                at,
            )
        });
        let mut rest = order.as_slice();
        while let Some(property) = rest.first().map(|&at| tracks[at].tween.property) {
            let own;
            (own, rest) =
                rest.split_at(rest.partition_point(|&at| tracks[at].tween.property == property));
            let sweep = Sweep {
                tracks,
                adding,
                setting,
                time: 0.0,
                value: property.get(pose),
                added: [0.0; 3],
            };
            property.set(pose, sweep.run(own, now));
        }
    }
}

/// One value, on its way through the update.
struct Sweep<'a> {
    tracks: &'a mut [Track],
    /// The `_by` tracks that have started.
    adding: &'a mut Vec<usize>,
    /// The `_to` tracks that have started. The one written last is on top, and hides the others while it runs.
    setting: &'a mut BinaryHeap<usize>,
    time: f64,
    value: Value,
    /// What `_by` tracks have added in this update. Until its end, each drift leaves this out.
    added: Value,
}

impl Sweep<'_> {
    fn run(mut self, in_order_of_start: &[usize], now: f64) -> Value {
        in_order_of_start.iter().for_each(|&at| self.join(at));
        self.catch_up(now);
        self.show_top();
        self.adding.clear();
        for at in self.setting.drain() {
            self.tracks[at].tween.drift = sum(self.tracks[at].tween.drift, self.added);
        }
        self.value
    }

    fn join(&mut self, at: usize) {
        let Track {
            tween:
                Tween {
                    is_relative,
                    amount,
                    ..
                },
            span,
            is_new,
        } = self.tracks[at];
        if is_new && !is_relative && span.start > self.time + TOGETHER && self.catch_up(span.start)
        {
            self.show_top();
        }
        if is_new {
            let tween = &mut self.tracks[at].tween;
            (tween.shown, tween.from, tween.drift) =
                (0.0, self.value, self.added.map(|added| -added));
        }
        match (is_relative, span.is_over(span.start)) {
            (true, false) => self.adding.push(at),
            (false, false) => self.setting.push(at),
            (true, true) => {
                let gain = self.tracks[at].tween.gain(span, span.start);
                (self.value, self.added) = (sum(self.value, gain), sum(self.added, gain));
            }
            (false, true) => self.value = amount,
        }
    }

    /// Adds up the `_by` tracks, and lets the last `_to` that has ended leave its value. Says whether that was earlier.
    fn catch_up(&mut self, time: f64) -> bool {
        self.time = time;
        self.adding.retain(|&at| {
            let Track { tween, span, .. } = &mut self.tracks[at];
            let gain = tween.gain(*span, time);
            (self.value, self.added) = (sum(self.value, gain), sum(self.added, gain));
            !span.is_over(time)
        });
        let mut last_end = f64::NEG_INFINITY;
        while let Some(span) = self
            .setting
            .peek()
            .map(|&at| self.tracks[at].span)
            .filter(|span| span.is_over(time))
        {
            if span.end() > last_end + TOGETHER {
                last_end = span.end();
                self.show_top();
            }
            self.setting.pop();
        }
        last_end + TOGETHER < time
    }

    fn show_top(&mut self) {
        if let Some(Track { tween, span, .. }) = self.setting.peek().map(|&at| &self.tracks[at]) {
            self.value = sum(tween.value(*span, self.time), sum(tween.drift, self.added));
        }
    }
}

fn sum(one: Value, other: Value) -> Value {
    core::array::from_fn(|at| one[at] + other[at])
}
