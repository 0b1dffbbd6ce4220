//! Playing the timelines of a tree.

use super::{Playback, events::Passed, playhead::Range};
use crate::{Channel, NodeId, Tree};
use alloc::{collections::BTreeSet, string::String, vec::Vec};
use core::fmt;
use kelapa_source::Nearest;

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

/// Plays the timelines of one tree. If another takes its place, each goes on in the timeline of the
/// same name there.
///
/// ```
/// use kelapa_layout::kelapa_action::{Easing, Keyframe};
/// use kelapa_layout::{Animator, Channel, Node, Timeline, Track, Tree, kelapa_core::Vec2};
///
/// let mut tree = Tree::new(Node::default(), Vec2::ZERO);
/// let root = tree.root();
/// let key = |time, value| Keyframe { time, value, easing: Easing::Linear };
/// let channel = Channel::Opacity([key(0.0, 1.0), key(2.0, 0.0)].into_iter().collect());
/// let tracks = vec![Track { target: root, channel }];
/// let fade = Timeline { name: "fade".into(), length: 2.0, tracks, ..Timeline::default() };
/// tree.node_mut(root).unwrap().timelines.push(fade);
///
/// let mut animator = Animator::new();
/// animator.play(&tree, root, "fade")?;
/// animator.update(&mut tree, 1.0, |_event| {});
/// assert_eq!(tree.node(root).unwrap().look.opacity, 0.5);
/// # Ok::<(), kelapa_layout::PlayError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Animator {
    playbacks: Vec<Playback>,
    /// The events of one update. The list is kept so that updates do not allocate.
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
            let clips = line.clips.iter().map(|clip| clip.name.as_str());
            core::iter::once(line.name.as_str()).chain(clips)
        })
    }

    /// Starts a timeline or clip of `owner`, which is the root for a file's own. It takes the place
    /// of whatever was playing of the same timeline; other timelines play on.
    ///
    /// # Errors
    /// `owner` has no timeline or clip of this name.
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
        Ok(self.playbacks.push_mut(Playback::new(tree, range, name)))
    }

    /// Starts every timeline of the tree that asks for it, and nothing else.
    pub fn autoplay(&mut self, tree: &Tree) {
        self.playbacks.clear();
        self.resume_autoplay(tree);
    }

    /// Starts the timelines that ask for it and have not been started, as in a tree that has been
    /// read again.
    pub fn resume_autoplay(&mut self, tree: &Tree) {
        self.follow(tree);
        let started: BTreeSet<_> = self
            .playbacks
            .iter()
            .map(|playback| playback.range.place())
            .collect();
        for owner in tree.descendants(tree.root()) {
            for (index, timeline) in tree.nodes[owner.index()].timelines.iter().enumerate() {
                if timeline.autoplay && !started.contains(&(owner, index)) {
                    let range = Range::whole(owner, index, timeline);
                    self.playbacks
                        .push(Playback::new(tree, range, &timeline.name));
                }
            }
        }
    }

    fn follow(&mut self, tree: &Tree) {
        self.playbacks.retain_mut(|playback| playback.follow(tree));
    }

    /// The playback that was started with this owner and name, even if it has finished.
    pub fn playback(&mut self, owner: NodeId, name: &str) -> Option<&mut Playback> {
        self.playbacks
            .iter_mut()
            .find(|playback| playback.is(owner, name))
    }

    /// Forgets a playback, and leaves the tree as it is.
    pub fn stop(&mut self, owner: NodeId, name: &str) {
        self.playbacks.retain(|playback| !playback.is(owner, name));
    }

    /// Whether an update may change the tree.
    pub fn is_playing(&self) -> bool {
        self.playbacks.iter().any(Playback::is_active)
    }

    /// Lets `dt` seconds pass, poses the tree, and reports the events on the way in order of time.
    ///
    /// A playback that passes more than 10,000 events and laps in one update reports only the first
    /// of them.
    pub fn update(&mut self, tree: &mut Tree, dt: f32, mut on_event: impl FnMut(FrameEvent<'_>)) {
        self.follow(tree);
        for playback in &mut self.playbacks {
            playback.update(tree, dt, &mut self.passed);
        }
        // Times that differ only by rounding are equal, and their events stay in the order of the
        // tracks.
        self.passed
            .sort_by_key(|event| libm::round(event.when * 1e5) as i64);
        for event in self.passed.drain(..) {
            let timeline = &tree.nodes[event.owner.index()].timelines[event.timeline];
            let track = &timeline.tracks[event.track];
            if let Channel::Event(keys) = &track.channel
                && tree.node(track.target).is_some()
            {
                on_event(FrameEvent {
                    node: track.target,
                    name: &keys.keys()[event.key].value,
                });
            }
        }
    }
}
