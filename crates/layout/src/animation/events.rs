//! Finding the event keys that lie between two moments.

use super::playhead::{Budget, Range, SLACK};
use crate::{Channel, Nested, NodeId, Track, Tree};
use alloc::{string::String, vec::Vec};
use kelapa_action::Keyframe;

/// An event key that has been passed, and the way to it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Passed {
    pub(super) when: f64,
    pub(super) owner: NodeId,
    pub(super) timeline: usize,
    pub(super) track: usize,
    pub(super) key: usize,
}

/// The seconds after `from` and up to `to`, on the clock of the playback.
#[derive(Clone, Copy)]
pub(super) struct Interval {
    pub(super) from: f64,
    pub(super) to: f64,
}

/// One pass through a range, on the clock of the playback.
#[derive(Clone, Copy)]
struct Lap {
    range: Range,
    start: f64,
    end: f64,
}

/// A search for events.
pub(super) struct Search<'a> {
    pub(super) tree: &'a Tree,
    pub(super) found: &'a mut Vec<Passed>,
    pub(super) budget: Budget,
}

impl Search<'_> {
    /// Finds the events of a range that starts at `origin`, and of the timelines that are nested in
    /// it.
    pub(super) fn in_range(&mut self, range: Range, origin: f64, interval: Interval) {
        let owner = self.tree.node(range.owner);
        let Some(timeline) = owner.and_then(|owner| owner.timelines.get(range.timeline)) else {
            return;
        };
        let may_have_events =
            |track: &Track| matches!(track.channel, Channel::Event(_) | Channel::Nested(_));
        if !timeline.tracks.iter().any(may_have_events) {
            return;
        }
        // The lap before counts too, since its last moment is the next one's first.
        let mut number = (range.lap(interval.from - origin) - 1.0).max(0.0);
        let last_number = range.lap(interval.to - origin);
        while number <= last_number && self.budget.spend() {
            let start = origin + number * range.period().unwrap_or(0.0);
            let end = range
                .period()
                .map_or(f64::INFINITY, |period| start + period);
            let lap = Lap { range, start, end };
            for (index, track) in timeline.tracks.iter().enumerate() {
                match &track.channel {
                    Channel::Event(keys) => self.in_event_track(lap, index, keys.keys(), interval),
                    Channel::Nested(keys) => {
                        self.in_nested_track(lap, track.target, keys.keys(), interval)
                    }
                    _ => {}
                }
            }
            number += 1.0;
        }
    }

    fn in_event_track(
        &mut self,
        lap: Lap,
        track: usize,
        keys: &[Keyframe<String>],
        interval: Interval,
    ) {
        let range = lap.range;
        let when = |key: &Keyframe<String>| lap.start + range.seconds_to(key.time.into());
        let is_behind = |key: &Keyframe<String>| {
            f64::from(key.time) < range.start || when(key) <= interval.from + SLACK
        };
        let first = keys.partition_point(is_behind);
        for (index, key) in keys.iter().enumerate().skip(first) {
            let is_ahead = f64::from(key.time) > range.end || when(key) > interval.to + SLACK;
            if is_ahead || !self.budget.spend() {
                break;
            }
            self.found.push(Passed {
                when: when(key),
                owner: range.owner,
                timeline: range.timeline,
                track,
                key: index,
            });
        }
    }

    fn in_nested_track(
        &mut self,
        lap: Lap,
        target: NodeId,
        keys: &[Keyframe<Nested>],
        interval: Interval,
    ) {
        // Only a descendant's timelines are followed, so that none can play itself.
        let is_descendant = self
            .tree
            .ancestors(target)
            .skip(1)
            .any(|above| above == lap.range.owner);
        if !is_descendant {
            return;
        }
        let mut cues = lap.range.cues(keys).peekable();
        while let Some((since, nested)) = cues.next() {
            let start = lap.start + since;
            // The moment at which the next cue takes over belongs to that cue alone.
            let next_start = cues.peek().map_or(lap.end, |&(since, _)| lap.start + since);
            let end = next_start - 2.0 * SLACK;
            let overlaps = end > interval.from && start <= interval.to + SLACK;
            if overlaps
                && matches!(nested, Nested::Play { .. })
                && let Some(inner) = Range::nested(self.tree, target, nested)
            {
                let to = interval.to.min(end);
                self.in_range(inner, start, Interval { to, ..interval });
            }
        }
    }
}
