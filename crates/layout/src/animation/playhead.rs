//! Poses as a function of the time since a start, which is why the frame rate makes no difference.

use super::apply::apply;
use crate::{Channel, Nested, NodeId, Timeline, Tree};
use kelapa_action::Keyframe;

/// A moment that is due this many seconds from now has come, since frame times are rounded.
pub(super) const SLACK: f64 = 1e-5;

/// A part of one of a node's timelines, set to play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Range {
    pub(super) owner: NodeId,
    /// Its index among the owner's timelines.
    pub(super) timeline: usize,
    /// In the timeline's own time, which is frames if it has a frame rate and seconds if not.
    pub(super) start: f64,
    pub(super) end: f64,
    frame_rate: Option<f64>,
    pub(super) looped: bool,
}

impl Range {
    /// The clip or timeline of `owner` with this name. A clip comes before a timeline of the same
    /// name.
    pub(super) fn named(tree: &Tree, owner: NodeId, name: &str) -> Option<Self> {
        let timelines = &tree.node(owner)?.timelines;
        for (index, timeline) in timelines.iter().enumerate() {
            if let Some(clip) = timeline.clips.iter().find(|clip| clip.name == name) {
                return Some(Self::new(owner, index, timeline, clip.start, clip.end));
            }
        }
        let index = timelines
            .iter()
            .position(|timeline| timeline.name == name)?;
        Some(Self::whole(owner, index, &timelines[index]))
    }

    /// The range that matches this one in another tree. Timelines may share a name, so the one at
    /// the same place comes first.
    pub(super) fn found_again(&self, tree: &Tree, owner: NodeId, name: &str) -> Option<Self> {
        let named = Self::named(tree, owner, name)?;
        match tree.node(owner)?.timelines.get(self.timeline) {
            Some(same_place) if same_place.name == name && named.timeline != self.timeline => {
                Some(Self::whole(owner, self.timeline, same_place))
            }
            _ => Some(named),
        }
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

    /// The range of `owner` that a key of an outer timeline asks for.
    pub(super) fn nested(tree: &Tree, owner: NodeId, nested: &Nested) -> Option<Self> {
        match nested {
            Nested::Play { clip, looped } => Some(Self {
                looped: *looped,
                ..Self::named(tree, owner, clip)?
            }),
            Nested::Hold(time) => {
                let first = tree.node(owner)?.timelines.first()?;
                Some(Self {
                    looped: false,
                    ..Self::new(owner, 0, first, *time, *time)
                })
            }
        }
    }

    /// The seconds from the start to this time of the timeline.
    pub(super) fn seconds_to(&self, time: f64) -> f64 {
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
    pub(super) fn period(&self) -> Option<f64> {
        let last_frame = if self.frame_rate.is_some() { 1.0 } else { 0.0 };
        let period = self.seconds_to(self.end + last_frame);
        (self.looped && period > 0.0).then_some(period)
    }

    /// The number of the lap that it is in, from 0.
    pub(super) fn lap(&self, elapsed: f64) -> f64 {
        self.period().map_or(0.0, |period| {
            libm::floor((elapsed + SLACK) / period).max(0.0)
        })
    }

    /// The seconds since the present lap began.
    pub(super) fn in_lap(&self, elapsed: f64) -> f64 {
        let lap_start = self
            .period()
            .map_or(0.0, |period| period * self.lap(elapsed));
        (elapsed - lap_start).max(0.0)
    }

    /// The timeline's own time after so many seconds.
    fn time(&self, elapsed: f64) -> f32 {
        if self.is_over(elapsed) {
            return self.end as f32;
        }
        let in_lap = self.in_lap(elapsed);
        let passed = match self.frame_rate {
            Some(rate) => libm::floor((in_lap + SLACK) * rate),
            None => in_lap,
        };
        (self.start + passed).min(self.end) as f32
    }

    /// The keys of a nested track that count in this range, each with the seconds into a lap at
    /// which it takes over.
    pub(super) fn cues<'a>(
        &self,
        keys: &'a [Keyframe<Nested>],
    ) -> impl Iterator<Item = (f64, &'a Nested)> + use<'a> {
        let range = *self;
        // The last key before the range still holds at its start.
        let first = keys
            .partition_point(|key| f64::from(key.time) <= range.start)
            .saturating_sub(1);
        let cues = keys[first..]
            .iter()
            .take_while(move |key| f64::from(key.time) <= range.end);
        cues.map(move |key| (range.seconds_to(key.time.into()).max(0.0), &key.value))
    }

    /// Poses the tree as it is `elapsed` seconds after the start, and says whether it will change
    /// after that.
    pub(super) fn pose(&self, tree: &mut Tree, elapsed: f64, budget: &mut Budget) -> bool {
        let Some(owner) = tree.live(self.owner) else {
            return false;
        };
        // While they are out of the tree, a timeline that reaches its own node finds nothing to
        // play.
        let timelines = core::mem::take(&mut tree.nodes[owner].timelines);
        let time = self.time(elapsed);
        let in_lap = self.in_lap(elapsed);
        let mut goes_on = !self.is_over(elapsed);
        let tracks = timelines
            .get(self.timeline)
            .map_or(&[][..], |timeline| &timeline.tracks);
        for track in tracks {
            apply(track, tree, time);
            let Channel::Nested(keys) = &track.channel else {
                continue;
            };
            let cues_so_far = self
                .cues(keys.keys())
                .take_while(|&(since, _)| since <= in_lap + SLACK);
            if let Some((since, nested)) = cues_so_far.last()
                && let Some(inner) = Self::nested(tree, track.target, nested)
                && budget.spend()
            {
                goes_on |= inner.pose(tree, in_lap - since, budget);
            }
        }
        tree.nodes[owner].timelines = timelines;
        goes_on
    }
}

/// How many more events, laps and nested timelines one playback may look at in one update.
pub(super) struct Budget(u32);

impl Budget {
    pub(super) fn full() -> Self {
        Self(10_000)
    }

    /// Takes one step's worth, and says whether there was any left.
    pub(super) fn spend(&mut self) -> bool {
        let has_some = self.0 > 0;
        self.0 = self.0.saturating_sub(1);
        has_some
    }
}
