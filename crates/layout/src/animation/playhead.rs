//! Poses and events as functions of the time since a start, which is why the frame rate makes no difference.

use super::{Channel, Nested, Timeline};
use crate::{NodeId, Tree};
use alloc::vec::Vec;
use kelapa_action::Keyframe;

/// A moment that is due this many seconds from now has come, since frame times are rounded.
pub(super) const SLACK: f64 = 1e-5;

/// A part of one of a node's timelines, set to play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Range {
    pub(super) owner: NodeId,
    timeline: usize,
    start: f64,
    end: f64,
    frame_rate: Option<f64>,
    pub(super) looped: bool,
}

/// An event key that has been passed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Passed {
    pub(super) when: f64,
    pub(super) owner: NodeId,
    pub(super) timeline: usize,
    pub(super) track: usize,
    pub(super) key: usize,
}

impl Range {
    /// The clip or timeline of `owner` with this name. A clip comes before a timeline of the same name.
    pub(super) fn named(tree: &Tree, owner: NodeId, name: &str) -> Option<Self> {
        let mut timelines = tree.node(owner)?.timelines.iter().enumerate();
        let clip = timelines.clone().find_map(|(index, timeline)| {
            let clip = timeline.clips.iter().find(|clip| clip.name == name)?;
            Some(Self::new(owner, index, timeline, clip.start, clip.end))
        });
        let whole = |(index, timeline): (usize, &Timeline)| Self::whole(owner, index, timeline);
        clip.or_else(|| {
            timelines
                .find(|(_, timeline)| timeline.name == name)
                .map(whole)
        })
    }

    /// This range's like in another tree. Timelines may share a name, so the one at the same place comes first.
    pub(super) fn found_again(&self, tree: &Tree, owner: NodeId, name: &str) -> Option<Self> {
        let named = Self::named(tree, owner, name)?;
        let same_place = tree
            .node(owner)?
            .timelines
            .get(self.timeline)
            .filter(|timeline| timeline.name == name);
        let other = same_place.filter(|_| named.timeline != self.timeline);
        Some(other.map_or(named, |timeline| {
            Self::whole(owner, self.timeline, timeline)
        }))
    }

    pub(super) fn whole(owner: NodeId, index: usize, timeline: &Timeline) -> Self {
        Self::new(owner, index, timeline, 0.0, timeline.length)
    }

    /// The owner, and the index among its timelines.
    pub(super) fn place(&self) -> (NodeId, usize) {
        (self.owner, self.timeline)
    }

    fn new(owner: NodeId, index: usize, timeline: &Timeline, start: f32, end: f32) -> Self {
        let frame_rate = timeline.frame_rate.map(|rate| f64::from(rate.max(1e-9)));
        Self {
            owner,
            timeline: index,
            start: start.into(),
            end: end.max(start).into(),
            frame_rate,
            looped: timeline.looped,
        }
    }

    fn nested(tree: &Tree, owner: NodeId, nested: &Nested) -> Option<Self> {
        match nested {
            Nested::Play { clip, looped } => Some(Self {
                looped: *looped,
                ..Self::named(tree, owner, clip)?
            }),
            Nested::Hold(time) => Some(Self {
                looped: false,
                ..Self::new(owner, 0, tree.node(owner)?.timelines.first()?, *time, *time)
            }),
        }
    }

    /// The seconds from the start to this time of the timeline.
    fn seconds_to(&self, time: f64) -> f64 {
        (time - self.start) / self.frame_rate.unwrap_or(1.0)
    }

    /// The seconds until the end is shown.
    pub(super) fn duration(&self) -> f64 {
        self.seconds_to(self.end)
    }

    pub(super) fn is_over(&self, elapsed: f64) -> bool {
        !self.looped && elapsed + SLACK >= self.duration()
    }

    /// The seconds of one lap, if it loops. A last frame is shown for as long as any other.
    fn period(&self) -> Option<f64> {
        let period = self.seconds_to(self.end + if self.frame_rate.is_some() { 1.0 } else { 0.0 });
        (self.looped && period > 0.0).then_some(period)
    }

    fn lap(&self, elapsed: f64) -> f64 {
        self.period().map_or(0.0, |period| {
            libm::floor((elapsed + SLACK) / period).max(0.0)
        })
    }

    /// The seconds since the present lap began.
    pub(super) fn in_lap(&self, elapsed: f64) -> f64 {
        (elapsed
            - self
                .period()
                .map_or(0.0, |period| period * self.lap(elapsed)))
        .max(0.0)
    }

    /// The timeline's own time after so many seconds.
    fn time(&self, elapsed: f64) -> f32 {
        let in_lap = self.in_lap(elapsed);
        let passed = self
            .frame_rate
            .map_or(in_lap, |rate| libm::floor((in_lap + SLACK) * rate));
        (if self.is_over(elapsed) {
            self.end
        } else {
            (self.start + passed).min(self.end)
        }) as f32
    }

