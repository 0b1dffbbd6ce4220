//! Playing the timelines of a tree.

use super::{
    Channel,
    playhead::{Passed, Range, Search},
};
use crate::{Bookmark, NodeId, Tree, TreeId};
use alloc::{collections::BTreeSet, string::String, vec::Vec};
use core::fmt;
use kelapa_source::Nearest;

/// The most events, laps and nested timelines that one playback looks at in one update.
const BUDGET: u32 = 10_000;

/// An event key that has been reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FrameEvent<'a> {
    /// The node whose track it is on.
    pub node: NodeId,
    /// The designer's name for it.
    pub name: &'a str,
}

/// No timeline or clip has the name that was asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayError {
    /// The name.
    pub name: String,
    /// The names that are most like it.
    pub nearest: Nearest,
}

impl fmt::Display for PlayError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "no animation is named `{}`{}", self.name, self.nearest)
    }
}

impl core::error::Error for PlayError {}

/// A timeline or clip that has been started. Changes to it show with the next update.
#[derive(Clone, Debug)]
pub struct Playback {
    name: String,
    range: Range,
    /// The tree that `range` was found in, and the way to its owner in another.
    tree: TreeId,
    owner: Option<Bookmark>,
    /// What the game asked for, in place of the timeline's own setting.
    looped: Option<bool>,
    elapsed: f64,
    speed: f64,
    /// The events at `elapsed` itself have yet to be reported, and the pose to be shown.
    is_fresh: bool,
    is_unposed: bool,
    is_paused: bool,
    /// It, or a nested timeline that it started, will change the tree again.
    goes_on: bool,
}

impl Playback {
    /// Sets whether it starts over at the end.
    pub fn set_looped(&mut self, looped: bool) -> &mut Self {
        self.looped = Some(looped);
        if looped != self.range.looped {
            self.elapsed = self.time_in_lap();
            (self.range.looped, self.goes_on) = (looped, true);
        }
        self
    }

    /// Sets the speed: 1 is as designed. A speed that is negative or not finite is 0.
    pub fn set_speed(&mut self, speed: f32) -> &mut Self {
        self.speed = not_negative(speed);
        self
    }

    /// Stops or restarts its time.
    pub fn set_paused(&mut self, is_paused: bool) -> &mut Self {
        self.is_paused = is_paused;
        self
    }

    /// Jumps to so many seconds from its start, without the events in between.
    pub fn seek(&mut self, seconds: f32) -> &mut Self {
        (self.elapsed, self.is_fresh, self.goes_on) = (not_negative(seconds), true, true);
        self
    }

    /// The seconds since its start, or since it last started over.
    pub fn time(&self) -> f32 {
        self.time_in_lap() as f32
    }

    /// The seconds from its start to its end, at speed 1.
    pub fn duration(&self) -> f32 {
        self.range.duration() as f32
    }

    /// Whether it is paused.
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Whether it has shown its end and does not loop.
    pub fn is_finished(&self) -> bool {
        !self.is_fresh && self.range.is_over(self.elapsed)
    }

    /// Finds its timeline again if this is another tree than before, and says whether it can go on.
    fn follow(&mut self, tree: &Tree) -> bool {
        if self.tree == *tree.id() {
            return tree.node(self.range.owner).is_some();
        }
        let is_clone = self.tree.shares_origin(tree.id());
        let owner = if is_clone {
            Some(self.range.owner)
        } else {
            self.owner.as_ref().and_then(|mark| mark.find(tree))
        };
        let Some(range) = owner.and_then(|owner| self.range.found_again(tree, owner, &self.name))
        else {
            return false;
        };
        self.range = range;
        self.range.looped = self.looped.unwrap_or(range.looped);
        self.tree = tree.id().clone();
        // A clone holds the pose that it was saved in, but a newly read tree has yet to be posed.
        self.is_unposed |= !is_clone;
        true
    }

    fn time_in_lap(&self) -> f64 {
        self.range.in_lap(self.elapsed).min(self.range.duration())
    }
}

fn not_negative(number: f32) -> f64 {
    if number.is_finite() {
        number.max(0.0).into()
    } else {
        0.0
    }
}

/// Plays the timelines of one tree. If another takes its place, each goes on in the timeline of the same name there.
#[derive(Clone, Debug, Default)]
pub struct Animator {
    playbacks: Vec<Playback>,
    passed: Vec<Passed>,
}

impl Animator {
    /// Nothing plays.
    pub fn new() -> Self {
        Self::default()
    }

    /// The names that [`Animator::play`] takes for this node.
    pub fn names(tree: &Tree, owner: NodeId) -> impl Iterator<Item = &str> {
        let timelines = tree
            .node(owner)
            .into_iter()
            .flat_map(|node| &node.timelines);
        timelines.flat_map(|line| {
            [&*line.name]
                .into_iter()
                .chain(line.clips.iter().map(|clip| &*clip.name))
        })
    }

