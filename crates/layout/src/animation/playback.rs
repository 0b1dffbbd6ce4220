//! One timeline or clip that is playing.

use super::{
    events::{Interval, Passed, Search},
    playhead::{Budget, Range, SLACK},
};
use crate::{Bookmark, NodeId, Tree, TreeId};
use alloc::{string::String, vec::Vec};

/// A timeline or clip that has been started. Changes to it show with the next update.
#[derive(Clone, Debug)]
pub struct Playback {
    name: String,
    pub(super) range: Range,
    /// The tree that `range` was found in, and the way to its owner in another.
    tree: TreeId,
    owner: Option<Bookmark>,
    /// What the game asked for, in place of the timeline's own setting.
    looped: Option<bool>,
    elapsed: f64,
    speed: f64,
    /// The events at `elapsed` itself have yet to be reported, and the pose to be shown.
    is_fresh: bool,
    /// It has found another tree, which has yet to be posed.
    is_unposed: bool,
    is_paused: bool,
    /// It, or a nested timeline that it started, will change the tree again.
    goes_on: bool,
}

impl Playback {
    pub(super) fn new(tree: &Tree, range: Range, name: &str) -> Self {
        Self {
            name: name.into(),
            range,
            tree: tree.id().clone(),
            owner: tree.bookmark(range.owner),
            looped: None,
            elapsed: 0.0,
            speed: 1.0,
            is_fresh: true,
            is_unposed: false,
            is_paused: false,
            goes_on: true,
        }
    }

    /// Sets whether it starts over at the end.
    pub fn set_looped(&mut self, looped: bool) -> &mut Self {
        self.looped = Some(looped);
        if looped != self.range.looped {
            self.elapsed = self.time_in_lap();
            self.range.looped = looped;
            self.goes_on = true;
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
        self.elapsed = not_negative(seconds);
        self.is_fresh = true;
        self.goes_on = true;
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

    /// Whether it was started with this owner and name.
    pub(super) fn is(&self, owner: NodeId, name: &str) -> bool {
        self.range.owner == owner && self.name == name
    }

    /// Whether an update may change the tree.
    pub(super) fn is_active(&self) -> bool {
        self.is_fresh || (self.goes_on && !self.is_paused)
    }

    /// Lets `dt` seconds pass, poses the tree, and adds the events on the way to `passed`.
    pub(super) fn update(&mut self, tree: &mut Tree, dt: f32, passed: &mut Vec<Passed>) {
        let is_active = self.is_active();
        if is_active {
            self.advance(tree, dt, passed);
        }
        if is_active || self.is_unposed {
            self.goes_on = self.range.pose(tree, self.elapsed, &mut Budget::full());
        }
        self.is_fresh = false;
        self.is_unposed = false;
    }

    fn advance(&mut self, tree: &Tree, dt: f32, passed: &mut Vec<Passed>) {
        let before = self.elapsed;
        if !self.is_paused {
            self.elapsed += not_negative(dt) * self.speed;
        }
        // After a start or a jump, the events of that very moment count too.
        let from = if self.is_fresh {
            before - 2.0 * SLACK
        } else {
            before
        };
        let first = passed.len();
        let mut search = Search {
            tree,
            found: passed,
            budget: Budget::full(),
        };
        search.in_range(
            self.range,
            0.0,
            Interval {
                from,
                to: self.elapsed,
            },
        );
        // The times become seconds into this update, so that those of all playbacks can be
        // compared.
        for event in &mut passed[first..] {
            event.when = (event.when - before) / self.speed.max(1e-9);
        }
    }

    /// Finds its timeline again if this is another tree than before, and says whether it can go on.
    pub(super) fn follow(&mut self, tree: &Tree) -> bool {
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
