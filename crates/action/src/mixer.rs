//! What the changes of one update do to a pose together.
//!
//! Only the start of a `_to` reads the pose. So each value is worked out at those moments and at
//! the end of the update, and parts cost nothing to each other when they end.

use crate::Pose;
use crate::change::{Change, Mix, Span, TOGETHER, Value, sum};
use alloc::{collections::BinaryHeap, vec::Vec};

/// A change that runs for some of this update.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Track {
    pub(crate) change: Change,
    pub(crate) span: Span,
    /// It starts in this update.
    pub(crate) is_new: bool,
}

impl Track {
    fn apply(&mut self, time: f64, mix: &mut Mix) {
        let progress = if self.span.is_over(time) {
            1.0
        } else {
            self.change.easing.apply(self.span.share(time))
        };
        self.change.apply(progress, mix);
    }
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
        order.sort_unstable_by_key(|&at| {
            let track = &tracks[at];
            // No new track starts below 0, so the bits of their starts are in order.
            let start = track.is_new.then_some(track.span.start.to_bits());
            (track.change.property, start, at)
        });
        let mut rest = order.as_slice();
        while let Some(&first) = rest.first() {
            let property = tracks[first].change.property;
            let count = rest.partition_point(|&at| tracks[at].change.property == property);
            let own = &rest[..count];
            rest = &rest[count..];
            property.edit(pose, |value| {
                let sweep = Sweep {
                    tracks,
                    adding,
                    setting,
                    time: 0.0,
                    mix: Mix::new(value),
                };
                sweep.run(own, now)
            });
        }
    }
}

/// One value, on its way through the update.
struct Sweep<'a> {
    tracks: &'a mut [Track],
    /// The `_by` tracks that have started.
    adding: &'a mut Vec<usize>,
    /// The `_to` tracks that have started. The one written last is on top, and hides the others
    /// while it runs.
    setting: &'a mut BinaryHeap<usize>,
    time: f64,
    mix: Mix,
}

impl Sweep<'_> {
    fn run(mut self, in_order_of_start: &[usize], now: f64) -> Value {
        for &at in in_order_of_start {
            self.join(at);
        }
        self.catch_up(now);
        self.show_top();
        self.adding.clear();
        for at in self.setting.drain() {
            self.tracks[at].change.drift = sum(self.tracks[at].change.drift, self.mix.added);
        }
        self.mix.value
    }

    /// Lets a track begin. One that takes no time has its whole effect at once.
    fn join(&mut self, at: usize) {
        let Track {
            change,
            span,
            is_new,
        } = self.tracks[at];
        let Change {
            is_relative,
            amount,
            ..
        } = change;
        // A `_to` starts from the value that it finds, so that value is brought up to date first.
        let starts_later = span.start > self.time + TOGETHER;
        if is_new && !is_relative && starts_later {
            let is_stale = self.catch_up(span.start);
            if is_stale {
                self.show_top();
            }
        }
        if is_new {
            let change = &mut self.tracks[at].change;
            change.shown = 0.0;
            change.from = self.mix.value;
            change.drift = self.mix.added.map(|added| -added);
        }
        match (is_relative, span.is_over(span.start)) {
            (true, false) => self.adding.push(at),
            (false, false) => self.setting.push(at),
            (true, true) => self.tracks[at].apply(span.start, &mut self.mix),
            (false, true) => self.mix.value = amount,
        }
    }

    /// Adds up the `_by` tracks, and lets the last `_to` that has ended leave its value. Returns
    /// false if one ended just now, so that its value is the one to show.
    fn catch_up(&mut self, time: f64) -> bool {
        self.time = time;
        self.adding.retain(|&at| {
            let track = &mut self.tracks[at];
            track.apply(time, &mut self.mix);
            !track.span.is_over(time)
        });
        let mut last_end = f64::NEG_INFINITY;
        while let Some(&top) = self.setting.peek() {
            let span = self.tracks[top].span;
            if !span.is_over(time) {
                break;
            }
            if span.end() > last_end + TOGETHER {
                last_end = span.end();
                self.show_top();
            }
            self.setting.pop();
        }
        last_end + TOGETHER < time
    }

    fn show_top(&mut self) {
        if let Some(&top) = self.setting.peek() {
            self.tracks[top].apply(self.time, &mut self.mix);
        }
    }
}