    /// The keys of a nested track that count in this range, each with the seconds into a lap at which it takes over.
    fn cues<'a>(
        &self,
        keys: &'a [Keyframe<Nested>],
    ) -> impl Iterator<Item = (f64, &'a Nested)> + use<'a> {
        let range = *self;
        let first = keys
            .partition_point(|key| f64::from(key.time) <= range.start)
            .saturating_sub(1);
        let cues = keys[first..]
            .iter()
            .take_while(move |key| f64::from(key.time) <= range.end);
        cues.map(move |key| (range.seconds_to(key.time.into()).max(0.0), &key.value))
    }

    /// Poses the tree as it is `elapsed` seconds after the start, and says whether it will change after that.
    pub(super) fn pose(&self, tree: &mut Tree, elapsed: f64, budget: &mut u32) -> bool {
        let Some(owner) = tree.live(self.owner) else {
            return false;
        };
        // While they are out of the tree, a timeline that reaches its own node finds nothing to play.
        let timelines = core::mem::take(&mut tree.nodes[owner].timelines);
        let (time, in_lap) = (self.time(elapsed), self.in_lap(elapsed));
        let mut goes_on = !self.is_over(elapsed);
        for track in timelines
            .get(self.timeline)
            .map_or(&[][..], |timeline| &timeline.tracks)
        {
            track.apply(tree, time);
            if let Channel::Nested(keys) = &track.channel
                && let Some((since, nested)) = self
                    .cues(keys.keys())
                    .take_while(|cue| cue.0 <= in_lap + SLACK)
                    .last()
                && let Some(inner) = Self::nested(tree, track.target, nested)
                && spend(budget)
            {
                goes_on |= inner.pose(tree, in_lap - since, budget);
            }
        }
        tree.nodes[owner].timelines = timelines;
        goes_on
    }

    /// Finds the events after `from` and up to `to` seconds on a clock on which the range starts at `origin`.
    pub(super) fn events(&self, search: &mut Search<'_>, origin: f64, from: f64, to: f64) {
        let tree = search.tree;
        let Some(timeline) = tree
            .node(self.owner)
            .and_then(|owner| owner.timelines.get(self.timeline))
        else {
            return;
        };
        let has_events =
            |track: &super::Track| matches!(track.channel, Channel::Event(_) | Channel::Nested(_));
        if !timeline.tracks.iter().any(has_events) {
            return;
        }
        // The lap before counts too, since its last moment is the next one's first.
        let (mut lap, last_lap) = (
            (self.lap(from - origin) - 1.0).max(0.0),
            self.lap(to - origin),
        );
        while lap <= last_lap && spend(&mut search.budget) {
            let lap_start = origin + lap * self.period().unwrap_or(0.0);
            let lap_end = self
                .period()
                .map_or(f64::INFINITY, |period| lap_start + period);
            for (track_index, track) in timeline.tracks.iter().enumerate() {
                match &track.channel {
                    Channel::Event(keys) => {
                        let when = |key: &Keyframe<_>| lap_start + self.seconds_to(key.time.into());
                        let is_behind = |key: &Keyframe<_>| {
                            f64::from(key.time) < self.start || when(key) <= from + SLACK
                        };
                        let ahead = keys
                            .keys()
                            .iter()
                            .enumerate()
                            .skip(keys.keys().partition_point(is_behind));
                        for (index, key) in ahead {
                            if f64::from(key.time) > self.end
                                || when(key) > to + SLACK
                                || !spend(&mut search.budget)
                            {
                                break;
                            }
                            let (owner, timeline) = (self.owner, self.timeline);
                            search.found.push(Passed {
                                when: when(key),
                                owner,
                                timeline,
                                track: track_index,
                                key: index,
                            });
                        }
                    }
                    Channel::Nested(keys)
                        if tree
                            .ancestors(track.target)
                            .skip(1)
                            .any(|above| above == self.owner) =>
                    {
                        let mut cues = self.cues(keys.keys()).peekable();
                        while let Some((since, nested)) = cues.next() {
                            let until = cues.peek().map_or(lap_end, |next| lap_start + next.0)
                                - 2.0 * SLACK;
                            if until > from
                                && lap_start + since <= to + SLACK
                                && matches!(nested, Nested::Play { .. })
                                && let Some(inner) = Self::nested(tree, track.target, nested)
                            {
                                inner.events(search, lap_start + since, from, to.min(until));
                            }
                        }
                    }
                    _ => {}
                }
            }
            lap += 1.0;
        }
    }
}

/// A search for events.
pub(super) struct Search<'a> {
    pub(super) tree: &'a Tree,
    pub(super) found: &'a mut Vec<Passed>,
    /// How many more events and laps it may look at.
    pub(super) budget: u32,
}

fn spend(budget: &mut u32) -> bool {
    budget.checked_sub(1).map(|left| *budget = left).is_some()
}