    /// Starts a timeline or clip of `owner`, which is the root for a file's own. It takes the place of whatever was
    /// playing of the same timeline; other timelines play on.
    pub fn play(
        &mut self,
        tree: &Tree,
        owner: NodeId,
        name: &str,
    ) -> Result<&mut Playback, PlayError> {
        let missing = || PlayError {
            name: name.into(),
            nearest: Nearest::new(name, Self::names(tree, owner)),
        };
        let range = Range::named(tree, owner, name).ok_or_else(missing)?;
        self.follow(tree);
        self.playbacks
            .retain(|playback| playback.range.place() != range.place());
        Ok(self.start(tree, range, name))
    }

    /// Starts every timeline of the tree that asks for it, and nothing else.
    pub fn autoplay(&mut self, tree: &Tree) {
        self.playbacks.clear();
        self.resume_autoplay(tree);
    }

    /// Starts the timelines that ask for it and have not been started, as in a tree that has been read again.
    pub fn resume_autoplay(&mut self, tree: &Tree) {
        self.follow(tree);
        let started: BTreeSet<_> = self
            .playbacks
            .iter()
            .map(|playback| playback.range.place())
            .collect();
        for owner in tree.descendants(tree.root()) {
            let timelines = tree.nodes[owner.index()].timelines.iter().enumerate();
            for (index, timeline) in timelines.filter(|(_, timeline)| timeline.autoplay) {
                if !started.contains(&(owner, index)) {
                    self.start(tree, Range::whole(owner, index, timeline), &timeline.name);
                }
            }
        }
    }

    fn follow(&mut self, tree: &Tree) {
        self.playbacks.retain_mut(|playback| playback.follow(tree));
    }

    fn start(&mut self, tree: &Tree, range: Range, name: &str) -> &mut Playback {
        let playback = Playback {
            name: name.into(),
            range,
            tree: tree.id().clone(),
            owner: tree.bookmark(range.owner),
            looped: None,
            is_unposed: false,
            elapsed: 0.0,
            speed: 1.0,
            is_fresh: true,
            is_paused: false,
            goes_on: true,
        };
        self.playbacks.push_mut(playback)
    }

    /// The playback that was started with this owner and name, even if it has finished.
    pub fn playback(&mut self, owner: NodeId, name: &str) -> Option<&mut Playback> {
        self.playbacks
            .iter_mut()
            .find(|playback| playback.range.owner == owner && playback.name == name)
    }

    /// Forgets a playback, and leaves the tree as it is.
    pub fn stop(&mut self, owner: NodeId, name: &str) {
        self.playbacks
            .retain(|playback| playback.range.owner != owner || playback.name != name);
    }

    /// Whether an update may change the tree.
    pub fn is_playing(&self) -> bool {
        self.playbacks
            .iter()
            .any(|playback| playback.is_fresh || (playback.goes_on && !playback.is_paused))
    }

    /// Lets `dt` seconds pass, poses the tree, and reports the events on the way in order of time.
    ///
    /// A playback that passes more than 10,000 events and laps in one update reports only the first of them.
    pub fn update(&mut self, tree: &mut Tree, dt: f32, mut on_event: impl FnMut(FrameEvent<'_>)) {
        self.follow(tree);
        for playback in &mut self.playbacks {
            let is_fresh = core::mem::take(&mut playback.is_fresh);
            let is_unposed = core::mem::take(&mut playback.is_unposed);
            if !is_fresh && (playback.is_paused || !playback.goes_on) {
                if is_unposed {
                    playback.goes_on = playback.range.pose(tree, playback.elapsed, &mut { BUDGET });
                }
                continue;
            }
            let (before, first) = (playback.elapsed, self.passed.len());
            playback.elapsed += if playback.is_paused {
                0.0
            } else {
                not_negative(dt) * playback.speed
            };
            let from = if is_fresh {
                before - 2.0 * super::playhead::SLACK
            } else {
                before
            };
            let mut search = Search {
                tree,
                found: &mut self.passed,
                budget: BUDGET,
            };
            playback
                .range
                .events(&mut search, 0.0, from, playback.elapsed);
            // Seconds into this update, so that playbacks can be compared.
            self.passed[first..]
                .iter_mut()
                .for_each(|event| event.when = (event.when - before) / playback.speed.max(1e-9));
            playback.goes_on = playback.range.pose(tree, playback.elapsed, &mut { BUDGET });
        }
        self.passed
            .sort_by_key(|event| libm::round(event.when * 1e5) as i64);
        for Passed {
            owner,
            timeline,
            track,
            key,
            ..
        } in self.passed.drain(..)
        {
            let track = &tree.nodes[owner.index()].timelines[timeline].tracks[track];
            if let (Channel::Event(keys), Some(_)) = (&track.channel, tree.node(track.target)) {
                on_event(FrameEvent {
                    node: track.target,
                    name: &keys.keys()[key].value,
                });
            }
        }
    }
}
